//! What every part of the check works with.

use lamina_edits::{Draft, Limits};
use lamina_engine::Tap;
use lamina_graphics::Browser;
use lamina_library::Measures;
use lamina_model::Error;
use lamina_model::playout::FindingKind;
use lamina_model::settings::RouteSource;

/// Lengths are written down rounded, and a file's sound may be a little longer than its picture.
pub(crate) const ROUNDING_S: f64 = 0.1;

pub(crate) type Fault = (FindingKind, String);

type OpenRoute<'a> = &'a dyn Fn(&RouteSource, Tap) -> Result<(), Error>;

/// What a schedule would air in.
pub struct Surroundings<'a> {
    pub channel: Draft,
    /// Otherwise it may have any layers and outputs.
    pub is_known: bool,
    pub measures: &'a Measures,
    pub limits: Limits,
    pub browser: &'a Browser,
    /// Into this layer or cue of the channel.
    pub open_route: OpenRoute<'a>,
}
