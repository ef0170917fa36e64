//! Brings one part of a standby's channel to what the active server's was on a frame, and on by the frames since.

use lamina_edits::{Step, signal};
use lamina_engine::{Motion, Ready, ReadyTransition};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::marks::{BreakMark, PageMark, ScheduleMark};
use lamina_model::pair::{ActiveTween, Movement, Scrolled};
use lamina_model::settings::{Channel, Layer, Source};

use crate::batches::Batches;
use crate::history::History;
use crate::schedule_breaks::ScheduleBreaks;
use crate::splices::Splices;
use crate::stage::{Changed, Stage};

pub enum Follow {
    Settings(Box<Channel>, Vec<ActiveTween>),
    Breaks(Vec<BreakMark>),
    /// With whether it is elsewhere, or only its filler is.
    Schedule(Box<ScheduleMark>, bool),
    /// It changes nothing, and only asks whether the output has changed since that frame.
    Output(String),
    /// The same for a take.
    Switcher,
    Layer(u32, Box<FollowLayer>),
}

pub enum FollowLayer {
    Scroll(Scrolled),
    Page(PageMark),
    /// With whether it is paused.
    Tweens(Vec<ActiveTween>, bool),
    Edit(Box<Step>, Vec<ActiveTween>),
    /// With the frames of it that are done.
    Remove(ReadyTransition<Picture>, u32),
    Open {
        layer: Box<Layer>,
        ready: Box<Ready<Picture>>,
        paused: bool,
        movement: Box<Movement>,
    },
}

impl Follow {
    pub(crate) fn part(&self) -> Changed {
        match self {
            Self::Settings(..) => Changed::Settings,
            Self::Breaks(_) => Changed::Splices,
            Self::Schedule(..) => Changed::ScheduleMark,
            Self::Output(name) => Changed::Output(name.clone()),
            Self::Switcher => Changed::Switcher,
            Self::Layer(number, _) => Changed::Layer(*number),
        }
    }

    /// False if there is no such part any more.
    pub(crate) fn apply(
        self,
        frame: u64,
        stage: &mut Stage,
        history: &mut History,
        batches: &Batches,
        (splices, breaks): (&mut Splices, &mut ScheduleBreaks),
    ) -> Result<bool, Error> {
        let late = stage.frame.saturating_sub(frame) as u32;
        match self {
            Self::Settings(settings, tweens) => {
                let settings = Channel { device: stage.settings().device.clone(), ..*settings };
                // Another signal comes as a document, which starts the outputs again.
                if *stage.settings() != settings && signal(stage.settings()) == signal(&settings) {
                    stage.set_settings(settings, &Motion::default());
                }
                stage.engine.join_master_tweens(&tweens, late);
            }
            Self::Breaks(marks) => splices.follow(stage, breaks, frame, &marks),
            Self::Schedule(mark, is_elsewhere) => {
                let Some(scheduler) = stage.engine.scheduler_mut() else { return Ok(false) };
                if is_elsewhere {
                    scheduler.follow(*mark)
                } else {
                    scheduler.join_filler(mark.filler)
                }
                history.note_move(stage, Changed::ScheduleMark);
            }
            Self::Output(_) | Self::Switcher => {}
            Self::Layer(number, change) => {
                if matches!(*change, FollowLayer::Open { .. }) {
                    history.forget_layer(number);
                }
                change.apply(number, late, stage, batches)?;
                stage.note_layer_events();
            }
        }
        Ok(true)
    }
}

impl FollowLayer {
    fn apply(self, number: u32, late: u32, stage: &mut Stage, batches: &Batches) -> Result<(), Error> {
        use lamina_engine::Command::{Pause, Put, Remove, Resume};
        match self {
            Self::Scroll(scrolled) => stage.engine.join_scroll(number, scrolled, late),
            Self::Page(mark) => stage.engine.page(number).into_iter().for_each(|page| page.resume(&mark)),
            Self::Tweens(tweens, paused) => {
                stage.engine.join_tweens(number, &tweens, late);
                let differs = stage.engine.place(number).is_some_and(|(_, own)| own != paused);
                stage.command_layer(number, differs.then_some(if paused { Pause } else { Resume }));
            }
            Self::Edit(mut step, tweens) => {
                let landed = batches.land_now(stage, std::slice::from_mut(&mut *step));
                stage.engine.join_tweens(number, &tweens, late);
                stage.workers.discard(step);
                landed?;
            }
            Self::Remove(transition, done) => {
                stage.command_layer(number, [Remove(transition)]);
                stage.engine.skip_transition(number, done + late);
            }
            Self::Open { layer, mut ready, paused, movement } => {
                let rate = stage.engine.raster().rate;
                if !paused {
                    let played = rate.span(late.saturating_sub(movement.held_frames).into());
                    ready.player.shift(played, layer.source.as_ref().and_then(Source::file), rate);
                }
                stage.command_layer(number, [Put(*layer, *ready)].into_iter().chain(paused.then_some(Pause)));
                stage.engine.skip_transition(number, movement.transition.map_or(0, |(_, done)| done) + late);
                stage.engine.join_tweens(number, &movement.tweens, late);
            }
        }
        Ok(())
    }
}
