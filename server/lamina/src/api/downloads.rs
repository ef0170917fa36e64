//! What outputs have written: recordings, HLS and DASH.

use std::path::PathBuf;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use jiff::Timestamp;
use lamina_model::status::RecordingReport;
use lamina_outputs::{HlsFile, HlsRefusal, SEGMENT_CACHING};
use tower::ServiceExt;
use tower_http::services::ServeFile;

use super::extract::{Asked, ChannelRef, Name};
use super::media::Force;
use super::page::Page;
use super::router::{Routes, routes};
use super::{App, EmptyReply, LongReply, Problem, no_content};

const NO_CACHING: &str = "no-store";

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_recordings))
        .routes(routes!(download_recording, delete_recording))
        .routes(routes!(get_hls_file))
}

/// With ranges, so that players can seek.
async fn serve(path: PathBuf, content_type: &'static str, request: Request) -> LongReply {
    let Ok(mut response) = ServeFile::new(path).oneshot(request).await;
    if response.status() == StatusCode::NOT_FOUND {
        return Err(Problem::new(StatusCode::NOT_FOUND, "that file is not there, or not any more"));
    }
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    Ok(response.map(Body::new))
}

/// List recordings
///
/// The recordings folder's files, in order of their paths. If there are more, the `Link` header names the next
/// page. To play one, give a `file` source `"folder": "recordings"`.
#[utoipa::path(get, path = "/v1/recordings", params(Page), responses((status = OK, body = Vec<RecordingReport>, headers(("Link" = String)))))]
async fn list_recordings(State(app): State<App>, page: Page) -> LongReply {
    let Page { search, after, limit } = page.clone();
    let (files, has_more) =
        app.run(move |station| Ok(station.list_recordings(&search, after.as_deref(), limit))).await?;
    let last = files.last().filter(|_| has_more).map(|last| last.path.clone());
    Ok(page.reply("/v1/recordings", files, last))
}

/// Download a recording
///
/// As far as it has been written. `Range` is honored.
#[utoipa::path(get, path = "/v1/recordings/{*path}", responses((status = OK, content_type = "application/octet-stream")))]
async fn download_recording(State(app): State<App>, Name(path): Name, request: Request) -> LongReply {
    let content_type = lamina_outputs::recording_content_type(&path);
    serve(app.run(move |station| station.recordings().find(&path)).await?, content_type, request).await
}

/// Delete a recording
///
/// Refused while it is being written or played, and without `force` while it is still to air or to be uploaded.
#[utoipa::path(delete, path = "/v1/recordings/{*path}", params(Force), responses((status = NO_CONTENT)))]
async fn delete_recording(
    State(app): State<App>,
    Name(path): Name,
    Asked(Force { force }): Asked<Force>,
) -> EmptyReply {
    app.run(move |station| station.delete_recording(&path, force)).await.map(no_content)
}

/// Play HLS or DASH
///
/// Give a player `index.m3u8`, or with `fmp4` segments `index.mpd`, which name all the other files. They answer 503
/// until the first segment is written. With `low_latency`, a media playlist waits for what `_HLS_msn` and `_HLS_part`
/// name. For a web page, sign its URL.
#[utoipa::path(get, path = "/v1/channels/{channel}/outputs/{output}/{file}", responses((status = OK, content_type = "application/vnd.apple.mpegurl")))]
async fn get_hls_file(
    ChannelRef { app, name }: ChannelRef,
    Path((_, output, file)): Path<(String, String, String)>,
    request: Request,
) -> Response {
    let query = request.uri().query().unwrap_or_default().to_owned();
    let answer = async {
        // Nothing here blocks, so a crowd of players takes no threads.
        let run = app.ready()?.channel(&name)?.hls_run(&output)?;
        let from_memory = |content_type, bytes: Arc<[u8]>| {
            ([(header::CONTENT_TYPE, HeaderValue::from_static(content_type))], Bytes::from_owner(bytes))
                .into_response()
        };
        Ok(match run.file(&file, &query).await {
            Ok(HlsFile::Manifest { text, content_type, max_age_s }) => {
                let (encoding, bytes) = match accepts_gzip(request.headers()) {
                    true => (Some([(header::CONTENT_ENCODING, "gzip")]), text.gzipped()),
                    false => (None, text.plain.clone()),
                };
                let reply = (encoding, [(header::VARY, "accept-encoding")], from_memory(content_type, bytes));
                (format!("public, max-age={max_age_s}"), reply.into_response())
            }
            Ok(HlsFile::Part { bytes, content_type }) => {
                (SEGMENT_CACHING.into(), from_memory(content_type, bytes))
            }
            Ok(HlsFile::Media { path, content_type }) => {
                (SEGMENT_CACHING.into(), serve(path, content_type, request).await?)
            }
            Ok(HlsFile::Time) => (NO_CACHING.into(), format!("{:.3}", Timestamp::now()).into_response()),
            Err(refusal) => (NO_CACHING.into(), refuse(refusal, &output, &file)),
        })
    };
    let (caching, response) =
        answer.await.unwrap_or_else(|problem: Problem| (NO_CACHING.into(), problem.into_response()));
    ([(header::CACHE_CONTROL, caching)], response).into_response()
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let lists = headers.get_all(header::ACCEPT_ENCODING).into_iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let is_refused = weight.split_once('=').is_some_and(|(_, q)| q.trim().parse::<f32>() == Ok(0.0));
        name.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

fn refuse(refusal: HlsRefusal, output: &str, file: &str) -> Response {
    let later = |reason: &str| {
        ([(header::RETRY_AFTER, "1")], Problem::new(StatusCode::SERVICE_UNAVAILABLE, reason)).into_response()
    };
    let missing =
        |reason| Problem::new(StatusCode::NOT_FOUND, format!("output `{output}` {reason}")).into_response();
    match refusal {
        HlsRefusal::NotYet => later("its first segment is still being made; try again in a moment"),
        HlsRefusal::Late => later("that part or segment has not been made in time; reload the playlist"),
        HlsRefusal::BadDirective(reason) => Problem::new(StatusCode::BAD_REQUEST, reason).into_response(),
        HlsRefusal::NoSuchFile => {
            missing(format!("has no file {file:?}; start from index.m3u8 or index.mpd"))
        }
        HlsRefusal::NoDash => missing("has no DASH; set its segments to fmp4".into()),
    }
}
