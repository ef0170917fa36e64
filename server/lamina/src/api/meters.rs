//! A channel's meters, and one reading of them all that every client of events shares.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::Json;
use axum::response::sse;
use lamina_control::Station;
use lamina_model::events::{Change, ChannelEvent, Event};
use lamina_model::settings::Fields;
use lamina_model::status::Meters;
use tokio::sync::watch;
use tokio::time::MissedTickBehavior;

use super::events::written;
use super::extract::ChannelRef;
use super::router::{Routes, routes};
use super::{App, EmptyReply, Reply, no_content};

const READ_EVERY: Duration = Duration::from_millis(100);

pub fn routes() -> Routes {
    Routes::default().routes(routes!(get_meters)).routes(routes!(reset_meters))
}

/// Each channel's name and its event, ready to send.
pub type Reading = Arc<[(String, sse::Event)]>;

/// It starts with its first client. A slow client gets only the latest reading.
#[derive(Default)]
pub struct MeterFeed(OnceLock<watch::Sender<Reading>>);

impl MeterFeed {
    pub fn subscribe(&self, app: &App) -> watch::Receiver<Reading> {
        let start = || {
            let readings = watch::Sender::default();
            tokio::spawn(keep_reading(app.clone(), readings.clone()));
            readings
        };
        self.0.get_or_init(start).subscribe()
    }
}

async fn keep_reading(app: App, readings: watch::Sender<Reading>) {
    let mut interval = tokio::time::interval(READ_EVERY);
    interval.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        interval.tick().await;
        if !readings.is_closed()
            && let Ok(reading) = app.run(|station| Ok(read(station))).await
        {
            readings.send_replace(reading);
        }
    }
}

fn read(station: &Station) -> Reading {
    let channels = station.channels();
    let events = channels.iter().filter_map(|channel| {
        let (frame, resource) = channel.meters().ok()?;
        let event =
            ChannelEvent { change: Change::Meters { resource }, channel: channel.name().into(), frame };
        Some((channel.name().into(), written(&Event::Change(Box::new(event)))))
    });
    events.collect()
}

/// Read a channel's meters
///
/// Peak and RMS for each bus and each layer, and loudness by EBU R 128.
#[utoipa::path(get, path = "/v1/channels/{channel}/meters", responses((status = OK, body = Meters)))]
async fn get_meters(channel: ChannelRef) -> Reply<Meters> {
    channel.run(|channel| Ok(Json(channel.meters()?.1))).await
}

/// Reset a channel's meters
///
/// Starts integrated loudness and true peak afresh, as at the start of a program.
#[utoipa::path(post, path = "/v1/channels/{channel}/meters/reset", responses((status = NO_CONTENT)))]
async fn reset_meters(channel: ChannelRef, body: Fields) -> EmptyReply {
    body.refuse_fields()?;
    channel
        .run(|channel| {
            channel.reset_meters();
            Ok(())
        })
        .await
        .map(no_content)
}
