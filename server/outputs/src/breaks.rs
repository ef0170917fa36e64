//! Which breaks are on. They nest, as an advertisement does in a placement opportunity.

use std::sync::Arc;

use lamina_model::marks::SplicedBy;
use lamina_model::scte35::Section;
use lamina_model::settings::SpliceKind;

/// A feed may start events and never end them.
const MOST_OPEN: usize = 16;

/// The splices that started them, the outermost first.
#[derive(Clone, Default)]
pub struct Breaks(Vec<Arc<TimedSplice>>);

impl Breaks {
    pub fn open(&self) -> &[Arc<TimedSplice>] {
        &self.0
    }

    /// Returns those that it ends: its own, and then any inside that.
    pub fn land(&mut self, splice: &Arc<TimedSplice>) -> Vec<Arc<TimedSplice>> {
        let Some(is_out) = splice.section.is_out else { return Vec::new() };
        let is_signal = |splice: &TimedSplice| splice.section.kind == SpliceKind::TimeSignal;
        let own = self.0.iter().rposition(|open| open.section.event_id == splice.section.event_id);
        // Inserts do not nest, and an end that names no open event is taken for the latest's.
        let takes_latest = !(splice.is_implied || is_out && is_signal(splice));
        let latest = self.0.iter().rposition(|open| takes_latest && is_signal(open) == is_signal(splice));
        let ended = self.0.split_off(own.or(latest).unwrap_or(self.0.len()));
        self.0.extend((is_out && self.0.len() < MOST_OPEN).then(|| splice.clone()));
        ended
    }
}

pub struct TimedSplice {
    pub id: u64,
    pub frame: u64,
    pub section: Section,
    pub by: SplicedBy,
    /// The end of a break that returns by itself. No stream carries it.
    pub is_implied: bool,
}
