//! Places subtitles by the picture's clock. Their packets are too sparse to have a clock of their own.

use ffmpeg_next::Packet;
use lamina_model::time::{SourceTime, Span};

use super::Demuxer;
use crate::read::span;
use crate::read::subtitles::{Embedded, SubtitleQueue};

/// In a transport stream, a subtitle that is further than this from the picture has a wrong timestamp, as teletext often
/// has. It is shown when it comes.
const MOST_APART: Span = Span::millis(10_000);

impl Demuxer {
    /// If they are wanted.
    pub fn subtitles(&self) -> Option<&SubtitleQueue> {
        self.subtitles.as_ref().map(|it| &it.queue)
    }

    pub fn has_subtitles(&self) -> bool {
        self.subtitles.as_ref().is_some_and(Embedded::has_tracks)
    }

    /// Whether a seek would miss a subtitle that is already up. Only MP4 has an index that tells.
    pub fn needs_run_up_for_subtitles(&self) -> bool {
        self.has_subtitles() && !self.input.format().name().starts_with("mov")
    }

    /// For a part that begins at this time.
    pub(super) fn choose_subtitles(&mut self, start: SourceTime) {
        let Some(subtitles) = &mut self.subtitles else { return };
        if self.joined_at.is_some() {
            subtitles.break_off(start);
        }
        subtitles.choose_tracks(&mut self.input, self.program, start);
    }

    /// With every packet, so that a change of tracks is noticed.
    pub(super) fn read_subtitles(&mut self, packet: &Packet) {
        let now = self.read_to().or(self.joined_at).unwrap_or_default();
        if let Some(subtitles) = self.subtitles.as_mut().filter(|it| it.may_have_changed(&self.input)) {
            subtitles.choose_tracks(&mut self.input, self.program, now);
        }
        let is_read = self.subtitles.as_ref().is_some_and(|it| it.reads(packet.stream()));
        let Some(stream) = self.input.stream(packet.stream()).filter(|_| is_read) else { return };
        let time_base = stream.time_base();
        let place = |ticks| match span(ticks, time_base) {
            stamped if self.may_jump() => self.locate(stamped),
            stamped => SourceTime::at(stamped - self.tracks[0].origin),
        };
        let is_likely = |&time: &SourceTime| {
            self.input.format().name() != "mpegts"
                || self.read_to().is_none()
                || (time - now).abs() < MOST_APART
        };
        let time = packet.pts().map(place).filter(is_likely).unwrap_or(now);
        let length = (packet.duration() > 0).then(|| span(packet.duration(), time_base));
        self.subtitles.iter_mut().for_each(|subtitles| subtitles.decode(packet, time, length));
    }
}
