//! Follows several outputs through splices, a crash and a change of settings, and holds every version of every manifest
//! to the standards. A fault starts with its rule: a section of RFC 8216bis, an item of Apple's HLS authoring
//! specification, or a part of ISO/IEC 23009-1.

mod apple;
mod mpd;
mod playlist;
mod rfc;

use std::collections::{BTreeMap, HashMap};

use lamina_tests::server::{Server, with};
use rustix::process::Signal;
use serde_json::{Value, json};

use self::playlist::Playlist;

/// The first case of each rule that is broken.
#[derive(Default)]
struct Faults {
    found: BTreeMap<&'static str, String>,
    /// What is being checked.
    subject: String,
}

impl Faults {
    fn require(&mut self, rule: &'static str, holds: bool) {
        if !holds {
            self.found.entry(rule).or_insert_with(|| self.subject.clone());
        }
    }
}

/// One output, as a client has seen it so far.
#[derive(Default)]
struct Client {
    output: &'static str,
    /// The latest of each, by name.
    manifests: BTreeMap<String, String>,
    sizes: HashMap<String, usize>,
    /// Segments that have left a playlist, with how much more it must list before they may go.
    unlisted: Vec<(String, String, f64)>,
}

impl Client {
    fn get(&self, server: &Server, name: &str) -> Option<Vec<u8>> {
        let reply = server.request("GET", &format!("outputs/{}/{name}", self.output), Value::Null);
        (reply.status == 200).then_some(reply.body)
    }

    /// Gives it with the version before.
    fn reload(&mut self, server: &Server, name: &str, faults: &mut Faults) -> (String, Option<String>) {
        let text = String::from_utf8(self.get(server, name).expect("a manifest")).expect("UTF-8");
        let before = self.manifests.insert(name.into(), text.clone());
        faults.subject =
            format!("{}/{name}:\n{text}\nafter:\n{}", self.output, before.as_deref().unwrap_or(""));
        (text, before)
    }

    fn fetch_new<'a>(&mut self, server: &Server, names: impl Iterator<Item = &'a str>, faults: &mut Faults) {
        for name in names {
            if !self.sizes.contains_key(name) {
                let bytes = self.get(server, name);
                faults.require("6.2.1: what is listed is there", bytes.is_some());
                let bytes = bytes.unwrap_or_default();
                if name.ends_with(".vtt") && !name.contains("-part-") {
                    apple::check_webvtt(&String::from_utf8_lossy(&bytes), faults);
                }
                self.sizes.insert(name.into(), bytes.len());
            }
        }
    }

    fn check_unlisted(
        &mut self,
        server: &Server,
        name: &str,
        [before, now]: [&Playlist; 2],
        faults: &mut Faults,
    ) {
        let added = now.segments.iter().filter(|it| it.sequence >= before.next_sequence());
        let added_s: f64 = added.map(|it| it.duration_s).sum();
        self.unlisted.iter_mut().filter(|it| it.0 == name).for_each(|it| it.2 -= added_s);
        let gone = before.segments.iter().filter(|it| it.sequence < now.segments[0].sequence);
        // It left at some time since the last look.
        let stays_s = before.duration_s() - added_s;
        self.unlisted.extend(gone.map(|it| (name.into(), it.uri.clone(), it.duration_s + stays_s)));
        self.unlisted.retain(|it| it.2 > 0.001);
        if let Some((_, oldest, _)) = self.unlisted.iter().find(|it| it.0 == name && added_s > 0.0) {
            faults.require("6.2.2: a segment stays after it has left", self.get(server, oldest).is_some());
        }
    }

    fn look(&mut self, server: &Server, faults: &mut Faults) {
        let index = Playlist::parse(&self.reload(server, "index.m3u8", faults).0, faults);
        rfc::check_multivariant(&index, faults);
        apple::check_multivariant(&index, faults);
        let mut all = BTreeMap::new();
        for name in index.media_playlists() {
            let (text, before) = self.reload(server, name, faults);
            let playlist = Playlist::parse(&text, faults);
            check_media(&playlist, faults);
            self.fetch_new(server, playlist.files(), faults);
            if let Some(before) = before.map(|text| Playlist::parse(&text, faults)) {
                rfc::check_change(&before, &playlist, faults);
                self.check_unlisted(server, name, [&before, &playlist], faults);
            }
            all.insert(name, playlist);
        }
        faults.subject =
            format!("{}:\n{}", self.output, Vec::from_iter(self.manifests.values().cloned()).join("\n"));
        rfc::check_renditions(&index, &all, &self.sizes, faults);
        apple::check_renditions(&all, faults);
        if all.values().any(|playlist| playlist.has("EXT-X-MAP")) {
            let (text, before) = self.reload(server, "index.mpd", faults);
            let files = mpd::check(&text, before.as_deref(), faults);
            self.fetch_new(server, files.iter().map(String::as_str), faults);
        }
    }
}

fn check_media(playlist: &Playlist, faults: &mut Faults) {
    rfc::check_media(playlist, faults);
    apple::check_media(playlist, faults);
}

fn outputs() -> [(&'static str, Value); 4] {
    let hls = |more| with(json!({"type": "hls", "segment_s": 1, "video": {"preset": "ultrafast"}}), more);
    let languages = json!({
        "renditions": [{"bitrate": 200_000}, {"height": 36, "rate": "15000/1001", "bitrate": 50_000}],
        "audio": {"tracks": [{"language": "eng"}, {"bus": "told"}]},
        "subtitles": [{"language": "eng"}, {"language": "fra"}],
    });
    [
        ("plain", hls(json!({"window": 3}))),
        ("languages", hls(languages.clone())),
        ("cmaf", hls(with(languages.clone(), json!({"segments": "fmp4", "segment_s": 0.5})))),
        ("low", hls(with(languages, json!({"low_latency": true})))),
    ]
}

#[test]
fn every_manifest_keeps_to_the_standards() {
    let (server, mut faults) = (Server::start(), Faults::default());
    let document = json!({
        "format": {"width": 128, "height": 72, "rate": "30000/1001"},
        "buses": {"told": {"language": "eng", "audio_description": true}},
        "layers": {"1": {"source": {"type": "bars"}}},
        "outputs": BTreeMap::from(outputs()),
    });
    server.channel("25", document);
    let mut clients = outputs().map(|(output, _)| Client { output, ..Client::default() });
    let mut follow = |server: &Server, steps: &[usize]| {
        for &frames in steps {
            server.step(frames);
            clients.iter_mut().for_each(|client| client.look(server, &mut faults));
        }
    };
    follow(&server, &[45, 90, 23]);
    for splice in [
        json!({"type": "splice_out", "at_frame": 173, "duration_s": 0.7}),
        json!({"type": "splice_out", "at_frame": 210, "duration_s": 5}),
    ] {
        server.ok("POST", "splices", splice);
    }
    follow(&server, &[13; 7]);
    // A wider window must bring no segment back. The change also stores the count of frames.
    server.ok("PATCH", "outputs/plain", json!({"window": 5}));
    let server = server.restart(Signal::KILL, &[]);
    follow(&server, &[17; 5]);
    server.ok("PATCH", "outputs/cmaf", json!({"audio": {"bitrate": 64_000}}));
    follow(&server, &[23; 5]);
    apple::check_delivery(&server, "outputs/low/0.m3u8", &mut faults);
    let report = Vec::from_iter(faults.found.iter().map(|(rule, subject)| format!("{rule}, in {subject}")));
    assert!(report.is_empty(), "{:#?}\n{}", faults.found.keys(), report.join("\n"));

    let [.., low] = &clients;
    assert!(low.manifests["index.mpd"].contains("<Event ") && low.manifests["0.m3u8"].contains("CUE-IN"));
    assert_spoiled_ones_fail(&low.manifests);
}

fn assert_spoiled_ones_fail(manifests: &BTreeMap<String, String>) {
    for (name, good, bad, rule) in [
        ("0.m3u8", "VERSION:7", "VERSION:5", "8:"),
        ("0.m3u8", "PART-TARGET=0.3", "PART-TARGET=0.2", "4.4.4.9:"),
        ("0.m3u8", "MEDIA-SEQUENCE:", "MEDIA-SEQUENCE:1", "6.2.2:"),
        ("0.m3u8", "#EXTINF:0.", "#EXTINF:1.", "Apple 8.13:"),
        ("index.m3u8", "AUDIO=\"audio\"", "AUDIO=\"sound\"", "4.4.6.2:"),
        ("index.m3u8", "DEFAULT=NO", "DEFAULT=YES", "4.4.6.1.1:"),
        ("index.mpd", "Role", "Part", "Schema:"),
        ("index.mpd", "minBufferTime=\"PT", "minBufferTime=\"", "Schema:"),
        ("index.mpd", " d=\"", " d=\"1", "5.3.9.6:"),
    ] {
        let (text, faults) = (&manifests[name], &mut Faults::default());
        let spoiled = text.replace(good, bad);
        match name {
            "index.mpd" => drop(mpd::check(&spoiled, Some(text), faults)),
            "index.m3u8" => rfc::check_multivariant(&Playlist::parse(&spoiled, faults), faults),
            _ => {
                let [before, now] = [text, &spoiled].map(|text| Playlist::parse(text, faults));
                check_media(&now, faults);
                rfc::check_change(&before, &now, faults);
            }
        }
        assert!(faults.found.keys().any(|found| found.starts_with(rule)), "{bad}: {:?}", faults.found.keys());
    }
}
