//! What follows the address in `PLAY`, `LOAD` and `LOADBG`.

use lamina_model::settings::{Direction, Rgba, StreamUrl};

use super::split_address;
use super::words::{Words, count, unexpected};
use crate::clip::Cut;
use crate::command::{Load, Media, Scale, Side};
use crate::transition::{Entrance, Kind, Sting, easing, is_easing};
use crate::{Failure, Fault};

const COLORS: [(&str, u32); 11] = [
    ("EMPTY", 0x0000_0000),
    ("BLACK", 0xff00_0000),
    ("WHITE", 0xffff_ffff),
    ("RED", 0xffff_0000),
    ("GREEN", 0xff00_ff00),
    ("BLUE", 0xff00_00ff),
    ("ORANGE", 0xffff_a500),
    ("YELLOW", 0xffff_ff00),
    ("BROWN", 0xffa5_2a2a),
    ("GRAY", 0xff80_8080),
    ("TEAL", 0xff00_8080),
];
/// None of these is a sting's overlay.
const OPTIONS: [&str; 14] = [
    "AUTO",
    "LOOP",
    "IN",
    "SEEK",
    "OUT",
    "LENGTH",
    "VF",
    "AF",
    "FILTER",
    "CLEAR_ON_404",
    "SCALE_MODE",
    "BUFFER",
    "FRAMES_DELAY",
    "CHANNEL_LAYOUT",
];

pub(super) fn load_if_any(words: &mut Words) -> Result<Option<Load>, Failure> {
    match (!words.is_empty()).then(|| load(words)).transpose()? {
        Some(Load { auto: true, .. }) => Err(Fault::Refused.because("AUTO goes with LOADBG only")),
        load => Ok(load),
    }
}

pub(super) fn load(words: &mut Words) -> Result<Load, Failure> {
    let (cut, scale, entrance) = (Cut::default(), Scale::default(), Entrance::Cut);
    let joins_buffer = |word: &str| word.to_ascii_uppercase().ends_with("BUFFER");
    // casparcg-connection leaves out the space before `BUFFER`.
    let mut wants_delay = words.peek().is_some_and(joins_buffer);
    let mut load = Load {
        media: media(words)?,
        cut,
        scale,
        entrance,
        auto: false,
        clears_if_missing: false,
        audio_filter: Default::default(),
    };
    let mut settled = Vec::new();
    loop {
        if let (true, Media::Route { delay, .. }) = (wants_delay, &mut load.media) {
            *delay = words.count("the route's delay")?;
        }
        let Ok(word) = words.keyword("an option") else { return Ok(load) };
        wants_delay =
            matches!(load.media, Media::Route { .. }) && (joins_buffer(&word) || word == "FRAMES_DELAY");
        // A second word for one thing would silently replace the first.
        let subject = match &*word {
            _ if wants_delay => "the delay",
            "OUT" | "LENGTH" => "the end",
            "IN" | "SEEK" | "SCALE_MODE" => &word,
            other if ["CUT", "STING"].contains(&other) || Kind::named(other).is_some() => "the transition",
            _ => "",
        };
        if !subject.is_empty() && settled.iter().any(|known| known == subject) {
            return Err(Fault::Refused.because(format!("{subject} is given twice; leave one out")));
        }
        settled.push(subject.to_owned());
        match (if wants_delay { word.trim_end_matches("BUFFER") } else { &word }, &mut load.media) {
            ("" | "FRAMES_DELAY", _) if wants_delay => {}
            ("AUTO", _) => load.auto = true,
            ("LOOP", _) => load.cut.loops = true,
            ("IN", _) => load.cut.start = Some(words.count("IN")?),
            ("SEEK", _) => load.cut.seek = Some(words.count("SEEK")?),
            ("OUT", _) => load.cut.out = Some(words.count("OUT")?),
            ("LENGTH", _) => load.cut.length = Some(words.count("LENGTH")?),
            ("VF" | "FILTER", _) => check_filter(&words.text("a filter")?)?,
            ("AF", _) => load.audio_filter.append(&words.text("a filter")?)?,
            ("CLEAR_ON_404", _) => load.clears_if_missing = true,
            ("SCALE_MODE", _) => load.scale = scale_mode(words)?,
            ("BACKGROUND", Media::Route { layer: Some(_), side, .. }) => *side = Side::Background,
            ("NEXT", Media::Route { layer: Some(_), side, .. }) => *side = Side::Next,
            ("CHANNEL_LAYOUT", _) => {
                return Err(Fault::Failed
                    .because("a source's own layout is used; change it with the layer's audio_map"));
            }
            ("CUT", _) => load.entrance = cut_entrance(words)?,
            ("STING", _) => load.entrance = Entrance::Sting(sting(words)?),
            (other, _) => load.entrance = timed(Kind::named(other).ok_or_else(|| unexpected(&word))?, words)?,
        }
    }
}

fn media(words: &mut Words) -> Result<Media, Failure> {
    let word = words.text("a source")?;
    let upper = word.to_ascii_uppercase();
    if let Some(address) = upper.strip_prefix("ROUTE://") {
        let (channel, layer) = split_address(address.trim_end_matches("BUFFER"))
            .ok_or_else(|| Fault::Refused.because("a route is like route://1 or route://1-10"))?;
        return Ok(Media::Route { channel, layer, side: Side::Foreground, delay: 0 });
    }
    match upper.as_str() {
        "[HTML]" => words.text("a page").map(Media::Page),
        _ if ["DECKLINK", "BLUEFISH", "[NDI]"].contains(&&*upper) || upper.starts_with("NDI://") => {
            Err(Fault::Failed.because(
                "Lamina has no SDI input, and takes NDI only over REST; use an SRT, UDP or RTMP URL",
            ))
        }
        _ if word.contains("://") && !upper.starts_with("FILE://") => StreamUrl::try_from(word)
            .map(Media::Feed)
            .map_err(|reason| Fault::Refused.because(format!("the source {reason}"))),
        _ => Ok(color(&upper).map_or(Media::Named(word), Media::Color)),
    }
}

fn color(word: &str) -> Option<Rgba> {
    let digits =
        word.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let alpha_first = match digits {
        Some(digits) if digits.len() == 6 => u32::from_str_radix(digits, 16).ok()? | 0xff00_0000,
        Some(digits) if digits.len() == 8 => u32::from_str_radix(digits, 16).ok()?,
        _ => COLORS.iter().find(|(name, _)| *name == word)?.1,
    };
    Some(Rgba(alpha_first.rotate_left(8).to_be_bytes()))
}

/// Interlaced sources are deinterlaced in any case.
fn check_filter(graph: &str) -> Result<(), Failure> {
    let graph = graph.trim().to_ascii_lowercase();
    let deinterlaces = ["yadif", "bwdif", "deinterlace"].iter().any(|name| graph.starts_with(name));
    let sets_order = ["tff", "bff"].iter().any(|order| graph.contains(order));
    if graph.is_empty() || (deinterlaces && !graph.contains([',', ';']) && !sets_order) {
        return Ok(());
    }
    Err(Fault::Failed
        .because("Lamina runs no FFmpeg filter graphs on a picture; use MIXER, or the layer's settings"))
}

fn scale_mode(words: &mut Words) -> Result<Scale, Failure> {
    Ok(match words.keyword("a scale mode")?.as_str() {
        "STRETCH" => Scale::Stretch,
        "FIT" => Scale::Fit,
        "FILL" => Scale::Fill,
        "ORIGINAL" => Scale::Original,
        "HFILL" => Scale::FillAcross,
        "VFILL" => Scale::FillDown,
        _ => return Err(Fault::Refused.because("SCALE_MODE is STRETCH, FIT, FILL, ORIGINAL, HFILL or VFILL")),
    })
}

/// Clients send a duration, a tween and a direction with every transition. One of a single frame is a cut too.
fn cut_entrance(words: &mut Words) -> Result<Entrance, Failure> {
    let has_duration = words.peek().is_some_and(|word| count(word, "").is_ok());
    match if has_duration { timed(Kind::Mix, words)? } else { Entrance::Cut } {
        Entrance::Timed { ticks: 2.., .. } => Err(Fault::Refused
            .because("a CUT cannot be put off; give it a duration of 0, and send it when it is due")),
        _ => Ok(Entrance::Cut),
    }
}

fn timed(kind: Kind, words: &mut Words) -> Result<Entrance, Failure> {
    let ticks = words.count("the transition's duration")?;
    let easing = words.next_if(is_easing).map(|name| easing(&name)).transpose()?.unwrap_or_default();
    let direction = words.next_if(|word| direction(word).is_some()).and_then(|word| direction(&word));
    Ok(match ticks {
        0 => Entrance::Cut,
        _ => Entrance::Timed { kind, ticks, easing, direction: direction.unwrap_or_default() },
    })
}

fn direction(word: &str) -> Option<Direction> {
    match word.to_ascii_uppercase().as_str() {
        "RIGHT" | "FROMLEFT" => Some(Direction::Right),
        "LEFT" | "FROMRIGHT" => Some(Direction::Left),
        "DOWN" | "FROMTOP" => Some(Direction::Down),
        "UP" | "FROMBOTTOM" => Some(Direction::Up),
        _ => None,
    }
}

fn sting(words: &mut Words) -> Result<Sting, Failure> {
    let first = words.text("a mask")?;
    let (mask, trigger, overlay) = match first.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(group) => {
            let settings = settings(group)?;
            let get =
                |key: &str| settings.iter().find(|(known, _)| known == key).map(|(_, value)| value.clone());
            let is_set = |key| get(key).is_some_and(|value| count(&value, key) != Ok(0));
            if is_set("AUDIO_FADE_START") || is_set("AUDIO_FADE_DURATION") {
                let reason =
                    "a sting's sound follows its picture; leave out AUDIO_FADE_START and AUDIO_FADE_DURATION";
                return Err(Fault::Failed.because(reason));
            }
            let mask = get("MASK").ok_or_else(|| Fault::Missing.because("MASK is missing"))?;
            (mask, get("TRIGGER_POINT"), get("OVERLAY"))
        }
        None => {
            let trigger = words.next_if(|word| count(word, "").is_ok());
            (first, trigger, words.next_if(|word| !OPTIONS.contains(&&*word.to_ascii_uppercase())))
        }
    };
    let named = |name: &String| !name.is_empty() && !name.eq_ignore_ascii_case("EMPTY");
    let trigger = trigger.map_or(Ok(0), |word| count(&word, "TRIGGER_POINT"))?;
    Ok(Sting { mask: Some(mask).filter(named), overlay: overlay.filter(named), trigger })
}

/// A value runs to the next key, so it may have spaces with or without quotes.
fn settings(group: &str) -> Result<Vec<(String, String)>, Failure> {
    const KEYS: [&str; 5] = ["MASK", "OVERLAY", "TRIGGER_POINT", "AUDIO_FADE_START", "AUDIO_FADE_DURATION"];
    let mut settings: Vec<(String, String)> = Vec::new();
    for part in group.split(' ') {
        let pair = part.split_once('=').map(|(key, value)| (key.to_ascii_uppercase(), value.into()));
        match (pair.filter(|(key, _)| KEYS.contains(&&**key)), settings.last_mut()) {
            (Some(pair), _) => settings.push(pair),
            (None, Some((_, value))) => value.extend([" ", part]),
            (None, None) if part.is_empty() => {}
            (None, None) => return Err(unexpected(part)),
        }
    }
    Ok(settings.into_iter().map(|(key, value)| (key, value.trim().trim_matches('"').into())).collect())
}
