//! Sends that have left a layer's settings with a tween. Each is heard on its way to what its bus hears without it.

use std::borrow::Cow;

use lamina_model::settings::{Bus, BusSend, Layer, SILENT_DB};

use crate::Motion;
use crate::buses::is_volume_of;
use crate::tween::Tweened;

/// The same send, at the volume where the bus hears the layer as it would with none.
pub(crate) fn as_without(send: BusSend, layer: &Layer, bus: &Bus) -> BusSend {
    let volume_db = match (bus.sends_only, send.pre_fader) {
        (false, false) => 0.0,
        (false, true) if !layer.mute => layer.volume_db,
        _ => SILENT_DB,
    };
    BusSend { volume_db, ..send }
}

/// As the only settings of a layer.
#[derive(Clone, Default)]
pub(crate) struct RemovedSends(Option<Box<Tweened<Layer>>>);

impl RemovedSends {
    /// Given all that are heard and no longer set, each by its bus, as it is now and as it is to end.
    pub fn change(&mut self, sends: Vec<(String, [BusSend; 2])>, motion: &Motion) {
        let mut tweened = self.0.take().unwrap_or_else(|| Tweened::new(Layer::default()).into());
        let mut target = Layer::default();
        for (bus, [now, end]) in sends {
            // One that is on its way already keeps its course.
            let end = tweened.target.sends.get(&bus).copied().unwrap_or(end);
            tweened.target.sends.entry(bus.clone()).or_insert(now);
            target.sends.insert(bus, end);
        }
        tweened.change(target, motion);
        self.0 = Some(tweened);
        self.drop_arrived();
    }

    /// As they are once `share` of the next frame has passed.
    pub fn added_to<'a>(&self, layer: &'a Layer, share: f64) -> Cow<'a, Layer> {
        let Some(tweened) = &self.0 else { return Cow::Borrowed(layer) };
        let mut layer = layer.clone();
        layer.sends.extend(tweened.at(share).sends.clone());
        Cow::Owned(layer)
    }

    pub fn moving(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|tweened| tweened.moving())
    }

    /// After a frame. Says whether the last has just arrived.
    pub fn advance(&mut self) -> bool {
        let is_done = self.0.as_mut().is_some_and(|tweened| tweened.advance());
        self.drop_arrived();
        is_done
    }

    fn drop_arrived(&mut self) {
        self.0.take_if(|tweened| {
            let mut sends = std::mem::take(&mut tweened.target.sends);
            sends.retain(|bus, _| tweened.moving().any(|name| is_volume_of(name, "sends.", bus)));
            tweened.target.sends = sends;
            tweened.target.sends.is_empty()
        });
    }
}
