//! Where a cue stands, as WebVTT's cue settings. FFmpeg's encoder leaves that out.

use std::collections::HashMap;
use std::sync::LazyLock;

use ffmpeg_next::Packet;
use ffmpeg_next::packet::side_data::Type;
use regex::Regex;

/// From the bottom up.
const ROWS: [&str; 3] = ["", "line:50%", "line:0"];
const COLUMNS: [&str; 3] = ["align:left", "", "align:right"];
const BOTTOM_CENTER: usize = 2;
/// Of an ASS script that does not say.
const USUAL_HEIGHT: f64 = 288.0;

/// Not `region`, whose definition is not passed on.
static SETTING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(vertical|line|position|size|align):[-0-9a-z%.,]+$").expect("a pattern"));
/// SubRip borrows this from ASS. The digit is placed as on a numeric keypad.
static KEYPAD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{[^}]*\\an([1-9])").expect("a pattern"));
static POSITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{[^}]*\\(?:pos|move)\([^,)]*,\s*([0-9.]+)").expect("a pattern"));

/// Of SubRip, WebVTT or MP4 text.
pub(super) fn of_packet(cue: &Packet, text: &str) -> String {
    if let Some(own) = cue.side_data().find(|side| side.kind() == Type::WebVTTSettings) {
        let own = String::from_utf8_lossy(own.data());
        return Vec::from_iter(own.split_whitespace().filter(|setting| SETTING.is_match(setting))).join(" ");
    }
    of_key(key_in(text).unwrap_or(BOTTOM_CENTER))
}

/// Centered, in the third of the picture that is this share of the way down.
pub(super) fn at_height(share: f64) -> String {
    ROWS[2 - ((share * 3.0) as usize).min(2)].into()
}

/// Of what FFmpeg makes of teletext and CEA-608. It only guesses at the alignment across.
pub(super) fn of_rows(dialogue: &str) -> String {
    let by_key = || ROWS[(key_in(dialogue).unwrap_or(BOTTOM_CENTER) - 1) / 3].into();
    y_in(dialogue).map_or_else(by_key, |y| at_height(y / USUAL_HEIGHT))
}

fn key_in(text: &str) -> Option<usize> {
    KEYPAD.captures(text)?[1].parse().ok()
}

fn y_in(text: &str) -> Option<f64> {
    POSITION.captures(text)?[1].parse().ok()
}

fn of_key(key: usize) -> String {
    format!("{} {}", ROWS[(key - 1) / 3], COLUMNS[(key - 1) % 3]).trim().into()
}

/// What the header of an ASS or SSA script says of places.
pub(super) struct AssStyles {
    keys: HashMap<String, usize>,
    height: f64,
}

impl AssStyles {
    pub fn new(header: &str) -> Self {
        let (mut styles, mut column) = (Self { keys: HashMap::new(), height: USUAL_HEIGHT }, None);
        // SSA numbers its alignments in another order.
        let order = match header.contains("[V4 Styles]") {
            true => ["1", "2", "3", "9", "10", "11", "5", "6", "7"],
            false => ["1", "2", "3", "4", "5", "6", "7", "8", "9"],
        };
        for (name, values) in header.lines().filter_map(|line| line.split_once(':')) {
            let values = Vec::from_iter(values.split(',').map(str::trim));
            match name {
                "PlayResY" => styles.height = values[0].parse().unwrap_or(USUAL_HEIGHT),
                "Format" => column = values.iter().position(|&field| field == "Alignment"),
                "Style" => {
                    let own = column.and_then(|column| values.get(column));
                    let index = order.iter().position(|alignment| Some(alignment) == own);
                    styles.keys.extend(index.map(|index| (values[0].to_owned(), index + 1)));
                }
                _ => {}
            }
        }
        styles
    }

    pub fn place(&self, dialogue: &str) -> String {
        let of_style = || self.keys.get(dialogue.split(',').nth(2)?.trim()).copied();
        let by_key = || of_key(key_in(dialogue).or_else(of_style).unwrap_or(BOTTOM_CENTER));
        y_in(dialogue).map_or_else(by_key, |y| at_height(y / self.height))
    }
}
