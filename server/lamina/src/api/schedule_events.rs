//! A schedule's events, one at a time.

use axum::Json;
use lamina_control::Channel;
use lamina_edits::{Condition, id_taken};
use lamina_model::Error;
use lamina_model::settings::{Fields, Invalid, Placement, Schedule, ScheduleEvent, patched};
use utoipa::ToSchema;

use super::extract::{ChannelRef, Name};
use super::router::{Routes, routes};
use super::{EmptyReply, LongReply, Resource, ResourceReply, no_content, put_status};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(list_schedule_events, add_event)).routes(routes!(
        get_event,
        put_event,
        patch_event,
        delete_event
    ))
}

/// An event, and where it goes.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a body")]
struct NewEvent {
    #[serde(flatten)]
    event: ScheduleEvent,
    /// The id of the event that is to follow it in the list. By default it goes last.
    before: Option<String>,
}

fn find(schedule: &Schedule, id: &str) -> Result<usize, Error> {
    let row = schedule.events.iter().position(|event| event.id == id);
    row.ok_or_else(|| Error::NotFound(format!("the schedule has no event with the id {id:?}")))
}

/// `change` returns the row of the event that it has put there, and whether that is new.
fn change_one(
    channel: &Channel,
    change: impl FnOnce(&mut Schedule) -> Result<(usize, bool), Error>,
) -> Result<Resource<ScheduleEvent>, Error> {
    let mut changed = None;
    let report = channel.edit_schedule(&Condition::default(), |schedule| {
        let (row, is_new) = *changed.insert(change(schedule)?);
        if is_new { channel.start_if_stranded(schedule, row) } else { Ok(()) }
    });
    match (report, changed) {
        (Ok(report), Some((row, is_new))) => {
            Ok(Resource(put_status(is_new), report.settings.events[row].clone()))
        }
        // The body was the event, so its fields are named from there.
        (Err(Error::Invalid(mut invalid)), Some((row, _))) => {
            invalid.field = invalid.field.trim_start_matches(&format!("events[{row}].")).into();
            Err(invalid.into())
        }
        (report, _) => Err(report.expect_err("a change that is accepted has run")),
    }
}

fn with_id(mut event: ScheduleEvent, id: &str) -> Result<ScheduleEvent, Invalid> {
    if !event.id.is_empty() && event.id != id {
        return Err(Invalid::new("id", "is not the one in the path; leave it out"));
    }
    event.id = id.into();
    lamina_model::settings::Check::check(&event).map(|()| event)
}

/// List the schedule's events
///
/// In the order of the list, which is what follow-ons go by.
#[utoipa::path(get, path = "/v1/channels/{channel}/schedule/events", responses((status = OK, body = Vec<ScheduleEvent>)))]
async fn list_schedule_events(channel: ChannelRef) -> LongReply {
    channel.reply(|channel| Ok(Json(channel.schedule()?.settings.events.clone()))).await
}

/// Add an event
///
/// The reply has its id. 409 if the id that it gives is taken.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/events",
    request_body(content = NewEvent, example = json!({"source": {"type": "file", "path": "promo.mp4"}, "before": "news"})),
    responses((status = CREATED, body = ScheduleEvent)))]
async fn add_event(channel: ChannelRef, mut body: Fields) -> ResourceReply<ScheduleEvent> {
    let placement = Placement::take_from(&mut body.0)?;
    let event: ScheduleEvent = body.parse()?;
    let add = move |schedule: &mut Schedule| {
        if find(schedule, &event.id).is_ok() {
            return Err(id_taken(&event.id));
        }
        let row = placement.index(schedule.events.iter().map(|event| &event.id))?;
        schedule.events.insert(row, event);
        Ok((row, true))
    };
    channel.run(|channel| change_one(channel, add)).await
}

/// Read an event
///
/// Its settings, with the defaults filled in.
#[utoipa::path(get, path = "/v1/channels/{channel}/schedule/events/{event}", responses((status = OK, body = ScheduleEvent)))]
async fn get_event(channel: ChannelRef, Name(id): Name) -> ResourceReply<ScheduleEvent> {
    channel
        .run(move |channel| {
            let schedule = channel.schedule()?.settings;
            Ok(Resource::ok(schedule.events[find(&schedule, &id)?].clone()))
        })
        .await
}

/// Make or replace an event
///
/// It keeps its place in the list. A new one goes last.
#[utoipa::path(put, path = "/v1/channels/{channel}/schedule/events/{event}",
    request_body(content = ScheduleEvent, example = json!({"repeat": {"time": "18:00"}, "source": {"type": "file", "path": "news.mxf"}})),
    responses((status = CREATED, body = ScheduleEvent), (status = OK, body = ScheduleEvent)))]
async fn put_event(
    channel: ChannelRef,
    Name(id): Name,
    condition: Condition,
    body: Fields,
) -> ResourceReply<ScheduleEvent> {
    let event = with_id(body.parse()?, &id)?;
    let put = move |schedule: &mut Schedule| {
        let row = find(schedule, &id).ok();
        condition.check(row.map(|row| &schedule.events[row]))?;
        match row {
            Some(row) => schedule.events[row] = event,
            None => schedule.events.push(event),
        }
        Ok((row.unwrap_or(schedule.events.len() - 1), row.is_none()))
    };
    channel.run(|channel| change_one(channel, put)).await
}

/// Change an event
///
/// A JSON merge patch. An event on air plays on, unless its source or its start changes.
#[utoipa::path(patch, path = "/v1/channels/{channel}/schedule/events/{event}",
    request_body(content = Object, example = json!({"duration_s": 1800})),
    responses((status = OK, body = ScheduleEvent)))]
async fn patch_event(
    channel: ChannelRef,
    Name(id): Name,
    condition: Condition,
    body: Fields,
) -> ResourceReply<ScheduleEvent> {
    let patch = move |schedule: &mut Schedule| {
        let row = find(schedule, &id)?;
        condition.check(Some(&schedule.events[row]))?;
        schedule.events[row] = with_id(patched(&schedule.events[row], body.0.into())?, &id)?;
        Ok((row, false))
    };
    channel.run(|channel| change_one(channel, patch)).await
}

/// Remove an event
///
/// If it is a hard start, its first follow-on takes over its time.
#[utoipa::path(delete, path = "/v1/channels/{channel}/schedule/events/{event}", responses((status = NO_CONTENT)))]
async fn delete_event(channel: ChannelRef, Name(id): Name, condition: Condition) -> EmptyReply {
    let delete = move |schedule: &mut Schedule| {
        let row = find(schedule, &id)?;
        condition.check(Some(&schedule.events[row]))?;
        schedule.remove(row);
        Ok(())
    };
    channel.run(|channel| channel.edit_schedule(&Condition::default(), delete)).await.map(no_content)
}
