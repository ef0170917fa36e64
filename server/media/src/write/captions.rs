//! Puts captions into coded pictures, as ATSC A/53 has them. Not every H.264 and HEVC encoder can, so for those
//! the SEI is added afterwards.

use ffmpeg_next::frame::side_data::Type;
use ffmpeg_next::packet::{Mut, Ref};
use ffmpeg_next::{Packet, ffi, frame};
use lamina_model::settings::VideoCodec;

const START: [u8; 3] = [0, 0, 1];
const REGISTERED_USER_DATA: u8 = 4;
/// The United States, ATSC, its identifier, and `cc_data`.
const ATSC: [u8; 8] = [0xb5, 0, 0x31, b'G', b'A', b'9', b'4', 3];

/// For an encoder that writes them itself.
pub(super) fn attach(frame: &mut frame::Video, triplets: &[u8]) {
    if let Some(mut side) = frame.new_side_data(Type::A53CC, triplets.len()) {
        // SAFETY: it was just made with this size.
        unsafe { (*side.as_mut_ptr()).data.copy_from(triplets.as_ptr(), triplets.len()) };
    }
}

/// Just before the picture's first slice.
pub(super) fn insert(packet: &Packet, triplets: &[u8], codec: VideoCodec) -> Packet {
    let data = packet.data().unwrap_or_default();
    let (header, is_slice): (&[u8], fn(u8) -> bool) = match codec {
        VideoCodec::Hevc => (&[39 << 1, 1], |kind| kind >> 1 < 32),
        _ => (&[6], |kind| (1..=5).contains(&(kind & 31))),
    };
    let slice = data.windows(4).position(|bytes| bytes[..3] == START && is_slice(bytes[3])).unwrap_or(0);
    let slice = slice - usize::from(slice > 0 && data[slice - 1] == 0);
    // Every triplet starts with set bits, so nothing in this looks like a start code.
    let payload = [&ATSC[..], &[0xc0 | (triplets.len() / 3) as u8, 0xff], triplets, &[0xff]].concat();
    let sei =
        [&[0][..], &START, header, &[REGISTERED_USER_DATA, payload.len() as u8], &payload, &[0x80]].concat();
    let mut captioned = Packet::copy(&[&data[..slice], &sei, &data[slice..]].concat());
    // SAFETY: both are live. It fails only for lack of memory, and then only side data is lost.
    unsafe { ffi::av_packet_copy_props(captioned.as_mut_ptr(), packet.as_ptr()) };
    captioned
}
