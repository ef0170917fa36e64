//! Multicast between two hosts, each a network namespace, which a virtual cable joins.

use std::fs;
use std::process::{Command, Stdio};

use lamina_tests::media::numbers;
use lamina_tests::network::has_own_network;
use lamina_tests::server::{Process, until, with};
use lamina_tests::sync::frames;
use serde_json::json;

use crate::feeds::{start, stream};

fn shell(script: &str) {
    assert!(Command::new("sh").args(["-ec", script]).status().unwrap().success(), "{script}");
}

#[test]
fn a_group_is_joined_and_sent_to_on_the_named_interface() {
    if !has_own_network() {
        return;
    }
    // It lasts as long as its input is open.
    let far = Process(Command::new("unshare").args(["--net", "cat"]).stdin(Stdio::piped()).spawn().unwrap());
    let namespace = |process: &str| fs::read_link(format!("/proc/{process}/ns/net")).unwrap();
    let id = far.0.id().to_string();
    until("the other host", || namespace(&id) != namespace("self"));
    // This host has no route to the groups, so only `localaddr` can find the cable.
    shell(&format!(
        "PATH=$PATH:/usr/sbin; ip link delete near; ip link add name near type veth peer name far netns {id}
         ip address add 192.0.2.1/24 dev near; ip link set near up
         nsenter -t {id} -n sh -ec 'ip address add 192.0.2.2/24 dev far; ip link set far up; ip route add 224.0.0.0/4 dev far'"
    ));
    let (server, far_ffmpeg) = (start(), |arguments: String| {
        let mut command = Command::new("nsenter");
        command.args(["-t", &id, "-n", "ffmpeg", "-v", "quiet", "-nostdin"]).args(arguments.split(' '));
        Process(command.spawn().unwrap())
    });
    let (clip, received) = (server.media("100.mp4"), server.media("received.ts"));
    let _sender = far_ffmpeg(format!(
        "-re -stream_loop -1 -i {} -c copy -f mpegts udp://239.0.0.1:5000?pkt_size=1316",
        clip.display()
    ));

    // Two feeds may join one group. A third takes it only from a sender that is not there.
    let group = "udp://239.0.0.1:5000?localaddr=192.0.2.1";
    server.play(stream(&format!("{group}&sources=192.0.2.2")));
    server.ok(
        "PUT",
        "layers/2",
        json!({"source": with(stream(group), json!({"latency_ms": 100})), "opacity": 0}),
    );
    server.ok("PUT", "layers/3", json!({"source": stream(&format!("{group}&sources=192.0.2.3"))}));
    until("both feeds", || {
        ["layers/1", "layers/2"].iter().all(|layer| server.status(layer)["state"] == "playing")
    });

    server.ok("PUT", "outputs/tx", stream("udp://239.0.0.2:5002?localaddr=192.0.2.1&ttl=2"));
    let _receiver = far_ffmpeg(format!(
        "-analyzeduration 1M -i udp://239.0.0.2:5002 -c copy -flush_packets 1 {}",
        received.display()
    ));
    until("pictures", || frames(&received, "v").len() > 12);
    assert!(numbers(&received)[..10].iter().all(|number| (101..151).contains(number)));
    assert_eq!(server.status("layers/3")["feed"]["connections"], 0);
}
