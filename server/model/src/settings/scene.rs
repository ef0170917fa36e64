//! A look that is prepared off air, and taken as a whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Map;
use utoipa::ToSchema;

use super::channel::members;
use super::parse::{check_len, raise};
use super::{Check, Fields, Invalid, Layer, Source, Transition, layer_number, take_field};

const MOST_LAYERS: usize = 128;

/// Layers that go on air together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[schema(as = Scene)]
pub struct SceneSettings {
    /// Up to 128 layers, by number. With none, a take only clears the scene before.
    #[schema(required = false)]
    pub layers: BTreeMap<u32, Layer>,
    /// The transition of a take that names none.
    #[schema(required = false)]
    pub transition: Transition,
    /// Keeps its feeds connected while it is off air, so that a take finds them playing.
    #[schema(required = false, default = true)]
    pub keep_feeds: bool,
}

impl<'de> Deserialize<'de> for SceneSettings {
    // By hand, so that a layer's number has one spelling, as in a channel.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = Map::deserialize(deserializer)?;
        let layers = members(&mut fields, "layers", layer_number)?.unwrap_or_default();
        let transition = take_field(&mut fields, "transition").map_err(raise)?.unwrap_or_default();
        let keep_feeds = fields.shift_remove("keep_feeds").map_or(Some(true), |given| given.as_bool());
        let keep_feeds =
            keep_feeds.ok_or_else(|| raise(Invalid::new("keep_feeds", "expected true or false")))?;
        Fields(fields).refuse_fields().map_err(raise)?;
        Ok(Self { layers, transition, keep_feeds })
    }
}

impl Check for SceneSettings {
    fn check(&self) -> Result<(), Invalid> {
        check_len("layers", self.layers.len(), MOST_LAYERS)?;
        self.layers.iter().try_for_each(|(&number, layer)| {
            layer.check_helpers(number).map_err(|invalid| invalid.under(format!("layers.{number}")))
        })
    }
}

/// The layer that has a scene's source on air already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnAir {
    /// The take replaces that layer, so its source moves over.
    Moves(u32),
    /// That layer keeps its source, so the scene needs a second player, in step with it.
    Stays(u32),
}

impl OnAir {
    pub fn layer(self) -> u32 {
        let (Self::Moves(number) | Self::Stays(number)) = self;
        number
    }
}

impl SceneSettings {
    /// For each of its layers whose source is among those `playing`. `before` is the scene on air, as it was taken.
    pub fn find_on_air(&self, before: &Self, playing: &BTreeMap<u32, &Source>) -> BTreeMap<u32, OnAir> {
        let has = |number: u32, wanted: &Source| {
            let was_put =
                before.layers.get(&number).is_some_and(|layer| layer.source.as_ref() == Some(wanted));
            playing.get(&number).is_some_and(|&own| own == wanted || (was_put && own.is_edit_of(wanted)))
        };
        let sources =
            || self.layers.iter().filter_map(|(&number, layer)| Some((number, layer.source.as_ref()?)));
        let in_place = sources().filter(|&(number, source)| has(number, source));
        let mut found = BTreeMap::from_iter(in_place.map(|(number, _)| (number, OnAir::Moves(number))));
        for (number, source) in sources() {
            let others = || playing.keys().copied().filter(|&other| has(other, source));
            let is_free = |other: &u32| {
                (self.layers.contains_key(other) || before.layers.contains_key(other))
                    && !found.values().any(|taken| *taken == OnAir::Moves(*other))
            };
            if let Some(on_air) =
                others().find(is_free).map(OnAir::Moves).or(others().next().map(OnAir::Stays))
            {
                found.entry(number).or_insert(on_air);
            }
        }
        found
    }

    /// Where a URL came back masked, restores it from the scene that it was read from, or else from these sources.
    pub fn unmask(&mut self, before: Option<&Self>, others: &[&Source]) -> Result<(), Invalid> {
        for (number, layer) in &mut self.layers {
            let own = before.and_then(|before| before.layers.get(number));
            let layers = own.into_iter().chain(before.into_iter().flat_map(|before| before.layers.values()));
            let known = layers.filter_map(|layer| layer.source.as_ref()).chain(others.iter().copied());
            let unmasked = layer.source.as_mut().map_or(Ok(()), |source| source.unmask(known));
            unmasked.map_err(|invalid| invalid.under(format!("layers.{number}")))?;
        }
        Ok(())
    }
}

impl Source {
    /// Whether it is still that source, and has only been worked on since, as a scoreboard is.
    fn is_edit_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(_), Self::Text(_)) => true,
            (Self::Html(_), Self::Html(_))
            | (Self::File(_), Self::File(_))
            | (Self::Stream(_), Self::Stream(_)) => self.name() == other.name(),
            (Self::Playlist(own), Self::Playlist(other)) => {
                own.watch == other.watch
                    && (own.watch.is_some() || own.items.iter().any(|item| other.items.contains(item)))
            }
            (Self::Replay(own), Self::Replay(other)) => own.starts_like(other),
            _ => false,
        }
    }
}

impl Layer {
    /// Whether what was opened for this layer also serves the other.
    pub fn opens_like(&self, other: &Self) -> bool {
        let size = |layer: &Self| (layer.rect.width, layer.rect.height, layer.crop, layer.fit);
        let is_sized = |source: &Source| source.is_drawn() && source.page().is_none();
        (&self.source, self.asset_paths()) == (&other.source, other.asset_paths())
            && (size(self) == size(other) || !self.source.as_ref().is_some_and(is_sized))
    }

    /// For the layer of that number.
    pub fn check_helpers(&self, number: u32) -> Result<(), Invalid> {
        match self.helpers().find(|(_, helper)| *helper == number) {
            Some((field, _)) => {
                Err(Invalid::new(field, format!("{number} is this layer itself; name another")))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::super::parse;
    use super::*;

    #[test]
    fn each_source_on_air_moves_once_and_is_copied_after_that() {
        let file = |path: &str| json!({"source": {"type": "file", "path": path}});
        let scene = |layers: Value| parse::<SceneSettings>(json!({"layers": layers})).unwrap();
        let before = scene(json!({"1": file("a"), "2": file("b"), "3": file("c")}));
        let faster = json!({"source": {"type": "file", "path": "c", "speed": 2}});
        let now = scene(json!({"1": file("a"), "2": file("b"), "3": faster, "9": file("logo")}));
        let playing =
            now.layers.iter().map(|(&number, layer)| (number, layer.source.as_ref().unwrap())).collect();
        let after = scene(json!({
            "0": file("a"), "1": file("a"), "2": file("new"), "4": file("b"), "5": file("c"), "6": file("logo"),
        }));
        use OnAir::*;
        let expected = [(0, Stays(1)), (1, Moves(1)), (4, Moves(2)), (5, Moves(3)), (6, Stays(9))];
        assert_eq!(after.find_on_air(&before, &playing), expected.into());
    }
}
