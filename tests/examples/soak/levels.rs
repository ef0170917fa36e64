//! What the server uses, and whether that stays level.

use std::{fmt, fs};

use crate::run::{CYCLE_S, Run};

const MIB: f64 = 1024.0 * 1024.0;
const LONGEST_WINDOW_S: usize = 300;

/// Each measure, and how far it may rise: by a share, or by an amount if that is more. Allocators and pools settle
/// slowly, and a sample may catch a clip as it opens.
const MEASURES: [(&str, f64, f64); 4] = [
    ("resident MiB", 0.03, 8.0),
    ("threads", 0.0, 4.0),
    ("descriptors", 0.0, 4.0),
    ("device MiB", 0.05, 4.0),
];

/// In the order of `MEASURES`.
pub struct Sample([Option<f64>; 4]);

impl Sample {
    /// None once the server has ended.
    pub fn take(run: &Run) -> Option<Self> {
        let process = format!("/proc/{}", run.server.process.0.id());
        let status = fs::read_to_string(format!("{process}/status")).ok()?;
        let field = |name: &str| -> Option<f64> {
            status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
        };
        let (resident, threads) = (field("VmRSS:")? * 1024.0 / MIB, field("Threads:")?);
        let descriptors = fs::read_dir(format!("{process}/fd")).ok()?.count() as f64;
        let device = (run.text("/metrics", false).lines())
            .filter(|line| line.split(['{', ' ']).next() == Some("lamina_device_memory_bytes"))
            .filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok())
            .reduce(|sum, bytes| sum + bytes);
        Some(Self([Some(resident), Some(threads), Some(descriptors), device.map(|bytes| bytes / MIB)]))
    }

    pub fn median(samples: &[Self]) -> Self {
        Self(std::array::from_fn(|measure| {
            let mut values: Vec<f64> = samples.iter().filter_map(|sample| sample.0[measure]).collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied()
        }))
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        let parts = MEASURES.iter().zip(self.0).map(|((name, ..), value)| match value {
            Some(value) => format!("{name} {value:.0}"),
            None => format!("{name} unknown"),
        });
        to.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}

/// Compares the last window with the second. The first is the warm-up.
pub fn compare(run: &Run, samples: &[Sample]) {
    let end = samples.len();
    let window = (end / 3).min(LONGEST_WINDOW_S) / CYCLE_S * CYCLE_S;
    let [early, last] = [window, end - window].map(|from| {
        let median = Sample::median(&samples[from..from + window]);
        println!("from {from} to {} s: {median}", from + window);
        median
    });
    for (measure, (name, share, amount)) in MEASURES.into_iter().enumerate() {
        if let (Some(early), Some(last)) = (early.0[measure], last.0[measure]) {
            let is_level = last - early <= amount.max(early * share);
            run.check(is_level, &format!("{name} rose from {early:.0} to {last:.0}"));
        }
    }
}
