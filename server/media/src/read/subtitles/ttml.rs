//! TTML, with its profiles IMSC, EBU-TT and DFXP. FFmpeg has no reader for it. Names are matched without their
//! namespaces, of which there are several editions.

mod styles;
mod times;

use std::collections::BTreeSet;
use std::ops::Range;

use lamina_model::captions::Cue;
use lamina_model::language::Language;
use lamina_model::subtitles::{Subtitle, SubtitleTrack};
use lamina_model::time::{SourceTime, Span};
use roxmltree::{Document, Node};

use self::styles::Styles;
use self::times::Times;
use super::styled::{self, Style};
use super::timecode::count_from;
use super::{MOST_CUE_BYTES, MOST_TRACKS};
use crate::read::languages::subtitle_language_of;

const NEVER: SourceTime = SourceTime::at(Span::millis(i64::MAX));
const MOST_DEPTH: usize = 32;
/// In one paragraph.
const MOST_RUNS: usize = 512;
/// Each timed span repeats its paragraph, so cues may take this many times the file's size, within these bounds.
const MOST_GROWTH: usize = 16;
const ROOM: Range<usize> = 1 << 20..64 << 20;

/// Text, or a line break.
struct Run {
    during: Range<SourceTime>,
    style: Style,
    text: String,
}

struct Reader<'a> {
    times: Times,
    styles: Styles<'a>,
    /// Of the paragraph that is being read.
    runs: Vec<Run>,
    tracks: Vec<SubtitleTrack>,
    /// The bytes that are left for cues.
    room: usize,
}

pub(super) fn read(text: &str) -> Result<Vec<SubtitleTrack>, String> {
    // XML allows nothing before its declaration. This keeps the lines' numbers.
    let (gap, rest) = text.split_at(text.len() - text.trim_start().len());
    let text =
        if rest.starts_with("<?xml") { rest.replacen("?>", &format!("?>{gap}"), 1) } else { text.into() };
    let document = Document::parse(&text).map_err(|error| format!("it is not well-formed XML: {error}"))?;
    let root = document.root_element();
    if name(root) != "tt" {
        return Err(format!("it is not TTML, since it begins with <{}> and not <tt>", name(root)));
    }
    let room = (text.len() * MOST_GROWTH).clamp(ROOM.start, ROOM.end);
    let mut reader = Reader {
        times: Times::new(root)?,
        styles: Styles::new(root),
        runs: Vec::new(),
        tracks: Vec::new(),
        room,
    };
    for body in root.children().filter(|&node| name(node) == "body") {
        reader.element(body, SourceTime::ZERO..NEVER, 0)?;
    }
    for SubtitleTrack { subtitles, .. } in &mut reader.tracks {
        // Players take down one that has no end when the next comes.
        let starts = BTreeSet::from_iter(subtitles.iter().map(|it| it.start));
        for endless in subtitles.iter_mut().filter(|it| it.end == NEVER) {
            endless.end = starts.range(endless.start..).nth(1).copied().unwrap_or(NEVER);
        }
        count_from(reader.times.program_start(subtitles), subtitles);
    }
    Ok(reader.tracks)
}

impl<'a> Reader<'a> {
    /// Its times count from the start of `within`. Returns where it ends.
    fn element(
        &mut self,
        node: Node<'a, 'a>,
        within: Range<SourceTime>,
        depth: usize,
    ) -> Result<SourceTime, String> {
        if depth > MOST_DEPTH {
            return Err(fault(node, &format!("is nested more than {MOST_DEPTH} deep")));
        }
        let (start, own_end) = self.times.of(node, within.start)?;
        let end = own_end.unwrap_or(NEVER).min(within.end);
        let is_sequence = attribute(node, "timeContainer") == Some("seq");
        let has_text = matches!(name(node), "p" | "span");
        if name(node) == "p" {
            self.runs.clear();
        }
        let mut content_end = start;
        for child in node.children() {
            let text = match name(child) {
                "div" | "p" | "span" => {
                    let from = if is_sequence { content_end } else { start };
                    content_end = content_end.max(self.element(child, from..end, depth + 1)?);
                    continue;
                }
                "br" if has_text => "\n".into(),
                _ if child.is_text() && has_text => text_of(child),
                _ => continue,
            };
            if !text.trim().is_empty() {
                content_end = end;
            }
            self.runs.push(Run { during: start..end, style: self.styles.of(node), text });
        }
        if name(node) == "p" {
            self.paragraph(node)?;
        }
        Ok(own_end.unwrap_or(content_end).min(end))
    }

    /// A cue for each stretch in which its words stay the same.
    fn paragraph(&mut self, node: Node<'a, 'a>) -> Result<(), String> {
        let runs = std::mem::take(&mut self.runs);
        if runs.len() > MOST_RUNS
            || runs.iter().map(|run| run.text.trim().len()).sum::<usize>() > MOST_CUE_BYTES
        {
            return Err(fault(node, "has a paragraph that is too long for a subtitle; split it"));
        }
        let (language, settings) = (language(node), self.styles.place(node));
        let known = self.tracks.iter().position(|track| track.language == language);
        if known.is_none() && self.tracks.len() == MOST_TRACKS {
            return Err(fault(
                node,
                &format!("brings it to more than {MOST_TRACKS} languages; split the file"),
            ));
        }
        let index = known.unwrap_or_else(|| {
            self.tracks.push(SubtitleTrack { language, subtitles: Vec::new() });
            self.tracks.len() - 1
        });
        let edges = Vec::from_iter(BTreeSet::from_iter(
            runs.iter().flat_map(|run| [run.during.start, run.during.end]),
        ));
        for (&start, &end) in edges.iter().zip(edges.iter().skip(1)) {
            let up = runs.iter().filter(|run| run.during.contains(&start));
            let bytes = size_of::<Subtitle>() + up.clone().map(|run| run.text.len()).sum::<usize>();
            self.room = self.room.checked_sub(bytes).ok_or_else(|| {
                fault(node, "brings it to too many timed spans; time whole paragraphs, or make them shorter")
            })?;
            let cue = Cue {
                settings: settings.clone(),
                text: styled::webvtt(up.map(|run| (run.style, &*run.text))),
            };
            self.tracks[index].subtitles.extend((!cue.text.is_empty()).then_some(Subtitle {
                start,
                end,
                cue,
            }));
        }
        Ok(())
    }
}

fn text_of(node: Node) -> String {
    let keeps_lines = node.ancestors().find_map(|it| attribute(it, "space")) == Some("preserve");
    node.text().unwrap_or_default().replace('\n', if keeps_lines { "\n" } else { " " })
}

/// A paragraph's own marks only a foreign phrase.
fn language(paragraph: Node) -> Option<Language> {
    subtitle_language_of(paragraph.ancestors().skip(1).find_map(|it| attribute(it, "lang"))?)
}

fn name<'a>(node: Node<'a, 'a>) -> &'a str {
    node.tag_name().name()
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|it| it.name() == name).map(|it| it.value().trim())
}

fn fault(node: Node, what: &str) -> String {
    format!("line {} {what}", node.document().text_pos_at(node.range().start).row)
}
