use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::StatusCode;
use lamina_edits::Condition;
use lamina_model::Put;
use lamina_model::settings::{Fields, FileFacts};
use lamina_model::status::{BucketFile, MediaReport};
use percent_encoding::utf8_percent_encode;
use serde::Deserialize;
use utoipa::IntoParams;

use super::body::Chunks;
use super::extract::{Asked, Name};
use super::page::{ESCAPED, Page};
use super::router::{Routes, routes};
use super::{App, EmptyReply, LongReply, Problem, Reply, no_content, put_status, watch};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_media))
        .routes(routes!(get_media, put_media, patch_media, delete_media))
        .routes(routes!(list_bucket))
        .routes(routes!(get_thumbnail))
}

fn with_thumbnail(report: MediaReport) -> MediaReport {
    let url = || format!("/v1/media-thumbnails/{}", utf8_percent_encode(&report.path, ESCAPED));
    let is_local = !report.path.contains("://");
    MediaReport { thumbnail: (is_local && report.facts.video.is_some()).then(url), ..report }
}

/// List media
///
/// The media folder's files, in order of their paths, without hidden ones. If there are more, the `Link`
/// header names the next page. A file that cannot be played has an `error`.
#[utoipa::path(get, path = "/v1/media", params(Page), responses((status = OK, body = Vec<MediaReport>, headers(("Link" = String)))))]
async fn list_media(State(app): State<App>, page: Page) -> LongReply {
    let Page { search, after, limit } = page.clone();
    let (files, has_more) =
        app.run(move |station| station.library().list(&search, after.as_deref(), limit)).await?;
    let last = files.last().filter(|_| has_more).map(|last| last.path.clone());
    Ok(page.reply("/v1/media", files.into_iter().map(with_thumbnail).collect(), last))
}

/// Describe a file
///
/// Its duration, picture and sound tracks, and the facts that have been stored. The path may also be a remote file's URL,
/// percent-encoded, which needs the role operator.
#[utoipa::path(get, path = "/v1/media/{*path}", responses((status = OK, body = MediaReport)))]
async fn get_media(State(app): State<App>, Name(path): Name) -> Reply<MediaReport> {
    app.run(move |station| station.library().describe(&path)).await.map(with_thumbnail).map(Json)
}

/// Upload a file
///
/// The body is the file. It appears whole or not at all, with the folders that it needs.
/// A file that is in use is not replaced. One that the disk has no room for gets 413.
#[utoipa::path(put, path = "/v1/media/{*path}", request_body(content_type = "application/octet-stream"),
    responses((status = CREATED, body = MediaReport), (status = OK, body = MediaReport)))]
async fn put_media(
    State(app): State<App>,
    Name(path): Name,
    condition: Condition,
    body: Body,
) -> Result<(StatusCode, Json<MediaReport>), Problem> {
    let declared_bytes = body.size_hint().lower();
    let mut chunks = Chunks::new(body, ("max_upload_gb", app.rules().max_upload_gb))?;
    let may_replace = condition.check_presence(true).is_ok();
    if condition.if_match.is_some() {
        let path = path.clone();
        let is_there = app.run(move |station| {
            Ok(!matches!(station.library().describe(&path), Err(lamina_model::Error::NotFound(_))))
        });
        condition.check_presence(is_there.await?)?;
    }
    let mut upload =
        app.run(move |station| station.library().begin_upload(&path, declared_bytes, may_replace)).await?;
    while let Some(chunk) = chunks.next().await? {
        upload = app.run(move |_| upload.write(&chunk).map(|()| upload)).await?;
    }
    let Put { created, report } = app.run(|station| station.library().finish_upload(upload)).await?;
    Ok((put_status(created), Json(with_thumbnail(report))))
}

/// Store facts about a file
///
/// A JSON merge patch of its title, trims, break points and so on. An event or an item that has none of its own takes them.
/// The path may also be a remote file's URL, percent-encoded.
#[utoipa::path(patch, path = "/v1/media/{*path}",
    request_body(content = FileFacts, example = json!({"title": "The Crossing", "breaks": [{"at_s": 600, "duration_s": 120}]})),
    responses((status = OK, body = MediaReport)))]
async fn patch_media(State(app): State<App>, Name(path): Name, patch: Fields) -> Reply<MediaReport> {
    app.run(move |station| station.patch_facts(&path, patch)).await.map(with_thumbnail).map(Json)
}

/// List a bucket
///
/// The objects in an S3 bucket, or in a folder of one, with their stored facts. It needs the role operator.
#[utoipa::path(get, path = "/v1/buckets/{*folder}", responses((status = OK, body = Vec<BucketFile>)))]
async fn list_bucket(State(app): State<App>, Name(folder): Name) -> Reply<Vec<BucketFile>> {
    let folder = format!("s3://{}", folder.trim_start_matches("s3://"));
    app.run(move |station| station.library().bucket(&folder)).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Force {
    /// Deletes it even if it is still to air.
    #[serde(default)]
    pub force: bool,
}

/// Delete a file
///
/// Refused, with the channel and the use, while it is on air or still to air. Its stored facts go with it.
#[utoipa::path(delete, path = "/v1/media/{*path}", params(Force), responses((status = NO_CONTENT)))]
async fn delete_media(
    State(app): State<App>,
    Name(path): Name,
    Asked(Force { force }): Asked<Force>,
) -> EmptyReply {
    app.run(move |station| station.delete_media(&path, force)).await.map(no_content)
}

/// A file's thumbnail
///
/// A 320 × 180 JPEG, from a little way into the file.
#[utoipa::path(get, path = "/v1/media-thumbnails/{*path}", responses((status = OK, content_type = "image/jpeg")))]
async fn get_thumbnail(State(app): State<App>, Name(path): Name) -> LongReply {
    Ok(watch::fresh("image/jpeg", app.draw(move |station| station.library().thumbnail(&path)).await?))
}
