//! Orders packets so that a file can be cut at any key frame: all sound from before it comes first, and none
//! from after it.

use std::collections::VecDeque;

use lamina_media::Packet;

pub(crate) struct Interleaver {
    /// One for each track, the picture first. Subtitles keep their places among the pictures.
    queues: Vec<VecDeque<Packet>>,
}

impl Interleaver {
    pub fn new(sound_tracks: usize) -> Self {
        Self { queues: vec![VecDeque::new(); 1 + sound_tracks] }
    }

    /// `None` ends the input. Returns those whose turn has come.
    pub fn push(&mut self, packet: Option<Packet>) -> Vec<Packet> {
        let is_over = packet.is_none();
        if let Some(packet) = packet {
            self.queues[if packet.is_subtitle() { 0 } else { packet.track() }].push_back(packet);
        }
        let (pictures, sounds) = self.queues.split_first_mut().expect("there is a picture");
        let mut ready = Vec::new();
        while let Some(picture) = pictures.front() {
            let until = if picture.is_key_frame() { picture.time() } else { picture.decode_time() };
            let has_all = || sounds.iter().all(|track| track.back().is_some_and(|last| last.time() >= until));
            if picture.is_key_frame() && !is_over && !has_all() {
                break;
            }
            for track in &mut *sounds {
                ready.extend(track.drain(..track.partition_point(|sound| sound.time() < until)));
            }
            ready.extend(pictures.pop_front());
        }
        ready.extend(sounds.iter_mut().filter(|_| is_over).flat_map(std::mem::take));
        ready
    }
}
