//! A request on its way, and what it comes to.

use lamina_model::settings::{
    self, Cue, FileSource, HtmlSource, Layer, Output, PageCall, PlaylistSource, ReplaySource, Source,
};
use parking_lot::Mutex;
use std::collections::BTreeMap;

use crate::edit::Request;
use crate::gallery_draft::{GalleryDraft, Taking};

/// A request, and the last patch that was worked out for it. Patching goes through JSON, which is too slow to
/// do for a whole batch between two frames.
pub struct Plan {
    pub request: Request,
    pub(crate) patched: Mutex<Option<(Layer, Layer)>>,
}

impl From<Request> for Plan {
    fn from(request: Request) -> Self {
        Self { request, patched: Mutex::default() }
    }
}

/// What must be opened for an edit.
#[derive(Clone, Default, PartialEq)]
pub enum Opening {
    #[default]
    Nothing,
    Source(Option<Source>),
    Reload(FileSource),
    /// A text or a gradient, which takes the place of the last without ending its transition.
    Redraw(Source),
    Seek(FileSource, f64),
    Jump(PlaylistSource, String),
    /// The same replay from another camera.
    Angle(ReplaySource),
    Output(Output),
    /// Those of its layers that are neither playing nor ready.
    Scene(BTreeMap<u32, Layer>),
}

/// What an edit comes to.
#[derive(Clone, Default)]
pub struct Effect {
    pub opening: Opening,
    /// Of the LUT and the plate that must be loaded.
    pub asset_paths: [Option<String>; 2],
    pub layer: Layer,
    pub cue: Option<Cue>,
    pub master: Option<settings::Channel>,
    pub gallery: Option<GalleryDraft>,
    pub taking: Option<Box<Taking>>,
    /// For the layer's page.
    pub calls: Vec<PageCall>,
    /// That page as they leave it, if it is an item or an event and is known.
    pub item_page: Option<HtmlSource>,
}

impl Effect {
    /// Whether what was opened for this also serves for `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let is_open = match (&self.opening, &other.opening) {
            (_, Opening::Nothing) => true,
            // The new player is told of any other change to the list as it lands.
            (Opening::Jump(ours, _), Opening::Jump(theirs, _)) => ours.watch == theirs.watch,
            (Opening::Seek(ours, _), Opening::Seek(theirs, _))
            | (Opening::Reload(ours), Opening::Reload(theirs)) => ours.decodes_like(theirs),
            (Opening::Scene(ours), Opening::Scene(theirs)) => {
                theirs.iter().all(|(number, layer)| ours.get(number).is_some_and(|own| own.opens_like(layer)))
            }
            (ours, theirs) => ours == theirs,
        };
        is_open
            && self.cue.as_ref().map(|cue| &cue.calls) == other.cue.as_ref().map(|cue| &cue.calls)
            && self
                .asset_paths
                .iter()
                .zip(&other.asset_paths)
                .all(|(ours, theirs)| theirs.is_none() || ours == theirs)
    }

    pub(crate) fn of(opening: Opening, old: &Layer, layer: Layer) -> Self {
        let (old, new) = (old.asset_paths(), layer.asset_paths());
        let asset_paths = [0, 1].map(|n| new[n].1.filter(|_| new[n] != old[n]).map(String::from));
        Self { opening, asset_paths, layer, ..Self::default() }
    }
}
