//! What one server has seen of the Lease, and what it may therefore write. It is given the time, and does no I/O.

use std::time::{Duration, Instant};

use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;

pub struct Record {
    pub name: String,
    /// What this server is called in it.
    pub holder: String,
    pub length: Duration,
    /// As it was last seen, if it was there, and since when it has been so.
    seen: Option<(Option<Lease>, Instant)>,
}

impl Record {
    pub fn new(name: &str, holder: &str, length: Duration) -> Self {
        Self { name: name.into(), holder: holder.into(), length, seen: None }
    }

    pub fn lease(&self) -> Option<&Lease> {
        self.seen.as_ref()?.0.as_ref()
    }

    fn spec(&self) -> Option<&LeaseSpec> {
        self.lease()?.spec.as_ref()
    }

    /// Says whether it has changed since it was last seen.
    pub fn note(&mut self, found: Option<Lease>, now: Instant) -> bool {
        let version = |lease: &Option<Lease>| lease.as_ref().map(ResourceExt::resource_version);
        let is_renewed = self.seen.as_ref().is_some_and(|(seen, _)| version(seen) != version(&found));
        let since = self.seen.as_ref().filter(|_| !is_renewed).map_or(now, |(_, since)| *since);
        self.seen = Some((found, since));
        is_renewed
    }

    pub fn is_own(&self) -> bool {
        self.spec().is_some_and(|spec| spec.holder_identity.as_ref() == Some(&self.holder))
    }

    /// Its holder may have been set up with a longer length than this server.
    pub fn free_at(&self) -> Option<Instant> {
        let its_s = self.spec().and_then(|spec| spec.lease_duration_seconds?.try_into().ok());
        Some(self.seen.as_ref()?.1 + self.length.max(Duration::from_secs(its_s.unwrap_or(0))))
    }

    pub fn may_write(&self, may_take: bool, is_active: bool, now: Instant) -> bool {
        let is_free = self.free_at().is_some_and(|free_at| now >= free_at);
        self.is_own() || (is_active && self.lease().is_none()) || (may_take && is_free)
    }

    /// What to write. It has the version that was seen, so the write fails if another has come between.
    pub fn held_by(&self, holder: &str, time: Timestamp) -> Lease {
        let (mut lease, time) = (self.lease().cloned().unwrap_or_default(), Some(MicroTime(time)));
        lease.metadata.name = Some(self.name.clone());
        let spec = lease.spec.get_or_insert_default();
        if spec.holder_identity.replace(holder.into()).as_deref() != Some(holder) {
            (spec.acquire_time, spec.lease_transitions) =
                (time.clone(), Some(spec.lease_transitions.map_or(0, |count| count + 1)));
        }
        (spec.renew_time, spec.lease_duration_seconds) = (time, Some(self.length.as_secs() as i32));
        lease
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn record() -> (Record, impl Fn(u64) -> Instant) {
        let start = Instant::now();
        (Record::new("news", "main-1", Duration::from_secs(2)), move |s| start + Duration::from_secs(s))
    }

    fn lease(holder: &str, version: &str, length_s: u32) -> Option<Lease> {
        let spec = json!({"holderIdentity": holder, "leaseDurationSeconds": length_s, "leaseTransitions": 4});
        Some(serde_json::from_value(json!({"metadata": {"resourceVersion": version}, "spec": spec})).unwrap())
    }

    #[test]
    fn another_holders_lease_is_free_once_it_has_not_changed_for_the_longer_length() {
        let (mut record, at) = record();
        assert!(!record.note(lease("backup-1", "1", 2), at(0)));
        assert!(record.note(lease("backup-1", "2", 2), at(1)));
        assert!(!record.note(lease("backup-1", "2", 2), at(2)));
        assert_eq!([2, 3].map(|s| record.may_write(true, false, at(s))), [false, true]);
        assert!(!record.may_write(false, true, at(9)));
        record.note(lease("backup-1", "3", 5), at(10));
        assert_eq!(record.free_at(), Some(at(15)));
    }

    #[test]
    fn only_the_active_server_makes_a_deleted_lease_at_once() {
        let (mut record, at) = record();
        record.note(lease("backup-1", "1", 2), at(0));
        record.note(None, at(9));
        assert_eq!([true, false].map(|is_active| record.may_write(true, is_active, at(9))), [true, false]);
        assert!(record.may_write(true, false, at(11)));
    }

    #[test]
    fn one_that_was_passed_to_this_start_is_its_own_and_an_earlier_starts_is_not() {
        let (mut record, at) = record();
        for (holder, is_own) in [("main-1", true), ("main-0", false)] {
            record.note(lease(holder, holder, 2), at(0));
            assert_eq!(record.may_write(false, false, at(0)), is_own);
        }
    }

    #[test]
    fn a_write_names_the_version_that_was_seen_and_counts_only_a_change_of_holder() {
        let (mut record, at) = record();
        record.note(lease("main-1", "7", 2), at(0));
        let written = |holder| {
            let lease = record.held_by(holder, Timestamp::UNIX_EPOCH);
            (lease.resource_version(), lease.spec.unwrap().lease_transitions)
        };
        assert_eq!(["main-1", "backup-1"].map(written), [4, 5].map(|count| (Some("7".into()), Some(count))));
    }
}
