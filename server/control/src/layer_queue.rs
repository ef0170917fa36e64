//! Changes to one layer take turns, but none waits long behind one that hangs. It goes ahead, and those before it that it
//! would undo never land.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use lamina_edits::{Edit, GalleryEdit, LayerEdit, Request};
use lamina_model::Error;
use parking_lot::{Condvar, Mutex};

/// Takes and previews of scenes queue as the changes of this layer would.
pub(crate) const SWITCHER: u32 = u32::MAX;
/// How long a change may have had its turn before the next goes ahead.
const OVERTAKE_AFTER: Duration = Duration::from_secs(1);
/// For one that builds on the change before it, as a call does on a page that is loading.
const DEPENDENT_OVERTAKES_AFTER: Duration = Duration::from_secs(5);
/// How long a removal waits at most.
const REMOVE_WITHIN: Duration = Duration::from_millis(500);
const LOOK_EVERY: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Removal,
    Source,
    Cue,
    CueCall,
    Take,
    Dependent,
    /// A patch that takes the layer off air.
    Hiding,
    Setting,
}

impl Kind {
    fn of(edit: &LayerEdit) -> Self {
        use LayerEdit::*;
        match edit {
            Delete(_) => Self::Removal,
            Put(..) | TakeOver { .. } | Set(_) | RemovePage => Self::Source,
            Patch(patch, _) | PatchAsOne(patch) if patch.fields.get("source").is_some() => Self::Source,
            Patch(patch, _) | PatchAsOne(patch)
                if patch.fields["opacity"] == 0.0 || patch.fields["mute"] == true =>
            {
                Self::Hiding
            }
            Patch(..) | PatchAsOne(_) | Make | Pause => Self::Setting,
            Cue(_) | Uncue | RemoveCuedPage => Self::Cue,
            CallCue(_) => Self::CueCall,
            Take => Self::Take,
            Resume | Seek(_) | Jog(_) | Items(_) | Jump(_) | Call(_) => Self::Dependent,
        }
    }

    fn undoes(self, earlier: Self) -> bool {
        match self {
            Self::Removal => true,
            Self::Source | Self::Take => matches!(earlier, Self::Source | Self::Take | Self::Dependent),
            Self::Hiding => earlier == Self::Source,
            Self::Cue => matches!(earlier, Self::Cue | Self::CueCall),
            Self::CueCall | Self::Dependent | Self::Setting => false,
        }
    }
}

struct Entry {
    id: u64,
    layer: u32,
    /// Each with what cancels it.
    requests: Vec<(Kind, Arc<AtomicBool>)>,
    came: Instant,
    has_turn_since: Option<Instant>,
    /// For the requests that are still to be added.
    is_void: bool,
}

impl Entry {
    fn has(&self, kind: Kind) -> bool {
        self.requests.iter().any(|(its, _)| *its == kind)
    }

    fn add(&mut self, request: &Request) {
        let kind = match &request.edit {
            Edit::Layer(_, edit) => Kind::of(edit),
            Edit::Gallery(GalleryEdit::Preview(_)) => Kind::Cue,
            Edit::Gallery(GalleryEdit::Take(Some(_), _)) => Kind::Source,
            Edit::Gallery(GalleryEdit::Take(None, _)) => Kind::Take,
            _ => return,
        };
        request.is_canceled.fetch_or(self.is_void, Ordering::Relaxed);
        self.requests.push((kind, request.is_canceled.clone()));
    }

    fn is_canceled(&self) -> bool {
        self.is_void || self.requests.iter().any(|(_, is_canceled)| is_canceled.load(Ordering::Relaxed))
    }
}

#[derive(Default)]
pub(crate) struct LayerQueue {
    /// The oldest first.
    entries: Mutex<Vec<Entry>>,
    last_id: AtomicU64,
    freed: Condvar,
}

pub(crate) struct LayerTurn<'a>(&'a LayerQueue, u64);

/// The entry, and those for the same layer that came before it and may still land.
fn split(entries: &[Entry], id: u64) -> (&Entry, Vec<&Entry>) {
    let index = entries.iter().position(|entry| entry.id == id).expect("it is there while its turn is kept");
    let is_ahead = |other: &&Entry| other.layer == entries[index].layer && !other.is_canceled();
    (&entries[index], entries[..index].iter().filter(is_ahead).collect())
}

impl LayerQueue {
    /// All for these layers that came `before` then, and are still under way.
    pub fn cancel(&self, before: Instant, layers: impl Fn(u32) -> bool) {
        for entry in self.entries.lock().iter_mut().filter(|entry| entry.came < before && layers(entry.layer))
        {
            entry.is_void = true;
            entry.requests.iter().for_each(|(_, is_canceled)| is_canceled.store(true, Ordering::Relaxed));
        }
    }

    pub fn wait_for(&self, layer: u32, requests: &[&Request]) -> Result<LayerTurn<'_>, Error> {
        let (turn, began) = (LayerTurn(self, self.last_id.fetch_add(1, Ordering::Relaxed)), Instant::now());
        let mut entry = Entry {
            id: turn.1,
            layer,
            requests: Vec::new(),
            came: began,
            has_turn_since: None,
            is_void: false,
        };
        requests.iter().for_each(|request| entry.add(request));
        let patience = if [Kind::Take, Kind::CueCall, Kind::Dependent].into_iter().any(|kind| entry.has(kind))
        {
            DEPENDENT_OVERTAKES_AFTER
        } else {
            OVERTAKE_AFTER
        };
        let mut entries = self.entries.lock();
        entries.push(entry);
        loop {
            let (own, ahead) = split(&entries, turn.1);
            let last_began = ahead.iter().filter_map(|other| other.has_turn_since).max();
            let overtakes = last_began.is_some_and(|since| since.elapsed() > patience)
                || (own.has(Kind::Removal) && began.elapsed() > REMOVE_WITHIN);
            if overtakes
                && own.has(Kind::Take)
                && !own.has(Kind::Cue)
                && ahead.iter().any(|other| other.has(Kind::Cue) || other.has(Kind::CueCall))
            {
                let what = if layer == SWITCHER {
                    "the scene in preview".into()
                } else {
                    format!("the cue of layer {layer}")
                };
                return Err(Error::conflict(format!(
                    "{what} is still being opened; take it once that has been answered"
                )));
            } else if ahead.is_empty() || overtakes || own.is_canceled() {
                break;
            }
            self.freed.wait_for(&mut entries, LOOK_EVERY);
        }
        entries
            .iter_mut()
            .filter(|entry| entry.id == turn.1)
            .for_each(|own| own.has_turn_since = Some(Instant::now()));
        Ok(turn)
    }
}

impl LayerTurn<'_> {
    /// For one that was not known when the turn was taken.
    pub fn add(&self, request: &Request) {
        self.0.entries.lock().iter_mut().filter(|entry| entry.id == self.1).for_each(|own| own.add(request));
    }

    /// Just before it lands, so that one which is refused cancels nothing.
    pub fn cancel_overtaken(&self) {
        let entries = self.0.entries.lock();
        let (own, ahead) = split(&entries, self.1);
        for (earlier, is_canceled) in
            ahead.iter().flat_map(|other| &other.requests).filter(|_| !own.is_canceled())
        {
            is_canceled
                .fetch_or(own.requests.iter().any(|(kind, _)| kind.undoes(*earlier)), Ordering::Relaxed);
        }
    }
}

impl Drop for LayerTurn<'_> {
    fn drop(&mut self) {
        self.0.entries.lock().retain(|entry| entry.id != self.1);
        self.0.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use lamina_edits::parse_edit;
    use lamina_model::settings::Fields;
    use serde_json::json;

    use super::*;

    fn request(words: &str) -> Request {
        let (method, action) = words.split_once(' ').unwrap_or((words, ""));
        let body = match method {
            "PUT" => json!({"source": {"type": "bars"}}),
            "PATCH" => json!({"opacity": 0.5}),
            "HIDE" => json!({"opacity": 0}),
            _ => json!({}),
        };
        let path = Vec::from_iter(["layers", "1"].into_iter().chain(action.split_whitespace()));
        parse_edit(&method.replace("HIDE", "PATCH"), &path, Fields(body.as_object().unwrap().clone()))
            .unwrap()
            .into()
    }

    /// Whether the first is canceled, if it has hung for a minute when the second comes.
    fn overtake(first: &str, second: &str) -> Result<bool, Error> {
        let (queue, first, second) = (LayerQueue::default(), request(first), request(second));
        let _hanging = queue.wait_for(1, &[&first])?;
        queue.entries.lock()[0].has_turn_since = Instant::now().checked_sub(Duration::from_secs(60));
        queue.wait_for(1, &[&second])?.cancel_overtaken();
        Ok(first.is_canceled.load(Ordering::Relaxed))
    }

    #[test]
    fn a_change_that_hangs_is_canceled_only_by_one_that_would_undo_it() {
        for (first, canceling, others) in [
            ("PUT next", ["DELETE", "PUT next", "DELETE next"], ["PUT", "PATCH"]),
            ("PUT", ["DELETE", "PUT", "POST take"], ["PUT next", "PATCH"]),
        ] {
            assert_eq!(canceling.map(|second| overtake(first, second).unwrap()), [true; 3], "{first}");
            assert_eq!(others.map(|second| overtake(first, second).unwrap()), [false; 2], "{first}");
        }
        assert_eq!(["PUT", "PUT next"].map(|first| overtake(first, "HIDE").unwrap()), [true, false]);
        assert!(overtake("PUT next", "POST take").unwrap_err().to_string().contains("still being opened"));
    }
}
