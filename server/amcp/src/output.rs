//! From `ADD STREAM` and `ADD FILE`, with FFmpeg's options, to an output.

use lamina_model::format::Raster;
use lamina_model::settings::{Container, Output, parse};
use serde_json::{Value, json};

use crate::{Failure, Fault, audio_filter};

/// Of H.264 at FFmpeg's usual `-crf 23`. Six more halve it.
const BITS_A_PIXEL: f64 = 0.135;

pub fn name(channel: u32, index: Option<u32>) -> String {
    format!("amcp-{}", index.unwrap_or(channel.saturating_add(100_000)))
}

pub(crate) fn index(name: &str) -> Option<u32> {
    name.strip_prefix("amcp-")?.parse().ok()
}

/// Whether `added` is what `ADD` made of this target, and of these arguments if there are any.
pub fn is_described(added: &Output, target: &str, arguments: &[String], raster: &Raster) -> bool {
    let mut added = added.clone();
    let has_target = match &mut added {
        Output::Stream(stream) => stream.url.in_full() == target,
        Output::File(file) => is_same_recording(&std::mem::replace(&mut file.path, target.into()), target),
        _ => false,
    };
    has_target && (arguments.is_empty() || output(target, arguments, raster).is_ok_and(|same| same == added))
}

/// After a restart, `take.mp4` goes on as `take-2.mp4`.
fn is_same_recording(path: &str, asked: &str) -> bool {
    let (stem, extension) = asked.rsplit_once('.').unwrap_or((asked, ""));
    let count =
        path.strip_prefix(&format!("{stem}-")).and_then(|rest| rest.strip_suffix(&format!(".{extension}")));
    path == asked || count.is_some_and(|count| count.parse::<u32>().is_ok())
}

/// `target` is a URL, or a path below the recordings folder.
pub fn output(target: &str, arguments: &[String], raster: &Raster) -> Result<Output, Failure> {
    let mut output = match target.contains("://") {
        true => json!({"type": "stream", "url": target}),
        false => json!({"type": "file", "path": target, "overwrite": true}),
    };
    let (mut format, mut quality, mut profile) = (None, None, None);
    let mut most_bitrate = None;
    let mut arguments = arguments.iter();
    while let Some(option) = arguments.next() {
        let (name, stream) = option.split_once(':').unwrap_or((option, ""));
        let name = name
            .strip_prefix('-')
            .ok_or_else(|| Fault::Refused.because("options are like -codec:v libx264"))?;
        if name == "an" {
            output["audio"]["tracks"] = json!([]);
            continue;
        } else if name == "vn" {
            return Err(unsupported("-vn"));
        }
        let value =
            arguments.next().ok_or_else(|| Fault::Missing.because(format!("-{name:.40} needs a value")))?;
        match name {
            "format" | "f" => format = Some(value.to_ascii_lowercase()),
            "profile" if !stream.starts_with('a') => profile = Some(value.as_str()),
            "crf" => quality = Some(amount(value)?),
            "maxrate" if !stream.starts_with('a') => most_bitrate = Some(amount(value)?),
            _ => set(&mut output, (name, stream.starts_with('a')), value, raster)?,
        }
    }
    if let Some(quality) = quality {
        if !output["video"]["bitrate"].is_null() {
            return Err(Fault::Refused.because("-crf and -b:v both set the bit rate; give one of them"));
        }
        let side = |name: &str| output["video"][name].as_f64();
        let whole = [raster.width, raster.height].map(f64::from);
        let shares =
            [side("width").map(|width| width / whole[0]), side("height").map(|height| height / whole[1])];
        let share = |way: usize| shares[way].or(shares[1 - way]).unwrap_or(1.0);
        let pixels = whole[0] * share(0) * whole[1] * share(1) * raster.rate.per_second();
        output["video"]["bitrate"] =
            ((BITS_A_PIXEL * pixels * ((23.0 - quality) / 6.0).exp2()).clamp(1e5, 1e9) as u32).into();
    }
    if let Some(most) = most_bitrate {
        // A stream never goes above its bit rate, and a file may.
        if output["type"] != "stream" {
            return Err(unsupported("-maxrate for a file"));
        }
        output["video"]["bitrate"] =
            (output["video"]["bitrate"].as_f64().unwrap_or(most).min(most) as u32).into();
    }
    profile.map_or(Ok(()), |name| set_profile(&mut output["video"], name))?;
    let output = parse(output)?;
    format.map_or(Ok(()), |format| check_format(&output, &format))?;
    Ok(output)
}

fn unsupported(what: impl std::fmt::Display) -> Failure {
    Fault::Failed.because(format!(
        "Lamina's outputs have nothing like {what}; leave it out, or add the output over REST"
    ))
}

/// Like `128k` or `4.5M`.
fn amount(text: &str) -> Result<f64, Failure> {
    let factor =
        [(['k', 'K'], 1e3), (['m', 'M'], 1e6)].into_iter().find(|(letters, _)| text.ends_with(*letters));
    let digits = factor.map_or(text, |_| &text[..text.len() - 1]);
    Ok(crate::parse::words::number(digits, "an option's value")? * factor.map_or(1.0, |(_, factor)| factor))
}

fn set(
    output: &mut Value,
    (name, is_sound): (&str, bool),
    value: &str,
    raster: &Raster,
) -> Result<(), Failure> {
    let whole = || amount(value).map(|amount| json!(amount.round() as i64));
    match (name, is_sound) {
        ("codec" | "c", true) | ("acodec", _) => {
            output["audio"]["codec"] = match value {
                "libfdk_aac" => "aac",
                "libopus" => "opus",
                "libtwolame" => "mp2",
                "pcm_s24le" | "s302m" => "pcm",
                _ if value.starts_with("pcm_") => return Err(unsupported("PCM other than pcm_s24le")),
                other => other,
            }
            .into()
        }
        ("codec" | "c" | "vcodec", _) => {
            let (codec, encoder) = value.split_once('_').unwrap_or((value, ""));
            output["video"]["codec"] = match codec {
                "libx264" => "h264",
                "libx265" => "hevc",
                "libsvtav1" | "libaom-av1" => "av1",
                "dnxhd" => "dnxhr",
                other => other,
            }
            .into();
            if ["nvenc", "qsv", "vaapi"].contains(&encoder) {
                output["video"]["encoder"] = encoder.into();
            } else if !encoder.is_empty() && codec != "prores" {
                return Err(unsupported(format_args!("the encoder {value:.40}")));
            }
        }
        ("b", true) | ("ab", _) => output["audio"]["bitrate"] = whole()?,
        ("b" | "vb", _) => output["video"]["bitrate"] = whole()?,
        ("preset", _) => output["video"]["preset"] = value.into(),
        ("profile", _) if value == "aac_low" => {}
        ("bf", _) => output["video"]["b_frames"] = whole()?,
        ("g", _) => output["video"]["key_interval_s"] = (amount(value)? / raster.rate.per_second()).into(),
        ("muxrate", _) => output["mux_rate"] = whole()?,
        ("s", _) => picture_filter(output, "scale", &value.replace('x', ":"))?,
        ("pix_fmt", _) => picture_filter(output, "format", value)?,
        ("ac", _) => {
            output["audio"]["tracks"] = json!([{"channels": Vec::from_iter(0..(amount(value)? as u8))}])
        }
        ("ar", _) if amount(value)? == 48_000.0 => {}
        ("r", _) if (amount(value)? - raster.rate.per_second()).abs() < 0.01 => {}
        ("filter", true) | ("af", _) => {
            filters(value).try_for_each(|(name, how)| sound_filter(output, name, how))?
        }
        ("filter" | "vf", _) => {
            filters(value).try_for_each(|(name, how)| picture_filter(output, name, how))?
        }
        // These ask for just what is done anyway.
        ("tune", _) if value == "zerolatency" && output["type"] == "stream" => {}
        ("threads" | "sc_threshold", _) if value == "0" => {}
        ("strict", _) if value == "-2" || value == "experimental" => {}
        _ => return Err(unsupported(format_args!("this -{name:.40}"))),
    }
    Ok(())
}

/// H.264's and HEVC's follow from the other settings.
fn set_profile(video: &mut Value, name: &str) -> Result<(), Failure> {
    let is_h264 = video["codec"].as_str().is_none_or(|codec| codec == "h264");
    match name.trim_start_matches("dnxhr_") {
        "baseline" | "main" if is_h264 => return Err(unsupported("an H.264 profile below high")),
        "high" | "main" => {}
        "high10" | "main10" => video["depth"] = 10.into(),
        "high422" => video["chroma"] = "422".into(),
        name => {
            let numbered = name
                .parse()
                .ok()
                .and_then(|number: usize| ["proxy", "lt", "standard", "hq", "4444"].get(number).copied());
            video["profile"] = numbered.unwrap_or(name).into();
        }
    }
    Ok(())
}

fn filters(graph: &str) -> impl Iterator<Item = (&str, &str)> {
    graph
        .split(',')
        .map(str::trim)
        .filter(|filter| !filter.is_empty())
        .map(|filter| filter.split_once('=').unwrap_or((filter, "")))
}

fn picture_filter(output: &mut Value, name: &str, arguments: &str) -> Result<(), Failure> {
    let video = &mut output["video"];
    match name {
        "scale" => {
            for (place, argument) in
                ["w", "h"].into_iter().chain(std::iter::repeat("flags")).zip(arguments.split(':'))
            {
                let (side, value) = match argument.split_once('=').unwrap_or((place, argument)) {
                    ("w" | "width", value) => ("width", value),
                    ("h" | "height", value) => ("height", value),
                    ("flags", "bicubic") | ("interl", "-1") => continue,
                    (option, _) => return Err(unsupported(format_args!("a scale with {option:.40}"))),
                };
                let pixels: i64 =
                    value.parse().map_err(|_| unsupported("a scale that is not in plain numbers"))?;
                video[side] = json!((pixels > 0).then_some(pixels));
            }
        }
        "format" => {
            let format = arguments.rsplit('=').next().unwrap_or_default();
            let planes = format.strip_prefix("yuv").filter(|planes| {
                let depth = planes
                    .strip_prefix('a')
                    .unwrap_or(planes)
                    .trim_start_matches(|c: char| c.is_ascii_digit());
                matches!(depth, "p" | "p10" | "p10le")
            });
            let planes = planes
                .ok_or_else(|| unsupported("a pixel format that is not yuv or yuva, at 8 or 10 bits"))?;
            if planes.starts_with('a') {
                video["picture"] = "with_alpha".into();
            }
            video["chroma"] = planes.trim_start_matches('a').get(..3).into();
            video["depth"] = json!(planes.contains("p10").then_some(10));
        }
        "alphaextract" => video["picture"] = "key".into(),
        "yadif" | "bwdif" => video["progressive"] = true.into(),
        _ => return Err(unsupported(format_args!("the filter {name:.40}"))),
    }
    Ok(())
}

/// Only one that picks channels, like `pan=stereo|c0=c0|c1=c1`.
fn sound_filter(output: &mut Value, name: &str, arguments: &str) -> Result<(), Failure> {
    let pick = |row: &Vec<f64>| {
        row.split_last()
            .filter(|&(&last, rest)| last == 1.0 && rest.iter().all(|&gain| gain == 0.0))
            .map(|(_, rest)| rest.len())
    };
    let rows = audio_filter::pan(arguments).filter(|_| name == "pan");
    let channels: Option<Vec<_>> = rows.and_then(|rows| rows.iter().map(pick).collect());
    let channels = channels.ok_or_else(|| unsupported("a sound filter that does more than pick channels"))?;
    output["audio"]["tracks"] = json!([{"channels": channels}]);
    Ok(())
}

fn check_format(output: &Output, format: &str) -> Result<(), Failure> {
    let names: &[&str] = match output.container() {
        Container::Ts => &["mpegts", "rtp_mpegts"],
        Container::Flv => &["flv"],
        Container::Mp4 => &["mp4"],
        Container::Mov => &["mov"],
        Container::Mxf => &["mxf"],
        _ => &["matroska"],
    };
    if names.contains(&format) {
        return Ok(());
    }
    Err(Fault::Failed.because(format!("this URL or extension makes it {}, and no other -format", names[0])))
}
