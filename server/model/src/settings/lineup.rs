//! What a schedule adds to a playlist for one airing. None of it is part of the API.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PlaylistSource, Source};
use crate::time::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Booking {
    /// The last item that an earlier airing began.
    pub after: Option<Episode>,
    /// How long it has, if that is fixed.
    pub length: Option<Span>,
    /// It is a break's own list, and is filled to its length.
    pub is_break: bool,
    /// Its files stop at their break points.
    pub has_breaks: bool,
    pub spots: Option<Arc<PlaylistSource>>,
    /// For the rest of a break.
    pub slate: Option<Arc<Source>>,
    /// With black, if there is no slate. Otherwise the schedule's filler sees to the rest.
    pub must_fill: bool,
    /// Chooses the spots.
    pub seed: u32,
}

/// An item of a playlist that is an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub id: String,
    /// The one after it, in case it is removed.
    pub next: String,
}

/// What an item is, in a list that has been put together for one airing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ItemRole {
    /// As the operator has listed it.
    #[default]
    Listed,
    /// All of an episode, or a stretch between its breaks.
    Episode { of: Arc<Episode>, is_first: bool },
    /// `left` is of its break, as it starts. One that `is_cut` is longer than that.
    Spot { id: Arc<str>, left: Span, is_cut: bool },
}
