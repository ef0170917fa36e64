//! Web pages and templates, and what can be asked of them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Check, Invalid, Protocol, StreamUrl};

/// It is copied with its layer, on the channel's thread.
const MOST_DATA_BYTES: usize = 256 << 10;

/// A web page, a CasparCG template or an OGraf graphic: transparent, at the channel's size, and on channel time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HtmlSource {
    /// A page or an `.ograf.json` manifest, below the media folder.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub path: Option<String>,
    /// An `http` or `https` page instead.
    pub url: Option<StreamUrl>,
    /// An object. A CasparCG template also takes a string, such as its XML.
    #[serde(default)]
    pub data: Value,
    /// How a CasparCG template is given an object.
    #[serde(default)]
    pub data_format: DataFormat,
    /// Whether a template has been told to play. It follows `play` and `stop`.
    #[serde(default = "yes")]
    #[schema(default = true)]
    pub playing: bool,
}

fn yes() -> bool {
    true
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DataFormat {
    #[default]
    Json,
    Xml,
}

fn check_data(data: &Value) -> Result<(), Invalid> {
    if !(data.is_null() || data.is_object() || data.is_string()) {
        return Err(Invalid::new("data", "expected an object or a string"));
    }
    if data.to_string().len() > MOST_DATA_BYTES {
        return Err(Invalid::new(
            "data",
            format!("is over {} kB; put pictures in the media folder, and name them", MOST_DATA_BYTES >> 10),
        ));
    }
    Ok(())
}

impl Check for HtmlSource {
    fn check(&self) -> Result<(), Invalid> {
        match (&self.path, &self.url) {
            (Some(_), Some(_)) | (None, None) => Err(Invalid::new("path", "give either a path or a url")),
            (_, Some(url)) if url.protocol() != Protocol::Http => {
                Err(Invalid::new("url", "must be http or https"))
            }
            _ => check_data(&self.data),
        }
    }
}

impl HtmlSource {
    pub fn name(&self) -> String {
        self.path.clone().or(self.url.as_ref().map(StreamUrl::to_string)).unwrap_or_default()
    }

    /// Keeps up with a call, so that the page can be brought back as it is.
    pub fn follow(&mut self, call: &PageCall) {
        match call {
            PageCall::Play(_) => self.playing = true,
            PageCall::Stop(_) => self.playing = false,
            PageCall::Update(Update { data, .. }) => {
                self.data = match (self.fields_of(&self.data), self.fields_of(data)) {
                    (Some(old), Some(new)) => Value::Object(old.into_iter().chain(new).collect()),
                    _ => data.clone(),
                }
            }
            _ => {}
        }
    }

    fn fields_of(&self, data: &Value) -> Option<Map<String, Value>> {
        match data {
            Value::String(text) if self.data_format == DataFormat::Json => serde_json::from_str(text).ok(),
            _ => data.as_object().cloned(),
        }
    }

    /// What takes the page from `before` to this. `None` if it must be loaded again.
    pub fn calls_from(&self, before: &Self) -> Option<Vec<PageCall>> {
        let update = (self.data != before.data)
            .then(|| PageCall::Update(Update { data: self.data.clone(), skip_animation: false }));
        let action =
            if self.playing { PageCall::Play(Play::default()) } else { PageCall::Stop(Action::default()) };
        let is_same_page =
            (&self.path, &self.url, self.data_format) == (&before.path, &before.url, before.data_format);
        let has_lost_its_data = update.is_some() && self.data.is_null();
        (is_same_page && !has_lost_its_data)
            .then(|| update.into_iter().chain((self.playing != before.playing).then_some(action)).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PageCall {
    Play(Play),
    Stop(Action),
    Next(Action),
    Update(Update),
    Invoke(Invoke),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// For an OGraf graphic: the step to go to, from 0.
    pub step: u32,
    /// For an OGraf graphic.
    pub skip_animation: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    /// For an OGraf graphic.
    pub skip_animation: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Update {
    /// The page is given just this. An object's fields are also merged into the source's `data`, as are those of a string of JSON. Any other string replaces it.
    pub data: Value,
    /// For an OGraf graphic.
    #[serde(default)]
    pub skip_animation: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Invoke {
    /// A function of the page's, like `showScore` or `board.flash`; or an OGraf graphic's custom action.
    pub name: String,
    /// A function's arguments. A custom action takes one, its payload.
    #[serde(default)]
    pub args: Vec<Value>,
    /// For an OGraf graphic.
    #[serde(default)]
    pub skip_animation: bool,
}

impl Check for Play {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

impl Check for Action {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

impl Check for Update {
    fn check(&self) -> Result<(), Invalid> {
        if self.data.is_null() {
            Err(Invalid::new("data", "missing; give an object or a string"))
        } else {
            check_data(&self.data)
        }
    }
}

impl Check for Invoke {
    fn check(&self) -> Result<(), Invalid> {
        if self.name.is_empty() || self.name.contains(['(', ')']) {
            return Err(Invalid::new(
                "name",
                "must be a name alone, like showScore; its arguments go in args",
            ));
        }
        Ok(())
    }
}
