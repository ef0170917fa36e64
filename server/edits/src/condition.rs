//! Entity tags, so that two operators do not overwrite each other.
//!
//! A tag is a hash of a resource's settings. So it holds while the status moves on, and through a restart.

use lamina_model::Error;
use lamina_model::playout::ScheduleReport;
use lamina_model::settings::{
    Channel, Cue, Guest, Highlight, Layer, Macro, Output, SceneSettings, Schedule, ScheduleEvent,
};
use lamina_model::status::{
    ChannelReport, CueReport, GuestReport, HighlightReport, LayerReport, MacroReport, OutputReport,
    SceneReport,
};
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

pub trait Tagged {
    /// What the tag is made from.
    fn settings(&self) -> impl Serialize;

    /// With its quotes.
    fn tag(&self) -> String {
        format!(
            "\"{:.16x}\"",
            Sha256::digest(serde_json::to_vec(&self.settings()).expect("settings are JSON"))
        )
    }
}

macro_rules! tagged {
    ($($settings:ty, $report:ty;)*) => {$(
        impl Tagged for $settings {
            fn settings(&self) -> impl Serialize {
                self
            }
        }

        impl Tagged for $report {
            fn settings(&self) -> impl Serialize {
                &self.settings
            }
        }
    )*};
}

tagged! {
    Layer, LayerReport;
    Cue, CueReport;
    Output, OutputReport;
    Schedule, ScheduleReport;
    SceneSettings, SceneReport;
    Macro, MacroReport;
    Highlight, HighlightReport;
    Guest, GuestReport;
}

impl Tagged for ScheduleEvent {
    fn settings(&self) -> impl Serialize {
        self
    }
}

/// A channel's tag covers its layers and outputs, since its document can replace them.
pub struct Whole<'a> {
    pub settings: &'a Channel,
    pub layers: Vec<(u32, &'a Layer)>,
    pub outputs: Vec<(&'a String, &'a Output)>,
}

impl Tagged for Whole<'_> {
    fn settings(&self) -> impl Serialize {
        json!([self.settings, self.layers, self.outputs])
    }
}

impl Tagged for ChannelReport {
    fn settings(&self) -> impl Serialize {
        let layers = self.layers.iter().map(|(&number, layer)| (number, &layer.settings)).collect();
        let outputs = self.outputs.iter().map(|(name, output)| (name, &output.settings)).collect();
        json!(Whole { settings: &self.settings, layers, outputs }.settings())
    }
}

/// The `If-Match` and `If-None-Match` headers of a request that changes something.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    pub if_match: Option<String>,
    pub if_none_match: Option<String>,
}

impl Condition {
    pub fn check(&self, resource: Option<&impl Tagged>) -> Result<(), Error> {
        self.check_tag(resource.map(|resource| || resource.tag()))
    }

    /// For what has no tag, such as a file, which only `*` names.
    pub fn check_presence(&self, is_there: bool) -> Result<(), Error> {
        self.check_tag(is_there.then_some(|| "*".into()))
    }

    fn check_tag(&self, tag: Option<impl Fn() -> String>) -> Result<(), Error> {
        let names_it = |list: &String| {
            // Proxies that compress mark a tag as weak, and shells eat its quotes.
            let bare = |tag: &str| tag.trim().trim_start_matches("W/").trim_matches('"').to_owned();
            let tag = tag.as_ref().map(|tag| bare(&tag()));
            tag.is_some_and(|tag| list.split(',').map(bare).any(|named| named == "*" || named == tag))
        };
        let reason = match tag {
            Some(_) if self.if_none_match.as_ref().is_some_and(names_it) => {
                "there is one of that name already; choose another name, or change that one"
            }
            _ if self.if_match.as_ref().is_none_or(names_it) => return Ok(()),
            Some(_) => "it has been changed since it was read; read it again, and then make the change",
            None => "it is not there any more; make it anew",
        };
        Err(Error::Changed(reason.into()))
    }
}
