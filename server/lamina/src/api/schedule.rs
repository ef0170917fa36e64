//! A channel's schedule as a whole: loading it, checking it, and live control.

use axum::Json;
use lamina_control::{Channel, ScheduleControl};
use lamina_edits::Condition;
use lamina_model::playout::{Finding, ScheduleReport, ScheduleStatus};
use lamina_model::settings::{BreakNow, Fields, Override, Schedule, Skip, patched};
use lamina_model::{Error, Put};

use super::body::{FileBody, LongBody, fields};
use super::extract::{Asked, ChannelRef};
use super::guide::Stretch;
use super::router::{Routes, routes};
use super::schedule_import::Import;
use super::{EmptyReply, LongReply, Problem, Reply, Resource, no_content, put_status};
use crate::schedule_file::ImportOptions;

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(get_schedule, put_schedule, patch_schedule, delete_schedule))
        .routes(routes!(check_schedule, check_candidate))
        .routes(routes!(hold))
        .routes(routes!(take_event))
        .routes(routes!(skip))
        .routes(routes!(override_schedule))
        .routes(routes!(start_break))
        .routes(routes!(end_break))
        .routes(routes!(rejoin))
}

fn report(put: Put<Option<ScheduleReport>>) -> Result<Resource<ScheduleReport>, Error> {
    let gone = || Error::NotFound("the channel has been removed".into());
    Ok(Resource(put_status(put.created), put.report.ok_or_else(gone)?))
}

/// Read the schedule
///
/// With every event's id, and what is on air.
#[utoipa::path(get, path = "/v1/channels/{channel}/schedule", responses((status = OK, body = ScheduleReport)))]
async fn get_schedule(channel: ChannelRef) -> LongReply {
    channel.reply(|channel| channel.schedule().map(Resource::ok)).await
}

/// Load a schedule
///
/// A running event that is unchanged plays on, and one that should have started is joined in progress. A schedule with
/// any error is refused whole, with all of them in `errors`. Its files need not be there yet.
#[utoipa::path(put, path = "/v1/channels/{channel}/schedule",
    request_body(content = Schedule, example = json!({"filler": {"type": "file", "path": "ident.mp4"},
        "events": [{"start": "2027-03-28T18:00:00+02:00", "title": "News", "source": {"type": "file", "path": "news.mxf"}}]})),
    responses((status = CREATED, body = ScheduleReport), (status = OK, body = ScheduleReport)))]
async fn put_schedule(channel: ChannelRef, condition: Condition, FileBody(bytes): FileBody) -> LongReply {
    let put = move |channel: &Channel| {
        let schedule = match channel.read_schedule(&bytes) {
            Some(schedule) => schedule?,
            None => channel.parse_schedule(fields(&bytes)?)?,
        };
        Ok::<_, Problem>(report(channel.change_schedule(&condition, |_, _| Ok(Some(schedule)))?)?)
    };
    channel.reply(move |channel| Ok(put(channel))).await
}

/// Change the schedule
///
/// A JSON merge patch, as for its `filler` or `time_zone`.
#[utoipa::path(patch, path = "/v1/channels/{channel}/schedule",
    request_body(content = Object, example = json!({"filler": {"type": "playlist", "watch": "idents"}})),
    responses((status = OK, body = ScheduleReport)))]
async fn patch_schedule(channel: ChannelRef, condition: Condition, LongBody(body): LongBody) -> LongReply {
    let patch = |schedule: &mut Schedule| {
        // Most patches leave the events alone, and there may be very many.
        let kept = (!body.0.contains_key("events")).then(|| std::mem::take(&mut schedule.events));
        *schedule = patched(schedule, body.0.into())?;
        schedule.events.extend(kept.into_iter().flatten());
        Ok(())
    };
    channel.reply(move |channel| channel.edit_schedule(&condition, patch).map(Resource::ok)).await
}

/// Remove the schedule
///
/// Its layer goes off air. The as-run log stays.
#[utoipa::path(delete, path = "/v1/channels/{channel}/schedule", responses((status = NO_CONTENT)))]
async fn delete_schedule(channel: ChannelRef, condition: Condition) -> EmptyReply {
    channel.run(move |channel| channel.change_schedule(&condition, |_, _| Ok(None))).await.map(no_content)
}

/// Check the schedule
///
/// Gaps, overlaps, trims beyond a file's end, and whatever would be refused at air time, in order of time. By default it
/// covers every one-off event, and repeats for the next eight days.
#[utoipa::path(get, path = "/v1/channels/{channel}/schedule/check", params(Stretch),
    responses((status = OK, body = Vec<Finding>)))]
async fn check_schedule(channel: ChannelRef, Asked(stretch): Asked<Stretch>) -> LongReply {
    channel.reply(move |channel| channel.check_schedule(None, stretch.period()?).map(Json)).await
}

/// Check a schedule before loading it
///
/// The body is a schedule as JSON, or a file, which is checked as an import would merge it. Nothing changes.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/check", params(Import, ImportOptions),
    request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = Vec<Finding>)))]
async fn check_candidate(
    channel: ChannelRef,
    Asked(query): Asked<Import>,
    FileBody(bytes): FileBody,
) -> LongReply {
    channel
        .reply(move |channel| {
            let (file, how) = query.read(&bytes, channel)?;
            let before = channel.schedule().ok().map(|own| (*own.settings).clone());
            let (schedule, rows, _) =
                file.into_schedule(|fields| channel.parse_schedule(fields), before, &how)?;
            Ok(Json(rows.place(channel.check_schedule(Some(schedule), Default::default())?)))
        })
        .await
}

async fn control(channel: ChannelRef, control: ScheduleControl) -> Reply<ScheduleStatus> {
    channel.run(|channel| channel.control_schedule(control)).await.map(Json)
}

/// Hold
///
/// What is on air plays on, then filler. No further event starts until a take or a rejoin.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/hold", responses((status = OK, body = ScheduleStatus)))]
async fn hold(channel: ChannelRef, body: Fields) -> Reply<ScheduleStatus> {
    body.refuse_fields()?;
    control(channel, ScheduleControl::Hold).await
}

/// Take the next event now
///
/// From its start, even if it is a hard start. Its follow-ons move up with it.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/take", responses((status = OK, body = ScheduleStatus)))]
async fn take_event(channel: ChannelRef, body: Fields) -> Reply<ScheduleStatus> {
    body.refuse_fields()?;
    control(channel, ScheduleControl::Take).await
}

/// Skip an event
///
/// Ends the event on air: its follow-on starts, or else filler plays until the next hard start.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/skip",
    request_body(content = Option<Skip>, example = json!({"next": true})),
    responses((status = OK, body = ScheduleStatus)))]
async fn skip(channel: ChannelRef, body: Fields) -> Reply<ScheduleStatus> {
    let Skip { next } = body.parse()?;
    control(channel, ScheduleControl::Skip { next }).await
}

/// Override the schedule
///
/// Puts any source on air in its place, until that ends or the schedule is rejoined. Hard starts do not cut it.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/override",
    request_body(content = Override, example = json!({"title": "Newsflash", "source": {"type": "stream", "url": "srt://studio.example:9000"}})),
    responses((status = OK, body = ScheduleStatus)))]
async fn override_schedule(channel: ChannelRef, body: Fields) -> Reply<ScheduleStatus> {
    control(channel, ScheduleControl::Override(Box::new(body.parse()?))).await
}

/// Break now
///
/// Plays its `items`, and then the schedule's `spots`, between SCTE-35 cues. What is on air pauses meanwhile, and a feed
/// stays connected.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/break",
    request_body(content = BreakNow, example = json!({"duration_s": 30})),
    responses((status = OK, body = ScheduleStatus)))]
async fn start_break(channel: ChannelRef, body: Fields) -> Reply<ScheduleStatus> {
    control(channel, ScheduleControl::Break(Box::new(body.parse()?))).await
}

/// Return from a break
///
/// Ends the break that is on air before its time, or calls off one that is about to start.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/return", responses((status = OK, body = ScheduleStatus)))]
async fn end_break(channel: ChannelRef, body: Fields) -> Reply<ScheduleStatus> {
    body.refuse_fields()?;
    control(channel, ScheduleControl::Return).await
}

/// Rejoin the schedule
///
/// Ends a hold or an override, and goes to where the schedule would be by now.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/rejoin", responses((status = OK, body = ScheduleStatus)))]
async fn rejoin(channel: ChannelRef, body: Fields) -> Reply<ScheduleStatus> {
    body.refuse_fields()?;
    control(channel, ScheduleControl::Rejoin).await
}
