//! A channel's place in time.

use jiff::{SignedDuration, Timestamp};
use lamina_common::WallClock;
use lamina_engine::Grid;
use lamina_model::settings::{Channel, Clock};
use lamina_model::time::{Rate, WallTime};

#[derive(Clone, Copy)]
pub enum When {
    Next,
    /// The next frame on the manual clock, and otherwise the first from this instant on.
    Soon(Timestamp),
    Frame(u64),
    Instant(Timestamp),
}

#[derive(Clone, Copy)]
pub struct ChannelTime {
    /// The next to make.
    pub frame: u64,
    pub rate: Rate,
    pub epoch: Timestamp,
    pub clock: Clock,
    /// How far the system's clock has been stepped. The manual clock takes no notice of that.
    step: SignedDuration,
}

impl ChannelTime {
    pub fn new(frame: u64, settings: &Channel, wall: &WallClock) -> Self {
        let step = if settings.clock == Clock::Realtime { wall.step() } else { SignedDuration::ZERO };
        Self {
            frame,
            rate: settings.raster().rate,
            epoch: settings.epoch.unwrap_or_default(),
            clock: settings.clock,
            step,
        }
    }

    /// A step of the system's clock moves it, while the frames keep their pace.
    pub fn grid(&self) -> Grid {
        Grid { origin: (self.epoch + self.step).into(), rate: self.rate }
    }

    /// Of the next frame.
    pub fn now(&self) -> WallTime {
        self.grid().time_of(self.frame)
    }

    pub fn frame_of(&self, when: When) -> u64 {
        let from = |instant: Timestamp| {
            self.rate.first_frame_from(instant.duration_since(self.epoch).try_into().unwrap_or_default())
        };
        match when {
            When::Soon(instant) if self.clock == Clock::Realtime => from(instant),
            When::Next | When::Soon(_) => self.frame,
            When::Frame(frame) => frame,
            // It is by the system's clock.
            When::Instant(instant) => from(instant.checked_sub(self.step).unwrap_or(instant)),
        }
    }
}
