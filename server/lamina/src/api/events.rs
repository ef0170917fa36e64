//! Server-sent events, and the meters that they can carry.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::IntoResponse;
use axum::response::sse::{self, KeepAlive, Sse};
use axum::{Extension, Json};
use futures_util::{StreamExt, stream};
use lamina_model::events::{self, Change, ChannelEvent, Event};
use lamina_model::settings::Invalid;
use lamina_model::status::Meters;
use lamina_runtime::{Listener, Runtime};
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Interval, MissedTickBehavior};
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::body::Body;
use super::extract::Names;
use super::{App, EmptyReply, Problem, Reply, no_content};
use crate::access::{Caller, Rights};

const METERS_EVERY: Duration = Duration::from_millis(100);

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(events)).routes(routes!(get_meters)).routes(routes!(reset_meters))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// Also sends each channel's meters, ten times a second.
    #[serde(default)]
    meters: bool,
}

struct Client {
    app: App,
    listener: Listener,
    meters: Option<Interval>,
}

impl Client {
    /// `None` ends the stream, so that the client connects again.
    async fn next(mut self) -> Option<(Vec<Event>, Self)> {
        let meters_are_due = async { Some(self.meters.as_mut()?.tick().await) };
        let change = tokio::select! {
            // The state goes before all else.
            biased;
            change = self.listener.next() => change,
            Some(_) = meters_are_due => return Some((self.app.run(|runtime| Ok(all_meters(runtime))).await.ok()?, self)),
        };
        if let Some(change) = change {
            return Some((vec![Event::Change(Box::new(change))], self));
        }
        let app = self.app.clone();
        app.run(move |runtime| Ok((vec![Event::State(runtime.state(&mut self.listener))], self))).await.ok()
    }
}

fn all_meters(runtime: &Runtime) -> Vec<Event> {
    let channels = runtime.channels();
    let events = channels.iter().filter_map(|channel| {
        let (frame, resource) = channel.meters().ok()?;
        Some(ChannelEvent { change: Change::Meters { resource }, channel: channel.name().into(), frame })
    });
    events.map(|event| Event::Change(Box::new(event))).collect()
}

/// What is left of it for a token that is limited to some channels.
fn visible(rights: &Rights, mut event: Event) -> Option<Event> {
    match &mut event {
        Event::Change(change) if !rights.has_channel(&change.channel) => return None,
        Event::Change(_) => {}
        Event::State(events::State::State { channels, batches }) => {
            channels.retain(|channel| rights.has_channel(&channel.name));
            batches.retain(|batch| batch.status.frames.keys().any(|name| rights.has_channel(name)));
        }
    }
    Some(event)
}

/// Follow events
///
/// Server-sent events: the whole state, then each change with the frame that it took effect on. Each is named by
/// its `type`. A client that falls behind is sent the whole state again, and never a gap.
#[utoipa::path(get, path = "/v1/events", params(Wanted),
    responses((status = OK, content_type = "text/event-stream", body = Event)))]
async fn events(
    State(app): State<App>,
    Extension(caller): Extension<Caller>,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<impl IntoResponse, Problem> {
    let wanted =
        wanted.map_err(|_| Invalid::new("", "the one parameter is meters; use ?meters=true, or none"))?;
    let meters = wanted.meters.then(|| {
        let mut interval = tokio::time::interval(METERS_EVERY);
        interval.set_missed_tick_behavior(MissedTickBehavior::Skip);
        interval
    });
    let client = Client { listener: app.ready()?.listen(), app, meters };
    let events = stream::unfold(client, Client::next).flat_map(stream::iter);
    let events = events.flat_map(move |event| stream::iter(visible(&caller.rights, event))).map(|event| {
        let data = json!(event);
        let name = data["type"].as_str().expect("every event has one");
        Ok::<_, Infallible>(sse::Event::default().event(name).data(data.to_string()))
    });
    Ok(Sse::new(events).keep_alive(KeepAlive::default()))
}

/// Read a channel's meters
///
/// Peak and RMS for the master and for each layer, and loudness by EBU R 128.
#[utoipa::path(get, path = "/v1/channels/{channel}/meters", responses((status = OK, body = Meters)))]
async fn get_meters(State(app): State<App>, Names(name): Names<String>) -> Reply<Meters> {
    app.on_channel(name, |channel| Ok(Json(channel.meters()?.1))).await
}

/// Reset a channel's meters
///
/// Starts integrated loudness and true peak afresh, as at the start of a program.
#[utoipa::path(post, path = "/v1/channels/{channel}/meters/reset", responses((status = NO_CONTENT)))]
async fn reset_meters(State(app): State<App>, Names(name): Names<String>, Body(body): Body) -> EmptyReply {
    body.refuse_fields()?;
    app.on_channel(name, |channel| {
        channel.reset_meters();
        Ok(())
    })
    .await
    .map(no_content)
}
