//! Saves a stretch of a replay buffer as a recording. Its pictures are copied, and only its sound is encoded.

use std::fs::File;

use lamina_common::check_client;
use lamina_library::{Folder, KeptPart, ReplayFolder};
use lamina_media::{Encoder, Input, Muxer, Packet};
use lamina_model::Error;
use lamina_model::settings::{Channel, Invalid, Output, ReplayExport, parse};
use lamina_model::sound::ChannelSound;
use lamina_model::time::WallTime;
use serde_json::json;

/// It leaves no file behind unless that is whole.
pub fn export_replay(buffer: &ReplayFolder, export: &ReplayExport, recordings: &Folder) -> Result<(), Error> {
    let ((from, _), (until, _)) =
        (buffer.holding("from", |_| export.from.into())?, buffer.holding("until", |_| export.until.into())?);
    let first = buffer.part_at(from).map_err(not_recorded)?;
    let (file, reservation) = recordings.create(&export.path)?;
    copy(buffer, first, [from, until], (&export.path, file))?;
    reservation.keep();
    Ok(())
}

fn not_recorded(gap: std::ops::Range<WallTime>) -> Error {
    let [from, until] = [gap.start, gap.end].map(jiff::Timestamp::from);
    Invalid::new(
        "from",
        format!("nothing was recorded from {from:.3} until {until:.3}; export what lies on one side of that"),
    )
    .into()
}

fn failed(error: impl ToString) -> Error {
    Error::conflict(format!("it cannot be exported: {}", error.to_string()))
}

fn copy(
    buffer: &ReplayFolder,
    mut part: KeptPart,
    [from, until]: [WallTime; 2],
    (path, file): (&str, File),
) -> Result<(), Error> {
    let format = part.format.clone();
    // The encoder gets no pictures, so their size does not matter.
    let channel: Channel = parse(json!({
        "format": {"width": 64, "height": 64, "rate": format.rate},
        "audio_channels": format.audio_channels.max(2),
        "audio_layout": format.layout,
    }))?;
    let codec = if path.to_lowercase().ends_with(".mp4") { "aac" } else { "pcm" };
    let output: Output = parse(
        json!({"type": "file", "path": path, "video": {"encoder": "software"}, "audio": {"codec": codec}}),
    )?;
    let mut encoder = Encoder::new(&output.encodings(&channel)?[0]).map_err(|(_, error)| failed(error))?;
    let first = part.read(format.frame_at(from)).map_err(failed)?.key_frame;
    let streams = encoder.streams().with_kept(&format.codec);
    let mut muxer = Muxer::file(&streams, output.container(), first, file).map_err(failed)?;
    for frame in first..format.frame_at(until).max(first + 1) {
        check_client()?;
        if !part.frames().contains(&frame) {
            part = buffer.part_at(format.time_of(frame)).map_err(not_recorded)?;
            if (&part.format.codec, part.format.epoch, part.format.sound_format())
                != (&format.codec, format.epoch, format.sound_format())
            {
                return Err(Invalid::new(
                    "until",
                    "the channel changed its format before that; export each side by itself",
                )
                .into());
            }
        }
        let stored = part.read(frame).map_err(failed)?;
        let sound = ChannelSound::new(format.sound_format(), &stored.sound);
        let input = Input::<Vec<u8>> {
            frame,
            picture: None,
            cuda_address: None,
            sound: &sound,
            captions: &[],
            caption_cues: None,
            subtitle_pages: &[],
            caption_origin: 0,
            is_key_frame: false,
        };
        let picture = (!stored.picture.is_empty())
            .then(|| Packet::kept((frame, &stored.picture, stored.key_frame == frame), format.rate));
        picture
            .into_iter()
            .chain(encoder.encode(input).map_err(failed)?)
            .try_for_each(|packet| muxer.write(packet))
            .map_err(failed)?;
    }
    encoder
        .finish()
        .map_err(failed)?
        .into_iter()
        .try_for_each(|packet| muxer.write(packet))
        .map_err(failed)?;
    muxer.finish().map_err(failed)
}
