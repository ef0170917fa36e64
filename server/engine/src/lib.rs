//! Playout logic as a function: given the frame number, commands and what each source has ready, it
//! returns what to draw and what to hear. It has no I/O, threads or clock, so the real-time and the manual
//! clock drive the same code, and tests run days of channel time in seconds.
//!
//! `P` is a handle to a picture, which the engine passes on and never looks into.

mod buses;
mod channel_strip;
mod clip;
mod clip_subtitles;
mod command;
mod compose;
mod declick;
mod dynamics;
mod engine;
mod fallback;
mod feed;
mod filters;
mod finite;
mod graphic;
mod joining;
mod layer;
mod layer_sound;
mod leveler;
mod limiter;
mod loudness;
mod meter;
mod meter_readings;
mod mix;
mod multiviewer;
mod off_air;
mod player;
mod playout;
mod removed_sends;
mod replay;
mod resample;
mod route;
mod routing;
mod scenes;
mod shot;
mod shot_sound;
mod snapshot;
mod sound_delay;
mod sound_queue;
mod stretch;
mod sync;
mod tally;
mod timed_text;
mod transition;
mod tween;

pub use clip::{Clip, Slice, Supplied, Supply};
pub use command::{Assets, Command, LayerEvent, Playback, Ready, Refusal};
pub use engine::{Engine, Frame, SoundTap};
pub use feed::{Feed, FeedSupply, Inspector, PictureFacts, ReceivedCue, Reception};
pub use graphic::{Callable, Graphic, View};
pub use loudness::{ProgramMeter, loudness_meter};
pub use meter::is_silent;
pub use meter_readings::MeterReadings;
pub use mix::is_blank;
pub use multiviewer::{Layout, Multiviewer, Signals, Warning};
pub use off_air::{OffAir, OpenedLayers};
pub use player::Player;
pub use playout::{
    Control, Fired, Grid, Length, Lengths, LoadRequest, Loader, Measuring, Opened, Planned, PlannedSplice,
    Planner, Playlist, RunningOrder, ScheduleUpdate, Scheduler, Slot, Ticket, Timetable, Upcoming, arranged,
    length_of, lineup, overlap, trimmed,
};
pub use replay::{KeptFrame, Replay, ReplaySupply};
pub use route::{RecordedFrame, Route, RouteFrame, RouteSupply, Tap};
pub use scenes::TakenLayers;
pub use snapshot::LayerSnapshot;
pub use sound_queue::mixed_down;
pub use sync::Received;
pub use tally::TimeLeft;
pub use timed_text::TimedText;
pub use transition::ReadyTransition;
pub use tween::Motion;

use std::sync::Arc;

use lamina_model::settings::Tally;
use lamina_model::sound::SoundVersion;
use lamina_model::time::{Rate, Span, WallTime};

use crate::routing::Routing;

/// One frame of channel time.
#[derive(Clone, Debug)]
struct Tick {
    frame: u64,
    rate: Rate,
    /// The wall time of frame 0, since 1970. `None` on the manual clock.
    epoch: Option<Span>,
    /// The same, on either clock.
    origin: WallTime,
    length: Span,
    /// 2 on an interlaced channel, where each field shows its own instant.
    fields: usize,
    first_sample: u64,
    samples: usize,
    /// Of each source's sound.
    versions: Arc<[SoundVersion]>,
    /// What files and feeds are brought to.
    loudness_lufs: Option<f64>,
    is_in_break: bool,
    /// The most that a source of this channel can be.
    tally: Tally,
    /// By layer, as the frame starts.
    times_left: Arc<[(u32, TimeLeft)]>,
}

impl Tick {
    /// Progressive, in stereo, and on the manual clock.
    fn plain(origin: WallTime, rate: Rate, frame: u64) -> Self {
        Self {
            frame,
            rate,
            epoch: None,
            origin,
            length: rate.time_of(frame + 1) - rate.time_of(frame),
            fields: 1,
            first_sample: rate.samples_before(frame),
            samples: (rate.samples_before(frame + 1) - rate.samples_before(frame)) as usize,
            versions: [SoundVersion::STEREO].into(),
            loudness_lufs: None,
            is_in_break: false,
            tally: Tally::Program,
            times_left: Arc::default(),
        }
    }

    /// How long after the frame's start each field is.
    fn field_offsets(&self) -> impl Iterator<Item = Span> + use<> {
        let field = self.length / self.fields as i64;
        [Span::ZERO, field].into_iter().take(self.fields)
    }

    /// How much of this frame's progress a field shows. The last shows it all.
    fn share_at(&self, field: usize) -> f64 {
        (field + 1) as f64 / self.fields as f64
    }

    fn routing(&self) -> Routing<'_> {
        Routing::new(&self.versions)
    }

    /// Of all the versions together.
    fn audio_channels(&self) -> usize {
        self.routing().channels
    }

    fn silence(&self) -> Vec<f32> {
        vec![0.0; self.samples * self.audio_channels()]
    }
}
