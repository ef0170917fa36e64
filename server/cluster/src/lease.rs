//! A Kubernetes Lease. Every write is a compare-and-swap, and it has run out once it has been seen not to change for its
//! length, so nobody's wall clock matters. Its calls block.
//!
//! It is not a library's, since the holder must know when its own write began, and must be able to name its successor.

mod record;

use std::time::{Duration, Instant};

use anyhow::Context;
use k8s_openapi::api::coordination::v1 as api;
use k8s_openapi::jiff::Timestamp;
use kube::api::PostParams;
use kube::{Api, Client};
use lamina_model::pair::PairRole;
use tokio::runtime::Runtime;

use self::record::Record;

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
    record: Record,
    is_failing: bool,
}

impl Lease {
    /// In the pod's own namespace, or as `KUBECONFIG` says.
    pub fn open(name: &str, holder: &str, length: Duration) -> anyhow::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let api = Api::default_namespaced(runtime.block_on(Client::try_default())?);
        Ok(Self { runtime, api, record: Record::new(name, holder, length), is_failing: false })
    }

    pub fn length(&self) -> Duration {
        self.record.length
    }

    /// Renews it if it is this server's, and otherwise takes it if it `may_take` and it has run out. One that `is_active`
    /// need not wait to make it, as after somebody has deleted it.
    pub fn look(&mut self, may_take: bool, is_active: bool) -> anyhow::Result<Look> {
        let look = self.try_look(may_take, is_active);
        match (&look, std::mem::replace(&mut self.is_failing, look.is_err())) {
            (Err(error), false) => {
                tracing::warn!("the Lease `{}` cannot be reached: {error:#}", self.record.name)
            }
            (Ok(_), true) => tracing::info!("the Lease `{}` can be reached again", self.record.name),
            _ => {}
        }
        look
    }

    fn try_look(&mut self, may_take: bool, is_active: bool) -> anyhow::Result<Look> {
        let holder = self.record.holder.clone();
        if let Some(since) = self.record.is_own().then(|| self.write(&holder)).transpose()?.flatten() {
            return Ok(Look::Held { since });
        }
        let found = self.ask(self.api.get_opt(&self.record.name))??;
        let is_renewed = self.record.note(found, Instant::now());
        if self.record.may_write(may_take, is_active, Instant::now()) {
            return Ok(Look::Held {
                since: self.write(&holder)?.context("somebody else has just written it")?,
            });
        }
        Ok(Look::Others { is_renewed, free_at: self.record.free_at().expect("it has just been seen") })
    }

    pub fn give_to(&mut self, successor: &str) -> anyhow::Result<()> {
        anyhow::ensure!(self.record.is_own(), "this server does not hold it");
        self.write(successor)?.map(drop).context("somebody else has just written it")
    }

    fn ask<T>(&self, request: impl Future<Output = T>) -> anyhow::Result<T> {
        self.runtime
            .block_on(async { tokio::time::timeout(self.length(), request).await })
            .context("the API server does not answer")
    }

    /// Gives when it began, or `None` if the Lease is no longer as it was seen.
    fn write(&mut self, holder: &str) -> anyhow::Result<Option<Instant>> {
        let (began, lease, how) =
            (Instant::now(), self.record.held_by(holder, Timestamp::now()), PostParams::default());
        let written = match self.record.lease() {
            None => self.ask(self.api.create(&how, &lease)),
            Some(_) => self.ask(self.api.replace(&self.record.name, &how, &lease)),
        };
        match written? {
            Ok(lease) => _ = self.record.note(Some(lease), Instant::now()),
            Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => return Ok(None),
            Err(error) => return Err(error.into()),
        }
        Ok(Some(began))
    }
}
