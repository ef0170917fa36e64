//! One visit to a group's active server. It blocks.

use std::collections::BTreeMap;
use std::time::Duration;

use lamina_model::pair::PairStatus;
use serde_json::{Value, json};

use super::spec::Spec;
use crate::{Remote, RemoteError};

const READ_WITHIN: Duration = Duration::from_secs(2);
/// It opens every source first.
const DECLARE_WITHIN: Duration = Duration::from_secs(60);

/// What each channel was last declared as, to which start or term of which server.
#[derive(Default)]
pub struct Declared {
    to: (String, u64),
    documents: BTreeMap<String, Value>,
}

pub struct Visit {
    pub pair: PairStatus,
    /// Why the server refused each of those that it did.
    pub refusals: BTreeMap<String, String>,
    /// As the API gives them.
    pub reports: BTreeMap<String, Value>,
}

/// A channel with no spec has a bad one, and is left as it is.
pub fn visit(
    server: &Remote,
    specs: &BTreeMap<String, Option<Spec>>,
    has_backup: bool,
    declared: &mut Declared,
) -> Result<Visit, RemoteError> {
    let read = |path: &str| server.json::<Value>("GET", path, None, READ_WITHIN);
    let mut pair: PairStatus = server.json("GET", "/v1/pair", None, READ_WITHIN)?;
    if !pair.active {
        return Err(RemoteError {
            status: None,
            detail: "it is on standby, and no pod is active yet".into(),
        });
    } else if pair.peer_url.is_some() != has_backup {
        pair = server.json("PATCH", "/v1/pair", Some(&json!({"has_backup": has_backup})), READ_WITHIN)?;
    }
    let present: Vec<String> =
        serde_json::from_value(read("/v1/declared")?["channels"].take()).unwrap_or_default();
    for gone in present.iter().filter(|name| !specs.contains_key(*name)) {
        server.text("DELETE", &format!("/v1/declared/{gone}"), None, DECLARE_WITHIN)?;
    }
    let to = (server.url().to_owned(), pair.term);
    let is_same_server = std::mem::replace(&mut declared.to, to.clone()) == to;
    declared.documents.retain(|name, _| is_same_server && present.contains(name) && specs.contains_key(name));
    let mut refusals = BTreeMap::new();
    // Again for as long as that helps, since a route needs its channel to be there first.
    loop {
        let done = declared.documents.len();
        for (name, spec) in specs.iter().filter_map(|(name, spec)| Some((name, spec.as_ref()?))) {
            if declared.documents.get(name) == Some(&spec.document) {
                continue;
            }
            match server.text("PUT", &format!("/v1/declared/{name}"), Some(&spec.document), DECLARE_WITHIN) {
                Ok(_) => drop((
                    declared.documents.insert(name.clone(), spec.document.clone()),
                    refusals.remove(name),
                )),
                Err(RemoteError { status: Some(409 | 413 | 422), detail }) => {
                    drop(refusals.insert(name.clone(), spec.scrub(&detail)))
                }
                Err(error) => return Err(error),
            }
        }
        if refusals.is_empty() || declared.documents.len() == done {
            break;
        }
    }
    let mut reports = BTreeMap::new();
    for name in specs.keys() {
        match read(&format!("/v1/channels/{name}")) {
            Err(RemoteError { status: Some(404), .. }) => {}
            report => drop(reports.insert(name.clone(), report?)),
        }
    }
    Ok(Visit { pair, refusals, reports })
}
