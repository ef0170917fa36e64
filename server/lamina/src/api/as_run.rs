//! The log of what really aired.

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{AppendHeaders, IntoResponse};
use axum::{Extension, Json};
use jiff::Timestamp;
use lamina_control::AsRunLog;
use lamina_model::Error;
use lamina_model::playout::{AsRun, Period};
use lamina_model::settings::{Invalid, within};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Asked, ChannelRef, Instant, Name};
use super::guide::Stretch;
use super::router::{Routes, routes};
use super::{App, EmptyReply, LongReply, Reply, no_content};
use crate::access::Caller;

const MOST_ENTRIES: u32 = 10_000;
/// New ones go at the end, since billing systems may go by position.
const COLUMNS: [&str; 16] = [
    "start",
    "start_frame",
    "frames",
    "duration_s",
    "id",
    "title",
    "kind",
    "item",
    "source",
    "offset_s",
    "scheduled_start",
    "reason",
    "detail",
    "on_air",
    "loudness_lufs",
    "true_peak_db",
];

pub fn routes() -> Routes {
    Routes::default()
        .routes(routes!(list_as_run, prune_as_run))
        .routes(routes!(as_run_csv))
        .routes(routes!(list_as_run_logs))
}

/// As [`ChannelRef::reply`], but the channel may have been removed.
async fn reply_on_log<T: IntoResponse>(
    ChannelRef { app, name }: ChannelRef,
    call: impl FnOnce(&AsRunLog) -> Result<T, Error> + Send + 'static,
) -> LongReply {
    app.run(move |station| Ok(call(&station.as_run_log(&name)?)?.into_response())).await
}

/// An as-run log that has entries.
#[derive(Serialize, ToSchema)]
struct AsRunSummary {
    channel: String,
    /// There is no such channel any more.
    channel_removed: bool,
    #[schema(value_type = String, format = DateTime)]
    first_start: Timestamp,
    #[schema(value_type = String, format = DateTime)]
    last_start: Timestamp,
}

/// List the as-run logs
///
/// By their channels' names, with those of channels that have been removed.
#[utoipa::path(get, path = "/v1/as-run", responses((status = OK, body = Vec<AsRunSummary>)))]
async fn list_as_run_logs(
    State(app): State<App>,
    Extension(caller): Extension<Caller>,
) -> Reply<Vec<AsRunSummary>> {
    app.run(move |station| {
        let own =
            station.as_run_logs()?.into_iter().filter(|(channel, _)| caller.rights.has_channel(channel));
        let summaries = own.map(|(channel, [first_start, last_start])| {
            let channel_removed = station.channel(&channel).is_err();
            AsRunSummary { channel, channel_removed, first_start, last_start }
        });
        Ok(Json(summaries.collect()))
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Entries {
    /// Entries that start at or after this, and the one that was on air then.
    #[param(value_type = Option<String>, format = DateTime)]
    from: Option<Instant>,
    /// Entries that start before this.
    #[param(value_type = Option<String>, format = DateTime)]
    until: Option<Instant>,
    /// From the `Link` header of the page before.
    after: Option<i64>,
    #[param(minimum = 1, maximum = 10_000, default = 10_000)]
    limit: Option<u32>,
}

/// Read the as-run log
///
/// What really aired, oldest first, filler and gaps too. If there is more, the `Link` header names the next page. With
/// `Accept: text/csv` it answers as `as-run.csv` does.
#[utoipa::path(get, path = "/v1/channels/{channel}/as-run", params(Entries),
    responses((status = OK, body = Vec<AsRun>, headers(("Link" = String)))))]
async fn list_as_run(
    channel: ChannelRef,
    headers: HeaderMap,
    Asked(Entries { from, until, after, limit }): Asked<Entries>,
) -> LongReply {
    if headers.get(header::ACCEPT).is_some_and(|accept| accept.as_bytes().starts_with(b"text/csv")) {
        return as_run_csv(channel, Asked(Stretch { from, until })).await;
    }
    let (range, limit) = (Stretch { from, until }.period()?, limit.unwrap_or(MOST_ENTRIES));
    within("limit", limit, 1..=MOST_ENTRIES)?;
    reply_on_log(channel, move |log| {
        let mut entries = log.as_run(range, after.unwrap_or(0), limit + 1)?;
        let has_more = entries.len() > limit as usize;
        entries.truncate(limit as usize);
        let link = entries.last().filter(|_| has_more).map(|(last, _)| {
            let bounds = [("from", range.from), ("until", range.until)];
            let bounds: String =
                bounds.iter().filter_map(|(name, at)| Some(format!("&{name}={}", (*at)?))).collect();
            let route = format!("/v1/channels/{}/as-run", log.name());
            (header::LINK, format!("<{route}?limit={limit}&after={last}{bounds}>; rel=\"next\""))
        });
        Ok((AppendHeaders(link), Json(entries.into_iter().map(|(_, entry)| entry).collect::<Vec<_>>())))
    })
    .await
}

/// The as-run log as CSV
///
/// The whole range, in UTF-8 with a byte-order mark. Text that a spreadsheet would take for a formula begins with an
/// apostrophe.
#[utoipa::path(get, path = "/v1/channels/{channel}/as-run.csv", params(Stretch),
    responses((status = OK, content_type = "text/csv", body = String)))]
async fn as_run_csv(channel: ChannelRef, Asked(stretch): Asked<Stretch>) -> LongReply {
    reply_on_log(channel, move |log| {
        let headers = [
            (header::CONTENT_TYPE, "text/csv; charset=utf-8".into()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}-as-run.csv\"", log.name())),
        ];
        Ok((headers, write_csv(log, stretch.period()?)?).into_response())
    })
    .await
}

fn write_csv(log: &AsRunLog, range: Period) -> Result<Vec<u8>, Error> {
    let mut builder = csv::WriterBuilder::new();
    // Quoted, so that a spreadsheet which splits at semicolons starts no cell inside a title.
    builder.quote_style(csv::QuoteStyle::NonNumeric).terminator(csv::Terminator::CRLF);
    let (mut sheet, mut after) = (builder.from_writer(Vec::from("\u{feff}")), 0);
    let in_memory = "rows of one length are written to memory";
    sheet.write_record(COLUMNS).expect(in_memory);
    // A page at a time, so that the store is free in between.
    loop {
        let entries = log.as_run(range, after, MOST_ENTRIES)?;
        for (number, entry) in &entries {
            let fields = json!(entry);
            sheet.write_record(COLUMNS.map(|column| cell(&fields[column]))).expect(in_memory);
            after = *number;
        }
        if entries.len() < MOST_ENTRIES as usize {
            return Ok(sheet.into_inner().expect(in_memory));
        }
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text)
            if text.starts_with(['\t', '\r', '\n'])
                || text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Older {
    /// Entries that are over by this go. It may be left out once the channel has been removed, and then all do.
    #[param(value_type = Option<String>, format = DateTime)]
    until: Option<Instant>,
}

/// Prune the as-run log
///
/// Nothing else removes entries, not even removing the channel.
#[utoipa::path(delete, path = "/v1/channels/{channel}/as-run", params(Older), responses((status = NO_CONTENT)))]
async fn prune_as_run(State(app): State<App>, Name(name): Name, Asked(older): Asked<Older>) -> EmptyReply {
    app.run(move |station| match (station.as_run_log(&name)?, older.until) {
        (log, None) if log.has_channel() => {
            Err(Invalid::new("until", "missing; give the time before which entries are to go").into())
        }
        (log, until) => log.prune(until.map_or(Timestamp::MAX, |until| until.0)),
    })
    .await
    .map(no_content)
}
