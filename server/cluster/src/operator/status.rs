//! What a `Channel` says of itself.

use kube::ResourceExt;
use kube::api::DynamicObject;
use serde_json::{Value, json};

use super::server::Visit;
use super::spec::{Spec, format_name};

/// What is so for a whole group.
pub struct Findings<'a> {
    pub service: &'a str,
    pub pod: Option<&'a DynamicObject>,
    pub wants_backup: bool,
    /// From Kubernetes, about the group's objects.
    pub refusal: Option<&'a str>,
    /// Or the state that its channels are in, and why.
    pub visit: Result<&'a Visit, (&'static str, &'a str)>,
}

/// A reason and a message, unless the condition holds.
type Fault<'a> = Option<(&'static str, &'a str)>;

pub fn status(channel: &DynamicObject, spec: &Result<Spec, String>, findings: &Findings) -> Value {
    let (name, before, visit) = (channel.name_any(), &channel.data["status"], findings.visit);
    let report = visit.ok().and_then(|visit| visit.reports.get(&name));
    let off_air = match (visit, report) {
        (Err(fault), _) => Some(fault),
        (Ok(_), None) => Some(("OffAir", "no spec of it has been applied")),
        (Ok(visit), _) if !visit.pair.sending => {
            Some(("Fenced", "it has neither the Lease nor its backup's promise"))
        }
        _ => None,
    };
    let was_applied = conditions(before).any(|old| {
        old["type"] == "Applied"
            && old["status"] == "True"
            && old["observedGeneration"].as_i64() == channel.metadata.generation
    });
    let unapplied = match (spec, findings.refusal, visit) {
        (Err(reason), ..) => Some(("Invalid", reason.as_str())),
        (_, Some(reason), _) => Some(("ObjectsRefused", reason)),
        (_, _, Ok(visit)) => visit.refusals.get(&name).map(|reason| ("Refused", reason.as_str())),
        (_, _, Err((_, reason))) => (!was_applied).then_some(("Pending", reason)),
    };
    let out_of_step = match visit {
        Ok(Visit { pair, .. }) => {
            (!pair.in_step).then(|| ("NotInStep", pair.error.as_deref().unwrap_or_default()))
        }
        Err((_, reason)) => Some(("NotInStep", reason)),
    };
    let faults = [("Applied", unapplied), ("Ready", off_air)]
        .into_iter()
        .chain(findings.wants_backup.then_some(("Redundant", out_of_step)));
    json!({
        "format": report.map(|report| format_name(&report["format"])).or(spec.as_ref().ok().map(|spec| spec.format.clone())),
        "service": findings.service,
        "pod": findings.pod.map(ResourceExt::name_any),
        "node": findings.pod.map(|pod| &pod.data["spec"]["nodeName"]),
        "state": off_air.map_or("OnAir", |(state, _)| state),
        "alarms": report.map(alarms).filter(|alarms| !alarms.is_empty()),
        "backup": findings.wants_backup.then(|| out_of_step.map_or("InStep", |(state, _)| state)),
        "conditions": Vec::from_iter(faults.map(|(kind, fault)| condition(channel, kind, fault))),
    })
}

fn conditions(status: &Value) -> impl Iterator<Item = &Value> {
    status["conditions"].as_array().into_iter().flatten()
}

fn condition(channel: &DynamicObject, kind: &str, fault: Fault) -> Value {
    let (status, (reason, message)) =
        (if fault.is_none() { "True" } else { "False" }, fault.unwrap_or((kind, "")));
    let same = conditions(&channel.data["status"]).find(|old| old["type"] == kind && old["status"] == status);
    let now = || jiff::Timestamp::now().strftime("%FT%TZ").to_string().into();
    json!({
        "type": kind,
        "status": status,
        "reason": reason,
        "message": format!("{message:.2000}"),
        "observedGeneration": channel.metadata.generation,
        "lastTransitionTime": same.map_or_else(now, |old| old["lastTransitionTime"].clone()),
    })
}

/// The channel's own, and then its layers and outputs that are in trouble.
fn alarms(report: &Value) -> String {
    let own = report["status"]["alarms"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .map(String::from);
    let members = ["layers", "outputs"].into_iter().flat_map(|kind| {
        report[kind].as_object().into_iter().flatten().filter_map(move |(name, member)| {
            let state = member["status"]["state"]
                .as_str()
                .filter(|state| ["failed", "lost", "connecting"].contains(state))?;
            Some(format!("{kind}.{name}:{state}"))
        })
    });
    Vec::from_iter(own.chain(members)).join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNREACHABLE: Result<&Visit, (&str, &str)> = Err(("Unreachable", "it is silent"));

    fn channel(generation: u32, status: &Value) -> DynamicObject {
        let metadata = json!({"name": "news", "generation": generation});
        serde_json::from_value(json!({"metadata": metadata, "spec": {}, "status": status})).unwrap()
    }

    fn visit(sending: bool, in_step: bool, report: Value) -> Visit {
        let pair = json!({"role": "main", "active": true, "term": 1, "sending": sending, "in_step": in_step});
        let (pair, reports) = (serde_json::from_value(pair).unwrap(), [("news".into(), report)].into());
        Visit { pair, refusals: Default::default(), reports }
    }

    fn status_of(channel: &DynamicObject, visit: Result<&Visit, (&'static str, &str)>) -> Value {
        let findings = Findings { service: "tv-news", pod: None, wants_backup: true, refusal: None, visit };
        status(channel, &Spec::of(channel, None), &findings)
    }

    fn reasons(status: &Value) -> Vec<&str> {
        conditions(status).map(|condition| condition["reason"].as_str().unwrap()).collect()
    }

    #[test]
    fn each_fault_fails_its_own_condition() {
        let mut refused = visit(true, true, json!({}));
        refused.refusals.insert("news".into(), "no such file".into());
        for (visit, expected) in [
            (Ok(&visit(true, true, json!({}))), ["Applied", "Ready", "Redundant"]),
            (Ok(&refused), ["Refused", "Ready", "Redundant"]),
            (Ok(&visit(false, true, json!({}))), ["Applied", "Fenced", "Redundant"]),
            (Ok(&visit(true, false, json!({}))), ["Applied", "Ready", "NotInStep"]),
            (UNREACHABLE, ["Pending", "Unreachable", "NotInStep"]),
        ] {
            assert_eq!(reasons(&status_of(&channel(1, &Value::Null), visit)), expected);
        }
    }

    #[test]
    fn a_spec_stays_applied_with_its_time_while_its_pod_is_away_until_it_is_edited() {
        let applied = json!({"type": "Applied", "status": "True", "observedGeneration": 1, "lastTransitionTime": "then"});
        let before = json!({"conditions": [applied]});
        let [same, edited] = [1, 2].map(|generation| status_of(&channel(generation, &before), UNREACHABLE));
        assert_eq!([reasons(&same)[0], reasons(&edited)[0]], ["Applied", "Pending"]);
        assert_eq!(
            [same, edited].map(|status| status["conditions"][0]["lastTransitionTime"] == "then"),
            [true, false]
        );
    }

    #[test]
    fn alarms_name_the_layers_and_outputs_that_are_in_trouble() {
        let state = |state| json!({"status": {"state": state}});
        let layers = json!({"1": state("playing"), "2": state("lost")});
        let report = json!({"status": {"alarms": ["black"]}, "layers": layers, "outputs": {"tx": state("connecting")}});
        assert_eq!(alarms(&report), "black,layers.2:lost,outputs.tx:connecting");
    }
}
