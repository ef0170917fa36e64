//! A channel's scenes, macros and highlights, which are all read and changed in the same way.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_channel::{Command, Snapshot};
use lamina_edits::{
    Condition, Edit, GalleryEdit, Tagged, no_scene, open_in_time, open_off_air, parse_request,
};
use lamina_engine::Tap;
use lamina_model::settings::{
    Check, Fields, Gallery, Highlight, Invalid, Layer, Macro, SceneSettings, Source, check_name, patched,
};
use lamina_model::status::{HighlightReport, MacroReport, SceneReport, SourceTally};
use lamina_model::{Error, Put};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Channel;

/// What a channel keeps under a name.
pub trait Saved: Clone + Serialize + DeserializeOwned + Check + Tagged + Send + 'static {
    type Report: Serialize + Tagged + Send;

    fn report(self, name: String) -> Self::Report;

    fn missing(name: &str) -> Error;

    fn all(gallery: &mut Gallery) -> &mut BTreeMap<String, Arc<Self>>;

    /// Restores what came back masked, and refuses what could never work on that channel.
    fn settle(&mut self, _before: Option<&Self>, _channel: &Snapshot) -> Result<(), Error> {
        Ok(())
    }
}

impl Saved for SceneSettings {
    type Report = SceneReport;

    fn report(self, name: String) -> SceneReport {
        SceneReport { name, settings: self }
    }

    fn missing(name: &str) -> Error {
        no_scene(name)
    }

    fn all(gallery: &mut Gallery) -> &mut BTreeMap<String, Arc<Self>> {
        &mut gallery.scenes
    }

    fn settle(&mut self, before: Option<&Self>, channel: &Snapshot) -> Result<(), Error> {
        let saved = channel.gallery.saved.scenes.values().flat_map(|scene| scene.layers.values());
        let layers = channel.layers.values().map(|layer| &*layer.settings).chain(saved);
        Ok(self.unmask(before, &Vec::from_iter(layers.filter_map(|layer| layer.source.as_ref())))?)
    }
}

impl Saved for Macro {
    type Report = MacroReport;

    fn report(self, name: String) -> MacroReport {
        MacroReport { name, settings: self }
    }

    fn missing(name: &str) -> Error {
        Error::NotFound(format!("there is no macro `{name}`; make one with PUT …/macros/{name}"))
    }

    fn all(gallery: &mut Gallery) -> &mut BTreeMap<String, Arc<Self>> {
        &mut gallery.macros
    }

    fn settle(&mut self, before: Option<&Self>, channel: &Snapshot) -> Result<(), Error> {
        self.unmask(before)?;
        self.requests().try_for_each(|(index, _, request)| {
            let parsed = parse_request(
                &request.method,
                &request.path,
                Fields(request.body.clone()),
                Some(&channel.name),
            );
            parsed.map(drop).map_err(|invalid| invalid.under(format!("steps[{index}]")).into())
        })
    }
}

impl Saved for Highlight {
    type Report = HighlightReport;

    fn report(self, name: String) -> HighlightReport {
        HighlightReport { name, settings: self }
    }

    fn missing(name: &str) -> Error {
        Error::NotFound(format!("there is no highlight `{name}`; GET …/highlights lists them"))
    }

    fn all(gallery: &mut Gallery) -> &mut BTreeMap<String, Arc<Self>> {
        &mut gallery.highlights
    }
}

impl Channel {
    fn all_saved<T: Saved>(&self) -> Result<BTreeMap<String, Arc<T>>, Error> {
        Ok(std::mem::take(T::all(&mut Gallery::clone(&self.snapshot()?.gallery.saved))))
    }

    /// By name, with numbers in their own order.
    pub fn list_saved<T: Saved>(&self) -> Result<Vec<T::Report>, Error> {
        let mut all = Vec::from_iter(self.all_saved::<T>()?);
        all.sort_by_key(|(name, _)| name.parse::<u64>().unwrap_or(u64::MAX));
        Ok(all.into_iter().map(|(name, saved)| T::clone(&saved).report(name)).collect())
    }

    pub fn saved<T: Saved>(&self, name: &str) -> Result<T, Error> {
        self.all_saved::<T>()?.get(name).map(|saved| T::clone(saved)).ok_or_else(|| T::missing(name))
    }

    /// `change` is given all of its kind. It gives a name, and what is to be there.
    pub(crate) fn change_saved<T: Saved>(
        &self,
        condition: &Condition,
        change: impl FnOnce(&BTreeMap<String, Arc<T>>) -> Result<(String, Option<T>), Error>,
    ) -> Result<Put<Option<T::Report>>, Error> {
        let (_lock, snapshot) = (self.settings_lock.lock(), self.snapshot()?);
        let mut gallery = Gallery::clone(&snapshot.gallery.saved);
        let (name, mut new) = change(T::all(&mut gallery))?;
        let before = T::all(&mut gallery).remove(&name);
        check_name("", &name)?;
        condition.check(before.as_deref())?;
        new.iter_mut().try_for_each(|new| new.settle(before.as_deref(), &snapshot))?;
        T::all(&mut gallery).extend(new.clone().map(|new| (name.clone(), new.into())));
        gallery.check()?;
        self.edit(Edit::Gallery(GalleryEdit::Replace(gallery.into())).into())?;
        Ok(Put { created: before.is_none(), report: new.map(|new| new.report(name)) })
    }

    /// The same for one that stays.
    pub(crate) fn keep_saved<T: Saved>(
        &self,
        condition: &Condition,
        change: impl FnOnce(&BTreeMap<String, Arc<T>>) -> Result<(String, T), Error>,
    ) -> Result<Put<T::Report>, Error> {
        let Put { created, report } =
            self.change_saved(condition, |all| change(all).map(|(name, new)| (name, Some(new))))?;
        Ok(Put { created, report: report.expect("it stays") })
    }

    pub fn put_saved<T: Saved>(
        &self,
        name: String,
        new: T,
        condition: &Condition,
    ) -> Result<Put<T::Report>, Error> {
        self.keep_saved(condition, |_| Ok((name, new)))
    }

    pub fn patch_saved<T: Saved>(
        &self,
        name: String,
        patch: Value,
        condition: &Condition,
    ) -> Result<Put<T::Report>, Error> {
        self.keep_saved::<T>(condition, |all| {
            let new = patched(&**all.get(&name).ok_or_else(|| T::missing(&name))?, patch)?;
            Ok((name, new))
        })
    }

    pub fn delete_saved<T: Saved>(&self, name: String, condition: &Condition) -> Result<(), Error> {
        self.change_saved::<T>(condition, |all| {
            all.get(&name).map(|_| (name.clone(), None)).ok_or_else(|| T::missing(&name))
        })
        .map(drop)
    }

    /// With these layers as they are on air. A scene of that name keeps its other settings.
    pub fn save_scene(
        &self,
        name: String,
        numbers: Option<Vec<u32>>,
        condition: &Condition,
    ) -> Result<Put<SceneReport>, Error> {
        let snapshot = self.snapshot()?;
        let scheduled = snapshot.schedule.as_ref().map(|schedule| schedule.timetable.schedule.layer);
        let with_source = snapshot
            .layers
            .iter()
            .filter(|&(&number, layer)| layer.settings.source.is_some() || scheduled == Some(number));
        let layer = |number| match snapshot.layers.get(&number) {
            Some(layer) => Ok((number, Layer::clone(&layer.settings))),
            None => Err(Invalid::new("layers", format!("there is no layer {number} to save"))),
        };
        let numbers = numbers.unwrap_or_else(|| with_source.map(|(&number, _)| number).collect());
        let layers = numbers.into_iter().map(layer).collect::<Result<_, _>>()?;
        self.keep_saved::<SceneSettings>(condition, |all| {
            let usual = SceneSettings { keep_feeds: true, ..SceneSettings::default() };
            let scene =
                SceneSettings { layers, ..all.get(&name).map_or(usual, |old| SceneSettings::clone(old)) };
            scene.check()?;
            Ok((name, scene))
        })
    }

    /// A JPEG of the channel as a take of that scene would leave it.
    pub fn preview_scene(&self, name: &str, height: u32) -> Result<Vec<u8>, Error> {
        let _one_at_a_time = self.composing.lock();
        let snapshot = self.snapshot()?;
        let scene = snapshot.gallery.scene(name)?.clone();
        if snapshot.switcher.preview.as_deref() == Some(name) && snapshot.gallery.lacking().is_empty() {
            return self.preview(Tap::Preview, height);
        }
        // A feed would not connect in time, so it shows only if it is being received already.
        let is_feed = |layer: &Layer| matches!(layer.source, Some(Source::Stream(_)));
        let bare = |layer: &Layer| Layer {
            source: layer.source.clone().filter(|_| !is_feed(layer)),
            ..layer.clone()
        };
        let layers = BTreeMap::from_iter(scene.layers.iter().map(|(&number, layer)| (number, bare(layer))));
        let (sources, its) = (self.preparer.sources.clone(), snapshot.clone());
        let opened =
            open_in_time(move || open_off_air((&sources, (&its.name, &its.settings)), &layers), || Ok(()))?;
        let seen = self.thread.ask(|reply| Command::ComposeScene(scene, opened, reply))?;
        snapshot
            .device
            .previews
            .jpeg((format!("{}/scenes/{name}/{}", self.name, snapshot.revision), height), || Ok(seen))
    }

    pub fn tally(&self) -> Result<Vec<SourceTally>, Error> {
        Ok(self.snapshot()?.tally.to_vec())
    }
}
