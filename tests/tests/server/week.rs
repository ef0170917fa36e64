//! A channel that is made by rules from a bucket, with an unreliable origin and a small cache. What it must show is worked
//! out here from the rules alone, and the recording, the guide and the as-run log are all held against that.

pub mod bucket;
mod plan;

use std::collections::HashSet;
use std::net::SocketAddr;
use std::ops::Range;
use std::sync::atomic::Ordering;

use jiff::{SignedDuration, Timestamp};
use lamina_tests::origin::{Origin, Unreliable};
use lamina_tests::server::{Server, lossless, with};
use serde_json::{Value, json};

use self::bucket::{Bucket, HEIGHT, Minio, Picture, SECRET, WIDTH, encoded, pictures};
use self::plan::{CARTOONS, DAY, DRAMAS, FILLER, FILM, FILM_TRIMS, HOUR, Plan, SLATE, SPOTS, breaks, length};

/// 2027-03-15 at 00:00 UTC.
const EPOCH: Timestamp = Timestamp::constant(1_805_068_800, 0);

struct Channel {
    server: Server,
    origin: Unreliable,
    bucket: Bucket,
}

impl Channel {
    fn start(bucket: Bucket, endpoint: SocketAddr) -> Self {
        let origin = Unreliable::before(endpoint);
        let (url, cache_gb) = (format!("http://{}", origin.address), bucket.bytes() as f64 / 3e9);
        let variables = [
            ("AWS_ENDPOINT_URL", &*url),
            ("AWS_ACCESS_KEY_ID", "lamina"),
            ("AWS_SECRET_ACCESS_KEY", SECRET),
            // At long frames, mapping each frame's sound afresh takes most of the time.
            ("MALLOC_MMAP_MAX_", "0"),
            ("MALLOC_TOP_PAD_", "33554432"),
        ];
        let flags = ["--max-cache-gb", &cache_gb.to_string()];
        let server = Server::start_with(tempfile::tempdir().unwrap(), &flags, &variables);
        let format = json!({"width": WIDTH, "height": HEIGHT, "rate": format!("1/{}", bucket.frame_s)});
        server.channel("25", json!({"format": format, "epoch": EPOCH.to_string()}));
        let channel = Self { server, origin, bucket };
        channel.store_facts();
        channel.server.ok("PUT", "schedule", channel.rules());
        channel
    }

    fn seconds(&self, frames: usize) -> usize {
        frames * self.bucket.frame_s
    }

    fn time(&self, frame: usize) -> Timestamp {
        EPOCH + SignedDuration::from_secs(self.seconds(frame) as i64)
    }

    fn store_facts(&self) {
        for file in DRAMAS.chain(CARTOONS).chain([FILM]) {
            let stop = |&(at, frames)| json!({"at_s": self.seconds(at), "duration_s": self.seconds(frames)});
            let mut facts =
                json!({"title": title(file), "breaks": Vec::from_iter(breaks(file).iter().map(stop))});
            if file == FILM {
                let [in_s, out_s] = [FILM_TRIMS.start, FILM_TRIMS.end].map(|frame| self.seconds(frame));
                facts = with(facts, json!({"in_s": in_s, "out_s": out_s}));
            }
            self.server.ok("PATCH", &format!("/v1/media/{}", encoded(&self.bucket.url(file))), facts);
        }
    }

    fn rules(&self) -> Value {
        let file = |file| json!({"type": "file", "url": self.bucket.url(file)});
        let folder = |name| json!({"type": "playlist", "watch": format!("s3://shows/{name}")});
        let time = |frame| self.time(frame).strftime("%T").to_string();
        let hourly =
            |first| json!({"time": time(first), "every_s": self.seconds(HOUR), "last_time": time(DAY - 1)});
        let events = json!([
            {"repeat": {"time": "00:00"}, "source": file(FILM)},
            {"repeat": hourly(HOUR / 2), "source": with(folder("dramas"), json!({"resume": true}))},
            {"repeat": hourly(HOUR), "source": with(folder("cartoons"), json!({"resume": true, "whole_items": true}))},
        ]);
        json!({"filler": file(FILLER), "slate": file(SLATE), "spots": folder("spots"), "events": events})
    }

    fn record(&self, frames: &Range<usize>) -> Vec<Picture> {
        let name = format!("{}.mkv", frames.start);
        self.server.ok("PUT", "outputs/tape", with(lossless(&name), json!({"audio": {"tracks": []}})));
        frames.clone().step_by(HOUR / 2).for_each(|_| self.server.step(HOUR / 2));
        self.server.ok("DELETE", "outputs/tape", Value::Null);
        pictures(&self.server.recording(&name))
    }

    fn list(&self, path: &str, frames: &Range<usize>) -> Vec<Value> {
        let [from, until] = [frames.start, frames.end].map(|frame| self.time(frame));
        serde_json::from_value(self.server.get(&format!("{path}?from={from}&until={until}"))).unwrap()
    }

    fn check_guide(&self, plan: &Plan, frames: &Range<usize>) {
        let listed = self.list("schedule/programs", frames);
        let mut listed = listed.iter().map(|it| json!([it["title"], it["start"], it["end"]]));
        for (file, aired) in plan.programs.iter().filter(|(_, aired)| frames.contains(&aired.start)) {
            let [start, end] = [aired.start, aired.end].map(|frame| self.time(frame).to_string());
            assert_eq!(listed.next(), Some(json!([title(*file), start, end])));
        }
        assert_eq!(listed.next(), None);
    }

    /// Every frame is in one entry, which names its file and its place in that.
    fn check_as_run(&self, shown: &[Picture], frames: &Range<usize>) {
        let mut next = frames.start;
        for entry in self.list("as-run", frames) {
            let [start, count, offset_s] =
                ["start_frame", "frames", "offset_s"].map(|field| entry[field].as_f64().unwrap() as usize);
            assert!(start == next && count > 0 && entry["start"] == self.time(start).to_string(), "{entry}");
            next += count;
            let file = shown[start].0;
            let first = offset_s / self.bucket.frame_s + if file == FILM { FILM_TRIMS.start } else { 0 };
            let logged = (first..first + count).map(|number| (file, number % length(file)));
            assert!(logged.eq(shown[start..next].iter().copied()), "{entry}: {:?}", &shown[start..next]);
            assert_eq!(entry["source"], self.bucket.url(file), "{entry}");
            match file {
                FILLER => assert_eq!(entry["kind"], "filler"),
                _ if file == SLATE || SPOTS.contains(&file) => assert_eq!(entry["kind"], "break"),
                _ => assert!(entry["kind"] == "event" && entry["title"] == title(file), "{entry}"),
            }
            assert!(
                entry["reason"].is_null() || (entry["reason"] == "cut" && next.is_multiple_of(HOUR)),
                "{entry}"
            );
        }
        assert_eq!(next, frames.end);
    }

    /// In so many stretches of equal length.
    fn air(&self, stretches: usize, each: usize) {
        let (whole, mut shown) = (0..stretches * each, Vec::new());
        let plan = Plan::until(whole.end);
        self.check_guide(&plan, &whole);
        for frames in whole.step_by(each).map(|start| start..start + each) {
            self.check_guide(&plan, &frames);
            shown.extend(self.record(&frames));
            check_pictures(&plan, &shown, &frames);
            self.check_as_run(&shown, &frames);
            let [requests, failures, transfers] =
                self.origin.counts.each_ref().map(|count| count.swap(0, Ordering::Relaxed));
            let cached = self.server.metric("lamina_cache_bytes").unwrap();
            println!(
                "{frames:?}: {requests} requests, {failures} failed, {transfers} transfers, {cached} bytes cached"
            );
            assert!(failures * 10 >= requests && transfers > 0 && cached < self.bucket.bytes() as f64);
        }
        assert!(!self.server.log().contains(SECRET));
    }
}

fn title(file: usize) -> String {
    format!("Program {file}")
}

fn check_pictures(plan: &Plan, shown: &[Picture], frames: &Range<usize>) {
    assert_eq!(shown.len(), frames.end);
    for frame in frames.clone() {
        assert_eq!(shown[frame], plan.pictures[frame].unwrap_or(shown[frame]), "at frame {frame}");
    }
    // Which spots a break has is Lamina's choice: whole ones, each once, and then the slate for what none would fit in.
    for stop in plan.breaks.iter().filter(|stop| frames.contains(&stop.start)) {
        let (mut frame, mut unused) = (stop.start, HashSet::<usize>::from_iter(SPOTS));
        let end = stop.end.min(stop.start.next_multiple_of(HOUR / 2));
        while frame < end {
            let (file, left) = (shown[frame].0, stop.end - frame);
            let is_right = match file {
                SLATE => unused.iter().all(|&spot| length(spot) > left),
                _ => unused.remove(&file) && length(file) <= left,
            };
            let count = length(file).min(end - frame);
            let plays = (0..count).all(|number| shown[frame + number] == (file, number));
            assert!(is_right && plays, "in the break at {stop:?}: {:?}", &shown[stop.start..end]);
            frame += count;
        }
    }
}

/// At a frame a second, the week's first hours take a tenth as much sound.
#[test]
fn the_first_hours_of_a_week_of_rules_air_from_a_bucket_as_the_guide_and_the_log_say() {
    let bucket = Bucket::make(1, "");
    let address = Origin::start(bucket.root.path().into()).address;
    Channel::start(bucket, address).air(2, 3 * HOUR / 2);
}

#[test]
#[ignore = "a long check, which needs MinIO: make test-s3"]
fn a_week_of_rules_airs_from_minio_as_the_guide_and_the_log_say() {
    let (bucket, minio) = (Bucket::make(10, " café a+b&c"), Minio::start());
    minio.upload(&bucket);
    let channel = Channel::start(bucket, minio.address);
    let absent = json!({"source": {"type": "file", "url": "s3://shows/absent.mp4"}});
    // The body of a refusal may be cut short too.
    let refusal = |_| channel.server.request("PUT", "layers/1", absent.clone()).json()["detail"].to_string();
    assert!((0..5).map(refusal).any(|detail| detail.contains("NoSuchKey")));
    channel.air(7, DAY);
}
