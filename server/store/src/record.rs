//! What is posted to the store.

use lamina_model::playout::AsRun;
use lamina_model::settings::json_with_secrets;
use serde::Serialize;

/// The `kind` column of the table `resources`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A channel's own settings.
    Channel,
    /// Its next, on the manual clock.
    Frame,
    Layer,
    LayerMark,
    Cue,
    Output,
    Schedule,
    ScheduleMark,
    Batches,
    Splices,
    /// Those that are on.
    Breaks,
    /// Its scenes, macros and highlights.
    Gallery,
    Switcher,
    /// A channel as the configuration file last had it. It belongs to no channel, and neither do the next.
    Configured,
    /// What has been measured of a file.
    Measure,
    /// The server's own, in its pair.
    Standing,
    /// What an operator has said of a file.
    Facts,
    Webhook,
}

/// A channel's name, a kind, and a name within those.
pub(crate) type Key = (String, Kind, String);
/// It is turned into JSON on the store's thread.
pub(crate) type Body = Box<dyn FnOnce() -> String + Send>;

pub enum Record {
    /// Without a body, it is removed.
    Resource(Key, Option<Body>),
    /// Removes all of a channel's resources. Its as-run log stays.
    Forget(String),
    AsRun(i64, String, AsRun),
}

impl Record {
    pub fn of(
        channel: &str,
        kind: Kind,
        name: impl ToString,
        body: Option<impl Serialize + Send + 'static>,
    ) -> Self {
        let body = body.map(|body| Box::new(move || json_with_secrets(&body)) as Body);
        Self::Resource((channel.into(), kind, name.to_string()), body)
    }
}
