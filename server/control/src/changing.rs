//! Changes many channels, all or none, for an import or a reload. Each is prepared, then each is asked whether it
//! could still land, and only then does the first land.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use lamina_channel::Services;
use lamina_common::watch_client;
use lamina_edits::{Condition, Draft};
use lamina_model::Error;
use lamina_model::settings;
use lamina_store::Together;

use crate::all_channels::NewSchedules;
use crate::channel::Channel;
use crate::channel::document::{NewDocument, Prepared};
use crate::station::Station;

/// Far longer than any run of follow-ons keeps overtaking a change.
const TRY_AGAIN_FOR: Duration = Duration::from_secs(10);

/// They have landed. Whatever else is saved before it is finished goes in the same commit.
#[must_use]
pub(crate) struct Changing<'a> {
    services: &'a Services,
    together: Together<'a>,
    documents: Vec<NewDocument>,
}

impl Changing<'_> {
    /// Returns once they are stored and on air.
    pub fn finish(self) {
        drop(self.together);
        self.services.store.flush();
        self.documents
            .into_iter()
            .for_each(|document| document.wait(&self.services.preparer.outputs.recordings));
    }
}

impl Station {
    /// Those that are not there are first made empty, with their settings, so that a route may name one that comes
    /// later. `approve` is shown them as they would be, and may still refuse. A fault's field starts with what `blame`
    /// makes of its channel's name.
    pub(crate) fn change_channels<T: Clone>(
        &self,
        wanted: Vec<(String, settings::Channel, T)>,
        leaving: usize,
        prepare: impl Fn(&Channel, T) -> Result<Prepared, Error>,
        (blame, approve): (
            fn(&str) -> String,
            impl FnOnce(BTreeMap<String, Draft>, NewSchedules) -> Result<(), Error>,
        ),
    ) -> Result<Changing<'_>, Error> {
        let (mut made, mut channels) = (Vec::new(), Vec::new());
        let is_new = Condition { if_match: None, if_none_match: Some("*".into()) };
        let found = wanted.iter().try_for_each(|(name, settings, _)| {
            if self.channel(name).is_err() {
                self.put_channel_beside(Some(leaving), name, settings.clone().into(), &is_new)
                    .map_err(|error| error.under(blame(name)))?;
                made.push(name);
            }
            self.channel(name).map(|channel| channels.push(channel))
        });
        let prepare_one = |index: usize| {
            let (name, _, change) = &wanted[index];
            prepare(&channels[index], change.clone()).map_err(|error| error.under(blame(name)))
        };
        let check = |changes: Vec<_>| {
            let check = |(change, (name, ..)): (_, &(String, _, _))| {
                Prepared::check(change).map_err(|error| error.under(blame(name)))
            };
            changes.into_iter().zip(&wanted).map(check).collect::<Result<(Vec<_>, Vec<_>), _>>()
        };
        let ready = found.and_then(|()| {
            let (changes, drafts) = check((0..wanted.len()).map(prepare_one).collect::<Result<_, _>>()?)?;
            let drafts = drafts.into_iter().map(|draft| (draft.name.clone(), draft)).collect();
            approve(drafts, changes.iter().flat_map(Prepared::schedules).collect())?;
            // That may have taken a while.
            Ok(check(changes)?.0)
        });
        let ready = ready.inspect_err(|_| {
            made.iter().for_each(|name| drop(self.delete_channel(name, &Condition::default())))
        })?;

        // From here on, it is all or none only if it is finished.
        watch_client(None);
        let together = self.services.store.together();
        let mut landed = Vec::from_iter(ready.into_iter().map(Prepared::land));
        // A follow-on or a batch may have come in the moment since the check. It is too late to refuse, so that channel's
        // change is worked out again.
        let began = Instant::now();
        for (index, outcome) in landed.iter_mut().enumerate() {
            // One that has stopped is soon there again, under the same name.
            while matches!(outcome, Err(Error::Conflict(_) | Error::Changed(_) | Error::Unavailable(_)))
                && began.elapsed() < TRY_AGAIN_FOR
            {
                thread::sleep(Duration::from_millis(10));
                let (name, _, change) = &wanted[index];
                *outcome = self.channel(name).and_then(|channel| prepare(&channel, change.clone())?.land());
            }
        }
        // To one that has been deleted since, it is the same as if it had landed.
        landed.retain(|outcome| !matches!(outcome, Err(Error::NotFound(_))));
        let documents = landed.into_iter().collect::<Result<_, _>>().map_err(|error| {
            Error::Internal(format!(
                "a channel changed just as the others landed, and was left out; send it again: {error}"
            ))
        })?;
        Ok(Changing { services: &self.services, together, documents })
    }
}
