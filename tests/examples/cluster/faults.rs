//! One channel with a backup and one without, through edits and failures.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{fs, thread};

use lamina_tests::server::{Server, color, file, until, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::channel;
use crate::kubernetes::{CHANNELS, Kubernetes};
use crate::node::{Node, PODS};
use crate::receiver::Receiver;

const SECOND: Duration = Duration::from_secs(1);
const LOOP_FRAMES: u64 = 250;
const NEWS: &str = "/v1/channels/news";

struct Station {
    node: Node,
    kubernetes: Kubernetes,
    news: Receiver,
    solo: Receiver,
    /// The frame on which the counter showed 0.
    zero: u64,
}

pub fn run() {
    let mut kubernetes = Kubernetes::start();
    kubernetes.spawn("kube-controller-manager --kubeconfig admin --controllers statefulset,garbagecollector --leader-elect=false --secure-port 0");
    let operator = kubernetes.run_operator();
    let mut station =
        Station { node: Node::new(), kubernetes, news: Receiver::new(), solo: Receiver::new(), zero: 0 };
    station.go_on_air();
    station.edit();
    station.fail();
    station.lose_the_api_server();
    station.hand_over();
    station.shrink_and_grow();
    drop(operator);
}

impl Station {
    fn until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        until(what, || {
            self.node.sync(&self.kubernetes);
            thread::sleep(SECOND / 5);
            holds(self)
        });
    }

    fn status(&self, name: &str) -> Value {
        self.kubernetes.api("GET", &format!("{CHANNELS}/{name}"), &Value::Null)["status"].clone()
    }

    fn patch(&self, name: &str, spec: Value) {
        self.kubernetes.api("PATCH", &format!("{CHANNELS}/{name}"), &json!({"spec": spec}));
    }

    /// The pod that the Service leads to, once that is the active one and its standby is in step.
    fn settle(&mut self) -> String {
        let chosen = |station: &Self| {
            let service =
                station.kubernetes.api("GET", "/api/v1/namespaces/tv/services/lamina-studio", &Value::Null);
            service["spec"]["selector"]["statefulset.kubernetes.io/pod-name"]
                .as_str()
                .unwrap_or_default()
                .to_owned()
        };
        self.until("the pair to settle", |station| {
            let (pod, status) = (chosen(station), station.status("news"));
            let pair =
                station.node.servers.get(&pod).map(|server| server.get("/v1/pair")).unwrap_or_default();
            pair["active"] == true
                && pair["in_step"] == true
                && status["pod"] == pod
                && status["backup"] == "InStep"
                && status["state"] == "OnAir"
        });
        thread::sleep(SECOND);
        chosen(self)
    }

    fn go_on_air(&mut self) {
        let maker = Server::start();
        maker.plain_counter(0..LOOP_FRAMES as usize);
        fs::copy(maker.media("0-250.mov"), self.node.media.path().join("counter.mov")).expect("a copy");
        fs::write(self.kubernetes.path("keys/port"), self.news.port.to_string()).expect("a file");
        let spec = |source: Value, port: String| {
            json!({"format": {"width": 320, "height": 180, "rate": "25"}, "layers": {"1": {"source": source}},
                "outputs": {"tx": {"type": "stream", "url": format!("udp://127.0.0.1:{port}")}}})
        };
        let counter = with(file("counter.mov"), json!({"loop": true}));
        let wall = json!({"group": "studio", "outputs": {}});
        for resource in [
            channel(
                "news",
                with(spec(counter, "${port}".into()), json!({"group": "studio", "redundancy": "backup"})),
            ),
            channel("a-wall", with(spec(json!({"type": "route", "channel": "news"}), "1".into()), wall)),
            channel("solo", spec(json!({"type": "bars"}), self.solo.port.to_string())),
        ] {
            self.kubernetes.ok("kubectl apply -f -", &resource.to_string());
        }
        let active = self.settle();
        self.until("the others", |station| {
            ["a-wall", "solo"].iter().all(|name| station.status(name)["state"] == "OnAir")
        });
        let server = &self.node.servers[&active];
        assert_eq!(server.status("/v1/channels/a-wall/layers/1")["state"], "playing");
        let layer = server.get(&format!("{NEWS}/layers/1"));
        self.zero = server.ok("PUT", &format!("{NEWS}/layers/1"), layer).json()["status"]["applied_frame"]
            .as_u64()
            .expect("a frame");
        println!("{}", self.kubernetes.ok("kubectl get channels", ""));
    }

    fn edit(&mut self) {
        let (active, began) = (self.settle(), Instant::now());
        let layer = |station: &Self, number: u32| {
            station.node.servers[&active].get(NEWS)["layers"][number.to_string()].take()
        };
        let corner = json!({"source": color("#ff0000"), "rect": {"width": 0.1, "height": 0.1}});
        self.node.servers[&active].ok("PUT", &format!("{NEWS}/layers/2"), corner.clone());
        self.patch("news", json!({"layers": {"3": corner}}));
        self.until("the edit", |station| layer(station, 3).is_object());
        assert!(layer(self, 2).is_object(), "a live change is lost");

        for (spec, words) in
            [(json!({"layers": {"1": {"opacity": 7}}}), "opacity"), (json!({"fromat": "720p50"}), "fromat")]
        {
            let refusal = self
                .kubernetes
                .run("kubectl apply --dry-run=server -f -", &channel("news", spec).to_string());
            assert!(refusal.expect_err("it is bad").contains(words));
        }
        for (source, reason, words) in [
            (file("gone.mov"), "Refused", "gone.mov"),
            (json!({"type": "color", "path": "a"}), "Invalid", "path"),
            (
                json!({"type": "stream", "url": "srt://127.0.0.1:9?passphrase=${unknown}"}),
                "Invalid",
                "stream key `unknown`",
            ),
        ] {
            self.patch("news", json!({"layers": {"4": {"source": source}}}));
            self.until(words, |station| {
                let applied = &station.status("news")["conditions"][0];
                applied["reason"] == reason
                    && applied["message"].as_str().is_some_and(|message| message.contains(words))
            });
            self.patch("news", json!({"layers": {"4": null}}));
        }
        self.until("the good spec", |station| station.status("news")["conditions"][0]["status"] == "True");
        let lost = self.news.since(began).lost_frames();
        println!("edits, good and bad: {lost} frames lost");
        assert_eq!(lost, 0);
    }

    /// Of what has come since `began`, in which one server has taken over from the other.
    fn judge(&self, what: &str, began: Instant, within: Duration) {
        until("the other to send", || {
            self.news.since(began).turns().get(1).is_some_and(|turn| turn.0[0].at.elapsed() > SECOND)
        });
        let stretch = self.news.since(began);
        let (silence, lost, turns) = (stretch.longest_silence(), stretch.lost_frames(), stretch.turns());
        let shown = turns[1].shown(&self.kubernetes.path("seen.ts"));
        let wrong = shown
            .iter()
            .filter(|&&(frame, number)| (frame - self.zero) % LOOP_FRAMES != number as u64)
            .count();
        println!(
            "{what}: no picture for {silence:.2?}, {lost} frames lost, {wrong} wrong of the next {}",
            shown.len()
        );
        assert!(silence < within && turns.len() == 2 && wrong == 0 && shown.len() >= 20);
    }

    /// The active pod, and a time before which its picture was coming.
    fn begin(&mut self) -> (String, Instant) {
        (self.settle(), Instant::now() - SECOND / 2)
    }

    fn fail(&mut self) {
        for restarts_at_once in [false, false, true] {
            let (active, began) = self.begin();
            self.node.stop(&active, Signal::KILL);
            if restarts_at_once {
                self.node.sync(&self.kubernetes);
            }
            self.judge(
                if restarts_at_once { "kill -9, and restarted at once" } else { "kill -9" },
                began,
                3 * SECOND,
            );
        }

        let (active, began) = self.begin();
        self.node.servers[&active].process.signal(Signal::STOP);
        self.judge("frozen", began, 10 * SECOND);
        let (old, thawed) = (self.news.since(began).0[0].from_port, Instant::now());
        self.node.servers[&active].process.signal(Signal::CONT);
        assert_ne!(self.settle(), active);
        let writes = self.news.since(thawed).0.iter().filter(|datagram| datagram.from_port == old).count();
        println!("thawed: {writes} more writes");
        assert!(writes <= 1);

        let (active, began) = self.begin();
        self.node.place(&active).1.store(true, Ordering::Relaxed);
        self.judge("cut off from its backup and the API server", began, 10 * SECOND);
        self.node.place(&active).1.store(false, Ordering::Relaxed);
        assert_ne!(self.settle(), active);
        assert_eq!(self.news.since(began).turns().len(), 2);
    }

    fn lose_the_api_server(&mut self) {
        let (active, began) = self.begin();
        let standby =
            &self.node.servers[if active.ends_with('0') { "lamina-studio-1" } else { "lamina-studio-0" }];
        self.kubernetes.processes[1].signal(Signal::STOP);
        thread::sleep(8 * SECOND);
        let [pair, solo] = [&self.news, &self.solo].map(|receiver| receiver.since(began).longest_silence());
        println!(
            "no API server for 8 s: the longest pauses are {pair:.2?} with a backup and {solo:.2?} without"
        );
        assert!(pair < SECOND / 2 && solo < SECOND / 2);
        standby.process.signal(Signal::STOP);
        let frozen = Instant::now();
        thread::sleep(4 * SECOND);
        let went_on = self.news.since(began).0.last().expect("a datagram").at - frozen;
        println!("and then no promise either: the active one stops after {went_on:.2?}");
        assert!(went_on < 2 * SECOND && self.solo.since(began).lost_frames() == 0);
        standby.process.signal(Signal::CONT);
        self.kubernetes.processes[1].signal(Signal::CONT);
    }

    fn hand_over(&mut self) {
        for mux_rate in [Value::Null, json!(3_000_000), Value::Null] {
            self.patch("news", json!({"outputs": {"tx": {"mux_rate": mux_rate}}}));
            thread::sleep(2 * SECOND);
            let (active, began) = self.begin();
            self.node.servers[&active].post("/v1/pair/handover");
            self.judge(
                if mux_rate.is_null() { "handover" } else { "handover at a constant rate" },
                began,
                SECOND,
            );
        }
        let (active, began) = self.begin();
        self.kubernetes.api("DELETE", &format!("{PODS}/{active}"), &Value::Null);
        self.node.sync(&self.kubernetes);
        self.judge("its pod is deleted", began, SECOND);
    }

    fn shrink_and_grow(&mut self) {
        let (active, began) = self.begin();
        if active.ends_with('0') {
            self.node.servers[&active].post("/v1/pair/handover");
        }
        let main = self.node.servers["lamina-studio-0"].process.0.id();
        self.patch("news", json!({"redundancy": "none"}));
        self.until("one pod", |station| {
            station.node.servers["lamina-studio-0"].get("/v1/pair")["peer_url"].is_null()
        });
        self.patch("news", json!({"redundancy": "backup"}));
        self.settle();
        let lost = self.news.since(began).lost_frames();
        println!("the backup is taken away while it is active, and given back: {lost} frames lost");
        assert!(lost < 25 && self.node.servers["lamina-studio-0"].process.0.id() == main);

        self.kubernetes.ok("kubectl delete channel a-wall solo", "");
        self.until("them to go", |station| {
            let is_gone =
                |server: &Server| server.request("GET", "/v1/channels/a-wall", Value::Null).status == 404;
            station.node.servers.len() == 2 && station.node.servers.values().all(is_gone)
        });
        let again = json!({"group": "solo", "format": {"width": 320, "height": 180, "rate": 25}});
        let began = Instant::now();
        self.kubernetes.ok("kubectl apply -f -", &channel("other", again).to_string());
        self.until("a group's name to be used again", |station| station.status("other")["state"] == "OnAir");
        assert!(self.solo.since(began).0.is_empty(), "a deleted channel has come back");
    }
}
