//! SubRip, WebVTT and ASS files. FFmpeg's demuxers find the cues, and its codecs read their markup.

use std::ffi::CStr;
use std::io::Cursor;
use std::sync::LazyLock;

use ffmpeg_next::format::context::StreamIo;
use ffmpeg_next::{Dictionary, Packet};
use lamina_model::subtitles::Subtitle;
use lamina_model::time::SourceTime;
use regex::Regex;

use super::streams::extradata;
use super::text::TextReader;
use super::{MOST_CUE_BYTES, timing};
use crate::Error;
use crate::error::Doing;
use crate::read::open::{Bytes, format_named, open};
use crate::read::span;

/// FFmpeg passes over a line with other times, or takes their fractions for hundredths.
static DIALOGUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^Dialogue:[^,]+(,[0-9]+:[0-9]+:[0-9]+[.:][0-9]{2}){2},").expect("a pattern")
});

pub(super) fn subrip(text: &str) -> Result<Vec<Subtitle>, Error> {
    demux(timing::regular(text, false).map_err(Error::new)?, c"srt")
}

pub(in crate::read) fn webvtt(text: &str) -> Result<Vec<Subtitle>, Error> {
    demux(timing::regular(text, true).map_err(Error::new)?, c"webvtt")
}

pub(super) fn ass(text: &str) -> Result<Vec<Subtitle>, Error> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let is_unreadable = |line: &&str| line.starts_with("Dialogue:") && !DIALOGUE.is_match(line);
    if let Some(number) = lines.iter().position(is_unreadable).map(|index| index + 1) {
        return Err(Error::new(format!(
            "line {number} has times that cannot be read; begin it like Dialogue: 0,0:00:01.00,0:00:02.50,"
        )));
    }
    demux(lines.join("\n") + "\n", c"ass")
}

fn demux(text: String, name: &CStr) -> Result<Vec<Subtitle>, Error> {
    let reader = Bytes::Reader(StreamIo::from_read_seek(Cursor::new(text)).doing("opening it")?);
    let format = format_named(name).ok_or(Error::new("this FFmpeg cannot read it"))?;
    let mut input = open(reader, c"subtitles", Some(format), Dictionary::new()).doing("reading it")?;
    let Some(stream) = input.stream(0) else { return Ok(Vec::new()) };
    let mut reader = TextReader::new(stream.parameters().id(), extradata(&stream))?;
    let (time_base, mut subtitles, mut packet) = (stream.time_base(), Vec::new(), Packet::empty());
    while packet.read(&mut input).is_ok() {
        let packet = std::mem::replace(&mut packet, Packet::empty());
        let start = SourceTime::at(span(packet.pts().unwrap_or_default(), time_base));
        // In ASS that is a drawing, which is left out anyway.
        if packet.size() > MOST_CUE_BYTES && name != c"ass" {
            let seconds = start.seconds();
            return Err(Error::new(format!(
                "the cue at {seconds} s is over {MOST_CUE_BYTES} bytes; split it"
            )));
        }
        let end = start + span(packet.duration(), time_base);
        subtitles.extend(reader.cue(&packet).doing("reading a cue")?.map(|cue| Subtitle { start, end, cue }));
    }
    Ok(subtitles)
}

#[cfg(test)]
mod tests {
    use lamina_model::captions::Cue;
    use lamina_model::time::Span;

    use super::*;

    fn subtitles_in(text: &str, is_webvtt: bool) -> Result<Vec<Subtitle>, Error> {
        if is_webvtt { webvtt(text) } else { subrip(text) }
    }

    fn cue(text: &str, is_webvtt: bool) -> Cue {
        subtitles_in(&format!("1\n00:00:01,000 --> 00:00:02,000\n{text}\n"), is_webvtt).unwrap()[0]
            .cue
            .clone()
    }

    #[test]
    fn words_stay_words_and_only_three_styles_stay_markup() {
        let cases = [
            ("2<3,5>1,4<6", "2&lt;3,5&gt;1,4&lt;6"),
            ("I <3 you > all", "I &lt;3 you &gt; all"),
            ("<<Good evening>>", "&lt;&lt;Good evening&gt;&gt;"),
            (">> One, two\n1 < 2 --> 3", "&gt;&gt; One, two\n1 &lt; 2 --&gt; 3"),
            (r"One\Ntwo\N\Nthree<br>four\hfive", "One\ntwo\nthree\nfour\u{a0}five"),
            ("A&nbsp;B &amp; C & D&#39;s caf&eacute; &lt;i&gt;", "A\u{a0}B &amp; C &amp; D's café &lt;i&gt;"),
            (r#"<font color="red"><I>Jérôme</I></font> <b>open"#, "<i>Jérôme</i> <b>open</b>"),
            ("<v.loud Ann><c.yellow>So</c> <00:00:01.500><i.x>there</i>", "So <i>there</i>"),
            ("{sighs} a&#10;&#10;b<script>", "{sighs} a  b"),
        ];
        for is_webvtt in [false, true] {
            cases.iter().for_each(|(written, aired)| assert_eq!(cue(written, is_webvtt).text, *aired));
        }
    }

    #[test]
    fn a_cue_keeps_its_place() {
        for (tags, settings) in [
            (r"{\an8}", "line:0"),
            (r"{\fad(9,9)\an7}", "line:0 align:left"),
            (r"{\an6}", "line:50% align:right"),
            (r"{\an2}", ""),
        ] {
            assert_eq!(
                cue(&format!("{tags}Up"), false),
                Cue { settings: settings.into(), text: "Up".into() }
            );
        }
        let webvtt = "WEBVTT\n\n00:01.000 --> 00:02.000 region:a line:10%  align:start size:-->\nUp\n";
        assert_eq!(subtitles_in(webvtt, true).unwrap()[0].cue.settings, "line:10% align:start");
    }

    #[test]
    fn no_cue_is_lost_to_the_spelling_of_its_times_or_to_what_lies_between() {
        let subrip =
            "1\n00:00:01 --> 00:00:02\nA\n\n2\n0:00:03.5-->0:00:04:250\nB\n3\n 00:05,000 -> 00:06,000 \nC";
        let webvtt = "WEBVTT\n\nSTYLE\n::cue {}\n\nfirst\n00:01 --> 00:02\nA\n\nNOTE so\n\n\
                      00:00:03,5 --> 00:00:04.250\n \nB\n00:05.000 --> 00:06.000\nC";
        let expected = [(1000, 2000, "A"), (3500, 4250, "B"), (5000, 6000, "C")].map(|(start, end, text)| {
            let [start, end] = [start, end].map(|ms| SourceTime::at(Span::millis(ms)));
            Subtitle { start, end, cue: Cue { settings: String::new(), text: text.into() } }
        });
        assert_eq!(*subtitles_in(subrip, false).unwrap(), expected);
        assert_eq!(*subtitles_in(webvtt, true).unwrap(), expected);
    }

    #[test]
    fn cues_without_numbers_lose_no_line() {
        let text = "00:00:01,000 --> 00:00:02,000\nBring\n2 pints\n\n00:00:03,000 --> 00:00:04,000\nNow\n";
        assert_eq!(subtitles_in(text, false).unwrap()[0].cue.text, "Bring\n2 pints");
    }

    #[test]
    fn times_that_cannot_be_read_are_refused_with_their_line() {
        for times in ["00:00:03:12 --> 00:00:04:00", "00:00:03,000 --> soon", "00:00:04,000 --> 00:00:03,000"]
        {
            let text = format!("1\n00:00:01,000 --> 00:00:02,000\nA\n\n2\n{times}\nB\n");
            assert!(subtitles_in(&text, false).unwrap_err().to_string().contains("line 6"), "{times}");
        }
    }
}
