//! What can be asked.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lamina_engine::{Motion, Timetable};
use lamina_model::Error;
use lamina_model::marks::Place;
use lamina_model::settings::{Cue, Gallery, Layer, Output, PageCall, Switcher, Transition, Tween};
use serde_json::Value;

use crate::condition::Condition;
use crate::items::ItemEdit;

pub struct Request {
    pub edit: Edit,
    pub condition: Condition,
    /// Once it is set, the request never lands.
    pub is_canceled: Arc<AtomicBool>,
    /// It has no client to be refused, so a recording takes the next free name, and waits for room.
    pub is_unattended: bool,
}

impl Request {
    pub fn new(edit: Edit, condition: Condition) -> Self {
        Self { edit, condition, is_canceled: Arc::default(), is_unattended: false }
    }

    pub(crate) fn check_wanted(&self) -> Result<(), Error> {
        if self.is_canceled.load(Ordering::Relaxed) {
            return Err(Error::conflict(
                "a later change to its layer has overtaken it while it was being opened; send it again if it is still wanted",
            ));
        }
        Ok(())
    }

    pub fn unattended(self) -> Self {
        Self { is_unattended: true, ..self }
    }
}

impl From<Edit> for Request {
    fn from(edit: Edit) -> Self {
        Self::new(edit, Condition::default())
    }
}

pub enum Edit {
    Layer(u32, LayerEdit),
    Output(String, OutputEdit),
    /// A merge patch of those of the channel's own settings that no encoder depends on.
    Master(Patch),
    Schedule(Option<Arc<Timetable>>),
    Gallery(GalleryEdit),
}

impl Edit {
    pub fn layer(&self) -> Option<u32> {
        if let Self::Layer(number, _) = self { Some(*number) } else { None }
    }
}

pub enum GalleryEdit {
    /// All scenes, macros and highlights.
    Replace(Arc<Gallery>),
    /// As they were stored, or as the active server has them. It opens nothing.
    Restore(Arc<Gallery>, Switcher),
    Preview(Option<String>),
    /// Without a name, the scene in preview. Without a transition, the scene's own.
    Take(Option<String>, Option<Transition>),
}

pub enum LayerEdit {
    /// Restarts the source, even if it is the same.
    Put(Box<Layer>, Transition),
    /// An empty layer, unless there is one.
    Make,
    /// Puts a layer whose source goes on from this place, where it was as the edit was prepared.
    TakeOver {
        layer: Box<Layer>,
        place: Option<Place>,
        paused: bool,
    },
    /// Disturbs the source no more than the change needs.
    Patch(Patch, Option<Transition>),
    /// The same, and every tween that is running sets off afresh with it.
    PatchAsOne(Patch),
    /// As `Patch`, given the whole layer.
    Set(Box<Layer>),
    Delete(Transition),
    Cue(Box<Cue>),
    Uncue,
    Take,
    Pause,
    Resume,
    Seek(f64),
    /// Steps a replay.
    Jog(i32),
    Items(ItemEdit),
    /// To a playlist's item.
    Jump(String),
    /// To the page that is on air, which may be an item or an event.
    Call(PageCall),
    /// Takes that page off. If it is the layer's own source, the layer is left empty.
    RemovePage,
    /// A cued page has its first frames drawn, so it is loaded again, as the call leaves it.
    CallCue(PageCall),
    /// Drops the cue, if it is a page.
    RemoveCuedPage,
}

impl LayerEdit {
    /// Whether it leaves what is on air alone.
    pub fn is_for_cue(&self) -> bool {
        matches!(self, Self::Cue(_) | Self::Uncue | Self::CallCue(_) | Self::RemoveCuedPage)
    }

    pub fn is_for_page(&self) -> bool {
        matches!(self, Self::Call(_) | Self::RemovePage)
    }

    pub fn transition(&self) -> Option<&Transition> {
        match self {
            Self::Put(_, transition) | Self::Delete(transition) => Some(transition),
            Self::Patch(_, transition) => transition.as_ref(),
            Self::Cue(cue) => Some(&cue.transition),
            _ => None,
        }
    }
}

pub enum OutputEdit {
    /// One with the same settings runs on undisturbed.
    Put(Box<Output>),
    Patch(Value),
    Delete,
}

/// A JSON merge patch, and how fast to make it.
pub struct Patch {
    pub fields: Value,
    pub tween: Option<Tween>,
}

impl Patch {
    pub fn motion(&self) -> Motion {
        fn add_leaves(named: &mut Vec<String>, prefix: &str, fields: &Value) {
            for (name, value) in fields.as_object().into_iter().flatten() {
                match value {
                    Value::Object(_) => add_leaves(named, &format!("{prefix}{name}."), value),
                    _ => named.push(format!("{prefix}{name}")),
                }
            }
        }
        let mut named = Vec::new();
        add_leaves(&mut named, "", &self.fields);
        Motion { tween: self.tween, named, names_all: false }
    }
}
