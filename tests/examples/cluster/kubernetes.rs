//! An API server on loopback, with the chart installed.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use lamina_tests::network::free_port;
use lamina_tests::server::{Process, program, until};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const CHANNELS: &str = "/apis/lamina.dev/v1/namespaces/tv/channels";
pub const TOKEN: &str = "shared";
const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docker/chart");

pub struct Kubernetes {
    /// The API server comes second.
    pub processes: Vec<Process>,
    pub folder: TempDir,
    pub port: u16,
    /// Of `kubectl proxy`, which needs no TLS.
    proxy_port: u16,
}

impl Kubernetes {
    pub fn start() -> Self {
        let ([etcd, peers, port, proxy_port], folder) =
            ([(); 4].map(|()| free_port()), tempfile::tempdir().expect("a folder"));
        let mut this = Self { processes: Vec::new(), folder, port, proxy_port };
        fs::write(this.path("tokens.csv"), "admin,admin,1,system:masters\n").expect("a file");
        this.write_config("admin", "admin", port);
        this.ok("openssl genrsa -out accounts.key 2048", "");
        let [etcd, peers] = [etcd, peers].map(|port| format!("http://127.0.0.1:{port}"));
        this.spawn(&format!(
            "etcd --listen-client-urls {etcd} --advertise-client-urls {etcd} --listen-peer-urls {peers} \
             --initial-advertise-peer-urls {peers} --initial-cluster default={peers}"
        ));
        this.spawn(&format!(
            "kube-apiserver --etcd-servers {etcd} --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port {port} \
             --endpoint-reconciler-type none --cert-dir certs --authorization-mode RBAC --token-auth-file tokens.csv \
             --service-cluster-ip-range 10.96.0.0/16 --service-account-issuer https://localhost \
             --service-account-key-file accounts.key --service-account-signing-key-file accounts.key"
        ));
        until("the API server", || this.run("kubectl get --raw /readyz", "").is_ok());
        this.spawn(&format!("kubectl proxy --address 127.0.0.1 --port {proxy_port}"));
        this.ok("kubectl create namespace tv", "");
        this.ok("kubectl label namespace tv pod-security.kubernetes.io/enforce=restricted", "");
        this.ok(&format!("kubectl create secret generic own --from-literal token={TOKEN}"), "");

        for values in
            ["", "--set serviceMonitor.enabled=true,gpu=,media.volume.persistentVolumeClaim.claimName=media"]
        {
            this.ok(&format!("helm lint --strict {CHART} {values}"), "");
        }
        let rendered =
            this.ok(&format!("helm template lamina {CHART} --include-crds --set streamKeys.values.a=b"), "");
        this.ok("kubectl apply --dry-run=server --validate=strict -f -", &rendered);
        this.ok(&format!("helm install lamina {CHART} --set gpu=,token.existingSecret=own"), "");
        this.ok("kubectl wait --for condition=Established crd/channels.lamina.dev", "");
        println!("the chart passes its lint and a dry run, and is installed");
        this
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().expect("a program"));
        command
            .args(words)
            .current_dir(&self.folder)
            .env("KUBECONFIG", self.path("admin"))
            .env("HOME", self.folder.path());
        command
    }

    pub fn spawn(&mut self, line: &str) {
        let log = File::create(self.path(&format!("{}.log", line.split(' ').next().expect("a program"))))
            .expect("a log");
        let child = self.command(line).stdout(log.try_clone().expect("a log")).stderr(log).spawn();
        self.processes.push(Process(child.expect("`make test-cluster` installs it")));
    }

    pub fn run(&self, line: &str, input: &str) -> Result<String, String> {
        let child =
            self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.expect("`make test-cluster` installs it");
        child.stdin.take().expect("piped").write_all(input.as_bytes()).expect("written");
        let output = child.wait_with_output().expect("it ran");
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if output.status.success() { Ok(out) } else { Err(out + &error) }
    }

    #[track_caller]
    pub fn ok(&self, line: &str, input: &str) -> String {
        self.run(line, input).unwrap_or_else(|error| panic!("{line}: {error}"))
    }

    /// As an admin. What is not there, or has been changed meanwhile, gives null.
    #[track_caller]
    pub fn api(&self, method: &str, path: &str, body: &Value) -> Value {
        let kind = if method == "PATCH" { "application/merge-patch+json" } else { "application/json" };
        let head = ureq::http::Request::builder()
            .method(method)
            .uri(format!("http://127.0.0.1:{}{path}", self.proxy_port));
        let request = head.header("content-type", kind).body(if body.is_null() {
            String::new()
        } else {
            body.to_string()
        });
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let mut reply = agent.run(request.expect("a request")).expect("a reply");
        let text = reply.body_mut().read_to_string().expect("text");
        match reply.status().as_u16() {
            404 | 409 => Value::Null,
            200..300 => text.parse().expect("JSON"),
            _ => panic!("{method} {path}: {text}"),
        }
    }

    fn write_config(&self, name: &str, token: &str, port: u16) -> PathBuf {
        let config = json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "it",
            "clusters": [{"name": "it", "cluster": {"server": format!("https://127.0.0.1:{port}"), "insecure-skip-tls-verify": true}}],
            "users": [{"name": "it", "user": {"token": token.trim()}}],
            "contexts": [{"name": "it", "context": {"cluster": "it", "user": "it", "namespace": "tv"}}],
        });
        fs::write(self.path(name), config.to_string()).expect("a file");
        self.path(name)
    }

    /// With no more rights than the pod's own account has.
    pub fn config_for(&self, pod: &Value, port: u16) -> PathBuf {
        let account = pod["spec"]["serviceAccountName"].as_str().expect("an account");
        self.write_config(
            &format!("{account}-{port}"),
            &self.ok(&format!("kubectl create token {account}"), ""),
            port,
        )
    }

    /// As its Deployment says. `/etc/lamina` is this folder.
    pub fn run_operator(&self) -> Process {
        let pod =
            self.api("GET", "/apis/apps/v1/namespaces/tv/deployments/lamina-operator", &Value::Null)["spec"]
                ["template"]
                .take();
        let template = self.api("GET", "/api/v1/namespaces/tv/configmaps/lamina-group", &Value::Null)["data"]
            ["group.yaml"]
            .take();
        ["group", "keys"].into_iter().for_each(|name| fs::create_dir_all(self.path(name)).expect("a folder"));
        fs::write(self.path("group/group.yaml"), template.as_str().expect("text")).expect("a file");
        let arguments =
            pod["spec"]["containers"][0]["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut command = program();
        command.args(arguments.map(|word| word.replace("/etc/lamina", "."))).current_dir(&self.folder);
        command.env("KUBECONFIG", self.config_for(&pod, self.port)).env("LAMINA_TOKEN", TOKEN);
        Process(command.spawn().expect("the program is built"))
    }
}
