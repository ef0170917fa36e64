//! Replay buffers. Each is a folder of parts, named by when they began, so nothing but the disk is needed to read one.
//!
//! A part is two files that only grow. `.frames` has each frame's coded picture and its sound. `.index` has a line of JSON
//! that says what they are, and then an entry for each frame. So a frame can be played as soon as it has been written, which
//! no container allows, and a crash loses nothing that has an entry.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use lamina_media::KeptCodec;
use lamina_model::Error;
use lamina_model::settings::Invalid;
use lamina_model::sound::{SoundFormat, SoundLayout};
use lamina_model::time::{Rate, Span, WallTime};
use serde::{Deserialize, Serialize};

use crate::delays::{check_room, numbered};

/// Little-endian: where the frame begins in 8 bytes, the lengths of its picture and its sound in 4 each, and in the next
/// 4 how many frames back its key frame is.
const ENTRY_BYTES: u64 = 20;
/// Times are rounded on their way through JSON.
const ROUNDING: Span = Span::micros(100);

#[derive(Clone, Serialize, Deserialize)]
pub struct PartFormat {
    /// Its channel's.
    pub epoch: Timestamp,
    pub rate: Rate,
    pub first_frame: u64,
    pub codec: KeptCodec,
    pub layout: SoundLayout,
    pub audio_channels: usize,
}

impl PartFormat {
    pub fn time_of(&self, frame: u64) -> WallTime {
        WallTime::from(self.epoch) + self.rate.span(frame as i64)
    }

    pub fn frame_at(&self, time: WallTime) -> u64 {
        ((time - WallTime::from(self.epoch) + ROUNDING).seconds() * self.rate.per_second()) as u64
    }

    pub fn sound_format(&self) -> SoundFormat {
        SoundFormat { layout: self.layout, channels: self.audio_channels }
    }
}

pub struct StoredFrame {
    /// It is empty if the encoder has shed it.
    pub picture: Vec<u8>,
    /// Interleaved.
    pub sound: Vec<f32>,
    /// The one that decoding must start at.
    pub key_frame: u64,
}

pub struct PartWriter {
    index: File,
    frames: File,
    written: u64,
    since_key_frame: u32,
}

impl PartWriter {
    /// `sound` is 24-bit, little-endian.
    pub fn add(&mut self, (picture, is_key): (&[u8], bool), sound: &[u8]) -> io::Result<()> {
        self.since_key_frame = if is_key { 0 } else { self.since_key_frame + 1 };
        self.frames.write_all(picture).and_then(|()| self.frames.write_all(sound))?;
        let counts = [picture.len() as u32, sound.len() as u32, self.since_key_frame].map(u32::to_le_bytes);
        self.index.write_all(&[&self.written.to_le_bytes(), counts.as_flattened()].concat())?;
        self.written += (picture.len() + sound.len()) as u64;
        Ok(())
    }
}

/// One that is open for reading. It may still be growing.
pub struct KeptPart {
    pub format: PartFormat,
    index: File,
    frames: File,
    head_bytes: u64,
}

impl KeptPart {
    fn open(index_path: &Path) -> Option<Self> {
        let (index, mut head) = (File::open(index_path).ok()?, Vec::new());
        let head_bytes = BufReader::new(&index).take(1 << 16).read_until(b'\n', &mut head).ok()? as u64;
        let frames = File::open(index_path.with_extension("frames")).ok()?;
        Some(Self { format: serde_json::from_slice(&head).ok()?, index, frames, head_bytes })
    }

    pub fn frames(&self) -> Range<u64> {
        let bytes = self.index.metadata().map_or(0, |facts| facts.len());
        self.format.first_frame..self.format.first_frame + bytes.saturating_sub(self.head_bytes) / ENTRY_BYTES
    }

    pub fn time(&self) -> Range<WallTime> {
        self.format.time_of(self.format.first_frame)..self.format.time_of(self.frames().end)
    }

    /// One of its [`frames`](Self::frames).
    pub fn read(&self, frame: u64) -> io::Result<StoredFrame> {
        let (mut entry, place) = ([0; ENTRY_BYTES as usize], frame.saturating_sub(self.format.first_frame));
        self.index.read_exact_at(&mut entry, self.head_bytes + place * ENTRY_BYTES)?;
        let field =
            |at: Range<usize>| entry[at].iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let [offset, picture_bytes, sound_bytes, since_key_frame] = [0..8, 8..12, 12..16, 16..20].map(field);
        if offset.saturating_add(picture_bytes + sound_bytes) > self.frames.metadata()?.len() {
            return Err(io::Error::other("the replay buffer is damaged there"));
        }
        let mut picture = vec![0; (picture_bytes + sound_bytes) as usize];
        self.frames.read_exact_at(&mut picture, offset)?;
        let sound = picture.split_off(picture_bytes as usize);
        let sample = |&[low, middle, high]: &[u8; 3]| {
            i32::from_le_bytes([0, low, middle, high]) as f32 / 2f32.powi(31)
        };
        let mut sound = Vec::from_iter(sound.as_chunks().0.iter().map(sample));
        let samples = self.format.rate.samples_before(frame + 1) - self.format.rate.samples_before(frame);
        sound.resize(samples as usize * self.format.audio_channels, 0.0);
        Ok(StoredFrame { picture, sound, key_frame: frame - since_key_frame.min(place) })
    }
}

/// The parts of one output.
#[derive(Clone, PartialEq)]
pub struct ReplayFolder(PathBuf);

impl ReplayFolder {
    /// The oldest first.
    fn indexes(&self) -> Vec<(WallTime, PathBuf)> {
        let indexes = numbered(&self.0)
            .into_iter()
            .filter(|(_, path)| path.extension().is_some_and(|ending| ending == "index"));
        indexes.map(|(start_us, path)| (WallTime::at(Span::ticks(start_us, 1, 1_000_000)), path)).collect()
    }

    /// From its first frame to the end of its last. There may be gaps between.
    pub fn held(&self) -> Option<Range<WallTime>> {
        let indexes = self.indexes();
        let times = || {
            indexes
                .iter()
                .filter_map(|(_, path)| Some(KeptPart::open(path)?.time()))
                .filter(|time| !time.is_empty())
        };
        Some(times().next()?.start..times().next_back()?.end)
    }

    /// The same, or a refusal that says what it does hold.
    pub fn holding(
        &self,
        field: &str,
        wanted: impl FnOnce(WallTime) -> WallTime,
    ) -> Result<(WallTime, Range<WallTime>), Invalid> {
        let held = self.held().ok_or_else(|| Invalid::new(field, "the replay buffer holds nothing yet"))?;
        let time = wanted(held.end);
        if time + ROUNDING < held.start || time - ROUNDING > held.end {
            let ([from, until], seconds) =
                ([held.start, held.end].map(Timestamp::from), (held.end - held.start).seconds());
            let reason = format!(
                "is outside the replay buffer, which holds {seconds:.2} s, from {from:.3} until {until:.3}"
            );
            return Err(Invalid::new(field, reason));
        }
        Ok((time.max(held.start), held))
    }

    /// The part that has `time`, or else the gap that it lies in.
    pub fn part_at(&self, time: WallTime) -> Result<KeptPart, Range<WallTime>> {
        let indexes = self.indexes();
        let (before, after) =
            indexes.split_at(indexes.partition_point(|(start, _)| *start <= time + ROUNDING));
        let last = before.iter().rev().find_map(|(_, path)| KeptPart::open(path));
        let reached = last.as_ref().map_or(time, |part| part.time().end);
        last.filter(|_| time + ROUNDING < reached)
            .ok_or(reached.min(time)..after.first().map_or(time, |(start, _)| *start))
    }

    /// Removes the parts that are over `keep` older, and those that it overlaps after a step of the clock. On a full disk
    /// the oldest go too.
    pub fn create(&self, format: &PartFormat, keep: Span) -> io::Result<PartWriter> {
        let (start, mut indexes) = (format.time_of(format.first_frame), self.indexes());
        let remove = |(_, path): (_, PathBuf)| {
            drop(fs::remove_file(&path).and(fs::remove_file(path.with_extension("frames"))))
        };
        indexes.extract_if(.., |(its, _)| *its + ROUNDING >= start).for_each(remove);
        let old = indexes.partition_point(|(its, _)| *its <= start - keep).saturating_sub(1);
        indexes.drain(..old).for_each(remove);
        indexes.into_iter().take_while(|_| check_room(&self.0).is_err()).for_each(remove);
        check_room(&self.0)?;
        let path = self.0.join(Timestamp::from(start).as_microsecond().to_string());
        let (frames, mut index) =
            (File::create(path.with_extension("frames"))?, File::create(path.with_extension("index"))?);
        index.write_all(format!("{}\n", serde_json::json!(format)).as_bytes())?;
        Ok(PartWriter { index, frames, written: 0, since_key_frame: 0 })
    }

    pub fn remove(&self) -> io::Result<()> {
        fs::remove_dir_all(&self.0)
    }
}

/// Those of all channels.
#[derive(Clone)]
pub struct ReplayFolders(PathBuf);

impl ReplayFolders {
    pub fn below(data: &Path) -> Self {
        Self(data.join("replays"))
    }

    pub fn of(&self, channel: &str, output: &str) -> ReplayFolder {
        ReplayFolder(self.0.join(format!("{channel}@{output}")))
    }

    /// Each one's channel and output.
    pub fn list(&self) -> Vec<(String, String)> {
        let names = fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        names
            .filter_map(|name| name.split_once('@').map(|(channel, output)| (channel.into(), output.into())))
            .collect()
    }

    /// Without an `output`, the channel's only one, or the only one that is still being written.
    pub fn find(&self, channel: &str, output: Option<&str>) -> Result<ReplayFolder, Error> {
        let mut own =
            Vec::from_iter(self.list().into_iter().filter(|(its, _)| its == channel).map(|(_, name)| name));
        own.sort();
        if output.is_none() && own.len() > 1 {
            let end = |name: &String| self.of(channel, name).held().map(|held| held.end);
            let lately = own.iter().filter_map(end).max().map(|newest| newest - Span::millis(500));
            own.retain(|name| end(name) >= lately);
        }
        let (field, reason) = match (output, &own[..]) {
            (_, []) => {
                ("channel", format!("`{channel}` has no replay buffer; give it an output of type replay"))
            }
            (None, [only]) => return Ok(self.of(channel, only)),
            (Some(output), _) if own.iter().any(|name| name == output) => return Ok(self.of(channel, output)),
            _ => ("output", format!("must be one of the replay buffers of `{channel}`: {}", own.join(", "))),
        };
        Err(Invalid::new(field, reason).into())
    }
}
