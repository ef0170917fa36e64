//! Marks in replay buffers, their export, and their removal.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use lamina_common::spawn;
use lamina_edits::{Condition, no_output};
use lamina_library::ReplayFolders;
use lamina_model::settings::{Check, Highlight, MarkIn, MarkOut, Output, ReplayExport, Source, parse};
use lamina_model::status::{HighlightReport, RecordingReport};
use lamina_model::time::Span;
use lamina_model::{Error, Put};
use serde_json::json;

use crate::channel::gallery::Saved;
use crate::station::Station;

/// A buffer outlasts its output by this long, so that one which is put back has lost nothing.
const LINGER: Duration = Duration::from_secs(60);

impl Station {
    fn replays(&self) -> &ReplayFolders {
        &self.services.preparer.sources.replays
    }

    /// That long before the end of what is kept, and the end itself.
    fn marks(&self, channel: &str, output: Option<&str>, back_s: f64) -> Result<[Timestamp; 2], Error> {
        let (mark, held) = self
            .replays()
            .find(channel, output)?
            .holding("back_s", |end| end - Span::from_seconds(back_s))?;
        Ok([mark, held.end].map(Timestamp::from))
    }

    /// Makes a highlight, which is named by the next number.
    pub fn mark_in(
        &self,
        show: &str,
        MarkIn { channel, output, back_s, out, title }: MarkIn,
    ) -> Result<Put<HighlightReport>, Error> {
        let (show, [from, now]) = (self.channel(show)?, self.marks(&channel, output.as_deref(), back_s)?);
        let source = json!({"type": "replay", "channel": channel, "output": output, "from": from, "until": out.then_some(now)});
        let highlight: Highlight = parse(json!({"title": title, "source": source}))?;
        show.keep_saved(&Condition::default(), |all| {
            let last = all.keys().filter_map(|name| name.parse::<u32>().ok()).max().unwrap_or(0);
            Ok(((u64::from(last) + 1).to_string(), highlight))
        })
    }

    pub fn mark_out(&self, show: &str, name: String, mark: MarkOut) -> Result<Put<HighlightReport>, Error> {
        self.channel(show)?.keep_saved::<Highlight>(&Condition::default(), |all| {
            let mut highlight = Highlight::clone(all.get(&name).ok_or_else(|| Highlight::missing(&name))?);
            if let Source::Replay(replay) = &mut highlight.source {
                replay.until = Some(self.marks(&replay.channel, replay.output.as_deref(), mark.back_s)?[0]);
                replay.check()?;
            }
            Ok((name, highlight))
        })
    }

    /// Returns once the recording is complete.
    pub fn export_replay(
        &self,
        channel: &str,
        output: &str,
        export: &ReplayExport,
    ) -> Result<RecordingReport, Error> {
        match self.channel(channel)?.snapshot()?.outputs.get(output).map(|output| &output.settings) {
            Some(Output::Replay(_)) => {}
            Some(_) => return Err(Error::conflict(format!("output `{output}` is not of type replay"))),
            None => return Err(no_output(channel, output)),
        }
        lamina_outputs::export_replay(
            &self.replays().of(channel, output),
            export,
            &self.recordings().folder,
        )?;
        let size_bytes = self.recordings().find(&export.path)?.metadata().map_or(0, |facts| facts.len());
        Ok(RecordingReport {
            path: export.path.clone(),
            size_bytes,
            modified: Timestamp::now(),
            in_use: false,
            upload: None,
        })
    }

    /// From now until the server stops, removes the buffers whose outputs have gone.
    pub(crate) fn sweep_replays(self: &Arc<Self>) -> Result<(), Error> {
        let (station, mut gone_since) = (self.clone(), BTreeMap::new());
        let sweep = move || loop {
            thread::sleep(LINGER / 12);
            let is_gone = |(channel, output): &(String, String)| {
                let output = station.channel(channel).and_then(|channel| channel.output(output));
                !output.is_ok_and(|output| matches!(output.settings, Output::Replay(_)))
            };
            let gone = Vec::from_iter(station.replays().list().into_iter().filter(is_gone));
            if station.is_stopping() {
                return;
            }
            gone_since.retain(|buffer, _| gone.contains(buffer));
            for buffer in gone {
                if gone_since.entry(buffer.clone()).or_insert_with(Instant::now).elapsed() > LINGER {
                    // What cannot be removed now is tried again.
                    let _ = station.replays().of(&buffer.0, &buffer.1).remove();
                }
            }
        };
        spawn("replays", sweep).map(drop)
    }
}
