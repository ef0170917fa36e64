//! Importing a file into a channel's schedule.

use std::sync::Arc;

use axum::Json;
use axum::response::{IntoResponse, Response};
use lamina_control::Channel;
use lamina_edits::{Condition, Tagged};
use lamina_model::Error;
use lamina_model::playout::ScheduleStatus;
use lamina_model::settings::{
    ImportChanges, Invalid, Merge, Schedule, check_import_name, layer_number, parse,
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::body::FileBody;
use super::extract::{Asked, ChannelRef};
use super::router::{Routes, routes};
use super::{LongReply, Resource, put_status};
use crate::schedule_file::{ImportOptions, Rows, ScheduleFile};

pub fn routes() -> Routes {
    Routes::default().routes(routes!(import_schedule))
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ImportMode {
    #[default]
    Merge,
    Replace,
}

// Beside a flattened field, serde reads a query's values only as text.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Import {
    /// `merge`, the default, replaces the one-off events between the file's starts, on the days that it names. `replace`
    /// drops all other events.
    #[serde(default)]
    #[param(inline)]
    mode: ImportMode,
    /// The import replaces the earlier one of this name, unless that is for other days.
    name: Option<String>,
    /// For a schedule that the import makes. By default 10, unless that is in use.
    #[param(value_type = Option<u32>)]
    layer: Option<String>,
    /// Says what would change, and changes nothing.
    #[param(value_type = Option<bool>)]
    dry_run: Option<String>,
    #[serde(flatten)]
    #[param(ignore, value_type = String)]
    rest: serde_json::Map<String, serde_json::Value>,
}

pub(super) fn is_dry_run(given: Option<&str>) -> Result<bool, Invalid> {
    given.map_or(Ok(false), str::parse).map_err(|_| Invalid::new("dry_run", "must be true or false"))
}

impl Import {
    pub fn read(&self, bytes: &[u8], channel: &Channel) -> Result<(ScheduleFile, Merge), Error> {
        self.name.as_deref().map_or(Ok(()), |name| check_import_name("name", name))?;
        let options = parse::<ImportOptions>(self.rest.clone().into())?.or_those_of(channel)?;
        let how =
            Merge { name: self.name.clone(), replaces_all: self.mode == ImportMode::Replace, airing: None };
        Ok((ScheduleFile::read(bytes, &options)?, how))
    }

    /// The one that the schedule is to be on.
    fn layer(&self, channel: &Channel, before: Option<&Schedule>) -> Result<u32, Error> {
        let named = self
            .layer
            .as_deref()
            .map(layer_number)
            .transpose()
            .map_err(|invalid| Invalid::new("layer", invalid.reason))?;
        let usual = Schedule::default().layer;
        let is_in_use = || {
            channel.layer(usual).is_ok_and(|layer| layer.settings.source.is_some() || layer.next.is_some())
        };
        let reason = match (before.map(|before| before.layer), named) {
            (Some(own), Some(named)) if own != named => {
                format!("the schedule is on layer {own}; leave this out, or move it with PATCH …/schedule")
            }
            (None, None) if is_in_use() => format!(
                "layer {usual} is in use, and the new schedule would take it over; give `layer`, as {usual} if that is meant"
            ),
            (own, named) => return Ok(own.or(named).unwrap_or(usual)),
        };
        Err(Error::Conflict(Invalid::new("layer", reason)))
    }
}

/// The schedule as an import leaves it, and what that changes.
#[derive(Serialize, ToSchema)]
struct ImportReport {
    #[serde(flatten)]
    changes: ImportChanges,
    /// A spreadsheet's columns whose names are not known.
    ignored_columns: Vec<String>,
    #[serde(flatten)]
    settings: Arc<Schedule>,
    /// Null after a dry run.
    status: Option<ScheduleStatus>,
}

impl Tagged for ImportReport {
    fn settings(&self) -> impl Serialize {
        &self.settings
    }
}

/// Import a schedule
///
/// The body is a CSV, M3U or ffplayout file. The schedule keeps its layer and filler, and is made if there is none.
/// The reply says what was added, replaced and removed. A file with any error changes nothing, and each error names its row.
#[utoipa::path(post, path = "/v1/channels/{channel}/schedule/import", params(Import, ImportOptions),
    request_body(content_type = "application/octet-stream"),
    responses((status = CREATED, body = ImportReport), (status = OK, body = ImportReport)))]
async fn import_schedule(
    channel: ChannelRef,
    condition: Condition,
    Asked(query): Asked<Import>,
    FileBody(bytes): FileBody,
) -> LongReply {
    channel.run(move |channel| import(channel, &query, &bytes, &condition)).await
}

fn import(channel: &Channel, query: &Import, bytes: &[u8], condition: &Condition) -> Result<Response, Error> {
    let (is_dry_run, (mut file, how)) = (is_dry_run(query.dry_run.as_deref())?, query.read(bytes, channel)?);
    file.refuse_json()?;
    let ignored_columns = std::mem::take(&mut file.ignored_columns);
    let (mut rows, mut changes) = (Rows::default(), ImportChanges::default());
    let change = |before: Option<&Schedule>| {
        let (how, parse) =
            (Merge { airing: channel.airing()?, ..how }, |fields| channel.parse_schedule(fields));
        let (mut schedule, merged);
        (schedule, rows, merged) = file.into_schedule(parse, before.cloned(), &how)?;
        schedule.layer = query.layer(channel, before)?;
        channel.start_if_stranded(&mut schedule, rows.first)?;
        schedule.settle()?;
        before.into_iter().for_each(|before| schedule.keep_ids_of(before));
        changes = merged.changes(&schedule);
        Ok(schedule)
    };
    if is_dry_run {
        let settings =
            channel.try_schedule(condition, change).map_err(|error| rows.blame_error("events", error))?;
        return Ok(Json(ImportReport { changes, ignored_columns, settings, status: None }).into_response());
    }
    let put = channel.change_schedule(condition, |before, _| change(before).map(Some));
    let put = put.map_err(|error| rows.blame_error("events", error))?;
    let schedule = put.report.ok_or_else(|| Error::NotFound("the channel has been removed".into()))?;
    let report =
        ImportReport { changes, ignored_columns, settings: schedule.settings, status: Some(schedule.status) };
    Ok(Resource(put_status(put.created), report).into_response())
}
