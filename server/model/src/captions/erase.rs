//! Follows which CEA-608 channels and 708 services a source writes to, and makes the codes that erase them.

/// Erase Displayed Memory and Erase Non-displayed Memory, with parity. Without the second, a caption that was loaded
/// and not yet shown would pop on with the next source's first.
const ERASE_608: [u8; 2] = [0x2c, 0xae];
/// What those follow, for CC1 and CC2 in the first field, and CC3 and CC4 in the second.
const CHANNEL_608: [[u8; 2]; 2] = [[0x94, 0x1c], [0x15, 0x9d]];
/// DeleteWindows for all eight, and Reset, which also ends a Delay that would hold the first up.
const ERASE_708: [u8; 3] = [0x8c, 0xff, 0x8f];
/// Services from this one on are named in a byte of their own.
const EXTENDED: u8 = 7;
pub(super) const PACKET_START: u8 = 3;

#[derive(Default)]
pub(super) struct Written {
    /// For each field, the channel that its last control code chose.
    chosen: [usize; 2],
    channels: [[bool; 2]; 2],
    /// A bit for each.
    services: u64,
    /// The 708 packet that is coming in.
    packet: Vec<u8>,
}

impl Written {
    /// CC1 to CC4, and the six standard services.
    pub fn usual() -> Self {
        Self { channels: [[true; 2]; 2], services: 0b111_1110, ..Self::default() }
    }

    pub fn note_608(&mut self, field: usize, first: u8) {
        if first & 0x70 == 0x10 {
            self.chosen[field] = usize::from(first & 8 != 0);
        }
        self.channels[field][self.chosen[field]] = true;
    }

    pub fn note_708(&mut self, [kind, first, second]: [u8; 3]) {
        if kind & 3 == PACKET_START {
            self.read_packet();
        } else if !(1..128).contains(&self.packet.len()) {
            return;
        }
        self.packet.extend([first, second]);
    }

    fn read_packet(&mut self) {
        let packet = std::mem::take(&mut self.packet);
        let mut blocks = packet.iter().skip(1).copied();
        while let Some(header) = blocks.next().filter(|header| header >> 5 != 0) {
            let service =
                if header >> 5 == EXTENDED { blocks.next().map(|byte| byte & 63) } else { Some(header >> 5) };
            self.services |= service.map_or(0, |service| 1 << service);
            blocks.by_ref().take(usize::from(header & 31)).for_each(drop);
        }
    }

    /// Triplets for each field and for 708, whose packets are numbered on from `sequence`.
    pub fn erase(&mut self, sequence: u8) -> [Vec<[u8; 3]>; 3] {
        self.read_packet();
        let (channels, services) = (std::mem::take(&mut self.channels), std::mem::take(&mut self.services));
        let line_21 = |field: usize| {
            let used = (0..2).filter(move |&channel| channels[field][channel]);
            let code =
                move |second| used.clone().map(move |n| [0xfc | field as u8, CHANNEL_608[field][n], second]);
            // A control code is sent twice.
            ERASE_608.into_iter().flat_map(code).flat_map(|triplet| [triplet; 2]).collect()
        };
        let packet = |(service, count): (u8, u8)| {
            let ([delete, windows, reset], header) = (ERASE_708, service.min(EXTENDED) << 5 | 3);
            let [a, b, c, d] = if service < EXTENDED {
                [delete, windows, reset, 0]
            } else {
                [service, delete, windows, reset]
            };
            [[0xff, (sequence + count) << 6 | 3, header], [0xfe, a, b], [0xfe, c, d]]
        };
        let used = (1..64).filter(|service| services >> service & 1 == 1);
        [line_21(0), line_21(1), used.zip(1..).flat_map(packet).collect()]
    }
}
