//! Live feeds in virtual time. A picture is its number, and the sound is a click on every 250th picture.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lamina_engine::{Command, Engine, Feed, FeedSupply, PictureFacts, Player, Received, Reception};
use lamina_model::scene::{Content, SceneLayer};
use lamina_model::settings::{Channel, Cue, Layer, Rgba, Source, parse};
use lamina_model::sound::{Sound, Speaker};
use lamina_model::status::{FeedStatus, LayerState, SourceStatus};
use lamina_model::stitch::{Clock, Stamps, Stitcher};
use lamina_model::time::{SourceTime, Span};
use serde_json::{Value, json};

const FRAME_S: f64 = 0.04;
/// In ticks of 90 kHz.
const FRAME: i64 = 3600;
const CLICK_EVERY: i64 = 250;

#[derive(Default)]
struct Wire {
    reception: Reception,
    pictures: VecDeque<(SourceTime, i64)>,
    sounds: VecDeque<Sound>,
    /// Of its pictures.
    facts: Option<PictureFacts>,
}

struct Supply(Arc<Mutex<Wire>>);

impl FeedSupply<i64> for Supply {
    fn reception(&mut self) -> Reception {
        self.0.lock().unwrap().reception
    }

    fn next_picture(&mut self) -> Option<(SourceTime, i64)> {
        self.0.lock().unwrap().pictures.pop_front()
    }

    fn next_sound(&mut self) -> Option<Sound> {
        self.0.lock().unwrap().sounds.pop_front()
    }

    fn report(&self) -> FeedStatus {
        Default::default()
    }
}

/// An encoder at 25 frames a second by its own clock, and the network to it.
struct Rig {
    engine: Engine<i64>,
    frame: u64,
    wire: Arc<Mutex<Wire>>,
    stitcher: Stitcher<i64>,
    random: Rng,
    first_stamp: i64,
    /// The next picture, and when it arrives.
    next: (i64, f64),
    drift: f64,
    jitter_s: f64,
    /// Pictures come this many at a time, as in HLS.
    burst: i64,
    is_down: bool,
    /// Instead of clicks.
    has_tone: bool,
}

/// What one frame showed: a picture's number, or −1 for the fallback. And its left channel.
struct Aired(Option<i64>, Vec<f32>);

fn content<P: Clone>(layer: &SceneLayer<P>) -> Content<P> {
    let SceneLayer::Shot(shot) = layer else { panic!("nothing here has a transition") };
    shot.content.clone()
}

impl Rig {
    fn new(settings: Value, cued: bool) -> Self {
        Self::in_format("720p25", settings, cued)
    }

    fn in_format(format: &str, settings: Value, cued: bool) -> Self {
        let mut source = json!({"type": "stream", "url": "udp://127.0.0.1:1"});
        source.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        let layer: Layer = parse(json!({"source": source})).unwrap();
        let Some(Source::Stream(stream)) = layer.source.clone() else { unreachable!() };
        let (wire, fallback) =
            (Arc::<Mutex<Wire>>::default(), stream.fallback.as_ref().map(|_| Player::Color(Rgba([0; 4]))));
        let seen = wire.clone();
        let feed = Feed::new(Box::new(Supply(wire.clone())), stream, fallback)
            .inspected_by(Some(Box::new(move |_| seen.lock().unwrap().facts)));
        let player = Player::Feed(Box::new(feed));
        let mut engine = Engine::new(parse::<Channel>(json!({"format": format})).unwrap());
        let cue = parse::<Cue>(json!({"source": source})).unwrap();
        engine
            .apply(
                1,
                if cued { Command::Cue(cue, player.into()) } else { Command::Put(layer, player.into()) },
                0,
            )
            .unwrap();
        // The 33 bits wrap after an hour.
        let first_stamp = (1 << 33) - 3600 * 90_000;
        let stitcher = Stitcher::new(vec![Clock::new(1.0 / 90_000.0, 33, first_stamp as f64 / 90_000.0)]);
        let (random, next) = (Rng::with_seed(6), (0, 0.0));
        Self {
            engine,
            frame: 0,
            wire,
            stitcher,
            random,
            first_stamp,
            next,
            drift: 0.0,
            jitter_s: 0.0,
            burst: 1,
            is_down: false,
            has_tone: false,
        }
    }

    fn receive(&mut self, number: i64) {
        let stamp = Some((self.first_stamp + number * FRAME) % (1 << 33));
        let mut stitched = Vec::new();
        self.stitcher.push((0, Stamps { pts: stamp, dts: stamp, duration: FRAME }, number), &mut stitched);
        let time = SourceTime::at(Span::ticks(stitched[0].1.pts.unwrap() - self.first_stamp, 1, 90_000));
        let mut wire = self.wire.lock().unwrap();
        wire.pictures.push_back((time, number));
        // Silence is left out away from the clicks, which makes a day quick.
        if self.has_tone || (number + 1) % CLICK_EVERY < 3 {
            let sample = |n: i64| match self.has_tone {
                true => (std::f32::consts::TAU * (n % 48) as f32 / 48.0).sin(),
                false => f32::from(n == 0 && number % CLICK_EVERY == 0),
            };
            let samples = (0..1920).map(sample).collect();
            wire.sounds.push_back(Sound {
                start: time.sample(),
                first_channel: 0,
                track: None,
                speakers: [Speaker::Mono].into(),
                samples,
            });
        }
        let from = wire.reception.received.map_or(time, |received| received.from);
        wire.reception.received =
            Some(Received { from, to: time + Span::millis(40), is_pulled: self.burst > 1 });
    }

    fn tick(&mut self) -> Aired {
        while self.next.1 <= self.frame as f64 * FRAME_S {
            if !self.is_down {
                self.receive(self.next.0);
            }
            let sent_s = ((self.next.0 + 1) / self.burst * self.burst) as f64 * FRAME_S / (1.0 + self.drift);
            self.next = (self.next.0 + 1, sent_s + self.random.f64().powi(4) * self.jitter_s);
        }
        let made = self.engine.tick(self.frame);
        self.frame += 1;
        let shown = made.scenes[0].layers.first().map(|layer| match content(layer) {
            Content::Picture(number) => number,
            _ => -1,
        });
        let is_wanted = self.has_tone || shown.is_some_and(|number| (number + 2) % CLICK_EVERY < 5);
        Aired(
            shown,
            if is_wanted { made.sound.main.samples.iter().copied().step_by(2).collect() } else { Vec::new() },
        )
    }

    fn run(&mut self, seconds: f64) -> Vec<Aired> {
        (0..(seconds / FRAME_S) as u64).map(|_| self.tick()).collect()
    }

    fn status(&self) -> SourceStatus {
        self.engine.layer(1).unwrap().status.source
    }

    /// How many pictures have been sent since the one that shows.
    fn behind(&mut self) -> i64 {
        let shown = self.tick().0.unwrap();
        self.next.0 - shown
    }
}

fn a_day_with_drift(ppm: f64) {
    let mut rig = Rig { drift: ppm * 1e-6, jitter_s: 0.08, ..Rig::new(json!({}), false) };
    let mut last = rig.run(15.0).last().unwrap().0.unwrap();
    let (mut clicks, mut slips) = (0, 0);
    for frame in 0..24 * 3600 * 25 {
        let Aired(Some(number), sound) = rig.tick() else { panic!("nothing at frame {frame}") };
        // Single slips, and only the way that the clocks differ.
        assert!(number - last == 1 || number - last == 1 + ppm.signum() as i64, "{last} then {number}");
        slips += i64::from(number - last != 1);
        last = number;
        // A click belongs to its picture's start. Where it falls in this frame tells where the sound is.
        if let Some(click) = sound.iter().position(|&sample| sample > 0.5) {
            let clicked = (number + 2) / CLICK_EVERY * CLICK_EVERY;
            let apart_ms = (clicked - number) as f64 * 40.0 - click as f64 / 48.0;
            assert!(apart_ms.abs() <= 20.0 + 1.0 / 48.0, "{apart_ms} ms apart at frame {frame}");
            clicks += 1;
        }
        if frame % 1000 == 0 {
            assert!((150..400).contains(&rig.status().feed.unwrap().buffer_ms));
            assert!(rig.wire.lock().unwrap().pictures.len() < 12);
        }
    }
    assert!(clicks >= 8630, "{clicks} clicks");
    assert!(slips.abs_diff(216) <= 3, "{slips} slips");
}

#[test]
fn a_change_of_latency_holds_or_skips_just_that_much() {
    let mut rig =
        Rig::new(json!({"fallback": {"type": "color", "color": "#000000"}, "fallback_after_s": 0.8}), false);
    rig.run(2.0);
    let before = rig.behind();
    for (latency_ms, more_frames) in [(200, 0), (1200, 25), (120, -2)] {
        rig.wire.lock().unwrap().reception.latency = Some(Span::millis(latency_ms));
        let mut shown = Vec::new();
        for _ in 0..10 {
            shown.extend(rig.run(0.2).iter().map(|aired| aired.0.unwrap()));
            assert_eq!(rig.status().state, LayerState::Playing);
        }
        assert_eq!((shown.is_sorted(), rig.behind() - before), (true, more_frames));
    }
}

#[test]
fn a_day_with_a_fast_clock_stays_in_sync() {
    a_day_with_drift(100.0);
}

#[test]
fn a_day_with_a_slow_clock_stays_in_sync() {
    a_day_with_drift(-100.0);
}

#[test]
fn a_sender_that_is_off_by_a_thousandth_needs_no_jump() {
    for drift in [-1e-3, 1e-3] {
        let mut rig = Rig { drift, jitter_s: 0.03, ..Rig::new(json!({}), false) };
        let shown: Vec<_> = rig.run(1800.0).into_iter().filter_map(|aired| aired.0).collect();
        assert!(shown.windows(3).all(|three| (1..=3).contains(&(three[2] - three[0]))) && rig.behind() < 12);
    }
}

#[test]
fn loss_holds_then_falls_back_and_returns_when_steady() {
    let settings = json!({"fallback": {"type": "color", "color": "#000000"}, "fallback_after_s": 2});
    let mut rig = Rig { has_tone: true, ..Rig::new(settings, false) };
    assert_eq!(rig.status().state, LayerState::Connecting);
    let mut aired = rig.run(3.0);
    let last_sent = rig.next.0 - 1;
    rig.is_down = true;
    aired.extend(rig.run(2.0));
    assert_eq!((aired.last().unwrap().0, rig.status().state), (Some(last_sent), LayerState::Playing));
    aired.extend(rig.run(1.0));
    assert_eq!((aired.last().unwrap().0, rig.status().state), (Some(-1), LayerState::Lost));

    rig.is_down = false;
    aired.extend(rig.run(0.8));
    rig.is_down = true;
    let flicker = rig.run(2.0);
    assert!(flicker.iter().all(|aired| aired.0 == Some(-1)));
    rig.is_down = false;
    aired.extend(rig.run(3.0));
    assert!(rig.behind() <= 7 && rig.status().state == LayerState::Playing);

    let numbers: Vec<_> = aired.iter().filter_map(|aired| aired.0.filter(|&number| number >= 0)).collect();
    assert!(numbers.is_sorted());
    // The tone itself moves by 0.131 a sample at most.
    let sound: Vec<f32> = aired.into_iter().flat_map(|aired| aired.1).collect();
    assert!(sound.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.14), "a click");
}

#[test]
fn a_feed_without_a_fallback_is_lost_after_five_seconds_and_keeps_its_picture() {
    let mut rig = Rig::new(json!({}), false);
    rig.run(2.0);
    rig.is_down = true;
    let held = rig.run(4.9).pop().unwrap().0;
    assert_eq!(rig.status().state, LayerState::Playing);
    assert_eq!((rig.run(0.7).pop().unwrap().0, rig.status().state), (held, LayerState::Lost));
}

#[test]
fn a_stall_and_its_burst_do_not_add_delay() {
    for stall_s in [0.3, 1.0, 10.0] {
        let mut rig = Rig::new(json!({}), false);
        rig.run(5.0);
        rig.next.1 += stall_s;
        rig.run(40.0);
        assert!(rig.behind() <= 10, "{} frames behind after {stall_s} s", rig.behind());
    }
}

#[test]
fn cued_and_paused_feeds_stay_live() {
    let mut rig = Rig::new(json!({}), true);
    assert!(rig.run(60.0).iter().all(|aired| aired.0.is_none()));
    rig.engine.apply(1, Command::Take, rig.frame).unwrap();
    assert!(rig.behind() <= 7);
    let held = rig.tick().0;
    rig.engine.apply(1, Command::Pause, rig.frame).unwrap();
    assert!(rig.run(10.0).iter().all(|aired| aired.0 == held));
    rig.engine.apply(1, Command::Resume, rig.frame).unwrap();
    assert!(rig.behind() <= 7);
}

#[test]
fn segments_play_smoothly_from_their_start() {
    let mut rig = Rig { burst: 150, jitter_s: 0.5, ..Rig::new(json!({"latency_ms": 1000}), false) };
    let shown: Vec<_> = rig.run(120.0).into_iter().filter_map(|aired| aired.0).collect();
    assert!(shown.len() > 2900 && shown[0] <= 1);
    assert!(shown.windows(2).filter(|pair| pair[1] != pair[0] + 1).count() <= 1);
}

#[test]
fn a_connection_that_is_replaced_while_it_plays_does_not_click() {
    let mut rig = Rig { has_tone: true, ..Rig::new(json!({}), false) };
    rig.run(3.0);
    rig.wire.lock().unwrap().reception.connection += 1;
    let Aired(_, sound) = rig.tick();
    let peaks = Vec::from_iter(sound.chunks(48).map(|cycle| cycle.iter().copied().fold(0.0, f32::max)));
    assert!(
        peaks[0] > 0.8 && peaks[..5].is_sorted_by(|one, next| one > next) && peaks[6] == 0.0,
        "{peaks:?}"
    );
}

/// How far a 50p channel settles behind a 50p feed with a latency of 40 ms, in frames. `playable` says, for the newest
/// picture, up to how many ms the feed can be played.
fn frames_behind(playable: impl Fn(i64) -> i64) -> i64 {
    let mut rig = Rig::in_format("720p50", json!({"latency_ms": 40}), false);
    let time = |ms| SourceTime::at(Span::millis(ms));
    let behind = Vec::from_iter((0..3000).map(|frame| {
        let mut wire = rig.wire.lock().unwrap();
        wire.pictures.push_back((time(20 * frame), frame));
        wire.reception.received =
            Some(Received { from: time(0), to: time(playable(frame)), is_pulled: false });
        drop(wire);
        let shown = rig.engine.tick(frame as u64).scenes[0].layers.first().map(content);
        shown.map(|shown| if let Content::Picture(number) = shown { frame - number } else { -1 })
    }));
    assert!(behind[50..].iter().all(|frames| *frames == behind[50]), "it slips");
    behind[50].unwrap()
}

#[test]
fn the_delay_is_the_latency_to_the_nearest_picture() {
    // The frame that is being played, and two in hand.
    for late_ms in [0, 1, 9] {
        assert_eq!(frames_behind(|frame| 20 * frame - late_ms), 3, "{late_ms} ms");
    }
    assert_eq!(frames_behind(|frame| 20 * frame - 11), 4);
    // AAC comes in blocks of 1024 samples, two blocks late.
    assert_eq!(frames_behind(|frame| (960 * (frame + 1) / 1024 - 2) * 1024 / 48), 5);
}

#[test]
fn a_backlog_at_the_first_look_adds_no_delay() {
    assert_eq!(frames_behind(|frame| if frame == 0 { -200 } else { 20 * frame }), 3);
}

#[test]
fn a_feed_goes_to_its_fallback_for_the_faults_that_it_names_and_comes_back() {
    let faults = ["black", "freeze", "silence"];
    for (named, fault) in faults.into_iter().flat_map(|named| faults.map(|fault| (named, fault))) {
        let settings = json!({"fallback": {"type": "bars"}, "fallback_after_s": 2, "fallback_on": [named]});
        let mut rig = Rig::new(settings, false);
        let mut falls_back = |fault: &str, seconds| {
            rig.has_tone = fault != "silence";
            let facts = PictureFacts { is_black: fault == "black", is_still: fault == "freeze" };
            rig.wire.lock().unwrap().facts = Some(facts);
            rig.run(seconds).pop().unwrap().0 == Some(-1)
        };
        let seen = [("", 4.0), (fault, 1.8), (fault, 1.0), ("", 0.4), ("", 4.0)]
            .map(|(it, time)| falls_back(it, time));
        assert_eq!(seen, [false, false, named == fault, named == fault, false], "{fault} with {named}");
    }
}
