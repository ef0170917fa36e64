use std::fs;

use lamina_tests::media::ffmpeg;
use lamina_tests::server::{Server, file, with};
use serde_json::{Value, json};

/// A clip at 29.97 whose CEA-608 pops `words` on, a pair of bytes with each frame.
fn captioned(server: &Server, name: &str, words: &str) -> Value {
    let [load, row, show, erase] = [[0x14, 0x20], [0x14, 0x60], [0x14, 0x2f], [0x14, 0x2c]];
    let mut pairs =
        [&[[0, 0]; 5][..], &[load, load, row, row], words.as_bytes().as_chunks().0, &[show, show]].concat();
    pairs.extend([&[[0, 0]; 20][..], &[erase, erase]].concat());
    let plain = "-f lavfi -i color=gray:320x180:30000/1001:3 -bf 0 -x264-params threads=1 -f h264 -";
    let (plain, mut pairs, mut stream) =
        (ffmpeg(plain, &server.media(name), &[]), pairs.into_iter(), Vec::new());
    for (at, &byte) in plain.iter().enumerate() {
        if matches!(plain[at..], [0, 0, 1, kind, ..] if matches!(kind & 31, 1 | 5)) {
            let [a, b] = pairs
                .next()
                .unwrap_or_default()
                .map(|code: u8| code | u8::from(code.count_ones().is_multiple_of(2)) << 7);
            // An SEI of ATSC A/53.
            stream.extend([
                0, 0, 1, 6, 4, 14, 0xb5, 0, 0x31, b'G', b'A', b'9', b'4', 3, 0x41, 0xff, 0xfc, a, b, 0xff,
                0x80,
            ]);
        }
        stream.push(byte);
    }
    server.make(name, "-r 30000/1001 -f h264 -i - -c copy", &stream)
}

#[test]
fn captions_of_the_chosen_layer_survive_a_change_of_rate() {
    let (server, words) = (Server::start(), "THE QUICK BROWN FOX JUMPS OVER");
    let sources = [captioned(&server, "a.mp4", "NOT THIS"), captioned(&server, "b.mp4", words)];
    for (index, (rate, codec)) in
        [("30000/1001", "h264"), ("24000/1001", "mpeg2"), ("60000/1001", "h264"), ("25", "hevc")]
            .into_iter()
            .enumerate()
    {
        server.channel(rate, json!({"caption_layer": 2}));
        server.play(sources[0].clone());
        server.ok("PUT", "layers/2", json!({"source": sources[1]}));
        let name = format!("{index}.ts");
        server.ok("PUT", "outputs/tape", with(file(&name), json!({"video": {"codec": codec}})));
        server.step(130);
        server.ok("DELETE", "outputs/tape", Value::Null);
        let (path, found) = (server.recording(&name), server.media("found.srt"));
        ffmpeg(&format!("-f lavfi -i movie={}[out0+subcc] -map 0:s -y {{}}", path.display()), &found, &[]);
        let found = fs::read_to_string(found).unwrap();
        assert!(found.contains(words) && !found.contains("NOT"), "{rate} {codec}: {found}");
    }
}
