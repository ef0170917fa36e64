//! Brings one of a standby's channels to what the active server's was on a frame, and touches only what differs.

pub(crate) mod layers;
mod pages;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use lamina_channel::{Command, Follow, PastCall, Places, SchedulePlace};
use lamina_edits::{Edit, GalleryEdit, LayerEdit, OutputEdit, Request};
use lamina_engine::Timetable;
use lamina_library::{LastMeasured, Measures};
use lamina_model::Error;
use lamina_model::marks::{EventMark, LiveBreakMark, ScheduleMark};
use lamina_model::settings::{Clock, Output, PageCall, Splice};
use lamina_outputs::keep_or_rename;

use self::layers::{FollowedLayer, MEND_EVERY, SAME_PLACE_S};
use self::pages::DifferingPages;
use super::Channel;
use crate::channel_replica::ChannelReplica;

/// For its own clock to reach the frame that it has been told of.
const WAIT_FOR_FRAME: Duration = Duration::from_secs(2);
/// A manual channel that is further behind jumps.
const MOST_STEPS: u64 = 10_000;

/// What a follower keeps of a channel.
#[derive(Default)]
pub(crate) struct Followed {
    pub faults: Vec<Error>,
    /// What it was told is already out of date.
    pub wants_fresh: bool,
    timetable: Option<Arc<Timetable>>,
    layers: BTreeMap<u32, FollowedLayer>,
    /// When the schedule was last sent to a place, and which.
    rejoined: Option<(Instant, SchedulePlace)>,
    calls: Option<Vec<PastCall>>,
    pages: DifferingPages,
}

impl Followed {
    /// It comes only once, so it is kept whatever becomes of the rest. False if it has been missed.
    pub fn note_schedule(&mut self, replica: &ChannelReplica, measures: &Measures) -> bool {
        let lengths = LastMeasured(measures);
        let is_new = |schedule: &&Arc<_>| {
            self.timetable
                .as_ref()
                .is_none_or(|known| known.schedule != **schedule || !known.has_facts(&lengths))
        };
        if let Some((schedule, place)) =
            replica.schedule.as_ref().filter(is_new).zip(replica.schedule_place.as_ref())
        {
            let timetable = Timetable::new((**schedule).clone()).with_facts(&lengths);
            self.timetable = Some(Arc::new(timetable.with_fixed_starts(&place.mark.fixed_starts)));
        }
        self.timetable.take_if(|_| replica.schedule_place.is_none());
        self.timetable.is_some() == replica.schedule_place.is_some()
    }

    pub fn start_afresh(&mut self) {
        *self = Self { timetable: self.timetable.take(), ..Self::default() };
    }
}

fn is_near(one: Timestamp, other: Timestamp) -> bool {
    one.duration_since(other).as_secs_f64().abs() < SAME_PLACE_S
}

fn is_same_break(one: Option<&LiveBreakMark>, other: Option<&LiveBreakMark>) -> bool {
    one.zip(other).map_or(one.is_none() && other.is_none(), |(one, other)| {
        one.seed == other.seed && is_near(one.start, other.start) && is_near(one.end, other.end)
    })
}

fn is_same_mark(one: &ScheduleMark, other: &ScheduleMark) -> bool {
    let [here, there] = [one, other].map(|mark| mark.event.as_ref().filter(|event| !event.is_over));
    let part = |event: &EventMark| (event.id.clone(), event.block, event.part);
    let [own, theirs] = [one, other].map(|mark| mark.overridden_by.as_ref());
    (one.mode, &one.skipped, &one.taken, here.map(part))
        == (other.mode, &other.skipped, &other.taken, there.map(part))
        && one.resumed == other.resumed
        && is_same_break(one.live_break.as_ref(), other.live_break.as_ref())
        && here.zip(there).is_none_or(|(here, there)| is_near(here.time, there.time))
        && own.zip(theirs).is_none_or(|(own, theirs)| own.0 == theirs.0 && is_near(own.1, theirs.1))
}

impl Channel {
    pub(crate) fn follow(&self, replica: ChannelReplica, followed: &mut Followed) {
        (followed.faults, followed.wants_fresh) = (Vec::new(), false);
        let outcome = self.follow_all(&replica, followed);
        followed.faults.extend(outcome.err());
    }

    fn follow_all(&self, replica: &ChannelReplica, followed: &mut Followed) -> Result<(), Error> {
        let frame = replica.frame;
        if !self.reach(frame, replica.settings.clock)? {
            followed
                .faults
                .push(Error::conflict("this server's clock is seconds behind; synchronize the two"));
        }
        let places = self.thread.ask(|reply| Command::PlacesAt(frame, reply))?;
        // With no history for that frame yet, as at first. One whose clock is far off never has.
        followed.wants_fresh = places.is_none() && followed.calls.is_none();
        let settings = Follow::Settings(replica.settings.clone().into(), replica.tweens.clone());
        followed.wants_fresh |= !self.follow_part(frame, settings)?;
        if let Some(breaks) = replica.breaks.clone() {
            self.follow_part(frame, Follow::Breaks(breaks))?;
        }
        let scheduled = self.follow_schedule(replica, places.as_ref(), followed);
        followed.faults.extend(scheduled.err().map(|error| error.under("schedule")));
        let is_same_look = self.follow_gallery(replica)?;
        followed.wants_fresh |=
            !is_same_look || !self.follow_layers(replica, places.as_ref(), &mut followed.layers)?;
        let faults = followed
            .layers
            .iter()
            .filter_map(|(number, layer)| Some(layer.fault.clone()?.under(format!("layers.{number}"))));
        followed.faults.extend(faults);
        self.follow_calls(&replica.calls, followed)?;
        if let Some(places) = &places {
            self.follow_pages(replica, places, &mut followed.pages)?;
        }
        self.follow_splices(&replica.splices)?;
        self.follow_outputs(frame, &replica.outputs, followed)?;
        for (name, run) in self.snapshot()?.hls_runs() {
            replica.hls.get(name).inspect(|numbering| run.adopt(numbering));
            replica.hls_closings.get(name).inspect(|closings| run.adopt_closings(closings));
        }
        Ok(())
    }

    /// Until it has made that frame, so that all that was due on it has happened here too.
    fn reach(&self, frame: u64, clock: Clock) -> Result<bool, Error> {
        let (began, own) = (Instant::now(), || self.snapshot().map(|snapshot| snapshot.time.frame));
        if clock == Clock::Manual {
            let wanted = Arc::new(());
            return match frame.checked_sub(own()?).filter(|&behind| behind <= MOST_STEPS) {
                Some(behind) => self.step(behind, Arc::downgrade(&wanted)).map(|_| true),
                None => self.resume_count(frame).map(|()| true),
            };
        }
        while own()? <= frame {
            if let Some(fault) = self.fault() {
                return Err(Error::conflict(format!("it is being started again: {fault}")));
            }
            if began.elapsed() > WAIT_FOR_FRAME {
                return Ok(false);
            }
            thread::sleep(Duration::from_millis(2));
        }
        Ok(true)
    }

    fn follow_schedule(
        &self,
        replica: &ChannelReplica,
        places: Option<&Places>,
        followed: &mut Followed,
    ) -> Result<(), Error> {
        let own = self.snapshot()?.playhead().timetable;
        if own.as_ref().map(Arc::as_ptr) != followed.timetable.as_ref().map(Arc::as_ptr) {
            let mark =
                replica.schedule_place.as_ref().filter(|_| own.is_none()).map(|place| place.mark.clone());
            self.land_schedule(followed.timetable.clone(), mark.zip(followed.timetable.clone()))?;
            followed.wants_fresh = true;
            return self.thread.send(Command::ForgetSchedulePlace).map(drop);
        }
        let settled = |place: &&SchedulePlace| place.is_settled;
        let here = places.and_then(|places| places.schedule.as_ref()).filter(settled);
        let Some((here, there)) = here.zip(replica.schedule_place.as_ref().filter(settled)) else {
            return Ok(());
        };
        let is_elsewhere = !is_same_mark(&here.mark, &there.mark);
        let (own, theirs) = (here.mark.filler, there.mark.filler);
        let filler_differs = match (own.since, theirs.since) {
            (Some(since), Some(other)) => own.airing != theirs.airing || !is_near(since, other),
            (None, None) => own.airing != theirs.airing,
            _ => false,
        };
        let was_just_tried = followed.rejoined.as_ref().is_some_and(|(at, place)| {
            at.elapsed() < MEND_EVERY && is_same_mark(&place.mark, &there.mark) && is_elsewhere
        });
        if was_just_tried || !(is_elsewhere || filler_differs) {
            return Ok(());
        }
        let is_done =
            self.follow_part(replica.frame, Follow::Schedule(there.mark.clone().into(), is_elsewhere))?;
        followed.wants_fresh |= !is_done;
        followed.rejoined = is_done.then(|| (Instant::now(), there.clone()));
        Ok(())
    }

    /// A take is made here too, so that its sources move with it and do not connect again. False if one has only just been
    /// made, so that the layers cannot be compared yet.
    fn follow_gallery(&self, replica: &ChannelReplica) -> Result<bool, Error> {
        let (own, theirs) = (self.snapshot()?.gallery.clone(), &replica.switcher);
        if (&own.saved, &own.switcher) == (&replica.gallery, theirs) {
            return Ok(true);
        } else if !self.follow_part(replica.frame, Follow::Switcher)? {
            return Ok(false);
        }
        let saved = if own.saved == replica.gallery { own.saved.clone() } else { replica.gallery.clone() };
        let is_take = own.switcher.taken_frame != theirs.taken_frame;
        let has_scene = theirs
            .program
            .as_ref()
            .is_some_and(|name| own.scene(name).is_ok_and(|scene| *scene == theirs.taken));
        // One that fails is made up for like any other difference.
        let take = GalleryEdit::Take(
            theirs.program.clone(),
            Some(replica.scene_transition.clone().unwrap_or_default()),
        );
        let has_taken = is_take && has_scene && self.edit(Edit::Gallery(take).into()).is_ok();
        self.restore_gallery(saved, theirs.clone())?;
        Ok(!has_taken)
    }

    /// Those from before it began to follow are in the past, and those from a batch have been made here too.
    fn follow_calls(&self, theirs: &[PastCall], followed: &mut Followed) -> Result<(), Error> {
        let Some(mut known) = followed.calls.replace(theirs.into()) else { return Ok(()) };
        let mut own = Vec::from_iter(self.snapshot()?.calls.iter().cloned());
        for call in theirs {
            let [was_known, was_made] = [&mut known, &mut own]
                .map(|calls| calls.iter().position(|other| other == call).map(|index| calls.remove(index)));
            if was_known.or(was_made).is_none() {
                // Its page may have gone since.
                let edit = match &call.call {
                    PageCall::Remove => LayerEdit::RemovePage,
                    other => LayerEdit::Call(other.clone()),
                };
                let _ = self.edit(Edit::Layer(call.layer, edit).into());
            }
        }
        Ok(())
    }

    /// One whose frame passes meanwhile is refused, which is as it should be.
    fn follow_splices(&self, theirs: &[Splice]) -> Result<(), Error> {
        let own = self.snapshot()?.splices.asked();
        own.iter()
            .filter(|(_, splice)| !theirs.contains(splice))
            .for_each(|(id, _)| drop(self.delete_splice(*id)));
        let lacking = theirs.iter().filter(|splice| own.iter().all(|(_, own)| own != *splice));
        lacking.for_each(|splice| drop(self.add_splice(splice.clone())));
        Ok(())
    }

    fn follow_outputs(
        &self,
        frame: u64,
        theirs: &BTreeMap<String, Output>,
        followed: &mut Followed,
    ) -> Result<(), Error> {
        let own = self.report()?.outputs;
        let gone =
            own.keys().filter(|name| !theirs.contains_key(*name)).map(|name| (name, OutputEdit::Delete));
        let changed = theirs.iter().filter_map(|(name, output)| {
            let (mut output, running) = (output.clone(), own.get(name).map(|report| &report.settings));
            keep_or_rename(&mut output, running, &self.preparer.outputs.folder);
            (running != Some(&output)).then_some((name, OutputEdit::Put(output.into())))
        });
        let make = |(name, edit): (&String, _)| {
            let request = Request::from(Edit::Output(name.clone(), edit)).unattended();
            Some(self.edit(request).err()?.under(name).under("outputs"))
        };
        // A batch may have landed here since that frame, and will have there too.
        let is_current = |(name, _): &(&String, _)| {
            let is_current = self.follow_part(frame, Follow::Output(name.to_string())).unwrap_or(false);
            followed.wants_fresh |= !is_current;
            is_current
        };
        followed.faults.extend(gone.chain(changed).filter(is_current).filter_map(make));
        Ok(())
    }
}
