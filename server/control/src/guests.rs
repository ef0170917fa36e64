//! Invites guests, and says whether they are on air. Both look at all channels, since a `whip` source's name is the server's.

use jiff::Timestamp;
use lamina_edits::Condition;
use lamina_model::settings::{Guest, Invalid, Protocol, SILENT_DB, Source, Tally, check_name};
use lamina_model::sound::MAIN_BUS;
use lamina_model::status::GuestReport;
use lamina_model::{Error, Put};

use crate::station::Station;

/// Through routes.
const MOST_STEPS: usize = 8;

fn is_whip_named(source: &Source, name: &str) -> bool {
    matches!(source, Source::Stream(feed) if feed.url.protocol() == Protocol::Whip && feed.url.name() == Some(name))
}

impl Station {
    /// For a guest who is there already, it replaces their link. Those whose links have expired make room.
    pub fn invite(
        &self,
        channel: &str,
        name: String,
        guest: Guest,
        may_use: impl Fn(&str) -> bool,
    ) -> Result<Put<GuestReport>, Error> {
        let (channel, refuse) =
            (self.channel(channel)?, |reason: String| Err(Error::Conflict(Invalid::new("name", reason))));
        check_name("name", &name)?;
        for other in self
            .channels()
            .iter()
            .filter(|other| other.name() != channel.name())
            .filter_map(|other| other.snapshot().ok())
        {
            let (saved, on_layers) = (
                &other.gallery.saved,
                other.layers.values().filter_map(|layer| layer.settings.source.clone()),
            );
            let is_shown = on_layers.chain(saved.kept_feeds()).any(|source| is_whip_named(&source, &name));
            if saved.guests.get(&name).is_some_and(|guest| guest.expires > Timestamp::now())
                || (is_shown && !may_use(&other.name))
            {
                return refuse(format!(
                    "another channel has a guest or a camera named `{name}`; choose another name"
                ));
            }
        }
        let snapshot = channel.snapshot()?;
        if name == MAIN_BUS
            || snapshot.settings.buses.get(&name).is_some_and(|bus| !bus.exclude_sources.contains(&name))
        {
            return refuse(format!(
                "the bus `{name}` would give the guest their own voice; choose another name, or list it in that bus's exclude_sources"
            ));
        }
        let mut expired = snapshot
            .gallery
            .saved
            .guests
            .iter()
            .filter(|(its, guest)| **its != name && guest.expires < Timestamp::now());
        expired.try_for_each(|(name, _)| channel.dismiss(name))?;
        channel.make_guest_bus(&name)?;
        channel.put_saved(name, guest, &Condition::default())
    }

    /// They are on program while they are seen or heard on that channel, also through routes.
    pub fn guest_tally(&self, channel: &str, name: &str) -> Result<Tally, Error> {
        self.tally_within(channel, name, MOST_STEPS)
    }

    fn tally_within(&self, channel: &str, name: &str, steps: usize) -> Result<Tally, Error> {
        let snapshot = self.channel(channel)?.snapshot()?;
        let heard = snapshot
            .layers
            .values()
            .map(|layer| &layer.settings)
            .filter(|layer| !layer.mute && layer.volume_db > SILENT_DB);
        let heard = heard.filter_map(|layer| Some((layer.source.as_ref()?.tally_name()?, Tally::Program)));
        let seen = snapshot
            .tally
            .iter()
            .map(|its| (its.source.clone(), if its.program { Tally::Program } else { Tally::Preview }));
        let of_guest = |(source, tally): (String, Tally)| match steps {
            _ if source == name => tally,
            0 => Tally::Off,
            _ if source == channel => Tally::Off,
            _ => self.tally_within(&source, name, steps - 1).unwrap_or_default().min(tally),
        };
        Ok(std::collections::BTreeSet::from_iter(heard.chain(seen))
            .into_iter()
            .map(of_guest)
            .max()
            .unwrap_or_default())
    }
}
