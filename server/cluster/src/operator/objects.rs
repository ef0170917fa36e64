//! The objects that a group gets. The chart says what they are like; this adds what only the operator knows.

use std::path::Path;

use anyhow::{Context, ensure};
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::Service;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::api::ApiResource;
use serde_json::Value;

pub const OPERATOR_LABEL: &str = "lamina.dev/operator";
pub const GROUP_LABEL: &str = "lamina.dev/group";
/// In a template, it stands for the group's name.
const PLACEHOLDER: &str = "__GROUP__";

pub fn kinds() -> [ApiResource; 3] {
    [
        ApiResource::erase::<StatefulSet>(&()),
        ApiResource::erase::<Service>(&()),
        ApiResource::erase::<PodDisruptionBudget>(&()),
    ]
}

pub struct Templates(Vec<(ApiResource, String)>);

pub struct Shape<'a> {
    pub operator: &'a str,
    pub group: &'a str,
    pub has_backup: bool,
    pub active_pod: String,
}

impl Templates {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let objects: Vec<Value> =
            yaml_serde::from_str(&std::fs::read_to_string(path)?).context("it is not a YAML list")?;
        let known = |object: Value| {
            let kind = kinds().into_iter().find(|kind| object["kind"] == kind.kind);
            let kind = kind.context("it may list only a StatefulSet, Services and a PodDisruptionBudget")?;
            let is_whole = object["spec"].is_object()
                && serde_json::from_value::<kube::api::DynamicObject>(object.clone()).is_ok();
            let is_named = object["metadata"]["name"].as_str().is_some_and(|name| name.contains(PLACEHOLDER));
            ensure!(is_whole && is_named, "its {} needs a spec, and {PLACEHOLDER} in its name", kind.kind);
            Ok((kind, object.to_string()))
        };
        objects.into_iter().map(known).collect::<Result<_, _>>().map(Self)
    }

    pub fn objects(&self, shape: &Shape) -> Vec<(ApiResource, Value)> {
        let label = |metadata: &mut Value| {
            metadata["labels"][OPERATOR_LABEL] = shape.operator.into();
            metadata["labels"][GROUP_LABEL] = shape.group.into();
        };
        let object = |(kind, template): &(ApiResource, String)| {
            // The schema keeps a group's name to letters, digits and dashes.
            let mut object: Value = template.replace(PLACEHOLDER, shape.group).parse().expect("it was JSON");
            label(&mut object["metadata"]);
            let spec = &mut object["spec"];
            match kind.kind.as_str() {
                "StatefulSet" => {
                    spec["replicas"] = (1 + u8::from(shape.has_backup)).into();
                    label(&mut spec["template"]["metadata"]);
                }
                "Service" if spec["clusterIP"] != "None" => {
                    spec["selector"]["statefulset.kubernetes.io/pod-name"] = shape.active_pod.clone().into()
                }
                _ => {}
            }
            (kind.clone(), object)
        };
        self.0.iter().map(object).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(objects: &[(&str, &str, Value)]) -> anyhow::Result<Templates> {
        let object = |(kind, name, spec): &(&str, &str, Value)| json!({"kind": kind, "metadata": {"name": name}, "spec": spec});
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, Value::from_iter(objects.iter().map(object)).to_string())?;
        Templates::read(file.path())
    }

    #[test]
    fn a_group_gets_its_pods_and_a_service_for_the_active_one() {
        let templates = read(&[
            ("StatefulSet", "tv-__GROUP__", json!({})),
            ("Service", "tv-__GROUP__", json!({})),
            ("Service", "tv-__GROUP__-pods", json!({"clusterIP": "None"})),
        ]);
        let templates = templates.unwrap();
        for (has_backup, replicas) in [(false, 1), (true, 2)] {
            let shape = Shape { operator: "tv", group: "news", has_backup, active_pod: "tv-news-1".into() };
            let [(_, pods), (_, active), (_, all)] = &templates.objects(&shape)[..] else { panic!() };
            let labels = json!({OPERATOR_LABEL: "tv", GROUP_LABEL: "news"});
            assert_eq!(pods["metadata"], json!({"name": "tv-news", "labels": labels}));
            assert_eq!(
                pods["spec"],
                json!({"replicas": replicas, "template": {"metadata": {"labels": labels}}})
            );
            assert_eq!(active["spec"]["selector"]["statefulset.kubernetes.io/pod-name"], "tv-news-1");
            assert_eq!(all["spec"], json!({"clusterIP": "None"}));
        }
    }

    #[test]
    fn a_template_of_another_kind_or_with_one_name_for_all_groups_is_refused() {
        for (kind, name, words) in
            [("Secret", "__GROUP__", "may list only"), ("Service", "tv", "in its name")]
        {
            let refusal = read(&[(kind, name, json!({}))]).err().unwrap().to_string();
            assert!(refusal.contains(words), "{refusal}");
        }
    }
}
