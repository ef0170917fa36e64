//! Brings a channel back as it was stored. What cannot be opened keeps its settings and shows as failed, so that one
//! missing file keeps nothing else off air, and loses nothing.

pub(crate) mod layers;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lamina_engine::{Player, Ready, Timetable};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::marks::ScheduleMark;
use lamina_model::settings::{Layer, Output, Schedule, Source};
use lamina_outputs::LiveOutput;
use lamina_sources::Opener;
use lamina_store::StoredChannel;

use super::Channel;
use super::schedule::Moment;
use crate::edit::{Edit, OutputEdit};

/// The outputs wait no longer for the schedule to find its place.
const JOIN_WITHIN: Duration = Duration::from_millis(700);

/// Each fault with its part of the channel, like `layers.10`.
pub(crate) type Faults = Vec<(String, Error)>;

impl Channel {
    /// Before anything else is restored.
    pub(crate) fn resume_count(&self, frame: u64) -> Result<(), Error> {
        self.call(move |driver| driver.resume_count(frame))
    }

    /// All but its batches, which may span channels.
    pub(crate) fn restore(self: &Arc<Self>, stored: StoredChannel) -> Result<Faults, Error> {
        let StoredChannel {
            layers,
            marks,
            cues,
            outputs,
            schedule,
            schedule_mark,
            marked_schedule,
            splices,
            breaks,
            ..
        } = stored;
        let missed = self.call(move |driver| driver.restore_splices(&breaks, splices))?;
        let moment = &self.call(|driver| driver.moment())?;
        let mut faults = self.restore_layers(layers, (marks, cues), moment.settings.clock)?;
        if let Some(schedule) = schedule {
            faults.extend(
                self.restore_schedule(moment, schedule, schedule_mark, marked_schedule)
                    .and_then(|()| self.await_schedule(JOIN_WITHIN))
                    .err()
                    .map(|error| ("schedule".into(), error)),
            );
        }
        // Last, so that the first frame that goes out is whole.
        faults.extend(self.restore_outputs(outputs));
        self.call(move |driver| driver.end_missed_breaks(missed))?;
        Ok(faults)
    }

    /// If the configuration file has changed it since the mark was made, that is an edit like any other.
    fn restore_schedule(
        &self,
        moment: &Moment,
        schedule: Schedule,
        mark: Option<ScheduleMark>,
        marked: Option<Schedule>,
    ) -> Result<(), Error> {
        let prepare = |moment: &Moment| moment.prepare_stored(&self.name, &self.shared.measures, schedule);
        let Some(mark) = mark else { return self.land_schedule(Some(prepare(moment)?), None) };
        let restored = |timetable: Timetable| Arc::new(timetable.with_fixed_starts(&mark.fixed_starts));
        let (timetable, before) = match marked.map(Timetable::new).map(restored) {
            Some(before) => {
                let mut then = moment.clone();
                (then.timetable, then.event) = (Some(before.clone()), mark.event.clone());
                (prepare(&then)?, before)
            }
            None => {
                let timetable =
                    restored(Arc::into_inner(prepare(moment)?).expect("the channel has none yet"));
                (timetable.clone(), timetable)
            }
        };
        self.land_schedule(Some(timetable), Some((mark, before)))
    }

    fn restore_outputs(&self, outputs: BTreeMap<String, Output>) -> Faults {
        let restore = |(name, output): (String, Output)| {
            let edit = Edit::Output(name.clone(), OutputEdit::PutUnattended(output.clone()));
            let error = self.edit(edit.into()).err()?;
            let (key, reason) =
                (name.clone(), format!("it could not be restored: {error}. It is tried again"));
            let _ = self.call(move |driver| driver.set_output(key, Some(LiveOutput::failed(output, reason))));
            Some((format!("outputs.{name}"), error))
        };
        outputs.into_iter().filter_map(restore).collect()
    }
}

/// Without its key's plate or its LUT a layer would look wrong, so then it does not show either.
pub(super) fn open(
    opener: &Opener,
    layer: &Layer,
    source: impl FnOnce(&Source) -> Result<Player<Picture>, Error>,
) -> (Ready<Picture>, Option<Error>) {
    let opened =
        opener.assets(&layer.asset_paths().map(|(_, path)| path.map(String::from))).and_then(|assets| {
            let player = layer
                .source
                .as_ref()
                .map_or(Ok(Player::Empty), source)
                .map_err(|error| error.under("source"))?;
            Ok(Ready { assets, ..player.into() })
        });
    match opened {
        Ok(ready) => (ready, None),
        Err(error) => (Player::Failed(format!("it could not be restored: {error}")).into(), Some(error)),
    }
}
