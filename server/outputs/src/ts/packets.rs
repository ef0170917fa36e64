//! Single transport packets, by ISO/IEC 13818-1.

use lamina_model::scte35::sealed;
use lamina_model::settings::Transport;

pub const SIZE: usize = 188;
pub type TsPacket = [u8; SIZE];
pub const NULL: TsPacket = {
    let mut packet = [0xff; SIZE];
    (packet[0], packet[1], packet[3]) = (SYNC, 0x1f, HAS_PAYLOAD);
    packet
};

const SYNC: u8 = 0x47;
const STARTS_UNIT: u8 = 0x40;
pub const HAS_PAYLOAD: u8 = 0x10;
const HAS_ADAPTATION: u8 = 0x20;
const HAS_PCR: u8 = 0x10;
pub const IS_DISCONTINUOUS: u8 = 0x80;
const PAT_PID: u16 = 0;
const SDT_PID: u16 = 0x11;
/// Its bits in a section's sixth byte.
const VERSION: u8 = 0x3e;
const SCTE35_STREAM: u8 = 0x86;
const CUEI: [u8; 6] = [5, 4, b'C', b'U', b'E', b'I'];

fn field(bytes: &[u8], bits: u32) -> u16 {
    u16::from_be_bytes([bytes[0], bytes[1]]) & ((1 << bits) - 1)
}

fn packet(pid: u16, start: u8, control: u8, body: &[u8]) -> TsPacket {
    let (mut packet, [high, low]) = ([0xff; SIZE], pid.to_be_bytes());
    packet[..4].copy_from_slice(&[SYNC, start | high, low, control]);
    packet[4..][..body.len()].copy_from_slice(body);
    packet
}

/// It has no payload, so it repeats the counter of the packet before.
fn empty(pid: u16, counter: u8, flags: u8) -> TsPacket {
    packet(pid, 0, HAS_ADAPTATION | counter & 15, &[SIZE as u8 - 5, flags])
}

pub fn clock_only(pid: u16, counter: u8, is_discontinuous: bool) -> TsPacket {
    empty(pid, counter, HAS_PCR | if is_discontinuous { IS_DISCONTINUOUS } else { 0 })
}

pub fn pid(packet: &TsPacket) -> u16 {
    field(&packet[1..], 13)
}

pub fn has_clock(packet: &TsPacket) -> bool {
    packet[3] & HAS_ADAPTATION != 0 && packet[4] > 0 && packet[5] & HAS_PCR != 0
}

/// Says whether it carries a PCR. If so, that is now `clock`, in 27 MHz.
pub fn set_clock(packet: &mut TsPacket, clock: i64) -> bool {
    let has_clock = has_clock(packet);
    if has_clock {
        let field = (clock.div_euclid(300) << 15) | 0x7e00 | clock.rem_euclid(300);
        packet[6..12].copy_from_slice(&field.to_be_bytes()[2..]);
    }
    has_clock
}

/// Of the PAT, the PMT and the SDT. One that is not known is empty.
pub type Sections = [Vec<u8>; 3];

/// The PAT, the PMT and the SDT, and the cues' own stream. Each is sent with counters of its own.
pub struct Tables {
    /// Each one's PID, section and last counter.
    tables: [(u16, Vec<u8>, u8); 3],
    /// As receivers last had them from a stream that this one replaces.
    pub before: Sections,
    cue_pid: Option<u16>,
    cue_counter: u8,
}

impl Tables {
    pub fn new(settings: &Transport) -> Self {
        let tables = [PAT_PID, settings.names.pmt_pid, SDT_PID].map(|pid| (pid, Vec::new(), 15));
        Self {
            tables,
            before: Sections::default(),
            cue_pid: settings.scte35.then_some(settings.names.scte35_pid),
            cue_counter: 15,
        }
    }

    /// Keeps the tables among the muxer's packets, and returns the rest. The settings' limits make each table fit one.
    pub fn learn(&mut self, bytes: &[u8]) -> Vec<TsPacket> {
        let mut is_table = |packet: &TsPacket| {
            let mut tables = self.tables.iter_mut().zip(&self.before);
            let Some(((pid, section, _), before)) = tables.find(|(table, _)| table.0 == pid(packet)) else {
                return false;
            };
            if section.is_empty() {
                *section =
                    packet[5..].iter().copied().take(3 + usize::from(field(&packet[6..], 12))).collect();
                if let Some(cue_pid) = self.cue_pid.filter(|_| !matches!(*pid, PAT_PID | SDT_PID)) {
                    *section = with_cue_stream(section, cue_pid);
                }
                if !before.is_empty() {
                    *section = versioned_after(before, section);
                }
            }
            true
        };
        bytes.as_chunks().0.iter().filter(|packet| !is_table(packet)).copied().collect()
    }

    /// For a stream that replaces this one.
    pub fn latest(&self) -> Sections {
        std::array::from_fn(|index| match &self.tables[index].1 {
            unknown if unknown.is_empty() => self.before[index].clone(),
            section => section.clone(),
        })
    }

    pub fn all(&mut self) -> Vec<TsPacket> {
        let known = self.tables.iter_mut().filter(|(_, section, _)| !section.is_empty());
        let tables = known.flat_map(|(pid, section, counter)| split(*pid, section, counter));
        // A PID that the PMT names must not fall silent.
        tables.chain(self.cue_pid.map(|pid| empty(pid, self.cue_counter, 0))).collect()
    }

    /// None, if the stream carries no cues.
    pub fn cue(&mut self, section: &[u8]) -> Vec<TsPacket> {
        self.cue_pid.map(|pid| split(pid, section, &mut self.cue_counter)).unwrap_or_default()
    }
}

fn split(pid: u16, section: &[u8], counter: &mut u8) -> Vec<TsPacket> {
    let pointed = [&[0], section].concat();
    let part = |(index, part)| {
        *counter = (*counter + 1) & 15;
        packet(pid, if index == 0 { STARTS_UNIT } else { 0 }, HAS_PAYLOAD | *counter, part)
    };
    pointed.chunks(SIZE - 4).enumerate().map(part).collect()
}

/// A receiver reads a table again only if its version is new, and may interrupt the picture to do so. So it is new only if
/// the table has changed.
fn versioned_after(before: &[u8], section: &[u8]) -> Vec<u8> {
    let with_version = |version: u8| {
        let mut body = section[..section.len() - 4].to_vec();
        body[5] = body[5] & !VERSION | version << 1 & VERSION;
        sealed(body)
    };
    let version = (before[5] & VERSION) >> 1;
    with_version(version + u8::from(with_version(version) != before))
}

/// Registers the program as one with SCTE-35, and lists the stream.
fn with_cue_stream(pmt: &[u8], pid: u16) -> Vec<u8> {
    let entry = [&[SCTE35_STREAM][..], &(0xe000 | pid).to_be_bytes(), &[0xf0, 0]].concat();
    let mut pmt = [&pmt[..12], &CUEI, &pmt[12..pmt.len() - 4], &entry].concat();
    for (at, more) in [(1, CUEI.len() + entry.len()), (10, CUEI.len())] {
        let longer = u16::from_be_bytes([pmt[at], pmt[at + 1]]) + more as u16;
        pmt[at..at + 2].copy_from_slice(&longer.to_be_bytes());
    }
    sealed(pmt)
}

/// Seven transport packets, the most that fit an Ethernet frame.
pub const DATAGRAM: usize = 7 * SIZE;
