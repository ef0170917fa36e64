//! What is measured for the metrics, beyond a channel's status.

use lamina_common::Timings;
use lamina_model::status::{ChannelReport, Loudness};
use lamina_outputs::OutputMetrics;

pub struct Metrics {
    pub report: ChannelReport,
    pub loudness: Loudness,
    pub late_by_cause: [(&'static str, u64); 2],
    pub stages: [(&'static str, Timings); 3],
    pub queues: [(&'static str, usize); 2],
    /// In the order of the report's.
    pub outputs: Vec<OutputMetrics>,
}
