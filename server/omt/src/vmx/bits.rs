//! Runs of zeros and signed values, in exponential Golomb codes. A zero is followed by how many more there are.

/// Twice this and one more must fit what is left of a word that begins anywhere in a byte.
const MOST_LEADING_ZEROS: u32 = 28;

pub struct Reader<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    #[inline(always)]
    fn code(&mut self) -> Option<u32> {
        let rest = self.bytes.get(self.position / 8..)?;
        let word = rest
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)));
        let word = u64::from_be_bytes(word) << (self.position % 8);
        let length = 2 * Some(word.leading_zeros()).filter(|&zeros| zeros <= MOST_LEADING_ZEROS)? + 1;
        self.position += length as usize;
        Some((word >> (64 - length)) as u32 - 1)
    }

    /// A value, with how many places it fills.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(i32, usize)> {
        match self.code()? as i32 {
            0 => Some((0, self.code()? as usize + 1)),
            code => Some(((code >> 1) ^ -(code & 1), 1)),
        }
    }

    pub fn end_plane(&mut self) {
        self.position = self.position.next_multiple_of(8);
    }
}

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    /// The last `count` bits of it have yet to be written.
    waiting: u64,
    count: u32,
    /// Those that have yet to be coded.
    pub zeros: u32,
}

impl Writer {
    #[inline(always)]
    fn bits(&mut self, bits: u32, length: u32) {
        (self.waiting, self.count) = (self.waiting << length | u64::from(bits), self.count + length);
        if self.count >= 32 {
            self.count -= 32;
            self.bytes.extend_from_slice(&((self.waiting >> self.count) as u32).to_be_bytes());
        }
    }

    /// A run is at most a plane's part of a slice, so a code has at most 33 bits.
    #[inline(always)]
    fn code(&mut self, code: u32) {
        let digits = (code + 1).ilog2();
        if digits < 16 {
            self.bits(code + 1, 2 * digits + 1);
        } else {
            self.bits(0, digits);
            self.bits(code + 1, digits + 1);
        }
    }

    #[inline(always)]
    pub fn end_run(&mut self) {
        if self.zeros > 0 {
            self.bits(1, 1);
            self.code(self.zeros - 1);
            self.zeros = 0;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: i32) {
        if value == 0 {
            self.zeros += 1;
        } else {
            self.end_run();
            self.code((value << 1 ^ value >> 31) as u32);
        }
    }

    pub fn end_plane(&mut self) {
        self.end_run();
        self.bits(0, self.count.next_multiple_of(8) - self.count);
        self.bytes.extend_from_slice(&self.waiting.to_be_bytes()[8 - self.count as usize / 8..]);
        self.count = 0;
    }
}
