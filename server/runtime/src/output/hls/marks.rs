//! What goes with a segment besides picture and sound: tags for splices, and its subtitles.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use lamina_model::scte35::hex;
use lamina_model::time::Rate;

use crate::output::{TimedSplice, stream_pts};

/// The break that is on.
struct Break {
    id: String,
    start: Timestamp,
    duration_s: Option<f64>,
}

#[derive(Default)]
pub(super) struct SpliceTags(Option<Break>);

impl SpliceTags {
    /// For a segment that starts with these splices.
    pub fn next(&mut self, start: Timestamp, splices: &[Arc<TimedSplice>], rate: Rate) -> Vec<String> {
        let mut tags = Vec::new();
        let range =
            |id: &str, start: Timestamp| format!("#EXT-X-DATERANGE:ID=\"{id}\",START-DATE=\"{start:.3}\"");
        for splice in splices {
            let (section, id) = (&splice.section, format!("{}-{}", splice.section.event_id, splice.frame));
            let bytes = hex(&section.at(stream_pts(rate, splice.frame)));
            // A break that begins during another ends that one.
            if let Some(ended) = self.0.take_if(|_| section.is_out.is_some()) {
                let own = if section.is_out == Some(false) && !splice.is_implied {
                    format!(",SCTE35-IN={bytes}")
                } else {
                    String::new()
                };
                let lasted = start.duration_since(ended.start).as_secs_f64();
                tags.extend([
                    format!("{},DURATION={lasted:.3}{own}", range(&ended.id, ended.start)),
                    "#EXT-X-CUE-IN".into(),
                ]);
            } else if section.is_out == Some(false) && !splice.is_implied {
                tags.extend([format!("{},SCTE35-IN={bytes}", range(&id, start)), "#EXT-X-CUE-IN".into()]);
            }
            let lasting = |prefix: &str| {
                section.duration_s.map(|seconds| format!("{prefix}DURATION={seconds:.3}")).unwrap_or_default()
            };
            if section.is_out == Some(true) {
                tags.push(format!("{}{},SCTE35-OUT={bytes}", range(&id, start), lasting(",PLANNED-")));
                tags.push(format!("#EXT-X-CUE-OUT{}", lasting(":")));
                self.0 = Some(Break { id, start, duration_s: section.duration_s });
            } else if section.is_out.is_none() {
                tags.push(format!("{},SCTE35-CMD={bytes}", range(&id, start)));
            }
        }
        if let Some(on) = self.0.as_ref().filter(|on| on.start < start) {
            let lasting = on.duration_s.map(|seconds| format!(",Duration={seconds:.3}")).unwrap_or_default();
            tags.push(format!(
                "#EXT-X-CUE-OUT-CONT:ElapsedTime={:.3}{lasting}",
                start.duration_since(on.start).as_secs_f64()
            ));
        }
        tags
    }
}

/// Each text, with the frames that it was up for.
#[derive(Default)]
pub(super) struct SubtitleTrack {
    cues: VecDeque<(Range<u64>, String)>,
    /// The frame at which cue times start.
    zero: Option<u64>,
    pub has_any: bool,
}

impl SubtitleTrack {
    pub fn add(&mut self, frame: u64, text: &str) {
        self.has_any = true;
        match self.cues.back_mut() {
            Some((frames, last)) if frames.end == frame && last == text => frames.end += 1,
            _ if text.is_empty() => {}
            _ => self.cues.push_back((frame..frame + 1, text.into())),
        }
    }

    /// A WebVTT segment. A cue that runs on is repeated in the next.
    pub fn take(&mut self, frames: Range<u64>, rate: Rate) -> String {
        let zero = *self.zero.get_or_insert(frames.start);
        let time = |frame: u64| {
            let ms = (rate.span((frame - zero) as i64).seconds() * 1e3).round() as u64;
            format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
        };
        let pts = stream_pts(rate, frames.start) & ((1 << 33) - 1);
        let mut text = format!("WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:{pts},LOCAL:{}\n", time(frames.start));
        for (up, words) in self.cues.iter().filter(|(up, _)| up.start < frames.end && up.end > frames.start) {
            text += &format!(
                "\n{} --> {}\n{words}\n",
                time(up.start.max(frames.start)),
                time(up.end.min(frames.end))
            );
        }
        self.cues.retain(|(up, _)| up.end > frames.end);
        text
    }
}
