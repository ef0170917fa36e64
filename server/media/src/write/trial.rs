//! Tries a hardware encoder on a few pictures. Drivers open with settings that they do not keep to.

use ffmpeg_next::{Packet, codec, frame};
use lamina_model::encoding::Encoding;
use lamina_model::settings::VideoCodec;
use lamina_model::sound::{ChannelSound, SoundFormat};

use super::video::VideoEncoder;
use super::{Input, has_global_header, parameter_sets};
use crate::Error;
use crate::error::Doing;

/// Enough for a whole run of B-frames before the key frame that is asked for.
const FRAMES: i64 = 8;
const KEY_FRAME: i64 = 6;
/// In frames: H.264 and HEVC hold back no more.
const MOST_DELAY: i64 = 16;

/// Gives the global header that it has, or should have had.
pub(super) fn pass(mut encoder: VideoEncoder, encoding: &Encoding) -> Result<Vec<u8>, Error> {
    let packets = encode(&mut encoder, encoding).doing("encoding trial pictures")?;
    judge(&packets, parameter_sets::of(&encoder.encoder), encoding)
}

fn encode(encoder: &mut VideoEncoder, encoding: &Encoding) -> Result<Vec<Packet>, ffmpeg_next::Error> {
    let mut packets = Vec::new();
    for frame in 0..FRAMES {
        packets.extend(encoder.encode(Input {
            frame: frame as u64 * encoding.frame_step,
            // A legal code at either depth.
            picture: Some(vec![2; encoding.packing.format().byte_len()]),
            cuda_address: None,
            sound: &ChannelSound::new(SoundFormat::STEREO, &[]),
            captions: &[],
            caption_cues: None,
            subtitle_pages: &[],
            caption_origin: 0,
            is_key_frame: matches!(frame, 0 | KEY_FRAME),
        })?);
    }
    packets.extend(encoder.finish()?);
    Ok(packets)
}

fn judge(packets: &[Packet], header: &[u8], encoding: &Encoding) -> Result<Vec<u8>, Error> {
    let is_timely = |packet: &Packet| {
        packet.pts().zip(packet.dts()).is_some_and(|(pts, dts)| (0..=MOST_DELAY).contains(&(pts - dts)))
    };
    if !packets.iter().all(is_timely) || !packets.is_sorted_by(|a, b| a.dts() < b.dts()) {
        return Err(Error::new("its timestamps are wrong"));
    }
    let key_frame = |frame| packets.iter().position(|packet| packet.is_key() && packet.pts() == Some(frame));
    let (Some(0), Some(joined)) = (key_frame(0), key_frame(KEY_FRAME)) else {
        return Err(Error::new("it makes no key frame where it is told to"));
    };
    let header = match header {
        [] if has_global_header(encoding) && encoding.codec != VideoCodec::Mpeg2 => {
            let found = parameter_sets::find(packets[0].data().unwrap_or_default(), encoding.codec);
            Some(found).filter(|found| !found.is_empty()).ok_or(Error::new("it gives no header"))?
        }
        own => own.into(),
    };
    // As a receiver that joins late.
    let sizes = decode(&packets[joined..], &header, encoding.codec).doing("decoding its trial pictures")?;
    let raster = encoding.packing.raster;
    match sizes.iter().find(|&&size| size != (raster.width, raster.height)) {
        Some((width, height)) => Err(Error::new(format!("its pictures come out as {width}×{height}"))),
        None if sizes.len() as i64 != FRAMES - KEY_FRAME => Err(Error::new("it loses pictures")),
        None => Ok(header),
    }
}

/// Each picture's size.
fn decode(
    packets: &[Packet],
    header: &[u8],
    codec: VideoCodec,
) -> Result<Vec<(u32, u32)>, ffmpeg_next::Error> {
    let id = match codec {
        VideoCodec::Hevc => codec::Id::HEVC,
        VideoCodec::Av1 => codec::Id::AV1,
        VideoCodec::Mpeg2 => codec::Id::MPEG2VIDEO,
        _ => codec::Id::H264,
    };
    let codec = codec::decoder::find(id).ok_or(ffmpeg_next::Error::DecoderNotFound)?;
    let mut context = codec::Context::new_with_codec(codec);
    parameter_sets::set(&mut context, header);
    let (mut decoder, mut picture, mut sizes) =
        (context.decoder().video()?, frame::Video::empty(), Vec::new());
    for packet in packets.iter().map(Some).chain([None]) {
        match packet {
            Some(packet) => decoder.send_packet(packet),
            None => decoder.send_eof(),
        }?;
        while decoder.receive_frame(&mut picture).is_ok() {
            sizes.push((picture.width(), picture.height()));
        }
    }
    Ok(sizes)
}

#[cfg(test)]
mod tests {
    use lamina_model::settings::{Channel, Container, Output, parse};
    use serde_json::json;

    use super::*;

    fn stream(codec: &str) -> Encoding {
        crate::init().unwrap();
        let format = json!({"width": 64, "height": 36, "rate": "30000/1001"});
        let channel: Channel = parse(json!({"format": format})).unwrap();
        let video = json!({"codec": codec, "encoder": "software", "b_frames": 2});
        let output: Output =
            parse(json!({"type": "stream", "url": "udp://127.0.0.1:9", "video": video})).unwrap();
        output.encodings(&channel.filled_in()).unwrap().remove(0)
    }

    /// Software stands in for a driver.
    fn open(encoding: &Encoding) -> VideoEncoder {
        VideoEncoder::new(encoding, None).unwrap()
    }

    #[test]
    fn a_missing_header_is_taken_from_the_first_key_frame() {
        assert!(pass(open(&stream("mpeg2")), &stream("mpeg2")).is_ok());
        for encoding in [stream("h264"), stream("hevc")] {
            let in_band = open(&Encoding { file: Some(Container::Ts), ..encoding.clone() });
            assert!(parameter_sets::of(&in_band.encoder).is_empty());
            let (found, bare) =
                (pass(in_band, &encoding).unwrap(), encode(&mut open(&encoding), &encoding).unwrap());
            // With it, packets that have no parameter sets decode.
            assert_eq!(judge(&bare, &found, &encoding).unwrap(), found);
            assert!(judge(&bare, &[], &encoding).unwrap_err().to_string().contains("no header"));
        }
    }

    #[test]
    fn packets_that_no_receiver_could_use_fail_the_trial() {
        let (mut encoding, mut encoder) = (stream("h264"), open(&stream("h264")));
        let good = encode(&mut encoder, &encoding).unwrap();
        let fault = |encoding: &Encoding, spoil: fn(&mut Vec<Packet>)| {
            let mut packets = good.clone();
            spoil(&mut packets);
            judge(&packets, parameter_sets::of(&encoder.encoder), encoding).unwrap_err().to_string()
        };
        let early =
            |all: &mut Vec<Packet>| all.iter_mut().for_each(|it| it.set_dts(it.dts().map(|dts| dts - 2000)));
        assert!(fault(&encoding, early).contains("timestamps"));
        assert!(
            fault(&encoding, |all| all[6].set_flags(ffmpeg_next::packet::Flags::empty()))
                .contains("key frame")
        );
        assert!(fault(&encoding, |all| all.truncate(7)).contains("loses"));
        encoding.packing.raster.height = 34;
        assert!(fault(&encoding, |_| {}).contains("64×36"));
    }
}
