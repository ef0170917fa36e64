//! For segments that hold one track each, as CMAF's do.

use std::ops::Range;

use super::{Packet, Streams};

impl Streams {
    /// 0 is the picture, and the sound tracks follow.
    pub fn only(&self, track: usize) -> Self {
        Self { all: self.all[track..=track].into(), ..self.clone() }
    }
}

impl Packet {
    /// For a muxer of [`only`](Streams::only) its track.
    pub fn alone(mut self) -> Self {
        self.inner.set_stream(0);
        self
    }

    /// Of sound, in the channel's time.
    pub fn samples(&self) -> Range<i64> {
        let start = self.inner.pts().unwrap_or_default();
        start..start + self.inner.duration()
    }
}

/// The `ftyp` and `moov` boxes that these bytes start with, if they do.
pub fn take_header(bytes: &mut Vec<u8>) -> Option<Vec<u8>> {
    let mut len = 0;
    while let Some(&[a, b, c, d, ref kind @ ..]) = bytes.get(len..len + 8)
        && matches!(kind, b"ftyp" | b"moov")
    {
        len += u32::from_be_bytes([a, b, c, d]).max(8) as usize;
    }
    (len > 0).then(|| bytes.drain(..len.min(bytes.len())).collect())
}

/// The ticks in a second of a header's first track.
pub fn timescale_of(header: &[u8]) -> Option<u32> {
    let fields = &header[header.windows(4).position(|name| name == b"mdhd")? + 4..];
    // It follows the version and two dates, whose length the version gives.
    let at = if *fields.first()? == 0 { 12 } else { 20 };
    Some(u32::from_be_bytes(*fields.get(at..)?.first_chunk()?))
}
