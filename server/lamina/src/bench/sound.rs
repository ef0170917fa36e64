//! What a channel's sound costs its own thread: layers of stereo noise into buses, at 50 frames a second.

use std::time::Duration;

use lamina_engine::{Clip, Command, Engine, Player, Slice, Supplied, Supply};
use lamina_model::settings::parse;
use lamina_model::sound::{Sound, SoundFormat};
use lamina_model::time::{SourceTime, Span, TimelineTime};
use rustix::time::{ClockId, clock_gettime};
use serde_json::{Map, Value, json};

use super::Report;

const BUSES: usize = 16;
const FRAME: Span = Span::millis(20);

/// The same frame again and again.
struct Noise {
    samples: Vec<f32>,
    next: TimelineTime,
}

impl Supply<()> for Noise {
    fn poll(&mut self) -> Option<Supplied<()>> {
        let (start, end) = (self.next, self.next + FRAME);
        let sounds = vec![Sound::new(start.sample(), SoundFormat::STEREO, self.samples.clone())];
        self.next = end;
        let position = SourceTime::at(start.since_zero());
        Some(Supplied::Slice(Slice {
            start,
            end,
            position,
            picture: None,
            sounds,
            captions: Vec::new(),
            subtitles: Vec::new(),
        }))
    }
}

pub(super) fn run(counts: &[usize], seconds: u16, report: &mut Report) -> anyhow::Result<()> {
    let buses = |limiter: Value| {
        Map::from_iter(
            (0..BUSES).map(|bus| (format!("bus{bus}"), json!({"exclude_layers": [bus], "limiter": limiter}))),
        )
    };
    let sends = Map::from_iter(
        (0..BUSES).map(|bus| (format!("bus{bus}"), json!({"volume_db": -6, "pre_fader": bus % 2 == 0}))),
    );
    let band = json!({"gain_db": 3});
    let microphone = json!({
        "sends": sends, "high_pass_hz": 80, "gate": {}, "compressor": {"threshold_db": -60}, "duck": {"by_layers": [0]},
        "equalizer": {"low": band, "low_mid": band, "high_mid": band, "high": band}});
    let cases = [
        ("main alone", Map::new(), json!({"volume_db": -3})),
        ("16 buses", buses(Value::Null), json!({"volume_db": -3, "sends": sends})),
        ("16 buses with limiters", buses(json!({})), json!({"volume_db": -3, "sends": sends})),
        ("16 buses, every filter on every layer", buses(Value::Null), microphone),
    ];
    for &layers in counts {
        for (case, buses, layer) in &cases {
            let core_percent = 100.0
                * share_of_a_core(json!({"format": "1080p50", "buses": buses}), layer, layers, seconds)?;
            report.line(format!("{layers} layers into {case}: {core_percent:.1} % of a core"))?;
            report.row("sound", json!({"layers": layers, "case": case, "core_percent": core_percent}));
        }
    }
    Ok(())
}

fn share_of_a_core(channel: Value, layer: &Value, layers: usize, seconds: u16) -> anyhow::Result<f64> {
    let (mut engine, mut random) = (Engine::new(parse(channel)?), fastrand::Rng::with_seed(1));
    for number in 0..layers as u32 {
        let samples = (0..2 * FRAME.to_samples()).map(|_| (random.f32() - 0.5) / 30.0).collect();
        let player = Player::Clip(Clip::new(Box::new(Noise { samples, next: TimelineTime::ZERO })).into());
        engine
            .apply(number, Command::Put(parse(layer.clone())?, player.into()), 0)
            .expect("any layer can be put");
    }
    let busy = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime));
    let began = busy()?;
    for frame in 0..50 * u64::from(seconds) {
        std::hint::black_box((engine.tick(frame), engine.take_layer_events(), engine.meters()));
    }
    Ok((busy()? - began).as_secs_f64() / f64::from(seconds))
}
