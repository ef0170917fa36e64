//! A main and its backup: what an operator asks of them, and what they ask of each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use jiff::Timestamp;
use lamina_model::Error;
use lamina_model::pair::PairStatus;
use lamina_model::settings::{Check, Clock, Fields};
use lamina_model::status::ChannelReport;
use lamina_pair::{Heartbeat, Pair, Promise};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::Asked;
use super::router::{Routes, routes};
use super::{App, LongReply, Problem, Reply, watch};

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(get_pair, patch_pair))
        .routes(routes!(promote))
        .routes(routes!(hand_over))
        .routes(routes!(heartbeat))
        .routes(routes!(get_pair_state))
}

fn pair_of(app: &App) -> Result<Arc<Pair>, Problem> {
    app.ready()?;
    Ok(app.pair().cloned().ok_or_else(|| {
        Error::conflict("this server is in no pair; set main_url, backup_url and pair_role on both")
    })?)
}

fn alone() -> PairStatus {
    PairStatus { active: true, sending: true, ..PairStatus::default() }
}

/// Read the pair
///
/// Whether this server is the active one, whether the two are in step, and how far their clocks are apart.
#[utoipa::path(get, path = "/v1/pair", responses((status = OK, body = PairStatus, example = json!(alone()))))]
async fn get_pair(State(app): State<App>) -> Reply<PairStatus> {
    app.ready()?;
    Ok(Json(app.pair().map_or_else(alone, |pair| pair.status())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PairChange {
    /// Without one, it stays on air whatever becomes of the Lease. It turns true by itself when a backup calls.
    has_backup: bool,
}

impl Check for PairChange {}

/// Say whether there is a backup
///
/// For `lamina operator`, to the active server of a pair with a Lease.
#[utoipa::path(patch, path = "/v1/pair", request_body(content = PairChange, example = json!({"has_backup": true})),
    responses((status = OK, body = PairStatus, example = json!(alone()))))]
async fn patch_pair(State(app): State<App>, body: Fields) -> Reply<PairStatus> {
    let (PairChange { has_backup }, pair) = (body.parse()?, pair_of(&app)?);
    pair.set_has_backup(has_backup)?;
    Ok(Json(pair.status()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Promotion {
    /// At once, even if the other answers. Both then send until it has heard.
    #[serde(default)]
    force: bool,
}

impl Check for Promotion {}

/// Make this server the active one
///
/// By a handover if the other answers, and otherwise at once. A server that is only cut off sends on until it hears of
/// this, so be sure that it is down. With a Lease, only a handover is possible.
#[utoipa::path(post, path = "/v1/pair/promote", request_body(content = Promotion, example = json!({})),
    responses((status = OK, body = PairStatus, example = json!(alone()))))]
async fn promote(State(app): State<App>, body: Fields) -> Reply<PairStatus> {
    let (Promotion { force }, pair) = (body.parse()?, pair_of(&app)?);
    app.run(move |_| pair.promote(force).map(|()| Json(pair.status()))).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Handover {
    /// From 1 to 60 s ahead. By default, in a second.
    #[schema(value_type = Option<String>, format = DateTime)]
    at: Option<Timestamp>,
}

impl Check for Handover {}

#[derive(Serialize, ToSchema)]
struct HandoverReport {
    #[schema(value_type = String, format = DateTime)]
    at: Timestamp,
    /// By channel: the first that the other server has sent.
    frames: BTreeMap<String, u64>,
}

/// Hand over to the standby
///
/// Each channel's streams pass to it on one frame, which both make a key frame. It must be in step. Changes are
/// refused for the last second, and the reply comes once the other is active.
#[utoipa::path(post, path = "/v1/pair/handover", request_body(content = Handover, example = json!({})),
    responses((status = OK, body = HandoverReport, example = json!({"at": "2027-03-04T18:00:00Z", "frames": {"demo": 90000}}))))]
async fn hand_over(State(app): State<App>, body: Fields) -> Reply<HandoverReport> {
    let (Handover { at }, pair) = (body.parse()?, pair_of(&app)?);
    app.run(move |station| {
        let at = pair.hand_over(at)?;
        let frame = |ChannelReport { name, settings, .. }| {
            let since = at.duration_since(settings.epoch.filter(|_| settings.clock == Clock::Realtime)?);
            Some((name, settings.raster().rate.first_frame_from(since.try_into().ok()?)))
        };
        Ok(Json(HandoverReport {
            at,
            frames: station.channels().iter().filter_map(|channel| frame(channel.report().ok()?)).collect(),
        }))
    })
    .await
}

/// Exchange heartbeats
///
/// For the other server of the pair, four times a second.
#[utoipa::path(post, path = "/v1/pair/heartbeat", request_body(content = Promise, example = json!({})),
    responses((status = OK, body = Heartbeat, example = json!({"id": "main-5f0c", "role": "main", "active": true, "term": 1, "claim": 1,
        "has_caught_up": false, "error": null, "stamp_ms": 5200, "time": "2027-03-04T18:00:00Z", "handover_at": null}))))]
async fn heartbeat(State(app): State<App>, body: Fields) -> Reply<Heartbeat> {
    // On this thread, so that a crowd of slow requests delays no promise.
    Ok(Json(pair_of(&app)?.answer(&body.parse()?)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Since {
    /// The last reply's `cursor`, which confirms that reply. It then waits up to a second for a change, and leaves out what has not changed.
    after: Option<String>,
    /// Every channel at once, but for unchanged schedules.
    #[serde(default)]
    fresh: bool,
}

/// Follow the state
///
/// For the standby: every channel's settings, **with their secrets**, where each source is, and the stored tokens. Its form has a `version`, and is
/// only for Lamina to read.
#[utoipa::path(get, path = "/v1/pair/state", params(Since), responses((status = OK, body = Object)))]
async fn get_pair_state(State(app): State<App>, Asked(Since { after, fresh }): Asked<Since>) -> LongReply {
    // Secrets are masked everywhere else, so a server that is alone does not give them out.
    let pair = pair_of(&app)?;
    Ok(watch::fresh("application/json", app.run(move |_| Ok(pair.state(after.as_deref(), fresh))).await?))
}
