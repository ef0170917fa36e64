//! What an OMT sender may send: its frames, and the VMX pictures in them.

#![no_main]

use lamina_model::packets::{Coding, FeedPacket};
use lamina_omt::{Frame, FrameReader, decode};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: &[u8]| {
    let (mut reader, mut rest) = (FrameReader::new(1 << 16), input);
    while let Ok(Some(frame)) = reader.read(&mut rest) {
        match frame {
            // Large pictures only take longer.
            Frame::Packet(FeedPacket { coding: Coding::Studio(_, format), bytes, .. })
                if format.picture.byte_len() < 1 << 20 =>
            {
                let _ = decode(&bytes, &format.picture, &mut vec![0; format.picture.byte_len()]);
            }
            Frame::Packet(FeedPacket { coding: Coding::Pcm { channels, .. }, bytes, .. }) => {
                assert_eq!(bytes.len() % (4 * channels), 0)
            }
            _ => {}
        }
    }
});
