//! A transport stream over RTP (SMPTE 2022-2), with row and column FEC (SMPTE 2022-1).
//!
//! FFmpeg's own cannot be paced, nor send its FEC from a chosen interface.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::Instant;

use lamina_model::scte35::TICKS_PER_SECOND;
use lamina_model::settings::Fec;

use crate::ts::packets::DATAGRAM;
use crate::udp;

const VERSION: u8 = 0x80;
const MPEG_TS: u8 = 33;
const FEC_TYPE: u8 = 96;
const COLUMN_PORT: u16 = 2;
const ROW_PORT: u16 = 4;

/// The XOR of some datagrams.
#[derive(Clone)]
struct Parity {
    first_sequence: u16,
    count: usize,
    timestamp: u32,
    payload: [u8; DATAGRAM],
}

impl Parity {
    const EMPTY: Self = Self { first_sequence: 0, count: 0, timestamp: 0, payload: [0; DATAGRAM] };

    fn add(&mut self, sequence: u16, timestamp: u32, payload: &[u8]) {
        if self.count == 0 {
            self.first_sequence = sequence;
        }
        (self.count, self.timestamp) = (self.count + 1, self.timestamp ^ timestamp);
        self.payload.iter_mut().zip(payload).for_each(|(sum, byte)| *sum ^= byte);
    }

    /// `offset` is how far apart its datagrams are.
    fn take(&mut self, offset: usize) -> Vec<u8> {
        let Self { first_sequence, count, timestamp, payload } = std::mem::replace(self, Self::EMPTY);
        // All have one length and one type, so those cancel out in pairs.
        let (length, kind) = if count % 2 == 1 { (DATAGRAM as u16, MPEG_TS) } else { (0, 0) };
        let shape = [u8::from(offset == 1) << 6, offset as u8, count as u8, 0];
        let recovery =
            [&length.to_be_bytes()[..], &[0x80 | kind, 0, 0, 0], &timestamp.to_be_bytes()].concat();
        [&first_sequence.to_be_bytes()[..], &recovery, &shape, &payload].concat()
    }
}

pub(crate) struct Sender {
    socket: udp::Sender,
    zero: Instant,
    /// For the stream, the columns and the rows.
    sequences: [u16; 3],
    fec: Option<Fec>,
    /// The next datagram's place in the matrix.
    place: usize,
    row: Parity,
    columns: Vec<Parity>,
    /// Of the last matrix. They are spread over this one, so that one burst cannot take a datagram and its cure.
    finished: VecDeque<Vec<u8>>,
}

impl Sender {
    pub fn new(socket: udp::Sender, fec: Option<Fec>) -> Self {
        let columns = vec![Parity::EMPTY; fec.map_or(0, |fec| fec.columns)];
        Self {
            socket,
            zero: Instant::now(),
            sequences: [0; 3],
            fec,
            place: 0,
            row: Parity::EMPTY,
            columns,
            finished: VecDeque::new(),
        }
    }

    /// Returns its sequence number.
    fn send(&mut self, port: u16, timestamp: u32, payload: &[u8]) -> io::Result<u16> {
        let next = &mut self.sequences[usize::from(port / 2)];
        let sequence = std::mem::replace(next, next.wrapping_add(1));
        // SMPTE 2022-1 wants a source of 0.
        let kind = if port == 0 { MPEG_TS } else { FEC_TYPE };
        let header =
            [&[VERSION, kind][..], &sequence.to_be_bytes(), &timestamp.to_be_bytes(), &[0; 4]].concat();
        self.socket.send(&[&header, payload].concat(), port).map(|_| sequence)
    }
}

/// Each call is one whole datagram.
impl Write for Sender {
    fn write(&mut self, payload: &[u8]) -> io::Result<usize> {
        let timestamp = (self.zero.elapsed().as_secs_f64() * TICKS_PER_SECOND) as u64 as u32;
        let sequence = self.send(0, timestamp, payload)?;
        let Some(Fec { columns, rows }) = self.fec else { return Ok(payload.len()) };
        self.row.add(sequence, timestamp, payload);
        self.columns[self.place % columns].add(sequence, timestamp, payload);
        self.place = (self.place + 1) % (columns * rows);
        if self.row.count == columns {
            let row = self.row.take(1);
            self.send(ROW_PORT, timestamp, &row)?;
        }
        if let Some(column) = self.finished.pop_front_if(|_| self.place.is_multiple_of(rows)) {
            self.send(COLUMN_PORT, timestamp, &column)?;
        }
        if self.place == 0 {
            self.finished.extend(self.columns.iter_mut().map(|column| column.take(columns)));
        }
        Ok(payload.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
