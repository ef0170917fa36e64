//! Opens files. FFmpeg is given their bytes and never their names, so a name cannot be read as a protocol
//! or a pattern, and it is allowed no protocol, so a file cannot lead it to another.

use std::ffi::{CStr, CString};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;
use std::{ptr, thread};

use ffmpeg_next::format::context::{Input, StreamIo};
use ffmpeg_next::{Dictionary, ffi};
use lamina_model::time::Rate;

use super::Decoding;
use super::languages::OtherTracks;
use super::open::{Bytes, Format, open};
use super::parts::{ByteSource, Parts, position_after};
use super::truncation::is_truncated;
use crate::Error;
use crate::error::{Doing, checked};

/// Formats that only name other files or addresses.
const LISTS: [&str; 7] = ["hls", "dash", "concat", "imf", "sdp", "vobsub", "webm_dash_manifest"];
/// Formats that would air a text file as a picture of a terminal.
const TEXT: [&str; 5] = ["tty", "bin", "xbin", "adf", "idf"];
const GROWTH_POLL: Duration = Duration::from_millis(20);

/// An open file. It stays the same file if its name is deleted or replaced. Clones share it.
#[derive(Clone)]
pub struct MediaFile {
    file: Arc<File>,
    extension: String,
    stop: Arc<AtomicBool>,
    pub(super) decoding: Decoding,
    pub(super) growth: Option<Growth>,
    pub(super) is_sound_only: bool,
    pub(super) other_tracks: OtherTracks,
    pub(super) gives_subtitles: bool,
    pub(super) sequence: Option<(Rate, Arc<[PathBuf]>)>,
    download: Option<Arc<dyn Download>>,
}

/// Fills in a file that has its whole size already, in any order.
pub trait Download: Send + Sync {
    /// Returns how many bytes from `position` on are there, once any are. It gives up if `stop` is set.
    fn wait_for(&self, position: u64, stop: &AtomicBool) -> io::Result<u64>;
    fn is_whole(&self) -> bool;
}

/// Tells whether the reader of a growing file has had all there is.
#[derive(Clone)]
pub struct Growth {
    file: Arc<File>,
    /// The length at which the reader is waiting, or `u64::MAX`.
    waiting_at: Arc<AtomicU64>,
}

impl Growth {
    pub fn is_caught_up(&self) -> bool {
        let waiting_at = self.waiting_at.load(Ordering::Acquire);
        waiting_at != u64::MAX && self.file.metadata().is_ok_and(|now| now.len() <= waiting_at)
    }
}

impl MediaFile {
    /// Once `stop` is set, every read fails.
    pub fn open(path: &Path, stop: Arc<AtomicBool>) -> Result<Self, Error> {
        // Before opening, which would hang on a named pipe.
        if !path.metadata().map_err(Error::new)?.is_file() {
            return Err(Error::new("it is not a file"));
        }
        let extension = path.extension().and_then(|text| text.to_str()).unwrap_or_default();
        let extension = extension.chars().filter(char::is_ascii_alphanumeric).collect();
        let file = Arc::new(File::open(path).map_err(Error::new)?);
        Ok(Self {
            file,
            extension,
            stop,
            decoding: Decoding::default(),
            growth: None,
            is_sound_only: false,
            other_tracks: OtherTracks::default(),
            gives_subtitles: false,
            sequence: None,
            download: None,
        })
    }

    pub fn decode_with(&mut self, decoding: Decoding) {
        self.decoding = decoding;
    }

    pub fn wait_for_bytes(&mut self, download: Arc<dyn Download>) {
        self.download = Some(download);
    }

    pub fn leave_out_pictures(&mut self) {
        self.is_sound_only = true;
    }

    pub fn decode_other_tracks(&mut self, when: OtherTracks) {
        self.other_tracks = when;
    }

    pub fn decode_subtitles(&mut self) {
        self.gives_subtitles = true;
    }

    /// From now on, the end of the file means wait.
    pub fn follow_growth(&mut self) -> Growth {
        self.growth.insert(Growth { file: self.file.clone(), waiting_at: Arc::new(u64::MAX.into()) }).clone()
    }

    /// Makes this the first of `pictures`, played as a clip.
    pub fn play_as_sequence(&mut self, rate: Rate, pictures: Vec<PathBuf>) {
        self.sequence = Some((rate, pictures.into()));
    }

    pub(super) fn len(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    pub(super) fn is_truncated(&self, format: &str) -> bool {
        self.growth.is_none()
            && self.download.as_ref().is_none_or(|it| it.is_whole())
            && is_truncated(&self.file, self.len(), format)
    }

    pub(super) fn reader(&self) -> Reader {
        Reader { media: self.clone(), position: 0, waits: false }
    }

    /// Reads the header only. A transport stream may have several parts.
    pub(super) fn input(&self) -> Result<(Input, Option<Parts>), Error> {
        if self.len() == 0 {
            return Err(Error::new("the file is empty"));
        }
        let hint = CString::new(format!("media.{}", self.extension)).expect("letters and digits");
        let format = self.probe(&hint)?;
        // SAFETY: demuxers are static, and named.
        let name = unsafe { CStr::from_ptr(format.name) }.to_string_lossy();
        if LISTS.contains(&&*name) {
            return Err(Error::new(format!(
                "it is a list ({name}) that refers to other files; play those directly"
            )));
        }
        if TEXT.contains(&&*name) {
            return Err(Error::new("it is text, not media"));
        }

        // A demuxer that can seek looks for the end, which a growing file does not have.
        // But an MP4 that is not fragmented can only be read by seeking.
        let streams = self.growth.is_some() && (!name.starts_with("mov") || self.is_fragmented());
        let reader = Reader { waits: streams, ..self.reader() };
        let mut options = Dictionary::from_iter([("pattern_type", "none")]);
        // So that the duration of joined transport streams, which is read at their end, is that of the same tracks.
        options.set("merge_pmt_versions", "1");
        if streams {
            options.set("analyzeduration", "500000");
        }
        if name == "mpegts" {
            let parts = Parts::new(reader, true);
            return Ok((parts.input(options, true)?, Some(parts)));
        }
        let io = if streams { StreamIo::from_read(reader) } else { StreamIo::from_read_seek(reader) }
            .doing("opening it")?;
        Ok((open(Bytes::Reader(io), &hint, Some(format), options).doing("reading its header")?, None))
    }

    fn probe(&self, hint: &CStr) -> Result<Format, Error> {
        let mut io = StreamIo::from_read(self.reader()).doing("opening it")?;
        let mut format = ptr::null();
        // SAFETY: all pointers are valid for the call.
        let code = unsafe {
            ffi::av_probe_input_buffer2(io.as_mut_ptr(), &mut format, hint.as_ptr(), ptr::null_mut(), 0, 0)
        };
        match checked(code) {
            Err(ffmpeg_next::Error::InvalidData) => return Err(Error::new("it is in no known media format")),
            probed => probed.doing("reading it")?,
        };
        // SAFETY: on success, this is one of the static demuxers.
        Ok(unsafe { &*format })
    }

    fn is_fragmented(&self) -> bool {
        let mut head = vec![0; 1 << 16];
        self.file.read_at(&mut head, 0).is_ok() && head.windows(4).any(|name| name == b"mvex")
    }
}

/// Has its own position, so that several can read one file at once.
pub(super) struct Reader {
    media: MediaFile,
    position: u64,
    waits: bool,
}

impl Read for Reader {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(download) = &self.media.download {
            let there = download.wait_for(self.position, &self.media.stop)?.min(buffer.len() as u64);
            buffer = &mut buffer[..there as usize];
        }
        let growth = self.media.growth.as_ref().filter(|_| self.waits);
        while !self.media.stop.load(Ordering::Relaxed) {
            let count = self.media.file.read_at(buffer, self.position)?;
            self.position += count as u64;
            let Some(growth) = growth else { return Ok(count) };
            growth.waiting_at.store(if count == 0 { self.position } else { u64::MAX }, Ordering::Release);
            if count > 0 {
                return Ok(count);
            }
            thread::sleep(GROWTH_POLL);
        }
        Err(io::Error::other("stopped"))
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = position_after(to, self.position, self.media.len())?;
        Ok(self.position)
    }
}

impl ByteSource for Reader {
    fn size(&self) -> Option<u64> {
        (!self.waits).then(|| self.media.len())
    }

    fn seek_to(&mut self, position: u64) -> io::Result<()> {
        self.position = position;
        Ok(())
    }
}
