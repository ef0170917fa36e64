//! Scenarist's SCC: CEA-608's pairs of bytes, one for each frame from a line's timecode on. FFmpeg decodes them. Its
//! demuxer is of no use, since it takes a timecode for the time of a clock and puts a whole line on one frame.

use ffmpeg_next::Packet;
use ffmpeg_next::codec::Id;
use lamina_model::captions::Cue;
use lamina_model::subtitles::Subtitle;
use lamina_model::time::{SourceTime, Span};

use super::decoder::Decoder;
use super::markup::Markup;
use super::place;
use super::timecode::{Counting, count_from, program_start};
use crate::Error;
use crate::error::Doing;

const NO_TEXT: u16 = 0x8080;
/// The decoder gives roll-up captions no more often than this, and only when it is given a pair.
const SETTLES_IN: Span = Span::millis(234);
/// For a last caption that is never erased.
const LAST_LASTS: Span = Span::millis(16_000);

pub(super) fn read(text: &str) -> Result<Vec<Subtitle>, Error> {
    let (pairs, counting) = pairs(text).map_err(Error::new)?;
    let (mut decoder, mut markup) =
        (Decoder::open(Id::EIA_608, &[], &[("real_time", "1")])?, Markup::new("")?);
    let (mut subtitles, mut up) = (Vec::new(), None::<(SourceTime, Cue)>);
    let (mut own_channel, mut channel) = (None, None);
    for (time, pair) in pairs {
        let [first, second] = pair.to_be_bytes();
        // Each control code says whether CC1 or CC2 goes on from there. The decoder would mix their letters.
        if first & 0x70 == 0x10 {
            channel = Some(first & 0x08);
            own_channel = own_channel.or(channel);
        }
        if channel != own_channel && pair != NO_TEXT {
            continue;
        }
        let mut packet = Packet::copy(&[0xfc, first, second]);
        packet.set_pts(Some((time.seconds() * 1e3) as i64));
        let decoded = decoder.decode(&packet).doing("reading a caption")?;
        let Some(dialogue) = decoded.and_then(|it| it.dialogue()) else { continue };
        let text = markup.webvtt_of_rows(&dialogue).doing("reading a caption")?;
        subtitles.extend(up.take().map(|(start, cue)| Subtitle { start, end: time, cue }));
        up = (!text.is_empty()).then(|| (time, Cue { settings: place::of_rows(&dialogue), text }));
    }
    subtitles.extend(up.map(|(start, cue)| Subtitle { start, end: start + LAST_LASTS, cue }));
    count_from(program_start(&subtitles, None, counting.hour()), &mut subtitles);
    Ok(subtitles)
}

fn pairs(text: &str) -> Result<(Vec<(SourceTime, u16)>, Counting), String> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    if !lines.next().is_some_and(|(_, line)| line.to_lowercase().starts_with("scenarist_scc")) {
        return Err("its first line must be Scenarist_SCC V1.0".into());
    }
    let (mut pairs, mut counting, mut next) = (Vec::new(), Counting::ntsc(true), SourceTime::ZERO);
    for (number, line) in lines {
        let fault = |word: &str, like| format!("line {number} has `{word:.20}`; write it like {like}");
        let mut words = line.split_whitespace();
        let timecode = words.next().unwrap_or_default();
        counting = Counting::ntsc(timecode.contains([';', '.', ',']));
        let parts = Vec::from_iter(timecode.split([':', ';', '.', ',']).map(|it| it.parse().unwrap_or(-1)));
        let start = <[i64; 4]>::try_from(parts).ok().and_then(|parts| counting.time(parts));
        let start = SourceTime::at(start.ok_or_else(|| fault(timecode, "01:00:02;15"))?);
        if start + LAST_LASTS < next {
            return Err(format!("line {number} is earlier than the one before it; put them in order"));
        } else if next + SETTLES_IN < start {
            pairs.push((next + SETTLES_IN, NO_TEXT));
        }
        // A line waits for one that is still being sent.
        next = next.max(start);
        for word in words {
            let pair = u16::from_str_radix(word, 16).ok().filter(|_| word.len() == 4);
            pairs.push((next, pair.ok_or_else(|| fault(word, "942c"))?));
            next += counting.frame;
        }
    }
    pairs.push((next + SETTLES_IN, NO_TEXT));
    Ok((pairs, counting))
}
