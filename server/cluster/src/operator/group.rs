//! One pass over one group.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use k8s_openapi::api::coordination::v1::Lease;
use kube::ResourceExt;
use kube::api::{ApiResource, DynamicObject, Patch, PatchParams};
use serde_json::{Value, json};

use super::Operator;
use super::objects::Shape;
use super::server::{Declared, Visit, visit};
use super::spec::{Spec, wants_backup};
use super::status::{Findings, status};
use crate::Remote;
use crate::lease::is_backup;

/// For alarms, and for media that has come since a spec was refused.
const VISIT_EVERY: Duration = Duration::from_secs(5);
/// While a pod that has an address is not yet on air.
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// So that an edit by hand does not last.
const APPLY_EVERY: Duration = Duration::from_secs(600);

const POD_ENDS_WITHIN: Duration = Duration::from_secs(10);

/// As Kubernetes has it.
#[derive(Default)]
pub struct Seen {
    pub channels: BTreeMap<String, Arc<DynamicObject>>,
    /// The main's and the backup's.
    pub pods: [Option<Arc<DynamicObject>>; 2],
    /// The Lease's.
    pub holder: Option<String>,
    pub made: Vec<(ApiResource, Arc<DynamicObject>)>,
}

impl Seen {
    /// All whose change calls for a pass at once.
    fn gist(&self) -> String {
        let channels =
            self.channels.values().map(|channel| (&channel.metadata.uid, channel.metadata.generation));
        let pods = self.pods.iter().flatten().map(|pod| &pod.metadata.resource_version);
        format!("{:?}", (Vec::from_iter(channels), Vec::from_iter(pods), &self.holder))
    }
}

#[derive(Default)]
pub struct Memory {
    gist: String,
    next_pass: Option<Instant>,
    /// Each with when.
    applied: Vec<(Value, Instant)>,
    declared: Declared,
}

impl Memory {
    /// `None` if it has changed, and otherwise when it is due.
    pub fn urgency(&self, seen: &Seen) -> Option<Instant> {
        self.next_pass.filter(|_| self.gist == seen.gist())
    }

    pub fn is_due(&self, seen: &Seen, now: Instant) -> bool {
        self.urgency(seen) <= Some(now)
    }
}

pub struct Group {
    pub operator: Arc<Operator>,
    pub name: String,
    pub seen: Seen,
    pub memory: Memory,
}

impl Group {
    pub async fn reconcile(mut self) -> (String, Memory) {
        let pause = if self.seen.channels.is_empty() { self.remove().await } else { self.keep().await };
        (self.memory.gist, self.memory.next_pass) = (self.seen.gist(), Some(Instant::now() + pause));
        (self.name, self.memory)
    }

    fn full_name(&self) -> String {
        format!("{}-{}", self.operator.settings.name, self.name)
    }

    fn complain(&self, error: &kube::Error) {
        tracing::warn!(group = self.name, "{error}");
    }

    /// Its volumes stay, with the recordings.
    async fn remove(&mut self) -> Duration {
        tracing::info!(group = self.name, "its last channel has gone, so it is removed");
        // Otherwise they would come back from those volumes with the group's name. Only the active one obeys.
        let urls = Vec::from_iter(self.seen.pods.iter().flatten().filter_map(|pod| url_of(pod)));
        for url in &urls {
            let _ = self.visit(url, &BTreeMap::new(), urls.len() > 1).await;
        }
        self.memory = Memory::default();
        // For the standby to follow.
        tokio::time::sleep(RETRY_EVERY * u32::from(urls.len() > 1)).await;
        for (kind, object) in &self.seen.made {
            self.delete(kind, &object.name_any()).await;
        }
        if self.seen.holder.is_some() {
            // A pod that still ran would make it again.
            tokio::time::sleep(POD_ENDS_WITHIN).await;
            self.delete(&ApiResource::erase::<Lease>(&()), &self.full_name()).await;
        }
        VISIT_EVERY
    }

    async fn delete(&self, kind: &ApiResource, name: &str) {
        match self.operator.api(kind).delete(name, &Default::default()).await {
            Err(kube::Error::Api(status)) if status.code == 404 => {}
            outcome => outcome.map_or_else(|error| self.complain(&error), drop),
        }
    }

    async fn keep(&mut self) -> Duration {
        let wants_backup = self.seen.channels.values().any(|channel| wants_backup(channel));
        // One that is on its way out can still be the active one.
        let has_backup = wants_backup || self.seen.pods[1].is_some();
        let active = usize::from(has_backup && self.seen.holder.as_deref().is_some_and(is_backup));
        let (operator, service, pod) =
            (self.operator.clone(), self.full_name(), self.seen.pods[active].clone());
        let shape = Shape {
            operator: &operator.settings.name,
            group: &self.name,
            has_backup: wants_backup,
            active_pod: format!("{service}-{active}"),
        };
        let (workloads, others) =
            operator.templates.objects(&shape).into_iter().partition(|(kind, _)| kind.kind == "StatefulSet");
        let keys = operator.settings.stream_keys.as_deref();
        let specs = BTreeMap::from_iter(
            self.seen.channels.iter().map(|(name, channel)| (name.clone(), Spec::of(channel, keys))),
        );

        // The Service follows a switch at once, but a server is told of a backup before there is one.
        let refusal = self.apply(others).await;
        let url = pod.as_deref().and_then(url_of);
        let visit = match &url {
            Some(url) => self.visit(url, &specs, has_backup).await.map_err(|reason| ("Unreachable", reason)),
            None => Err(("Pending", format!("the pod {service}-{active} is not running yet"))),
        };
        let refusal = self.apply(workloads).await.or(refusal);
        let visit = visit.as_ref().map_err(|(state, reason)| (*state, reason.as_str()));
        let findings = Findings {
            service: &service,
            pod: pod.as_deref(),
            wants_backup,
            refusal: refusal.as_deref(),
            visit,
        };
        for (channel, spec) in self.seen.channels.values().zip(specs.values()) {
            self.report(channel, status(channel, spec, &findings)).await;
        }
        let is_settling = url.is_some()
            && visit.map_or(true, |visit| has_backup && !visit.pair.in_step && visit.refusals.is_empty());
        if is_settling { RETRY_EVERY } else { VISIT_EVERY }
    }

    /// Those that have changed or gone. Gives the reason if one is refused.
    async fn apply(&mut self, objects: Vec<(ApiResource, Value)>) -> Option<String> {
        let (how, mut refusal) = (PatchParams::apply("lamina-operator").force(), None);
        for (kind, mut object) in objects {
            let name = object["metadata"]["name"].as_str().unwrap_or_default().to_owned();
            let present =
                self.seen.made.iter().find(|(its, present)| *its == kind && present.name_any() == name);
            // They cannot be changed, and trying would block every other change.
            if let Some(claims) =
                present.and_then(|(_, present)| present.data["spec"].get("volumeClaimTemplates"))
            {
                object["spec"]["volumeClaimTemplates"] = claims.clone();
            }
            // A new one takes a moment to be seen.
            let good_for = if present.is_some() { APPLY_EVERY } else { VISIT_EVERY / 2 };
            if self.memory.applied.iter().any(|(known, at)| *known == object && at.elapsed() < good_for) {
                continue;
            }
            self.memory
                .applied
                .retain(|(known, _)| known["kind"] != kind.kind || known["metadata"]["name"] != name);
            match self.operator.api(&kind).patch(&name, &how, &Patch::Apply(&object)).await {
                Ok(_) => self.memory.applied.push((object, Instant::now())),
                Err(kube::Error::Api(status)) => refusal = Some(status.message),
                Err(error) => self.complain(&error),
            }
        }
        refusal
    }

    async fn visit(
        &mut self,
        url: &str,
        specs: &BTreeMap<String, Result<Spec, String>>,
        has_backup: bool,
    ) -> Result<Visit, String> {
        let (server, mut declared) = (
            Remote::new(url, self.operator.settings.token.clone()),
            std::mem::take(&mut self.memory.declared),
        );
        let specs = specs.iter().map(|(name, spec)| (name.clone(), spec.clone().ok())).collect();
        let visiting = tokio::task::spawn_blocking(move || {
            (visit(&server, &specs, has_backup, &mut declared), declared)
        });
        let visit;
        (visit, self.memory.declared) = visiting.await.map_err(|error| error.to_string())?;
        visit.map_err(|error| format!("its pod cannot be used: {error}"))
    }

    async fn report(&self, channel: &DynamicObject, status: Value) {
        if status
            .as_object()
            .into_iter()
            .flatten()
            .all(|(field, value)| channel.data["status"][field] == *value)
        {
            return;
        }
        let (api, patch) =
            (self.operator.api(&crate::resource::channels()), Patch::Merge(json!({"status": status})));
        let _ = api
            .patch_status(&channel.name_any(), &PatchParams::default(), &patch)
            .await
            .inspect_err(|error| self.complain(error));
    }
}

/// By its port named `api`.
fn url_of(pod: &DynamicObject) -> Option<String> {
    let address = pod.data["status"]["podIP"].as_str()?.parse().ok()?;
    let mut ports = pod.data["spec"]["containers"]
        .as_array()?
        .iter()
        .filter_map(|container| container["ports"].as_array())
        .flatten();
    let port = ports.find(|port| port["name"] == "api")?["containerPort"].as_u64()?.try_into().ok()?;
    Some(format!("http://{}", std::net::SocketAddr::new(address, port)))
}
