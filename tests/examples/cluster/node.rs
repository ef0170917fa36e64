//! Stands in for the scheduler, the kubelet and DNS: each pod is a process, at a loopback address of its own.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lamina_tests::server::Server;
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::kubernetes::{Kubernetes, TOKEN};
use crate::relay;

pub const PODS: &str = "/api/v1/namespaces/tv/pods";

pub struct Node {
    pub servers: BTreeMap<String, Server>,
    pub media: TempDir,
    volumes: BTreeMap<String, TempDir>,
    /// Each pod's address, and whether it is cut off from the API server and its peer.
    places: BTreeMap<String, (SocketAddr, Arc<AtomicBool>)>,
    network: u8,
}

impl Node {
    pub fn new() -> Self {
        let (servers, volumes, places) = Default::default();
        Self {
            servers,
            media: tempfile::tempdir().expect("a folder"),
            volumes,
            places,
            network: fastrand::u8(1..),
        }
    }

    pub fn place(&mut self, pod: &str) -> (SocketAddr, Arc<AtomicBool>) {
        let next = ([127, 94, self.network, self.places.len() as u8 + 1], 9400).into();
        self.places.entry(pod.into()).or_insert((next, Arc::default())).clone()
    }

    pub fn stop(&mut self, pod: &str, signal: Signal) {
        self.volumes.extend(self.servers.remove(pod).map(|server| (pod.into(), server.stop(signal))));
    }

    /// Starts the pods that are new, and ends those that have been deleted.
    pub fn sync(&mut self, kubernetes: &Kubernetes) {
        for pod in kubernetes.api("GET", PODS, &Value::Null)["items"].as_array().expect("a list") {
            let name = pod["metadata"]["name"].as_str().expect("a name");
            let path = format!("{PODS}/{name}");
            if pod["metadata"]["deletionTimestamp"].is_string() {
                self.stop(name, Signal::TERM);
                kubernetes.api("DELETE", &path, &json!({"gracePeriodSeconds": 0}));
            } else if !self.servers.contains_key(name) {
                let binding = json!({"metadata": {"name": name}, "target": {"name": format!("node-{}", &name[name.len() - 1..])}});
                kubernetes.api("POST", &format!("{path}/binding"), &binding);
                self.start(kubernetes, name, pod);
                let status = json!({"phase": "Running", "podIP": self.place(name).0.ip(), "conditions": [{"type": "Ready", "status": "True"}]});
                kubernetes.api("PATCH", &format!("{path}/status"), &json!({"status": status}));
            }
        }
    }

    fn start(&mut self, kubernetes: &Kubernetes, name: &str, pod: &Value) {
        let (address, cut) = self.place(name);
        let api_port = relay::start(([127, 0, 0, 1], kubernetes.port).into(), vec![cut.clone()]);
        let mut environment = vec![
            ("KUBECONFIG", kubernetes.config_for(pod, api_port).display().to_string()),
            ("LAMINA_LISTEN", address.to_string()),
            ("LAMINA_MEDIA", self.media.path().display().to_string()),
        ];
        for variable in pod["spec"]["containers"][0]["env"].as_array().expect("a list") {
            let (key, value) = (variable["name"].as_str().expect("a name"), variable["value"].as_str());
            let label = variable["valueFrom"]["fieldRef"]["fieldPath"]
                .as_str()
                .and_then(|path| path.split('\'').nth(1));
            let peer = value.and_then(|url| {
                url.strip_prefix("http://")?.split_once(&format!(".{}:", pod["spec"]["subdomain"].as_str()?))
            });
            let value = match (peer, label) {
                (Some((peer, _)), _) => {
                    let (to, its_cut) = self.place(peer);
                    format!("http://127.0.0.1:{}", relay::start(to, vec![cut.clone(), its_cut]))
                }
                (_, Some(label)) => pod["metadata"]["labels"][label].as_str().expect("the label").into(),
                _ if key == "LAMINA_VIEWER_TOKEN" => "viewer".into(),
                _ => value.unwrap_or(TOKEN).into(),
            };
            environment.push((key, value));
        }
        let root = self.volumes.remove(name).unwrap_or_else(|| tempfile::tempdir().expect("a folder"));
        let mut server = Server::start_with(
            root,
            &[],
            &Vec::from_iter(environment.iter().map(|(key, value)| (*key, value.as_str()))),
        );
        server.token = Some(TOKEN.into());
        self.servers.insert(name.into(), server);
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        for (name, server) in self.servers.iter().filter(|_| std::thread::panicking()) {
            println!("the log of {name}:\n{}", server.log());
        }
    }
}
