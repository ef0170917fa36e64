//! The ways in which a file is damaged.

use fastrand::Rng;

pub fn copy(original: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..=4) {
        if !bytes.is_empty() {
            harm(&mut bytes, random);
        }
    }
    bytes
}

fn harm(bytes: &mut Vec<u8>, random: &mut Rng) {
    let (size, at) = (bytes.len(), place(bytes.len(), random));
    let longest = 1 << random.u32(2..12);
    let length = random.usize(1..=longest).min(size - at);
    match random.u8(..10) {
        0..3 => (0..random.usize(1..=16)).for_each(|_| bytes[place(size, random)] ^= 1 << random.u8(..8)),
        // What a size, a count or a rate is least expected to be.
        3 | 4 => {
            let extremes =
                [[0; 4], [255; 4], [127, 255, 255, 255], [128, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]];
            let extreme = extremes[random.usize(..extremes.len())];
            bytes[at..].iter_mut().zip(extreme).for_each(|(byte, new)| *byte = new);
        }
        5 => bytes.truncate(random.usize(..=at.max(size / 2))),
        6 => bytes[at..at + length].fill(0),
        7 => random.fill(&mut bytes[at..at + length]),
        8 => drop(bytes.drain(at..at + length)),
        _ => {
            let other = random.usize(..=size - length);
            (0..length).for_each(|offset| bytes.swap(at + offset, other + offset));
        }
    }
}

/// Mostly in the headers: at the start, or at the end, where MP4 and others keep their index.
fn place(size: usize, random: &mut Rng) -> usize {
    match random.u8(..10) {
        0 | 1 => random.usize(..size.min(64)),
        2..5 => random.usize(..size.min(1024)),
        5 => random.usize(..size.min(8192)),
        6 | 7 => size - 1 - random.usize(..size.min(2048)),
        _ => random.usize(..size),
    }
}
