//! Server-sent events.

use std::convert::Infallible;

use axum::Extension;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::IntoResponse;
use axum::response::sse::{self, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use lamina_channel::Listener;
use lamina_control::Station;
use lamina_model::events::{self, Event};
use lamina_model::settings::Invalid;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::watch;
use utoipa::IntoParams;

use super::meters::Reading;
use super::router::{Routes, routes};
use super::{App, Problem};
use crate::access::{Caller, Rights};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(events))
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
    rights: Rights,
    listener: Listener,
    meters: Option<watch::Receiver<Reading>>,
}

impl Client {
    /// `None` ends the stream, so that the client connects again.
    async fn next(mut self) -> Option<(Vec<sse::Event>, Self)> {
        let reading = async {
            let meters = self.meters.as_mut()?;
            meters.changed().await.ok()?;
            Some(meters.borrow_and_update().clone())
        };
        let change = tokio::select! {
            // The state goes before all else.
            biased;
            change = self.listener.next() => change,
            Some(reading) = reading => {
                let own = reading.iter().filter(|(channel, _)| self.rights.has_channel(channel));
                return Some((own.map(|(_, event)| event.clone()).collect(), self));
            }
        };
        if let Some(change) = change {
            return Some(self.send(Event::Change(Box::new(change))));
        }
        let app = self.app.clone();
        let state = move |station: &Station| {
            let state = station.state(&mut self.listener);
            Ok(self.send(Event::State(state)))
        };
        app.run(state).await.ok()
    }

    fn send(self, event: Event) -> (Vec<sse::Event>, Self) {
        (visible(&self.rights, event).iter().map(written).collect(), self)
    }
}

pub fn written(event: &Event) -> sse::Event {
    let data = json!(event);
    sse::Event::default().event(data["type"].as_str().expect("every event has one")).data(data.to_string())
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
    let (listener, meters) = (app.ready()?.listen(), wanted.meters.then(|| app.meters().subscribe(&app)));
    let client = Client { app, rights: caller.rights, listener, meters };
    let events = stream::unfold(client, Client::next).flat_map(stream::iter).map(Ok::<_, Infallible>);
    Ok(Sse::new(events).keep_alive(KeepAlive::default()))
}
