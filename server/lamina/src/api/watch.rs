//! Looking at a channel: the live stream, and snapshots.

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use lamina_media::ImageFormat;

use super::LongReply;
use super::extract::ChannelRef;
use super::router::{Routes, routes};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(stream))
        .routes(routes!(snapshot_png))
        .routes(routes!(snapshot_jpg))
        .routes(routes!(snapshot_f32))
        .routes(routes!(snapshot_exr))
}

pub fn fresh(content_type: &'static str, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "no-store")], body.into()).into_response()
}

/// Watch a channel
///
/// Live MPEG-TS with H.264 and AAC, from the next key frame on; open it in VLC or ffplay. Clients share one
/// encoder, and one that stops reading delays nobody.
#[utoipa::path(get, path = "/v1/channels/{channel}/stream.ts", responses((status = OK, content_type = "video/mp2t")))]
async fn stream(channel: ChannelRef) -> LongReply {
    let viewer = channel.run(|channel| channel.watch()).await?;
    let chunks = viewer.chunks.clone().into_stream().map(move |chunk| {
        let _kept_while_the_client_reads = &viewer;
        Ok::<_, Infallible>(chunk)
    });
    Ok(fresh("video/mp2t", Body::from_stream(chunks)))
}

async fn snapshot(channel: ChannelRef, image: ImageFormat, content_type: &'static str) -> LongReply {
    let ChannelRef { app, name } = channel;
    Ok(fresh(content_type, app.draw(move |station| station.channel(&name)?.image(image)).await?))
}

/// The last frame as PNG
///
/// 8 bits with straight alpha. HDR is tone-mapped.
#[utoipa::path(get, path = "/v1/channels/{channel}/snapshot.png", responses((status = OK, content_type = "image/png")))]
async fn snapshot_png(channel: ChannelRef) -> LongReply {
    snapshot(channel, ImageFormat::Png, "image/png").await
}

/// The last frame as JPEG
///
/// Over black. HDR is tone-mapped.
#[utoipa::path(get, path = "/v1/channels/{channel}/snapshot.jpg", responses((status = OK, content_type = "image/jpeg")))]
async fn snapshot_jpg(channel: ChannelRef) -> LongReply {
    snapshot(channel, ImageFormat::Jpeg, "image/jpeg").await
}

/// The last frame as raw floats
///
/// The mix itself: little-endian float32 RGBA with no header, top row first, premultiplied, in the blend
/// space, with white at 1.0.
#[utoipa::path(get, path = "/v1/channels/{channel}/snapshot.f32", responses((status = OK, content_type = "application/octet-stream")))]
async fn snapshot_f32(channel: ChannelRef) -> LongReply {
    snapshot(channel, ImageFormat::Raw, "application/octet-stream").await
}

/// The last frame as OpenEXR
///
/// The same floats as `snapshot.f32`, losslessly. They are linear light only if the channel blends in it.
#[utoipa::path(get, path = "/v1/channels/{channel}/snapshot.exr", responses((status = OK, content_type = "image/x-exr")))]
async fn snapshot_exr(channel: ChannelRef) -> LongReply {
    snapshot(channel, ImageFormat::Exr, "image/x-exr").await
}
