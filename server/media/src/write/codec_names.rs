//! Codecs as RFC 6381 names them, for a playlist's `CODECS`.

use ffmpeg_next::codec::Id;

use super::{Muxer, Streams};

impl Streams {
    /// `header` is the start of an MP4 of these streams. AV1 needs one, since only its first picture tells its level.
    pub fn codec_names(&self, header: Option<&[u8]>) -> Option<String> {
        // Sound has no need of one.
        let header = header.map(Vec::from).or_else(|| Muxer::header(self).ok()).unwrap_or_default();
        let record =
            |name: &[u8]| header.windows(4).position(|found| found == name).map(|at| &header[at + 4..]);
        let name = |id: Id| {
            Some(match id {
                Id::H264 => {
                    let [_, profile, constraints, level] = *record(b"avcC")?.first_chunk()?;
                    // Chromium refuses the name of level 1b, which level 1.1 includes.
                    let level = if level == 9 { 11 } else { level };
                    format!("avc1.{profile:02x}{constraints:02x}{level:02x}")
                }
                Id::HEVC => {
                    let [_, profile, a, b, c, d, constraints, _, _, _, _, _, level] =
                        *record(b"hvcC")?.first_chunk()?;
                    let (suits, tier) = (
                        u32::from_be_bytes([a, b, c, d]).reverse_bits(),
                        if profile & 32 == 0 { 'L' } else { 'H' },
                    );
                    format!("hvc1.{}.{suits:X}.{tier}{level}.{constraints:02X}", profile & 31)
                }
                Id::AV1 => {
                    let [_, profile, flags] = *record(b"av1C")?.first_chunk()?;
                    let (tier, depth) =
                        (if flags & 0x80 == 0 { 'M' } else { 'H' }, if flags & 0x40 == 0 { 8 } else { 10 });
                    format!("av01.{}.{:02}{tier}.{depth:02}", profile >> 5, profile & 31)
                }
                Id::AAC => "mp4a.40.2".into(),
                Id::AC3 => "ac-3".into(),
                Id::OPUS => "opus".into(),
                _ => return None,
            })
        };
        Some(
            self.all
                .iter()
                .map(|(parameters, ..)| name(parameters.id()))
                .collect::<Option<Vec<String>>>()?
                .join(","),
        )
    }
}
