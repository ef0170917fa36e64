//! What a channel keeps for a live show: scenes, macros, highlights and guests, and which scenes are on program and in preview.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::channel::members;
use super::parse::check_len;
use super::{Check, Guest, Highlight, Invalid, Macro, SceneSettings, Source, Transition, check_name};

/// Each by its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gallery {
    pub scenes: BTreeMap<String, Arc<SceneSettings>>,
    pub macros: BTreeMap<String, Arc<Macro>>,
    pub highlights: BTreeMap<String, Arc<Highlight>>,
    pub guests: BTreeMap<String, Arc<Guest>>,
}

impl Check for Gallery {
    fn check(&self) -> Result<(), Invalid> {
        check_len("scenes", self.scenes.len(), 256)?;
        check_len("macros", self.macros.len(), 256)?;
        check_len("highlights", self.highlights.len(), 1000)
    }
}

impl Gallery {
    /// The feeds that stay connected off air, without their fallbacks. None comes twice.
    pub fn kept_feeds(&self) -> Vec<Source> {
        let (mut feeds, scenes) = (Vec::new(), self.scenes.values().filter(|scene| scene.keep_feeds));
        for feed in scenes
            .flat_map(|scene| scene.layers.values())
            .filter_map(|layer| layer.source.as_ref()?.bare_feed())
        {
            if !feeds.contains(&feed) {
                feeds.push(feed);
            }
        }
        feeds
    }

    /// It leaves out the lists that are empty.
    pub fn document(&self) -> GalleryDocument {
        fn listed<T: Clone>(all: &BTreeMap<String, T>) -> Option<BTreeMap<String, T>> {
            (!all.is_empty()).then(|| all.clone())
        }
        GalleryDocument {
            scenes: listed(&self.scenes),
            macros: listed(&self.macros),
            highlights: listed(&self.highlights),
        }
    }

    /// With the lists that the document gives in place of its own.
    pub fn replaced_by(&self, document: GalleryDocument) -> Result<Self, Invalid> {
        let mut new = Self {
            scenes: document.scenes.unwrap_or_else(|| self.scenes.clone()),
            macros: document.macros.unwrap_or_else(|| self.macros.clone()),
            highlights: document.highlights.unwrap_or_else(|| self.highlights.clone()),
            guests: self.guests.clone(),
        };
        for (name, scene) in
            new.scenes.iter_mut().filter(|(name, scene)| self.scenes.get(*name) != Some(scene))
        {
            let unmasked = Arc::make_mut(scene).unmask(self.scenes.get(name).map(Arc::as_ref), &[]);
            unmasked.map_err(|invalid| invalid.under(name).under("scenes"))?;
        }
        for (name, steps) in
            new.macros.iter_mut().filter(|(name, steps)| self.macros.get(*name) != Some(steps))
        {
            let unmasked = Arc::make_mut(steps).unmask(self.macros.get(name).map(Arc::as_ref));
            unmasked.map_err(|invalid| invalid.under(name).under("macros"))?;
        }
        new.check().map(|()| new)
    }
}

/// As part of a channel's document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct GalleryDocument {
    /// The scenes, by name. If this is given, other scenes are removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, SceneSettings>>)]
    pub scenes: Option<BTreeMap<String, Arc<SceneSettings>>>,
    /// The macros, by name. If this is given, other macros are removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Macro>>)]
    pub macros: Option<BTreeMap<String, Arc<Macro>>>,
    /// The highlights, by name. If this is given, other highlights are removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Highlight>>)]
    pub highlights: Option<BTreeMap<String, Arc<Highlight>>>,
}

impl GalleryDocument {
    pub(super) fn take_from<E: Error>(fields: &mut Map<String, Value>) -> Result<Self, E> {
        let named = |name: &str| check_name("", name).map(|()| name.to_owned());
        Ok(Self {
            scenes: members(fields, "scenes", named)?,
            macros: members(fields, "macros", named)?,
            highlights: members(fields, "highlights", named)?,
        })
    }

    /// Where a list that is left out means that there are none.
    pub fn whole(self) -> Self {
        Self {
            scenes: self.scenes.or(Some(BTreeMap::new())),
            macros: self.macros.or(Some(BTreeMap::new())),
            highlights: self.highlights.or(Some(BTreeMap::new())),
        }
    }
}

impl<T: Check> Check for Arc<T> {
    fn check(&self) -> Result<(), Invalid> {
        T::check(self)
    }
}

/// Which scenes are on program and in preview. It is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Switcher {
    pub program: Option<String>,
    pub preview: Option<String>,
    /// The scene on program as it was taken, whose layers the next take replaces.
    pub taken: Arc<SceneSettings>,
    /// The first frame of that take.
    pub taken_frame: Option<u64>,
}

/// Which scene to put in preview.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PreviewChoice {
    /// Its name. Null empties the preview.
    pub preview: Option<String>,
}

impl Check for PreviewChoice {}

/// How to take a scene.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneTake {
    /// It plays over the whole look. By default it is the scene's own.
    pub transition: Option<Transition>,
}

impl Check for SceneTake {}

/// Which layers to save as a scene.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneSave {
    /// Their numbers. By default it is every layer that has a source, and the schedule's.
    pub layers: Option<Vec<u32>>,
}

impl Check for SceneSave {}
