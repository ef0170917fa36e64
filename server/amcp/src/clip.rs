//! Which part of a clip plays: as it is loaded, and as `CALL` changes that.

use lamina_model::settings::FileSource;

use crate::formats::Ticks;
use crate::parse::words::{number, unexpected};
use crate::{Failure, Fault};

/// In ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cut {
    pub loops: bool,
    pub start: Option<u32>,
    pub seek: Option<u32>,
    pub length: Option<u32>,
    pub out: Option<u32>,
}

impl Cut {
    /// For a source that is the same at any place, and never ends.
    pub fn check_endless(self) -> Result<(), Failure> {
        if self.loops || self.length.max(self.out) <= Some(0) { Ok(()) } else { Err(endless()) }
    }
}

fn endless() -> Failure {
    Fault::Failed.because("a still or a color has no end to set; take it off when it is due")
}

/// A file, and where it is or is to be.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub file: FileSource,
    pub position_s: f64,
    /// A still picture has none.
    pub length_s: Option<f64>,
    /// Of one of its frames.
    pub frame_s: f64,
}

impl Clip {
    pub fn cut(&mut self, cut: Cut, pace: Ticks) -> Result<(), Failure> {
        self.file.looped = cut.loops;
        if self.length_s.is_none() {
            return cut.check_endless();
        }
        let seconds = |ticks: u32| pace.seconds(ticks.into());
        let start = cut.start.or(cut.seek).unwrap_or(0);
        let out =
            cut.out.or(cut.length.filter(|&length| length > 0).map(|length| start.saturating_add(length)));
        self.file.out_s = out.map(seconds);
        self.set_start(seconds(start));
        self.seek(seconds(cut.seek.unwrap_or(start)))
    }

    fn end_s(&self) -> f64 {
        self.file.out_s.into_iter().chain(self.length_s).reduce(f64::min).unwrap_or(0.0)
    }

    fn last_s(&self) -> f64 {
        (self.end_s() - self.frame_s).max(0.0)
    }

    fn set_start(&mut self, start_s: f64) {
        self.file.in_s = start_s.clamp(0.0, self.last_s());
    }

    /// Automation that rejoins a show asks for where a clip would be by now, even if that is past its end.
    fn seek(&mut self, position_s: f64) -> Result<(), Failure> {
        let (start_s, span_s) = (self.file.in_s, self.end_s() - self.file.in_s);
        let has_looped = self.file.looped && span_s > 0.0 && position_s > self.end_s() - 1e-6;
        let position_s =
            if has_looped { start_s + (position_s - start_s + 1e-6) % span_s } else { position_s };
        self.position_s = position_s.clamp(0.0, self.last_s());
        if self.file.looped && self.position_s < start_s - 1e-6 {
            return Err(Fault::Refused.because("a loop cannot play from before its IN; move that first"));
        }
        self.file.in_s = start_s.min(self.position_s);
        Ok(())
    }

    /// Gives the value to answer with, and whether the clip is to go to `position_s`.
    pub fn call(&mut self, words: &[String], pace: Ticks) -> Result<(i64, bool), Failure> {
        let word = |index: usize| words.get(index).map(|word| word.to_ascii_uppercase());
        let value = |index: usize| word(index).map(|word| number(&word, "its value")).transpose();
        let seconds = |index| value(index).map(|ticks| ticks.map(|ticks| pace.seconds(ticks.round())));
        let verb = word(0).unwrap_or_default();
        if let Some(extra) = words.get(if verb == "SEEK" { 3 } else { 2 }) {
            return Err(unexpected(extra));
        }
        let result_s = match verb.as_str() {
            "LOOP" => {
                self.file.looped = value(1)?.map_or(self.file.looped, |value| value != 0.0);
                return Ok((self.file.looped.into(), false));
            }
            "OUT" | "LENGTH" if self.length_s.is_none() && words.len() > 1 => return Err(endless()),
            "IN" | "START" | "OUT" | "LENGTH" | "SEEK" if self.length_s.is_none() => 0.0,
            "IN" | "START" => {
                seconds(1)?.into_iter().for_each(|start_s| self.set_start(start_s));
                self.file.in_s
            }
            "OUT" | "LENGTH" => {
                let from_s = if verb == "OUT" { 0.0 } else { self.file.in_s };
                self.file.out_s = seconds(1)?.map(|value_s| from_s + value_s).or(self.file.out_s);
                self.file.out_s.take_if(|out_s| self.length_s <= Some(*out_s));
                // One that is past its new end is over, and must not start again.
                let is_over = !self.file.looped && self.position_s > self.last_s() + 1e-6;
                self.position_s = self.position_s.min(self.last_s());
                return Ok((pace.in_seconds(self.end_s() - from_s), is_over));
            }
            "SEEK" => {
                let from_s = match word(1).as_deref() {
                    Some("REL") => self.position_s,
                    Some("IN") => self.file.in_s,
                    Some("OUT") => self.end_s(),
                    Some("END") => self.length_s.unwrap_or(0.0),
                    _ => seconds(1)?.ok_or_else(|| Fault::Missing.because("where to seek to is missing"))?,
                };
                self.seek((from_s + seconds(2)?.unwrap_or(0.0)).min(self.last_s()))?;
                return Ok((pace.in_seconds(self.position_s), true));
            }
            _ => return Err(Fault::Refused.because("a clip takes LOOP, IN, START, OUT, LENGTH or SEEK")),
        };
        Ok((pace.in_seconds(result_s), false))
    }
}
