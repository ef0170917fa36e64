//! A channel's state as CasparCG tells it: to `INFO` as XML, and as OSC.

use lamina_model::settings::{FileSource, Output, Source};
use lamina_model::status::{ChannelReport, LayerReport, LayerState, SourceStatus};
use lamina_model::time::Rate;
use rosc::{OscBundle, OscMessage, OscPacket, OscTime, OscType};

use crate::formats::{self, Ticks};
use crate::{output, xml};

/// With its headers, a bundle fits in one Ethernet frame.
const BUNDLE_BYTES: usize = 1400;

/// What a report does not say.
pub trait Names {
    fn file(&self, file: &FileSource) -> FileNames;
    fn number_of(&self, channel: &str) -> Option<u32>;
}

#[derive(Clone, Default)]
pub struct FileNames {
    /// As it was commanded.
    pub name: String,
    pub path: String,
    pub rate: Option<Rate>,
}

/// Paths below the channel, each with its values.
pub struct State(Vec<(String, Vec<OscType>)>);

struct Branch<'a>(&'a mut State, String);

impl Branch<'_> {
    fn set<T: Into<OscType>>(&mut self, path: &str, values: impl IntoIterator<Item = T>) {
        self.0.0.push((format!("{}{path}", self.1), values.into_iter().map(Into::into).collect()));
    }
}

fn whole(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

impl State {
    /// `peaks` has each audio channel's, from 0 to 1.
    pub fn of(channel: &ChannelReport, peaks: &[f32], names: &dyn Names) -> Self {
        let (mut state, pace) = (Self(Vec::new()), Ticks::of(&channel.settings.format));
        let mut root = Branch(&mut state, String::new());
        root.set("format", [formats::name(&channel.settings)]);
        root.set("framerate", pace.fraction().map(whole));
        root.set(
            "mixer/audio/volume",
            peaks.iter().map(|&peak| (f64::from(peak) * f64::from(i32::MAX)) as i32),
        );
        for (name, report) in &channel.outputs {
            let Some(index) = output::index(name) else { continue };
            let mut port = Branch(&mut state, format!("output/port/{index}/"));
            port.set("consumer", ["ffmpeg"]);
            match &report.settings {
                Output::File(file) => port.set("file/path", [file.path.clone()]),
                Output::Stream(stream) => port.set("file/path", [stream.url.to_string()]),
                _ => {}
            }
            let [ticks, seconds] = pace.fraction().map(f64::from);
            port.set("file/fps", [(ticks / seconds) as f32]);
            let frames = channel.status.frame.saturating_sub(report.status.applied_frame);
            port.set("file/frame", [frames as i64 * i64::from(pace.in_frames(1))]);
        }
        let scheduled = channel.status.schedule.as_ref().map(|schedule| schedule.layer);
        // One that only holds mixer values is no layer to AMCP.
        let is_there = |layer: &&LayerReport| {
            layer.settings.source.is_some() || layer.next.is_some() || scheduled == Some(layer.number)
        };
        channel.layers.values().filter(is_there).for_each(|layer| state.add_layer(layer, pace, names));
        state
    }

    fn add_layer(&mut self, layer: &LayerReport, pace: Ticks, names: &dyn Names) {
        let mut background = Branch(self, format!("stage/layer/{}/background/", layer.number));
        let cue = layer.next.as_deref();
        let producer = cue
            .map_or("empty", |cue| describe(&mut background, Some(&cue.settings.source), &cue.status, names));
        background.set("producer", [producer]);

        let mut foreground = Branch(self, format!("stage/layer/{}/foreground/", layer.number));
        let (source, status) = (layer.settings.source.as_ref(), &layer.status.source);
        let producer = describe(&mut foreground, source, status, names);
        foreground.set("paused", [status.state == LayerState::Paused]);
        let follows = cue
            .filter(|cue| cue.settings.auto)
            .zip(source.and_then(Source::file).filter(|file| !file.looped));
        if let Some(((cue, file), (position_s, end_s))) =
            follows.and_then(|(cue, file)| Some(((cue, file), (status.position_s?, end_s(file, status)?))))
        {
            let lead = cue.settings.transition.lead_frames();
            let left = pace.in_seconds((end_s - position_s) / file.speed) - i64::from(pace.in_frames(lead));
            foreground.set("frames_left", [left.max(0)]);
        }
        foreground.set("producer", [layer.status.transition.map_or(producer, |_| "transition")]);
        if let Some(transition) = layer.status.transition {
            let frames = [transition.frames_done, transition.frames];
            foreground.set("transition/frame", frames.map(|frames| whole(pace.in_frames(frames))));
            foreground.set("transition/producer", [producer]);
            foreground.set("transition/type", [transition.kind.replace("stinger", "sting")]);
        }
    }

    pub fn xml(&self) -> String {
        let leaves = self.0.iter().flat_map(|(path, values)| {
            let steps = Vec::from_iter(path.split('/'));
            // An element's name cannot be a number.
            let name = |(index, step): (usize, &&str)| match step.parse::<u32>() {
                Ok(_) => format!("{}_{step}", steps[index - 1]),
                Err(_) => step.to_string(),
            };
            let path = Vec::from_iter(steps.iter().enumerate().map(name)).join("/");
            values.iter().map(move |value| (path.clone(), text(value)))
        });
        xml::write("channel", leaves)
    }

    /// Bundles whose time tag is `count`.
    pub fn datagrams(self, channel: u32, count: u64) -> Vec<Vec<u8>> {
        let (mut bundles, mut room) = (Vec::<Vec<OscPacket>>::new(), 0);
        for (path, args) in self.0 {
            let message = OscPacket::Message(OscMessage { addr: format!("/channel/{channel}/{path}"), args });
            let bytes = 4 + rosc::encoder::encode(&message).map_or(0, |bytes| bytes.len());
            match bundles.last_mut().filter(|_| bytes <= room) {
                Some(bundle) => bundle.push(message),
                None => {
                    bundles.push(vec![message]);
                    room = BUNDLE_BYTES;
                }
            }
            room = room.saturating_sub(bytes);
        }
        let timetag = OscTime { seconds: (count >> 32) as u32, fractional: count as u32 };
        let encode = |content| rosc::encoder::encode(&OscPacket::Bundle(OscBundle { timetag, content })).ok();
        bundles.into_iter().filter_map(encode).collect()
    }
}

fn end_s(file: &FileSource, status: &SourceStatus) -> Option<f64> {
    Some(status.duration_s?.min(file.out_s.unwrap_or(f64::INFINITY)))
}

/// Gives the producer's name.
fn describe(
    side: &mut Branch,
    source: Option<&Source>,
    status: &SourceStatus,
    names: &dyn Names,
) -> &'static str {
    let time = [status.position_s, status.duration_s].map(|seconds| seconds.unwrap_or(0.0) as f32);
    match source {
        None if status.state == LayerState::Empty => "empty",
        Some(Source::Color(source)) => {
            side.set("color", [format!("#{:08X}", u32::from_be_bytes(source.color.0).rotate_right(8))]);
            "color"
        }
        Some(Source::File(file)) => {
            let FileNames { name, path, rate } = names.file(file);
            // A zero would end an OSC string.
            side.set("file/name", [name.replace('\0', "")]);
            side.set("file/path", [path]);
            let Some(end_s) = end_s(file, status) else { return "image" };
            side.set("file/clip", [file.in_s as f32, (end_s - file.in_s) as f32]);
            rate.into_iter()
                .for_each(|rate| side.set("file/streams/0/fps", [rate.num(), rate.den()].map(whole)));
            side.set("file/time", time);
            side.set("loop", [file.looped]);
            "ffmpeg"
        }
        Some(Source::Route(route)) => {
            names
                .number_of(&route.channel)
                .into_iter()
                .for_each(|number| side.set("route/channel", [whole(number)]));
            route.layer.into_iter().for_each(|layer| side.set("route/layer", [whole(layer)]));
            "route"
        }
        Some(Source::Html(page)) => {
            side.set("file/path", [page.name()]);
            "html"
        }
        Some(Source::Bars(_) | Source::Text(_) | Source::Gradient(_) | Source::Multiviewer(_)) => "image",
        Some(Source::Stream(_) | Source::Playlist(_) | Source::Replay(_)) | None => {
            let name = status.item.clone().or(source.map(Source::name)).unwrap_or_default().replace('\0', "");
            side.set("file/clip", [0.0, time[1]]);
            side.set("file/name", [name.clone()]);
            side.set("file/path", [name]);
            side.set("file/time", time);
            side.set("loop", [false]);
            "ffmpeg"
        }
    }
}

fn text(value: &OscType) -> String {
    match value {
        OscType::Int(number) => number.to_string(),
        OscType::Long(number) => number.to_string(),
        OscType::Float(number) => number.to_string(),
        OscType::Bool(truth) => truth.to_string(),
        OscType::String(text) => text.clone(),
        _ => String::new(),
    }
}
