//! Outputs that are edited while they run.

use std::fs;

use lamina_tests::media::numbers;
use lamina_tests::network::{Receiver, broadcast_errors, count_pictures, free_port};
use lamina_tests::server::{Server, lossless, until, with};
use lamina_tests::sync::{frames, time};
use serde_json::{Value, json};

use crate::destinations::{nginx, srt_live_transmit};
use crate::feeds::stream;

fn counting() -> Server {
    let server = Server::with_channel();
    server.play(server.plain_counter(0..100));
    server
}

/// The first shares the encoder with the output that it replaces, and the second does not. Neither falls on a key frame.
fn edit_twice(server: &Server) {
    for patch in [json!({"scte35": true}), json!({"video": {"bitrate": 700_000}})] {
        server.step(7);
        server.ok("PATCH", "outputs/tx", patch);
    }
    server.step(7);
    server.ok("DELETE", "outputs/tx", Value::Null);
}

#[test]
fn a_stream_loses_no_frame_and_keeps_its_srt_caller() {
    let (server, receiver) = (counting(), Receiver::on(0));
    server.ok("PUT", "outputs/tx", stream(&receiver.url()));
    edit_twice(&server);
    let path = server.media("got.ts");
    fs::write(&path, receiver.stream_of(21)).unwrap();
    assert_eq!(numbers(&path), Vec::from_iter(0..21));

    let url = format!("srt://127.0.0.1:{}?latency=20", free_port());
    server.ok("PUT", "outputs/tx", stream(&format!("{url}&mode=listener")));
    let _caller = srt_live_transmit(&url, &path);
    until("the caller", || {
        server.step(1);
        server.status("outputs/tx")["state"] == "running"
    });
    server.play(server.plain_counter(100..200));
    for bitrate in [700_000, 600_000] {
        server.step(7);
        server.ok("PATCH", "outputs/tx", json!({"video": {"bitrate": bitrate}}));
    }
    server.step(14);
    until("the last picture", || numbers(&path).contains(&120));
    let shown = Vec::from_iter(numbers(&path).into_iter().skip_while(|&number| number != 100).take(21));
    assert_eq!(shown, Vec::from_iter(100..121));
}

#[test]
fn pictures_that_an_encoder_holds_for_b_frames_are_sent_once_and_the_sound_never_goes_back() {
    for is_shared in [false, true] {
        let (server, [receiver, other]) = (counting(), [0, 0].map(Receiver::on));
        // The first edit comes while a key frame is held.
        let video = json!({"video": {"b_frames": 2, "key_interval_s": 0.24}});
        server.ok("PUT", "outputs/tx", with(stream(&receiver.url()), video.clone()));
        if is_shared {
            server.ok("PUT", "outputs/other", with(stream(&other.url()), video));
        }
        server.step(7);
        for patch in [json!({"scte35": true}), json!({"video": {"b_frames": 0}})] {
            server.ok("PATCH", "outputs/tx", patch);
            server.step(1);
            if is_shared {
                // Longer than a deleted stream waits for its last frames.
                std::thread::sleep(std::time::Duration::from_millis(2200));
            }
            server.step(6);
        }
        server.ok("DELETE", "outputs/tx", Value::Null);
        let path = server.media("got.ts");
        until("the last picture", || {
            fs::write(&path, receiver.stream_of(1)).unwrap();
            numbers(&path).contains(&20)
        });
        assert_eq!(numbers(&path), Vec::from_iter(0..21), "shared with another: {is_shared}");
        let sound = Vec::from_iter(frames(&path, "a").iter().map(time));
        assert!(sound.len() > 20 && sound.is_sorted_by(|earlier, later| earlier < later), "{sound:?}");
    }
}

#[test]
fn a_paced_stream_keeps_its_pictures_its_clock_and_its_counters_through_edits() {
    let (server, receiver) = (Server::start(), Receiver::on(0));
    server.channel("25", json!({"clock": "realtime"}));
    server.play(json!({"type": "bars"}));
    server.ok("PUT", "outputs/tx", with(stream(&receiver.url()), json!({"mux_rate": 2_000_000})));
    let mut sent = receiver.stream_of(10);
    for name in ["Second", "Third", "Fourth"] {
        server.ok("PATCH", "outputs/tx", json!({"ts": {"service_name": name}}));
        sent = receiver.stream_of(count_pictures(&sent) + 20);
        assert!(sent.windows(name.len()).any(|bytes| bytes == name.as_bytes()));
    }
    let path = server.media("got.ts");
    fs::write(&path, &sent).unwrap();
    let (channel, output) = (server.status(""), server.status("outputs/tx"));
    let errors = broadcast_errors(&sent, 2_000_000);
    // A machine that stalls for longer than the stream's margin makes it set its clock afresh, and say so.
    let has_stalled =
        sent.chunks(188).any(|packet| packet[3] & 0x20 != 0 && packet[4] > 0 && packet[5] & 0x80 != 0);
    assert!(errors.iter().all(|error| has_stalled && !error.contains("ontinuity_count")), "{errors:?}");
    let times = Vec::from_iter(frames(&path, "v").iter().map(time));
    assert!(times.is_sorted_by(|earlier, later| earlier < later), "{times:?}");
    let missing = ((times[times.len() - 1] - times[0]) * 25.0).round() as u64 + 1 - times.len() as u64;
    // The last few may be missing for B-frames that had not been sent yet.
    assert!(missing <= 3 + channel["late_frames"].as_u64().unwrap(), "{missing} {channel} {output}");
}

#[test]
fn a_table_gets_a_new_version_at_each_edit_that_changes_it_and_at_no_other() {
    let (server, receiver) = (counting(), Receiver::on(0));
    let tables = json!({"ts": {"pmt_pid": 400}, "mux_rate": 2_000_000});
    server.ok("PUT", "outputs/tx", with(stream(&receiver.url()), tables));
    let edits: [&[Value]; 5] = [
        &[json!({"video": {"bitrate": 700_000}})],
        &[json!({"ts": {"audio_pid": 300}})],
        &[json!({"ts": {"service_name": "Second"}})],
        // The first of these sends nothing.
        &[json!({"audio": {"codec": "mp2"}}), json!({"scte35": true})],
        &[json!({"video": {"bitrate": 600_000}})],
    ];
    for patches in edits {
        server.step(10);
        patches.iter().for_each(|patch| drop(server.ok("PATCH", "outputs/tx", patch.clone())));
    }
    server.step(30);
    let sent = receiver.stream_of(70);
    let versions = |pid: u16| {
        let is_table = |packet: &&[u8]| packet[1..3] == (0x4000 | pid).to_be_bytes();
        let mut sections = Vec::from_iter(sent.chunks(188).filter(is_table).map(|packet| &packet[5..]));
        sections.dedup();
        Vec::from_iter(sections.iter().map(|section| section[5] >> 1 & 31))
    };
    assert_eq!([0, 400, 0x11].map(versions), [vec![0], vec![0, 1, 2], vec![0, 1]]);
    let errors = broadcast_errors(&sent, 2_000_000);
    assert!(errors.iter().all(|error| !error.contains("CRC")), "{errors:?}");
}

#[test]
fn rtmp_calls_again_only_once_it_has_hung_up() {
    let (server, port) = (counting(), free_port());
    let (_nginx, path) = nginx(&server, port);
    server.ok("PUT", "outputs/tx", stream(&format!("rtmp://127.0.0.1:{port}/live/key")));
    server.step(7);
    server.ok("PATCH", "outputs/tx", json!({"video": {"bitrate": 700_000}}));
    server.step(20);
    // Its recording starts afresh with each connection.
    until("pictures", || frames(&path, "v").len() > 10);
    assert_eq!(numbers(&path)[..10], Vec::from_iter(7..17));
    assert!(server.status("outputs/tx")["last_error"].is_null());
}

#[test]
fn a_recording_goes_on_in_the_next_free_file() {
    let server = counting();
    server.ok("PUT", "outputs/tape", with(lossless("a.mkv"), json!({"overwrite": true})));
    server.step(3);
    let edited = server.ok("PATCH", "outputs/tape", json!({"reserve_mb": 1})).json();
    assert_eq!([&edited["path"], &edited["status"]["file"]], ["a.mkv", "a-2.mkv"]);
    server.step(2);
    server.ok("PATCH", "", json!({"outputs": {"tape": {"overwrite": false}}}));
    server.step(1);
    server.ok("DELETE", "outputs/tape", Value::Null);
    assert_eq!(
        ["a.mkv", "a-2.mkv", "a-3.mkv"].map(|name| numbers(&server.recording(name))),
        [vec![0, 1, 2], vec![3, 4], vec![5]]
    );
}
