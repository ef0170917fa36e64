//! Cuts a stream of bytes into parts within which its tracks stay the same, so that FFmpeg can read each as a new input.
//! Its own demuxers keep the codec that a track first had, and lose the last frame of one that moves.
//!
//! A part ends where a transport stream's PMT changes, and where its source says that it breaks, as HLS does.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ffmpeg_next::Dictionary;
use ffmpeg_next::format::context::{Input, StreamIo};
use lamina_model::time::Span;
use parking_lot::Mutex;

use super::open::{Bytes, format_named, open};
use super::tables::{PACKET, SYNC, Tables, TsPacket};
use crate::Error;
use crate::error::Doing;
use crate::network::causes;

const READ_BYTES: usize = 64 << 10;
/// How much of the next part may wait for the last picture of this one to be finished.
const MOST_WAITING_BYTES: usize = 1 << 20;
/// A wait that runs out this soon after the last bytes was not for want of them.
const STILL_COMING: Duration = Duration::from_secs(1);

pub(super) trait ByteSource: Read + Send {
    /// `None` unless it can seek.
    fn size(&self) -> Option<u64> {
        None
    }

    fn seek_to(&mut self, _: u64) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    /// After it has given its end. Says whether that was only a break, and more follows.
    fn go_on(&mut self) -> bool {
        false
    }

    /// That of the MP4 which it is about to give, if its samples are encrypted.
    fn sample_key(&mut self) -> io::Result<Option<u128>> {
        Ok(None)
    }

    /// Where the timestamps since the last break count from, if they do not say so themselves.
    fn time_zero(&self) -> Span {
        Span::ZERO
    }

    /// The number that an HLS playlist gives to the stretch since the last break.
    fn discontinuity(&self) -> u64 {
        0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Join {
    /// The clock may run on.
    NewTracks,
    /// Nothing of the part before holds.
    Break,
}

/// Reading it gives the current part. Clones share it.
#[derive(Clone)]
pub(super) struct Parts(Arc<Mutex<State>>);

struct State {
    source: Box<dyn ByteSource>,
    /// Otherwise each part's format is probed.
    is_transport_stream: bool,
    cutter: Cutter,
    buffer: Vec<u8>,
    /// Of the next byte to be given, and of the one that is wanted next. A source seeks only once it is read.
    position: u64,
    wanted: u64,
    last_bytes_at: Option<Instant>,
    failure: Option<Error>,
}

impl Parts {
    pub fn new(source: impl ByteSource + 'static, is_transport_stream: bool) -> Self {
        Self(Arc::new(Mutex::new(State {
            source: Box::new(source),
            is_transport_stream,
            cutter: Cutter::default(),
            buffer: vec![0; READ_BYTES],
            position: 0,
            wanted: 0,
            last_bytes_at: None,
            failure: None,
        })))
    }

    /// Reads the header of the current part. Only the first can seek, and if it does, changes are ignored until that is undone.
    pub fn input(&self, mut options: Dictionary, is_first: bool) -> Result<Input, Error> {
        let key = self.0.lock().try_source(|state| state.source.sample_key()).map_err(Error::new)?;
        key.into_iter().for_each(|key| options.set("decryption_key", &format!("{key:032x}")));
        // FFmpeg would time teletext by its arrival, which is well before its picture is shown.
        options.set("fix_teletext_pts", "0");
        let io = match is_first && self.can_seek() {
            true => StreamIo::from_read_seek(self.clone()),
            false => StreamIo::from_read(self.clone()),
        };
        let format = format_named(c"mpegts").filter(|_| self.0.lock().is_transport_stream);
        self.ignore_changes(is_first && self.can_seek());
        let input = open(Bytes::Reader(io.doing("opening it")?), c"", format, options)
            .map_err(|code| self.failure().unwrap_or_else(|| causes::of_code(code)))?;
        self.0.lock().cutter.passes_all = input.format().name() != "mpegts";
        Ok(input)
    }

    /// Passes over what is left of this part. `None` if it was the last.
    pub fn go_on(&self) -> Result<Option<Join>, Error> {
        io::copy(&mut self.clone(), &mut io::sink()).map_err(Error::new)?;
        let state = &mut *self.0.lock();
        if state.cutter.start_next_part() {
            return Ok(Some(Join::NewTracks));
        }
        state.cutter = Cutter::default();
        Ok(state.source.go_on().then_some(Join::Break))
    }

    pub fn can_seek(&self) -> bool {
        self.0.lock().source.size().is_some()
    }

    pub fn watch(&self, program: Option<u16>) {
        self.0.lock().cutter.tables.watched = program;
    }

    /// For as long as FFmpeg looks about in it.
    pub fn ignore_changes(&self, ignores: bool) {
        self.0.lock().cutter.tables.ignores_changes = ignores;
    }

    pub fn time_zero(&self) -> Span {
        self.0.lock().source.time_zero()
    }

    pub fn discontinuity(&self) -> u64 {
        self.0.lock().source.discontinuity()
    }

    /// Why it can no longer be read. FFmpeg passes on only a code.
    pub fn failure(&self) -> Option<Error> {
        self.0.lock().failure.clone()
    }
}

impl State {
    /// Its first failure is final.
    fn try_source<T>(&mut self, call: impl FnOnce(&mut Self) -> io::Result<T>) -> io::Result<T> {
        if self.failure.is_none() {
            match call(self) {
                Ok(outcome) => return Ok(outcome),
                Err(error) => self.failure = Some(self.explain(&error)),
            }
        }
        Err(io::Error::other(self.failure.clone().expect("just seen")))
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.wanted != self.position {
            self.source.seek_to(self.wanted)?;
            self.cutter.forget_bytes();
        }
        while self.cutter.ready.is_empty() && !self.cutter.is_cut {
            let count = self.source.read(&mut self.buffer)?;
            if count == 0 {
                self.cutter.end();
                break;
            }
            self.last_bytes_at = Some(Instant::now());
            self.cutter.push(&self.buffer[..count]);
        }
        let count = self.cutter.ready.read(buffer)?;
        self.wanted += count as u64;
        self.position = self.wanted;
        Ok(count)
    }

    fn explain(&self, error: &io::Error) -> Error {
        let is_coming = self.last_bytes_at.is_some_and(|at| at.elapsed() < STILL_COMING);
        match (error.kind() == ErrorKind::TimedOut && is_coming, self.cutter.is_scrambled) {
            (true, true) => Error::new("data comes, but it is scrambled"),
            (true, false) => Error::new("data comes, but no picture or sound can be read from it"),
            (false, _) => Error::new(error),
        }
    }
}

impl Read for Parts {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.lock().try_source(|state| state.read(buffer))
    }
}

impl Seek for Parts {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let state = &mut *self.0.lock();
        state.wanted = position_after(to, state.wanted, state.source.size().unwrap_or_default())?;
        Ok(state.wanted)
    }
}

pub(super) fn position_after(to: SeekFrom, position: u64, size: u64) -> io::Result<u64> {
    let position = match to {
        SeekFrom::Start(position) => Some(position),
        SeekFrom::Current(offset) => position.checked_add_signed(offset),
        SeekFrom::End(offset) => size.checked_add_signed(offset),
    };
    // A damaged index can name any offset; one that the system would refuse is not a failing disk.
    Ok(position.filter(|&at| at < 1 << 62).ok_or(ErrorKind::UnexpectedEof)?)
}

/// Sorts a transport stream's packets into this part and the next.
#[derive(Default)]
struct Cutter {
    /// It is no transport stream.
    passes_all: bool,
    tables: Tables,
    unsorted: Vec<u8>,
    /// Of this part.
    ready: VecDeque<u8>,
    /// Empty until the tables change.
    next_part: Vec<u8>,
    /// The PID whose picture began in this part, and is finished in it.
    finishing: Option<u16>,
    /// This part has no more than is ready.
    is_cut: bool,
    is_scrambled: bool,
}

impl Cutter {
    fn push(&mut self, bytes: &[u8]) {
        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.extend(bytes);
        let mut rest = &unsorted[..];
        // Some streams have 4 or 16 more bytes with each packet, which stay with it.
        while let Some(sync) = rest.iter().position(|&byte| byte == SYNC).filter(|_| !self.passes_all) {
            let Some((bytes, after)) = rest.split_at_checked(sync + PACKET).filter(|_| !self.is_cut) else {
                return self.unsorted.extend(rest);
            };
            self.sort(bytes, TsPacket(&bytes[sync..]));
            rest = after;
        }
        if self.is_cut { self.unsorted.extend(rest) } else { self.ready.extend(rest) }
    }

    fn sort(&mut self, bytes: &[u8], packet: TsPacket) {
        self.is_scrambled |= packet.is_scrambled();
        if let Some(pid) = self.finishing {
            if packet.pid() == pid && !packet.starts_unit() {
                return self.ready.extend(bytes);
            }
            self.next_part.extend(bytes);
            self.is_cut = packet.pid() == pid || self.next_part.len() > MOST_WAITING_BYTES;
        } else if let Some(change) = self.tables.read(packet) {
            (self.next_part, self.finishing) = (change.tables, change.picture_goes_on);
            self.is_cut = self.finishing.is_none();
        } else {
            self.ready.extend(bytes);
        }
    }

    /// The source has no more.
    fn end(&mut self) {
        self.is_cut = !self.next_part.is_empty();
        if !self.is_cut {
            self.ready.extend(self.unsorted.drain(..));
        }
    }

    /// Says whether there is one.
    fn start_next_part(&mut self) -> bool {
        let (was_cut, bytes) = (self.is_cut, [&self.next_part[..], &self.unsorted].concat());
        self.forget_bytes();
        self.push(&bytes);
        was_cut
    }

    fn forget_bytes(&mut self) {
        *self =
            Self { passes_all: self.passes_all, tables: std::mem::take(&mut self.tables), ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Gives its bytes in pieces of any size.
    struct Uneven(VecDeque<u8>, fastrand::Rng);

    impl Read for Uneven {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..self.1.usize(1..2000)])
        }
    }

    impl ByteSource for Uneven {}

    fn stream(options: &str) -> Vec<u8> {
        let arguments = format!(
            "-v error -f lavfi -i testsrc2=160x90:25:0.4 -f lavfi -i sine=d=0.4 {options} -f mpegts -"
        );
        Command::new("ffmpeg").args(arguments.split(' ')).output().unwrap().stdout
    }

    fn parts_of(bytes: &[u8], seed: u64) -> Vec<Vec<u8>> {
        let mut parts = Parts::new(Uneven(bytes.to_vec().into(), fastrand::Rng::with_seed(seed)), true);
        let mut all = Vec::new();
        while all.is_empty() || parts.go_on().unwrap().is_some() {
            all.push(Vec::new());
            parts.read_to_end(all.last_mut().unwrap()).unwrap();
        }
        all
    }

    fn on_pid(bytes: &[u8], pid: u16) -> Vec<u8> {
        bytes.chunks(PACKET).filter(|packet| TsPacket(packet).pid() == pid).flatten().copied().collect()
    }

    #[test]
    fn a_stream_is_cut_only_where_its_tracks_change_and_nothing_is_lost() {
        let [mp2, ac3, moved] = ["-c:a mp2", "-c:a ac3", "-c:a ac3 -mpegts_start_pid 300"].map(stream);
        for seed in 0..20 {
            let parts = parts_of(&[&mp2[..], &mp2, &ac3, &moved].concat(), seed);
            let expected = [[&mp2[..], &mp2].concat(), ac3.clone(), moved.clone()];
            assert_eq!(parts.len(), 3);
            for (part, expected) in parts.iter().zip(&expected) {
                assert!([256, 257, 300, 301].iter().all(|&pid| on_pid(part, pid) == on_pid(expected, pid)));
            }
        }
    }

    #[test]
    fn a_picture_that_goes_on_is_not_cut_in_two() {
        let [mp2, ac3] = ["-c:a mp2", "-c:a ac3"].map(stream);
        // The tables are the first three packets, and the first picture is longer than three more.
        let (tables, amid) = (&ac3[..3 * PACKET], 6 * PACKET);
        let pictures = on_pid(&mp2[amid..], 256);
        let parts = parts_of(&[&mp2[..amid], tables, &pictures].concat(), 0);
        assert!(!TsPacket(&pictures).starts_unit() && TsPacket(&on_pid(&parts[1], 256)).starts_unit());
        assert_eq!(on_pid(&parts.concat(), 256), on_pid(&mp2, 256));
    }

    #[test]
    fn damage_is_passed_on_as_it_is() {
        let whole = stream("-c:a mp2");
        for seed in 0..200 {
            let (mut bytes, mut random) = (whole.clone(), fastrand::Rng::with_seed(seed));
            (0..20).for_each(|_| bytes[random.usize(..4 * PACKET)] = random.u8(..));
            bytes.truncate(random.usize(..bytes.len()));
            assert_eq!(parts_of(&bytes, seed), [bytes]);
        }
    }
}
