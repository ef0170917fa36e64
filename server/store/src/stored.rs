//! All that a store holds, but for the as-run log.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;

use lamina_model::marks::{BreakMark, LayerMark, ScheduleMark};
use lamina_model::settings::{
    Batch, BatchDocument, Channel, ChannelDocument, ChannelState, Cue, FileFacts, Gallery, Layer, Output,
    Schedule, Splice, StateDocument, Switcher, Webhook, upgrade_blends,
};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::from_str;

use crate::record::Kind;

#[derive(Default)]
pub struct Stored {
    pub channels: BTreeMap<String, StoredChannel>,
    /// As the configuration file had them at the last start.
    pub configured: BTreeMap<String, ChannelDocument>,
    /// What the library has measured of each file, as its own JSON.
    pub measures: HashMap<String, String>,
    pub standing: Option<Standing>,
    /// The facts about files, by path or URL.
    pub media: BTreeMap<String, FileFacts>,
    pub webhooks: BTreeMap<String, Webhook>,
}

/// What a server of a pair remembers through a restart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub term: u64,
    pub was_active: bool,
    /// Whether there is another server that might take over.
    pub has_backup: bool,
}

#[derive(Default)]
pub struct StoredChannel {
    pub settings: Channel,
    pub frame: u64,
    pub layers: BTreeMap<u32, Layer>,
    pub marks: BTreeMap<u32, LayerMark>,
    pub cues: BTreeMap<u32, Cue>,
    pub outputs: BTreeMap<String, Output>,
    pub schedule: Option<Schedule>,
    pub schedule_mark: Option<ScheduleMark>,
    /// The schedule that the mark is of, if the configuration file has replaced that.
    pub marked_schedule: Option<Schedule>,
    pub batches: Vec<StoredBatch>,
    pub splices: Vec<Splice>,
    pub breaks: Vec<BreakMark>,
    pub gallery: Gallery,
    pub switcher: Switcher,
}

/// Each of its channels has a copy, until its own part has landed.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredBatch {
    pub id: u64,
    /// On this channel.
    pub frame: u64,
    /// The channel that paths which are not full belong to.
    pub first_channel: String,
    pub batch: Batch,
    /// It has no requests then, and only rules out the copies that other channels had not yet let go of.
    #[serde(default)]
    pub has_failed: bool,
}

impl Stored {
    /// Whether the file had the channel just so at the last start.
    pub fn knows(&self, name: &str, document: &ChannelDocument) -> bool {
        self.configured.get(name) == Some(document)
    }

    pub fn into_document(self) -> StateDocument {
        let mut batches = BTreeMap::new();
        let channels = self.channels.into_iter().map(|(name, channel)| {
            batches.extend(
                channel
                    .batches
                    .iter()
                    .filter(|part| !part.has_failed)
                    .map(|part| (part.id, BatchDocument::of(&part.batch, &part.first_channel))),
            );
            let (layers, outputs) = (Some(channel.layers), Some(channel.outputs));
            let document = ChannelDocument {
                settings: channel.settings,
                layers,
                outputs,
                schedule: channel.schedule,
                gallery: channel.gallery.document(),
            };
            (name, ChannelState { document, cues: channel.cues })
        });
        StateDocument::new(channels.collect(), batches.into_values().collect(), (self.media, self.webhooks))
    }

    /// Of one channel, or of all.
    pub(crate) fn read(database: &Connection, only: Option<&str>) -> Result<Self, String> {
        let mut stored = Self::default();
        let mut read = || -> Result<(), Box<dyn Error>> {
            let mut select = database.prepare(
                "SELECT channel, kind, name, body FROM resources WHERE ?1 IS NULL OR channel = ?1",
            )?;
            let mut rows = select.query([only])?;
            while let Some(row) = rows.next()? {
                let text = |column: usize| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str()?);
                let (channel, kind, name) = (text(0)?, text(1)?, text(2)?);
                let added = stored.add(
                    channel,
                    serde_json::from_value(kind.into())?,
                    name,
                    &upgrade_blends(text(3)?),
                );
                added.map_err(|error| {
                    format!("{kind} {name:?} of channel {channel:?}: {error}").replace(char::is_control, " ")
                })?;
            }
            Ok(())
        };
        read().map_err(|error| error.to_string()).map(|()| stored)
    }

    fn add(&mut self, channel: &str, kind: Kind, name: &str, body: &str) -> Result<(), Box<dyn Error>> {
        match kind {
            Kind::Configured => drop(self.configured.insert(name.into(), from_str(body)?)),
            Kind::Measure => drop(self.measures.insert(name.into(), body.into())),
            Kind::Standing => self.standing = Some(from_str(body)?),
            Kind::Facts => drop(self.media.insert(name.into(), from_str(body)?)),
            Kind::Webhook => drop(self.webhooks.insert(name.into(), from_str(body)?)),
            Kind::Channel => self.channel(channel).settings = from_str(body)?,
            Kind::Frame => self.channel(channel).frame = from_str(body)?,
            Kind::Layer => drop(self.channel(channel).layers.insert(name.parse()?, from_str(body)?)),
            Kind::LayerMark => drop(self.channel(channel).marks.insert(name.parse()?, from_str(body)?)),
            Kind::Cue => drop(self.channel(channel).cues.insert(name.parse()?, from_str(body)?)),
            Kind::Output => drop(self.channel(channel).outputs.insert(name.into(), from_str(body)?)),
            Kind::Schedule => {
                let schedule = Schedule::read(body.as_bytes(), |_| Ok(())).ok_or("it is not a schedule")?;
                self.channel(channel).schedule = Some(schedule?);
            }
            Kind::ScheduleMark => self.channel(channel).schedule_mark = Some(from_str(body)?),
            Kind::Batches => self.channel(channel).batches = from_str(body)?,
            Kind::Splices => self.channel(channel).splices = from_str(body)?,
            Kind::Breaks => self.channel(channel).breaks = from_str(body)?,
            Kind::Gallery => self.channel(channel).gallery = from_str(body)?,
            Kind::Switcher => self.channel(channel).switcher = from_str(body)?,
        }
        Ok(())
    }

    fn channel(&mut self, name: &str) -> &mut StoredChannel {
        self.channels.entry(name.into()).or_default()
    }
}
