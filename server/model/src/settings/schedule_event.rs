use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::breaks::{check_breaks, unmask_breaks};
use super::ids::check_id;
use super::parse::check_len;
use super::playlist::{check_duration, check_volume};
use super::repeat::check_year;
use super::{
    Break, Check, Fit, Invalid, MAX_POSITION_S, Repeat, S3Path, Source, StreamUrl, Transition,
    check_import_name, within,
};
use crate::time::Span;

/// The engine keeps a bit for each.
const MOST_SECONDARY: usize = 64;
const MOST_REQUESTS: usize = 64;

/// One with `start` or `repeat` is a hard start, and cuts what plays. Any other follows the one before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ScheduleEvent {
    /// Its name in requests. By default one is made up from its content.
    #[serde(default, deserialize_with = "null_is_empty")]
    pub id: String,
    /// Begins it on the first frame at or after this instant.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub start: Option<Timestamp>,
    /// Begins it at a local time on several days.
    pub repeat: Option<Repeat>,
    /// For the guide and the as-run log.
    pub title: Option<String>,
    /// For the guide.
    pub description: Option<String>,
    /// For the guide.
    pub category: Option<String>,
    /// Keeps it out of the guide.
    #[serde(default)]
    pub advert: bool,
    /// What plays.
    pub source: Source,
    /// Its length without its breaks. A longer source is cut, and filler makes up for a shorter one.
    pub duration_s: Option<f64>,
    /// Brings it in: from its start if that is hard, and otherwise over the end of the event before.
    pub transition: Option<Transition>,
    /// Added to the layer's volume while it plays.
    #[serde(default)]
    #[schema(maximum = 40)]
    pub volume_db: f64,
    /// In place of the layer's `fit`.
    pub fit: Option<Fit>,
    /// Changes to other layers and to outputs, timed by this event.
    #[serde(default)]
    #[schema(max_items = 64)]
    pub secondary: Vec<Arc<Secondary>>,
    /// Its breaks, in order. Without any, it takes those of its files.
    #[serde(default)]
    #[schema(max_items = 256)]
    pub breaks: Vec<Break>,
    /// The name of the import that it came with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub import: Option<String>,
}

fn null_is_empty<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

impl ScheduleEvent {
    pub fn is_hard_start(&self) -> bool {
        self.start.is_some() || self.repeat.is_some()
    }

    /// Without one of its own, its source's name.
    pub fn title(&self) -> String {
        self.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or_else(|| self.source.title())
    }

    /// Its own and those in its breaks, each with its field.
    pub fn sources(&self) -> impl Iterator<Item = (String, &Source)> {
        let spots = self.breaks.iter().enumerate().flat_map(|(number, stop)| {
            let spots = stop.items.iter().enumerate();
            spots.map(move |(index, item)| (format!("breaks[{number}].items[{index}]"), &item.source))
        });
        [("source".into(), &self.source)].into_iter().chain(spots)
    }

    pub fn unmask(&mut self, before: Option<&Self>) -> Result<(), Invalid> {
        self.source.unmask(before.map(|before| &before.source))?;
        unmask_breaks(&mut self.breaks, before.map_or(&[], |before| &before.breaks))?;
        for (number, secondary) in self.secondary.iter_mut().enumerate() {
            let known = before.and_then(|before| before.secondary.get(number));
            let unmasked = Arc::make_mut(secondary).unmask(known.map(|known| &**known));
            unmasked.map_err(|reason| Invalid::new(&format!("secondary[{number}].requests"), reason))?;
        }
        Ok(())
    }
}

impl Check for ScheduleEvent {
    fn check(&self) -> Result<(), Invalid> {
        check_id(&self.id)?;
        self.import.as_deref().map_or(Ok(()), |name| check_import_name("import", name))?;
        check_duration("duration_s", self.duration_s)?;
        if self.start.is_some() && self.repeat.is_some() {
            return Err(Invalid::new("start", "cannot go with repeat; give its first day as repeat.from"));
        }
        self.start
            .map_or(Ok(()), |start| check_year("start", jiff::tz::Offset::UTC.to_datetime(start).date()))?;
        self.repeat.as_ref().map_or(Ok(()), Repeat::check).map_err(|invalid| invalid.under("repeat"))?;
        check_len("secondary", self.secondary.len(), MOST_SECONDARY)?;
        for (number, secondary) in self.secondary.iter().enumerate() {
            secondary.check().map_err(|invalid| invalid.under(format!("secondary[{number}]")))?;
        }
        check_volume(self.volume_db)?;
        let takes_whole_items = self.source.playlist().is_some_and(|playlist| playlist.whole_items);
        if takes_whole_items && self.duration_s.is_none() && !self.is_hard_start() {
            return Err(Invalid::new("duration_s", "missing; a follow-on needs it for whole_items"));
        }
        check_breaks(&self.breaks, self.duration_s.unwrap_or(MAX_POSITION_S))
    }
}

/// A batch that is timed by its event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Secondary {
    /// How long after the event's start, or before its end, not counting breaks.
    #[serde(default)]
    #[schema(minimum = 0)]
    pub offset_s: f64,
    /// Which of the two `offset_s` counts from.
    #[serde(default)]
    pub from: Edge,
    /// The requests, as in a batch for this channel.
    #[schema(min_items = 1, max_items = 64)]
    pub requests: Vec<SecondaryRequest>,
}

impl Secondary {
    /// Orders those that are due on one frame: whether it counts from the end, and how long after that edge it is.
    pub fn rank(&self) -> (bool, Span) {
        let offset = Span::from_seconds(self.offset_s);
        if self.from == Edge::Start { (false, offset) } else { (true, -offset) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    #[default]
    Start,
    End,
}

/// As in the channel's own batches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SecondaryRequest {
    pub method: String,
    /// Like `layers/20`.
    pub path: String,
    #[serde(default, serialize_with = "masked")]
    #[schema(value_type = Object)]
    pub body: Map<String, Value>,
}

impl Check for Secondary {
    fn check(&self) -> Result<(), Invalid> {
        within("offset_s", self.offset_s, 0.0..=MAX_POSITION_S)?;
        if self.requests.is_empty() {
            return Err(Invalid::new("requests", "is empty; list at least one"));
        }
        let check = |(index, request): (usize, &SecondaryRequest)| {
            request.check().map_err(|invalid| invalid.under(format!("requests[{index}]")))
        };
        self.requests.iter().enumerate().try_for_each(check)?;
        check_len("requests", self.requests.len(), MOST_REQUESTS)
    }
}

impl Secondary {
    fn unmask(&mut self, before: Option<&Self>) -> Result<(), String> {
        for (index, request) in self.requests.iter_mut().enumerate() {
            request.unmask(before.and_then(|before| before.requests.get(index)))?;
        }
        Ok(())
    }
}

impl Check for SecondaryRequest {
    fn check(&self) -> Result<(), Invalid> {
        check_urls(&self.body).map_err(|invalid| invalid.under("body"))
    }
}

impl SecondaryRequest {
    pub(super) fn unmask<'a>(&mut self, before: impl IntoIterator<Item = &'a Self>) -> Result<(), String> {
        let mut bodies = Vec::from_iter(before.into_iter().map(|before| before.body.clone()));
        let known = Vec::from_iter(bodies.iter_mut().flat_map(urls).map(|(_, url)| url));
        for (text, mut url) in urls(&mut self.body) {
            url.unmask(&Vec::from_iter(&known)).map_err(|reason| format!("a URL {reason}"))?;
            *text = url.in_full().into();
        }
        Ok(())
    }
}

/// A patch is not read until its time comes, and a URL that cannot be read cannot be masked.
fn check_urls(body: &Map<String, Value>) -> Result<(), Invalid> {
    body.iter().try_for_each(|(name, value)| {
        let checked = match value {
            Value::String(text)
                if name.ends_with("url") && S3Path::parse(text).is_none_or(|it| it.is_err()) =>
            {
                StreamUrl::try_from(text.clone()).map(drop).map_err(|reason| Invalid::new("", reason))
            }
            Value::Object(fields) => check_urls(fields),
            Value::Array(list) => list.iter().filter_map(Value::as_object).try_for_each(check_urls),
            _ => Ok(()),
        };
        checked.map_err(|invalid| invalid.under(name))
    })
}

fn masked<S: Serializer>(body: &Map<String, Value>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut body = body.clone();
    urls(&mut body).into_iter().for_each(|(text, url)| *text = url.into());
    body.iter_mut().for_each(|(field, value)| super::masking::mask_paths(field, value));
    body.serialize(serializer)
}

/// A body's stream URLs, at any depth, each with its place.
fn urls(body: &mut Map<String, Value>) -> Vec<(&mut String, StreamUrl)> {
    let mut found = Vec::new();
    for (name, value) in body {
        match value {
            Value::String(text) if name.ends_with("url") => {
                found.extend(StreamUrl::try_from(text.clone()).ok().map(|url| (text, url)))
            }
            Value::Object(fields) => found.extend(urls(fields)),
            Value::Array(list) => {
                found.extend(list.iter_mut().filter_map(Value::as_object_mut).flat_map(urls))
            }
            _ => {}
        }
    }
    found
}
