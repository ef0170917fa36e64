use lamina_model::time::SourceTime;

use crate::read::subtitles::tracks_in;

/// Each cue as its language, its times in ms, its text and its place.
fn read(bytes: impl AsRef<[u8]>, extension: &str) -> Vec<String> {
    let (ms, mut lines) = (|time: SourceTime| (time.seconds() * 1e3).round(), Vec::new());
    for track in tracks_in(bytes.as_ref(), extension).unwrap() {
        let language = track.language.as_ref().map_or("und", |language| language.code());
        lines.extend(track.subtitles.iter().map(|it| {
            format!("{language} {}-{} {} {}", ms(it.start), ms(it.end), it.cue.text, it.cue.settings)
                .trim()
                .to_owned()
        }));
    }
    lines
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, extension: &str, words: &str) {
    let error = tracks_in(bytes.as_ref(), extension).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

/// Its number, its extension block number, its two timecodes, its row, whether it is a comment, and its text.
type Block<'a> = (u8, u8, [u8; 8], u8, u8, &'a [u8]);

/// `codes` are the first 16 bytes of its header.
fn stl(codes: &str, start: &str, blocks: &[Block]) -> Vec<u8> {
    let mut bytes = format!("{codes:253}231{start:768}").into_bytes();
    for &(number, extension, times, row, comment, text) in blocks {
        bytes.extend([&[0, number, 0, extension, 0][..], &times, &[row, 2, comment], text].concat());
        bytes.resize(bytes.len().next_multiple_of(128), 0x8f);
    }
    bytes
}

#[test]
fn ebu_stl_counts_from_its_programs_start_and_joins_extension_blocks() {
    let times = [10, 0, 31, 5, 10, 0, 33, 0];
    let blocks: [Block; 6] = [
        (0, 0xff, [0, 0, 0, 0, 0, 0, 0, 8], 20, 0, b"Title and reel"),
        (1, 0x00, times, 20, 0, b"\x0d\x0b\x0bD\xc2ej\xc1a\x03vu\x0a\x0a\x8a\x8a\x0b\x0b\x80l'\xc2"),
        (1, 0xfe, times, 20, 0, b"User data"),
        (1, 0xff, times, 20, 0, b"et\xc2e\x81 <\xa45>"),
        (2, 0xff, times, 20, 1, b"A comment"),
        (3, 0xff, [10, 0, 40, 0, 10, 0, 41, 24], 1, 0, b"Above"),
    ];
    let cues = |first, second| {
        [format!("fra {first} Déjà vu\n<i>l'été</i> &lt;$5&gt;"), format!("fra {second} Above line:0")]
    };
    assert_eq!(read(stl("850STL25.011000F", "10003000", &blocks), "stl"), cues("1200-3000", "10000-11960"));
    assert_eq!(read(stl("850STL25.011000F", "00000000", &blocks), "stl"), cues("31200-33000", "40000-41960"));

    let one = |codes, text| stl(codes, "10000000", &[(1, 0xff, [0, 1, 0, 2, 0, 10, 0, 0], 20, 0, text)]);
    assert_eq!(read(one("850STL30.0110156", b"\xb4\xd0"), "stl"), ["rus 60060-599999 Да"]);
    assert_eq!(read(one("850STL25.0110370", b"\xcd\xe1\xe9"), "stl"), ["ell 60080-600000 Ναι"]);
    assert_refused(one("850STL25.0110909", b"a"), "stl", "code table is \"09\"");
    assert_refused(&one("850STL25.0110009", b"a")[..1100], "stl", "cut short in block 1");
    assert_refused("00:00:01:00 , 00:00:02:00 , Hello", "stl", "Spruce");
    let late = stl("850STL25.0110009", "", &[(7, 0xff, [0, 0, 1, 29, 0, 0, 2, 0], 20, 0, b"a")]);
    assert_refused(late, "stl", "subtitle 7 has 00:00:01:29");
}

fn ttml(attributes: &str, head: &str, body: &str) -> String {
    format!(
        "\n<?xml version='1.0'?>\n<tt xmlns='http://www.w3.org/ns/ttml' xmlns:ttp='http://www.w3.org/ns/ttml#parameter' \
         xmlns:tts='http://www.w3.org/ns/ttml#styling' {attributes}><head>{head}</head>\n<body>{body}</body></tt>"
    )
}

#[test]
fn ttml_times_are_read_in_every_form() {
    let ntsc = "ttp:frameRate='30' ttp:frameRateMultiplier='1000 1001'";
    let drop_frame = format!("{ntsc} ttp:timeBase='smpte' ttp:dropMode='dropNTSC'");
    for (attributes, times, expected) in [
        ("", "begin='00:00:01.5' end='0.05m'", "1500-3000"),
        ("", "begin='01:00:01' dur='250ms'", "3601000-3601250"),
        ("", "begin='10:00:01.000' end='10:00:02.000'", "1000-2000"),
        ("ttp:frameRate='25'", "begin='00:00:01:05' end='50f'", "1200-2000"),
        ("ttp:tickRate='10000000'", "begin='15000000t' end='25000000t'", "1500-2500"),
        (ntsc, "begin='00:10:00:00' end='00:10:00:15'", "600000-600501"),
        (&drop_frame, "begin='01:01:00:02' end='01:10:00:00'", "60060-599999"),
    ] {
        let text = ttml(attributes, "", &format!("<div><p {times}>A</p></div>"));
        assert_eq!(read(text, "ttml"), [format!("und {expected} A")]);
    }
    assert_refused(ttml("", "", "<p begin='soon'>A</p>"), "ttml", "line 4 has begin=\"soon\"");
    assert_refused(ttml("", "", "<p begin='2s' end='1s'>A</p>"), "dfxp", "line 4 ends before");
    assert_refused(ttml("", "", "<p>A & B</p>"), "ttml", "not well-formed XML");
    assert_refused(ttml("", "", &("<div>".repeat(50_000) + &"</div>".repeat(50_000))), "ttml", "nested");
    assert_refused("<NonRealTimeMeta/>", "xml", "not TTML");
}

#[test]
fn ttml_keeps_nested_times_styles_regions_and_languages() {
    let head = "<styling><style xml:id='a' style='b'/><style xml:id='b' style='a' tts:fontStyle='italic'/></styling>\
        <layout><region xml:id='top' tts:origin='10% 10%' tts:extent='80% 80%'/>\
        <region xml:id='low' tts:origin='0px 48px' tts:extent='640px 400px'><style tts:displayAlign='after'/></region></layout>";
    let body = "<div begin='10s' end='14s' region='low'><p begin='1s' end='9s'>\n  One &amp;\n  <span style='a'>two</span>\
        <br/>\n <span begin='2s'>three</span><metadata>not this</metadata></p></div>\
        <div xml:lang='de' timeContainer='seq' region='top'><p dur='1s'>Eins</p><p begin='1s' dur='1s'>Zwei</p></div>";
    assert_eq!(
        read(ttml("xml:lang='en-GB' tts:extent='640px 480px'", head, body), "ttml"),
        [
            "eng 11000-13000 One &amp; <i>two</i>",
            "eng 13000-14000 One &amp; <i>two</i>\nthree",
            "deu 0-1000 Eins line:0",
            "deu 2000-3000 Zwei line:0"
        ]
    );
}

#[test]
fn ttml_is_refused_if_its_spans_or_its_languages_would_take_too_much() {
    let timed = |words: usize, paragraphs| {
        let spans = String::from_iter((0..words).map(|n| format!("<span begin='{n}s'>a word </span>")));
        ttml("", "", &format!("<p end='600s'>{spans}</p>").repeat(paragraphs))
    };
    assert_eq!(read(timed(20, 500), "ttml").len(), 10_000);
    assert_refused(timed(512, 4), "ttml", "line 4 brings it to too many timed spans");

    let regions = |count: usize| {
        let div = |n| format!("<div xml:lang='es-{n:03}'><p end='1s'>A</p></div>");
        ttml("", "", &String::from_iter((0..count).map(div)))
    };
    assert_eq!(tracks_in(regions(32).as_bytes(), "ttml").unwrap().len(), 32);
    assert_refused(regions(33), "ttml", "more than 32 languages");
}

#[test]
fn scc_puts_a_caption_up_on_the_frame_of_its_code() {
    // "Hi" on the last row, shown by the sixth pair, and then "Up" on the first.
    let text = "Scenarist_SCC V1.0\n\n01:10:00;00\t9420 9420 9470 9470 c8e9 942f 942f\n\n\
                01:10:02;00\t94ae 9420 9140 d570 942f\n\n01:10:04;00\t942c 942c\n";
    assert_eq!(read(text, "scc"), ["und 600166-602135 Hi", "und 602135-604003 Up line:0"]);
    assert_eq!(read(text.replace(';', ":"), "scc")[0], "und 600767-602735 Hi");
    let with_cc2 = text.replace("942f 942f", "942f 942f 1c20 1c70 cecf 1c2f");
    assert_eq!(read(with_cc2, "scc"), read(text, "scc"));
    let roll_up = "Scenarist_SCC V1.0\n00:00:01;00 9425 94ad 9470 c8e9 a1a1\n00:00:03;00 942c";
    assert!(read(roll_up, "scc").last().unwrap().ends_with("-3003 Hi!!"));
    assert_refused(text.replace("c8e9", "c8e"), "scc", "line 3 has `c8e`");
    assert_refused(text.replace("02;00", "02"), "scc", "line 5 has `01:10:02`");
}

#[test]
fn ass_keeps_its_words_and_its_places_but_no_drawings() {
    let text = "[Script Info]\nScriptType: v4.00+\nPlayResY: 720\n\n[V4+ Styles]\nFormat: Name, Italic, Alignment\n\
        Style: Default,0,2\nStyle: Sign,-1,8\n\n[Events]\n\
        Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n\
        Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,One, {note}{\\b1}two{\\b0}\\N<3\n\
        Comment: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,Not this\n\
        Dialogue: 0,0:00:03.00,0:00:04.00,Sign,,0,0,0,,Exit\n\
        Dialogue: 0,0:00:05.00,0:00:06.00,Sign,,0,0,0,,{\\p1}m 0 0 l 9 9{\\p0}\n\
        Dialogue: 0,0:00:07.00,0:00:08.00,Default,,0,0,0,,{\\pos(9,360)}Here\n";
    let expected = [
        "und 1000-2500 One, <b>two</b>\n&lt;3",
        "und 3000-4000 <i>Exit</i> line:0",
        "und 7000-8000 Here line:50%",
    ];
    assert_eq!(read(text, "ass"), expected);
    assert_refused(text.replace("03.00", "03.000"), "ass", "line 14");
}

#[test]
fn a_damaged_file_is_refused_or_read_in_order() {
    let block = (1, 0xff, [10, 0, 1, 0, 10, 0, 2, 0], 20, 0, &b"\x80D\xc2ej\xc1a\x8avu"[..]);
    let head = "<region xml:id='a' tts:origin='0px 9px' tts:extent='9% 9c'/>";
    let body = "<div timeContainer='seq' region='a'><p>A</p><p begin='00:00:01:05.1' dur='9t'>B<span end='9f'>C</span></p></div>";
    let timed =
        "ttp:frameRate='30' ttp:frameRateMultiplier='1000 1001' ttp:tickRate='9' tts:extent='9px 9px'";
    let scc = "Scenarist_SCC V1.0\n01:00:00;00 9420 9470 c8e9 942f\n01:00:02;00 9425 94ad d570 942c";
    let files = [
        ("stl", stl("850STL25.0110009", "10000000", &[block, block])),
        ("ttml", ttml(timed, head, body).into_bytes()),
        ("scc", scc.into()),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (extension, whole) in files {
        let is_read = |_: &_| {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                // Most of the header of EBU STL is blank.
                let at = random.usize(..bytes.len());
                let at = (at..bytes.len()).find(|&at| bytes[at] != b' ').unwrap_or(at);
                match (extension, bytes[at]) {
                    ("stl", _) => bytes[at] = random.u8(..),
                    ("ttml", b'0'..=b'9') => drop(bytes.splice(at..at, vec![b'9'; random.usize(..24)])),
                    ("scc", b'0'..=b'9') => bytes[at] = random.u8(b'0'..=b'9'),
                    _ => {}
                }
            }
            let Ok(tracks) = tracks_in(&bytes, extension) else { return false };
            for track in tracks {
                assert!(track.subtitles.is_sorted_by_key(|it| it.start));
                assert!(track.subtitles.iter().all(|it| it.start <= it.end && !it.cue.text.is_empty()));
            }
            true
        };
        assert!((0..500).filter(is_read).count() > 50, "{extension}");
    }
}
