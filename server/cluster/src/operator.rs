//! Keeps pods for each group of `Channel` resources, declares the channels to the active pod, and reports back.
//!
//! Nothing on air needs it: pods fail over by their Lease, and come back from their own stores.

mod group;
mod objects;
mod server;
mod spec;
mod status;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::StreamExt;
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::Pod;
use kube::api::{ApiResource, DynamicObject, ListParams};
use kube::runtime::reflector::{Store, store::Writer};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, ResourceExt};
use tokio::task::JoinSet;

use self::group::{Group, Memory, Seen};
use self::objects::Templates;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Groups that are worked on at once.
const MOST_AT_ONCE: usize = 32;

pub struct OperatorSettings {
    /// What its objects' names begin with.
    pub name: String,
    /// A YAML list of the objects that each group gets.
    pub template: PathBuf,
    /// An admin's, on every pod.
    pub token: Option<String>,
    /// A folder with a file for each.
    pub stream_keys: Option<PathBuf>,
}

struct Operator {
    settings: OperatorSettings,
    templates: Templates,
    client: Client,
}

struct Caches {
    channels: Store<DynamicObject>,
    pods: Store<DynamicObject>,
    leases: Store<DynamicObject>,
    /// Of each kind that it makes.
    made: Vec<(ApiResource, Store<DynamicObject>)>,
}

/// In the pod's own namespace, or as `KUBECONFIG` says. It returns only if it cannot start.
pub async fn operate(settings: OperatorSettings) -> anyhow::Result<()> {
    let templates =
        Templates::read(&settings.template).with_context(|| format!("{}", settings.template.display()))?;
    let client = Client::try_default()
        .await
        .context("Kubernetes cannot be used; run it in a pod, or set KUBECONFIG")?;
    let operator = Arc::new(Operator { settings, templates, client });
    let caches = operator.caches().await?;
    tracing::info!("ready, in the namespace {}", operator.client.default_namespace());
    // A group that is being worked on has given its memory away.
    let (mut memories, mut working) = (BTreeMap::<String, Option<Memory>>::new(), JoinSet::new());
    loop {
        let look_again = tokio::time::Instant::now() + LOOK_EVERY;
        let groups = caches.groups(&operator.settings.name);
        memories.retain(|name, memory| memory.is_none() || groups.contains_key(name));
        let is_due = |(name, seen): &(String, Seen)| {
            memories.get(name).is_none_or(|memory| {
                memory.as_ref().is_some_and(|memory| memory.is_due(seen, Instant::now()))
            })
        };
        let mut due = Vec::from_iter(groups.into_iter().filter(is_due));
        // What has changed goes before what is only being looked at again, and then whatever has waited longest.
        due.sort_by_cached_key(|(name, seen)| {
            memories.get(name).and_then(|memory| memory.as_ref()?.urgency(seen))
        });
        let mut due = due.into_iter();
        while tokio::time::Instant::now() < look_again {
            for (name, seen) in due.by_ref().take(MOST_AT_ONCE - working.len()) {
                let memory = memories.insert(name.clone(), None).flatten().unwrap_or_default();
                working.spawn(Group { operator: operator.clone(), name, seen, memory }.reconcile());
            }
            match tokio::time::timeout_at(look_again, working.join_next()).await {
                Ok(Some(done)) => memories.extend([done.map(|(name, memory)| (name, Some(memory)))?]),
                _ => tokio::time::sleep_until(look_again).await,
            }
        }
    }
}

impl Operator {
    fn api(&self, kind: &ApiResource) -> Api<DynamicObject> {
        Api::default_namespaced_with(self.client.clone(), kind)
    }

    /// Once it is full. Acting on one that is not would take channels off air.
    async fn cache(&self, kind: &ApiResource, labels: &str) -> anyhow::Result<Store<DynamicObject>> {
        let (api, writer, plural) = (self.api(kind), Writer::new(kind.clone()), kind.plural.clone());
        let listed = api.list_metadata(&ListParams::default().limit(1)).await;
        listed.with_context(|| {
            format!("{plural} cannot be listed; install the chart, with its definition and roles")
        })?;
        let (store, watched) = (writer.as_reader(), watcher(api, watcher::Config::default().labels(labels)));
        let events =
            watched.default_backoff().modify(|object| object.metadata.managed_fields = None).reflect(writer);
        tokio::spawn(events.for_each(move |event| {
            event.err().inspect(|error| tracing::warn!("{plural} cannot be watched: {error}"));
            std::future::ready(())
        }));
        store.wait_until_ready().await?;
        Ok(store)
    }

    async fn caches(&self) -> anyhow::Result<Caches> {
        let (own, mut made) = (format!("{}={}", objects::OPERATOR_LABEL, self.settings.name), Vec::new());
        for kind in objects::kinds() {
            made.push((kind.clone(), self.cache(&kind, &own).await?));
        }
        Ok(Caches {
            channels: self.cache(&crate::resource::channels(), "").await?,
            pods: self.cache(&ApiResource::erase::<Pod>(&()), &own).await?,
            leases: self.cache(&ApiResource::erase::<Lease>(&()), "").await?,
            made,
        })
    }
}

impl Caches {
    /// Also those whose channels have all gone, while any of their objects is left.
    fn groups(&self, prefix: &str) -> BTreeMap<String, Seen> {
        let mut groups = BTreeMap::<String, Seen>::new();
        for channel in
            self.channels.state().into_iter().filter(|channel| channel.metadata.deletion_timestamp.is_none())
        {
            groups.entry(spec::group_of(&channel)).or_default().channels.insert(channel.name_any(), channel);
        }
        let group_of = |object: &DynamicObject| object.labels().get(objects::GROUP_LABEL).cloned();
        for (kind, store) in &self.made {
            for (group, object) in
                store.state().into_iter().filter_map(|object| Some((group_of(&object)?, object)))
            {
                groups.entry(group).or_default().made.push((kind.clone(), object));
            }
        }
        for pod in self.pods.state() {
            let place = group_of(&pod)
                .and_then(|group| groups.get_mut(&group))
                .zip(pod.name_any().rsplit('-').next().and_then(|index| index.parse::<usize>().ok()));
            place.and_then(|(seen, index)| seen.pods.get_mut(index)).map(|place| place.insert(pod));
        }
        for lease in self.leases.state() {
            let group =
                lease.name_any().strip_prefix(&format!("{prefix}-")).and_then(|group| groups.get_mut(group));
            group.into_iter().for_each(|seen| {
                seen.holder = lease.data["spec"]["holderIdentity"].as_str().map(String::from)
            });
        }
        groups
    }
}
