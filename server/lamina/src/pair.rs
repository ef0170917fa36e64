//! A server's part in a pair: the threads that call the other, follow it, and hold the Lease.

mod handover;
mod part;
mod threads;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use lamina_cluster::{Lease, Remote};
use lamina_model::pair::{PairRole, PairStatus};
use lamina_runtime::{Error, Runtime, Standing};
use parking_lot::Mutex;
use url::Url;

use self::part::Part;
pub use self::part::{Heartbeat, Promise};
use crate::api::App;

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub role: PairRole,
    pub data: PathBuf,
    pub peer_url: Url,
    /// An admin's there. By default, this server's own.
    pub peer_token: Option<String>,
    /// Its name and length.
    pub lease: Option<(String, Duration)>,
}

pub struct Pair {
    app: App,
    settings: Settings,
    peer: Remote,
    part: Mutex<Part>,
    /// The latest, each with how long its call took.
    offsets: Mutex<Vec<(Duration, f64)>>,
    lease: Option<Mutex<Lease>>,
    handing_over: Mutex<()>,
}

impl Pair {
    /// Before the channels are restored, so that they send nothing until it is known who may.
    pub fn new(app: &App, settings: Settings, stored: Option<Standing>) -> anyhow::Result<Arc<Self>> {
        let id = lamina_cluster::holder_name(settings.role, fastrand::u64(..));
        let hosts = settings
            .peer_url
            .host_str()
            .map(String::from)
            .into_iter()
            .chain(std::env::var("KUBERNETES_SERVICE_HOST"));
        lamina_media::allow_own_hosts(hosts.collect());
        let lease =
            settings.lease.as_ref().map(|(name, length)| Lease::open(name, &id, *length).map(Mutex::new));
        let lease = lease.transpose().context("`lease` is set, but Kubernetes cannot be used")?;
        let part = Part::new(
            id,
            settings.role,
            settings.lease.as_ref().map(|(_, length)| *length),
            stored,
            Instant::now(),
        );
        let peer = Remote::new(settings.peer_url.as_str(), settings.peer_token.clone());
        let (offsets, handing_over) = Default::default();
        let pair = Arc::new(Self {
            app: app.clone(),
            settings,
            peer,
            part: part.into(),
            offsets,
            lease,
            handing_over,
        });
        pair.runtime().duty().pair(pair.settings.role);
        Ok(pair)
    }

    fn runtime(&self) -> &Runtime {
        self.app.runtime().expect("a pair is made after it")
    }

    /// Every change to the part goes through this, which makes the outputs and the store follow it.
    fn update<T>(&self, change: impl FnOnce(&mut Part, Instant) -> T) -> T {
        let (part, duty) = (&mut *self.part.lock(), self.runtime().duty());
        let (now, was_active, standing) = (Instant::now(), part.is_active(), part.standing);
        let outcome = change(part, now);
        part.may_send(now).map_or_else(|| duty.withdraw(), |until| duty.grant(until));
        duty.plan_handover(part.handover_at);
        if part.standing != standing {
            self.runtime().store_standing(part.standing);
        }
        match (was_active, part.is_active()) {
            (false, true) => tracing::info!(term = part.standing.term, "this server is now the active one"),
            (true, false) => tracing::info!("this server is now on standby"),
            _ => {}
        }
        outcome
    }

    pub fn status(&self) -> PairStatus {
        // The quickest call says most about the clocks.
        let offset_ms = self
            .offsets
            .lock()
            .iter()
            .min_by_key(|(took, _)| *took)
            .map(|(_, offset)| (offset * 1e4).round() / 10.0);
        let part = self.part.lock();
        let peer = part.peer(Instant::now());
        let error = match peer {
            None if part.is_alone() => None,
            None => Some(format!(
                "the other server does not answer: {}",
                part.link_error.as_deref().unwrap_or("it is silent")
            )),
            Some(peer) if peer.active == part.is_active() => {
                Some(format!("both are {}", if peer.active { "active" } else { "on standby" }))
            }
            Some(peer) if peer.active => part.why_behind(Instant::now()),
            Some(peer) => peer.error.as_ref().map(|error| format!("on the standby: {error}")),
        };
        PairStatus {
            role: part.role,
            active: part.is_active(),
            sending: self.runtime().duty().turn().is_some(),
            term: part.standing.term,
            in_step: peer.is_some() && error.is_none(),
            peer_url: (!part.is_alone()).then(|| self.peer.url().into()),
            clock_offset_ms: peer.and(offset_ms),
            handover_at: part.handover_at,
            error,
        }
    }

    /// A standby is not until it has all that the active one has, so that a rolling upgrade waits for that.
    pub fn is_ready(&self) -> bool {
        let part = self.part.lock();
        part.is_active() || part.has_caught_up
    }

    /// Where changes are to go, if not here, and why.
    pub fn refusal(&self) -> Option<(&str, String)> {
        let (part, url) = (self.part.lock(), self.peer.url());
        match (part.is_active(), part.handover_at) {
            (true, None) => None,
            (true, Some(_)) => {
                Some((url, format!("this server is handing over; in a moment, send changes to {url}")))
            }
            (false, _) => {
                Some((url, format!("this server is on standby; send changes to the active one, {url}")))
            }
        }
    }

    pub fn answer(&self, promise: &Promise) -> Heartbeat {
        self.update(|part, now| {
            part.receive(promise, now);
            part.heartbeat(now, self.runtime().now())
        })
    }

    pub fn set_has_backup(&self, has_backup: bool) -> Result<(), Error> {
        self.update(|part, now| match part.is_active() && self.lease.is_some() {
            true => {
                part.set_has_backup(has_backup, now);
                Ok(())
            }
            false => Err(Error::conflict("only the active server of a pair with a Lease has this setting")),
        })
    }
}
