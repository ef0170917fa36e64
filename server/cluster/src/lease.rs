//! A Kubernetes Lease. Every write is a compare-and-swap, and it has run out once it has been seen not to change for its
//! length, so nobody's wall clock matters. Its calls block.
//!
//! It is not a library's, since the holder must know when its own write began, and must be able to name its successor.

use std::time::{Duration, Instant};

use anyhow::Context;
use k8s_openapi::api::coordination::v1 as api;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use k8s_openapi::jiff::Timestamp;
use kube::api::PostParams;
use kube::{Api, Client, ResourceExt};
use lamina_model::pair::PairRole;
use tokio::runtime::Runtime;

/// It says which of the two pods has the Lease, and which start of it.
pub fn holder_name(role: PairRole, start: u64) -> String {
    format!("{}-{start:x}", if role == PairRole::Main { "main" } else { "backup" })
}

pub(crate) fn is_backup(holder: &str) -> bool {
    holder.starts_with("backup-")
}

pub enum Look {
    /// By a write that began then.
    Held { since: Instant },
    /// `is_renewed` if it has changed since the last look.
    Others { is_renewed: bool, free_at: Instant },
}

pub struct Lease {
    runtime: Runtime,
    api: Api<api::Lease>,
    name: String,
    holder: String,
    length: Duration,
    /// As it was last seen, if it was there, and since when it has been so.
    seen: Option<(Option<api::Lease>, Instant)>,
    is_failing: bool,
}

impl Lease {
    /// In the pod's own namespace, or as `KUBECONFIG` says.
    pub fn open(name: &str, holder: &str, length: Duration) -> anyhow::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let api = Api::default_namespaced(runtime.block_on(Client::try_default())?);
        Ok(Self {
            runtime,
            api,
            name: name.into(),
            holder: holder.into(),
            length,
            seen: None,
            is_failing: false,
        })
    }

    pub fn length(&self) -> Duration {
        self.length
    }

    /// Renews it if it is this server's, and otherwise takes it if it `may_take` and it has run out. One that `is_active`
    /// need not wait to make it, as after somebody has deleted it.
    pub fn look(&mut self, may_take: bool, is_active: bool) -> anyhow::Result<Look> {
        let look = self.try_look(may_take, is_active);
        match (&look, std::mem::replace(&mut self.is_failing, look.is_err())) {
            (Err(error), false) => tracing::warn!("the Lease `{}` cannot be reached: {error:#}", self.name),
            (Ok(_), true) => tracing::info!("the Lease `{}` can be reached again", self.name),
            _ => {}
        }
        look
    }

    fn try_look(&mut self, may_take: bool, is_active: bool) -> anyhow::Result<Look> {
        if let Some(since) = self.is_own().then(|| self.write(self.holder.clone())).transpose()?.flatten() {
            return Ok(Look::Held { since });
        }
        let found = self.ask(self.api.get_opt(&self.name))??;
        let version = |lease: &Option<api::Lease>| lease.as_ref().map(ResourceExt::resource_version);
        let is_renewed = self.seen.as_ref().is_some_and(|(seen, _)| version(seen) != version(&found));
        let since = self.seen.as_ref().filter(|_| !is_renewed).map_or_else(Instant::now, |(_, since)| *since);
        let its_s =
            found.as_ref().and_then(|lease| lease.spec.as_ref()?.lease_duration_seconds?.try_into().ok());
        let (free_at, is_absent) =
            (since + self.length.max(Duration::from_secs(its_s.unwrap_or(0))), found.is_none());
        self.seen = Some((found, since));
        if self.is_own() || (is_absent && is_active) || (may_take && Instant::now() >= free_at) {
            return Ok(Look::Held {
                since: self.write(self.holder.clone())?.context("somebody else has just written it")?,
            });
        }
        Ok(Look::Others { is_renewed, free_at })
    }

    pub fn give_to(&mut self, heir: &str) -> anyhow::Result<()> {
        anyhow::ensure!(self.is_own(), "this server does not hold it");
        self.write(heir.into())?.map(drop).context("somebody else has just written it")
    }

    fn is_own(&self) -> bool {
        let spec = self.seen.as_ref().and_then(|(lease, _)| lease.as_ref()?.spec.as_ref());
        spec.is_some_and(|spec| spec.holder_identity.as_ref() == Some(&self.holder))
    }

    fn ask<T>(&self, request: impl Future<Output = T>) -> anyhow::Result<T> {
        self.runtime
            .block_on(async { tokio::time::timeout(self.length, request).await })
            .context("the API server does not answer")
    }

    /// Gives when it began, or `None` if the Lease is no longer as it was seen.
    fn write(&mut self, holder: String) -> anyhow::Result<Option<Instant>> {
        let (began, now) = (Instant::now(), Some(MicroTime(Timestamp::now())));
        let seen = self.seen.as_ref().and_then(|(lease, _)| lease.clone());
        let (is_new, mut lease, how) = (seen.is_none(), seen.unwrap_or_default(), PostParams::default());
        lease.metadata.name = Some(self.name.clone());
        let spec = lease.spec.get_or_insert_default();
        if spec.holder_identity.replace(holder.clone()) != Some(holder) {
            (spec.acquire_time, spec.lease_transitions) =
                (now.clone(), Some(spec.lease_transitions.map_or(0, |count| count + 1)));
        }
        (spec.renew_time, spec.lease_duration_seconds) = (now, Some(self.length.as_secs() as i32));
        let written = if is_new {
            self.ask(self.api.create(&how, &lease))
        } else {
            self.ask(self.api.replace(&self.name, &how, &lease))
        };
        match written? {
            Ok(lease) => self.seen = Some((Some(lease), Instant::now())),
            Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => return Ok(None),
            Err(error) => return Err(error.into()),
        }
        Ok(Some(began))
    }
}
