//! Changes many channels, all or none, for an import or a reload. Each is prepared, then each is asked whether it
//! could still land, and only then does the first land.

use std::collections::BTreeMap;

use lamina_model::Error;
use lamina_model::settings::{self, ChannelDocument};
use lamina_store::Together;

use crate::channel::Channel;
use crate::channel::document::{Landing, Prepared};
use crate::condition::Condition;
use crate::edit::sketch::Sketch;
use crate::runtime::{Runtime, Shared};

const MOST_TRIES: usize = 4;

/// They have landed. Whatever else is saved before it is finished goes in the same commit.
#[must_use]
pub(crate) struct Changing<'a> {
    shared: &'a Shared,
    together: Together<'a>,
    landings: Vec<Landing>,
}

impl Changing<'_> {
    /// Returns once they are stored and on air.
    pub fn finish(self) {
        drop(self.together);
        self.shared.store.flush();
        self.landings.into_iter().for_each(|landing| landing.wait(self.shared));
    }
}

impl Runtime {
    /// Those that are not there are first made empty, with their settings, so that a route may name one that comes
    /// later. `approve` is shown them as they would be, and may still refuse. A fault's field starts with what `blame`
    /// makes of its channel's name.
    pub(crate) fn change_channels<T: Clone>(
        &self,
        wanted: Vec<(String, settings::Channel, T)>,
        leaving: usize,
        prepare: impl Fn(&Channel, T) -> Result<Prepared, Error>,
        (blame, approve): (fn(&str) -> String, impl FnOnce(BTreeMap<String, Sketch>) -> Result<(), Error>),
    ) -> Result<Changing<'_>, Error> {
        let (mut made, mut channels) = (Vec::new(), Vec::new());
        let is_new = Condition { if_match: None, if_none_match: Some("*".into()) };
        let found = wanted.iter().try_for_each(|(name, settings, _)| {
            if self.channel(name).is_err() {
                let bare = ChannelDocument { settings: settings.clone(), ..ChannelDocument::default() };
                self.put_channel_beside(Some(leaving), name, bare, &is_new)
                    .map_err(|error| error.under(blame(name)))?;
                made.push(name);
            }
            self.channel(name).map(|channel| channels.push(channel))
        });
        let prepare = |index: usize| {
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
            let (changes, sketches) = check((0..wanted.len()).map(&prepare).collect::<Result<_, _>>()?)?;
            approve(sketches.into_iter().map(|sketch| (sketch.name.clone(), sketch)).collect())?;
            // That may have taken a while.
            Ok(check(changes)?.0)
        });
        let ready = ready.inspect_err(|_| {
            made.iter().for_each(|name| drop(self.delete_channel(name, &Condition::default())))
        })?;

        let together = self.shared.store.together();
        let mut landed = Vec::from_iter(ready.into_iter().map(Prepared::land));
        // A follow-on or a batch may have come in the moment since the check. It is too late to refuse, so that channel's
        // change is worked out again.
        for (index, outcome) in landed.iter_mut().enumerate() {
            for _ in 1..MOST_TRIES {
                if outcome.is_err() {
                    *outcome = prepare(index).and_then(Prepared::land);
                }
            }
        }
        // To one that has been deleted since, it is the same as if it had landed.
        landed.retain(|outcome| !matches!(outcome, Err(Error::NotFound(_))));
        let landings = landed.into_iter().collect::<Result<_, _>>().map_err(|error| {
            Error::Internal(format!(
                "a channel changed just as the others landed, and was left out; send it again: {error}"
            ))
        })?;
        Ok(Changing { shared: &self.shared, together, landings })
    }
}
