//! Monitoring a channel with little delay: small pictures, and plain sound.

use std::convert::Infallible;

use axum::body::Body;
use futures_util::{StreamExt, stream};
use lamina_channel::Heard;
use lamina_device::PREVIEW_HEIGHTS;
use lamina_engine::{SoundTap, Tap};
use lamina_model::settings::Invalid;
use lamina_model::time::SAMPLE_RATE;
use serde::Deserialize;
use utoipa::IntoParams;

use super::LongReply;
use super::extract::{Asked, ChannelRef, Number};
use super::router::{Routes, routes};
use super::watch::fresh;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(preview_channel))
        .routes(routes!(preview_layer))
        .routes(routes!(preview_cue))
        .routes(routes!(listen))
        .routes(routes!(listen_to_layer))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Size {
    /// 90, 180, 360 or 540. The picture fits in a 16:9 area of this height, and is never enlarged.
    #[param(default = 180, example = 360)]
    height: Option<u32>,
}

impl Size {
    pub fn height(&self) -> Result<u32, Invalid> {
        let height = self.height.unwrap_or(180);
        let refusal = || Invalid::new("height", format!("{height} is not one of {PREVIEW_HEIGHTS:?}"));
        PREVIEW_HEIGHTS.contains(&height).then_some(height).ok_or_else(refusal)
    }
}

pub async fn preview(ChannelRef { app, name }: ChannelRef, tap: Tap, size: Size) -> LongReply {
    let height = size.height()?;
    Ok(fresh("image/jpeg", app.draw(move |station| station.channel(&name)?.preview(tap, height)).await?))
}

/// Preview a channel
///
/// The last frame, mixed small and over black. Ask again and again for a moving picture: all clients share each one,
/// and none is made while nobody asks.
#[utoipa::path(get, path = "/v1/channels/{channel}/preview.jpg", params(Size), responses((status = OK, content_type = "image/jpeg")))]
async fn preview_channel(channel: ChannelRef, Asked(size): Asked<Size>) -> LongReply {
    preview(channel, Tap::Channel, size).await
}

/// Preview a layer
///
/// Its source alone, as it would fill the channel.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}/preview.jpg", params(Size), responses((status = OK, content_type = "image/jpeg")))]
async fn preview_layer(channel: ChannelRef, Number(number): Number, Asked(size): Asked<Size>) -> LongReply {
    preview(channel, Tap::Layer(number), size).await
}

/// Preview a cue
///
/// A file's first frame, a feed as it is now, or a template once it is in. It has the place on the channel that a take will give it.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}/next/preview.jpg", params(Size), responses((status = OK, content_type = "image/jpeg")))]
async fn preview_cue(channel: ChannelRef, Number(number): Number, Asked(size): Asked<Size>) -> LongReply {
    preview(channel, Tap::Cue(number), size).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WhichBus {
    /// By default it is `main`.
    bus: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WhichSide {
    /// Before its volume, mute, pan and ducking.
    #[serde(default)]
    pre_fader: bool,
}

/// Listen to a channel
///
/// One of its buses as it is made: a WAV file with no end, in 16-bit stereo at 48 kHz, after a header of 44 bytes. Surround is
/// mixed down. A client that falls behind misses some.
#[utoipa::path(get, path = "/v1/channels/{channel}/sound.wav", params(WhichBus), responses((status = OK, content_type = "audio/wav")))]
async fn listen(channel: ChannelRef, Asked(WhichBus { bus }): Asked<WhichBus>) -> LongReply {
    endless_wav(channel, bus.map_or_else(SoundTap::main, SoundTap::Bus)).await
}

/// Listen to a layer
///
/// That layer alone, in the form of the channel's `sound.wav`.
#[utoipa::path(get, path = "/v1/channels/{channel}/layers/{layer}/sound.wav", params(WhichSide), responses((status = OK, content_type = "audio/wav")))]
async fn listen_to_layer(
    channel: ChannelRef,
    Number(number): Number,
    Asked(WhichSide { pre_fader }): Asked<WhichSide>,
) -> LongReply {
    endless_wav(channel, SoundTap::Layer { number, pre_fader }).await
}

async fn endless_wav(channel: ChannelRef, tap: SoundTap) -> LongReply {
    let frames = channel.run(|channel| channel.listen(tap)).await?;
    let bytes = |heard: Heard| {
        Vec::from_iter(
            heard.stereo().into_iter().flat_map(|sample| ((sample * 32768.0).round() as i16).to_le_bytes()),
        )
    };
    let chunks = stream::iter([wav_header()]).chain(frames.into_stream().map(bytes));
    Ok(fresh("audio/wav", Body::from_stream(chunks.map(Ok::<_, Infallible>))))
}

fn wav_header() -> Vec<u8> {
    const UNKNOWN_LENGTH: &[u8] = &[0xff; 4];
    let (pcm, channels, bytes_a_frame, bits) = (1, 2, 4, 16);
    let format =
        [16, pcm | channels << 16, SAMPLE_RATE, SAMPLE_RATE * bytes_a_frame, bytes_a_frame | bits << 16];
    [
        b"RIFF",
        UNKNOWN_LENGTH,
        b"WAVEfmt ",
        format.map(u32::to_le_bytes).as_flattened(),
        b"data",
        UNKNOWN_LENGTH,
    ]
    .concat()
}
