//! `/metrics`, read afresh at each scrape, so that what has been removed leaves nothing behind.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use axum::extract::State;
use axum::response::Response;
use lamina_channel::Metrics;
use lamina_common::{BUCKETS_S, Timings};
use lamina_control::Station;
use lamina_model::pair::PairStatus;
use lamina_model::playout::{Mode, ScheduleStatus};
use lamina_model::status::{Alarm, LayerReport, LayerState, Load, OutputReport, OutputState};
use lamina_outputs::OutputMetrics;
use serde::Serialize;
use serde_json::json;

use super::router::{Routes, routes};
use super::{App, Problem, watch};

const HELP: &[(&str, &str)] = &[
    ("lamina_alarm", "1 while the alarm stands"),
    ("lamina_build_info", "The server's version"),
    ("lamina_cache_bytes", "Remote files in the cache"),
    ("lamina_cache_fetch_bytes_per_second", "The speed of the latest transfers of remote files"),
    ("lamina_cache_limit_bytes", "The most that the cache may hold"),
    ("lamina_channel_up", "0 if the channel's thread or its device has stopped"),
    ("lamina_clients", "Clients that watch a stream or follow events"),
    ("lamina_device_memory_bytes", "Pictures and the mixer's buffers, without hardware decoders' own"),
    ("lamina_device_memory_limit_bytes", "The limit on those that are in use"),
    ("lamina_encode_seconds", "Time to encode a frame"),
    ("lamina_feed_bytes_per_second", "What a feed brings"),
    ("lamina_feed_buffer_seconds", "How much of a feed waits to be shown"),
    ("lamina_feed_connections_total", "Times that a feed has connected"),
    ("lamina_feed_dropped_frames_total", "A feed's frames that were never shown"),
    ("lamina_frame_seconds", "Time that a frame spends in a stage"),
    ("lamina_frames_total", "The number of the channel's next frame"),
    ("lamina_kernel_seconds", "Recent time on the device for a frame"),
    (
        "lamina_late_frames_by_cause_total",
        "Late frames, by whether the channel's thread or its device was behind",
    ),
    ("lamina_late_frames_total", "Frames that were not mixed in time"),
    ("lamina_layer_state", "1 for the state that a layer is in"),
    ("lamina_load_ratio", "How full the cores, the device and its decoders were in the last second"),
    ("lamina_loudness_lufs", "Loudness by EBU R 128"),
    ("lamina_output_connections_total", "Times that an output has connected"),
    ("lamina_output_dropped_frames_total", "Pictures that an encoder was too slow for"),
    ("lamina_output_dropped_packets_total", "Packets that a destination was too slow for"),
    ("lamina_output_queue_depth", "What waits in an output's queue"),
    ("lamina_output_sent_bytes_total", "What an output has sent or written"),
    ("lamina_output_state", "1 for the state that an output is in"),
    ("lamina_pair_active", "1 on the active server of a pair"),
    ("lamina_pair_clock_offset_seconds", "How far the other server's frames are ahead"),
    ("lamina_pair_in_step", "1 while the standby has all that the active server has"),
    ("lamina_pair_sending", "1 while it sends the streams that only one may"),
    ("lamina_push_failures_total", "Tries to push to an origin that have failed"),
    (
        "lamina_push_lag_seconds",
        "How long the oldest finished segment or recording has waited for its origin",
    ),
    ("lamina_push_sent_bytes_total", "Segments and recordings that an origin has taken"),
    ("lamina_push_waiting_files", "Segments and recordings that an origin still lacks"),
    ("lamina_queue_depth", "What waits in a channel's queue"),
    ("lamina_repeated_frames_total", "Frames for which a layer's decoder or feed had no new picture"),
    ("lamina_schedule_in_break", "1 while a break is on air"),
    ("lamina_schedule_missing_files", "Files due within two hours that cannot be played, up to 20"),
    ("lamina_schedule_mode", "1 for the mode that a schedule is in"),
    ("lamina_schedule_runs_out_timestamp_seconds", "When the last event ends, if that is within two days"),
    ("lamina_state_stored", "0 while changes are on air that cannot be written to the disk"),
    ("lamina_true_peak_dbtp", "The highest since the meters were reset"),
    ("lamina_viewers", "Clients of stream.ts"),
    ("process_open_fds", "Open descriptors"),
    ("process_resident_memory_bytes", "Memory on the host"),
    ("process_threads", "Threads"),
];

pub fn routes() -> Routes {
    Routes::default().routes(routes!(get_metrics))
}

/// Read the metrics
///
/// In Prometheus's text format.
#[utoipa::path(get, path = "/metrics", responses((status = OK, body = str, example = "lamina_late_frames_total{channel=\"demo\"} 0")))]
async fn get_metrics(State(app): State<App>) -> Result<Response, Problem> {
    let (clients, pair) = (app.clients(), app.pair().map(|pair| pair.status()));
    Ok(watch::fresh(
        "text/plain; version=0.0.4; charset=utf-8",
        app.run(move |station| Ok(scrape(station, clients, pair))).await?,
    ))
}

/// Each metric's type and lines.
#[derive(Default)]
struct Page(BTreeMap<&'static str, (&'static str, String)>);

/// `labels`, and one more. A value is written as it is in the API.
fn and(labels: &str, name: &str, value: impl Serialize) -> String {
    let value = json!(value);
    let quoted = if value.is_string() { value } else { value.to_string().into() };
    format!("{labels}{}{name}={quoted}", if labels.is_empty() { "" } else { "," })
}

impl Page {
    fn line(
        &mut self,
        name: &'static str,
        kind: &'static str,
        suffix: &str,
        labels: &str,
        value: impl Display,
    ) {
        let (_, lines) = self.0.entry(name).or_insert((kind, String::new()));
        let _ = match labels {
            "" => writeln!(lines, "{name}{suffix} {value}"),
            _ => writeln!(lines, "{name}{suffix}{{{labels}}} {value}"),
        };
    }

    fn add(&mut self, name: &'static str, labels: &str, value: impl Display) {
        self.line(name, if name.ends_with("_total") { "counter" } else { "gauge" }, "", labels, value);
    }

    fn histogram(&mut self, name: &'static str, labels: &str, timings: &Timings) {
        let mut sum = 0;
        for (most, count) in BUCKETS_S.iter().map(f64::to_string).chain(["+Inf".into()]).zip(timings.counts) {
            sum += count;
            self.line(name, "histogram", "_bucket", &and(labels, "le", most), sum);
        }
        self.line(name, "histogram", "_sum", labels, timings.total_s);
        self.line(name, "histogram", "_count", labels, sum);
    }

    fn channel(&mut self, labels: &str, metrics: &Metrics) {
        let Metrics { report, loudness, late_by_cause, stages, queues, outputs } = metrics;
        self.add("lamina_frames_total", labels, report.status.frame);
        self.add("lamina_late_frames_total", labels, report.status.late_frames);
        self.add("lamina_viewers", labels, report.status.viewers);
        self.add("lamina_true_peak_dbtp", labels, loudness.true_peak_db);
        for (cause, count) in late_by_cause {
            self.add("lamina_late_frames_by_cause_total", &and(labels, "cause", cause), count);
        }
        for (stage, timings) in stages {
            self.histogram("lamina_frame_seconds", &and(labels, "stage", stage), timings);
        }
        for (kernel, ms) in &report.status.kernel_ms {
            self.add("lamina_kernel_seconds", &and(labels, "kernel", kernel), ms / 1000.0);
        }
        for (queue, depth) in queues {
            self.add("lamina_queue_depth", &and(labels, "queue", queue), depth);
        }
        for alarm in Alarm::ALL {
            self.add(
                "lamina_alarm",
                &and(labels, "alarm", alarm),
                u8::from(report.status.alarms.contains(&alarm)),
            );
        }
        for (window, lufs) in [
            ("momentary", loudness.momentary_lufs),
            ("short_term", loudness.short_term_lufs),
            ("integrated", loudness.integrated_lufs),
        ] {
            self.add("lamina_loudness_lufs", &and(labels, "window", window), lufs);
        }
        report.status.schedule.iter().for_each(|schedule| self.schedule(labels, schedule));
        report.layers.values().for_each(|layer| self.layer(&and(labels, "layer", layer.number), layer));
        for (output, metrics) in report.outputs.values().zip(outputs) {
            self.output(&and(labels, "output", &output.name), output, metrics);
        }
    }

    fn schedule(&mut self, labels: &str, status: &ScheduleStatus) {
        for mode in [Mode::Auto, Mode::Hold, Mode::Override] {
            self.add("lamina_schedule_mode", &and(labels, "mode", mode), u8::from(mode == status.mode));
        }
        self.add("lamina_schedule_in_break", labels, u8::from(status.in_break));
        self.add("lamina_schedule_missing_files", labels, status.outlook.missing_files.len());
        if let Some(end) = status.outlook.runs_out_at {
            self.add("lamina_schedule_runs_out_timestamp_seconds", labels, end.as_second());
        }
    }

    fn layer(&mut self, labels: &str, layer: &LayerReport) {
        use LayerState::*;
        let source = &layer.status.source;
        for state in [Empty, Playing, Paused, Ended, Connecting, Lost, Failed] {
            self.add("lamina_layer_state", &and(labels, "state", state), u8::from(state == source.state));
        }
        if let Some(count) = source.starved_frames {
            self.add("lamina_repeated_frames_total", &and(labels, "cause", "decoder"), count);
        }
        if let Some(feed) = &source.feed {
            self.add("lamina_repeated_frames_total", &and(labels, "cause", "feed"), feed.repeated_frames);
            self.add("lamina_feed_dropped_frames_total", labels, feed.dropped_frames);
            self.add("lamina_feed_buffer_seconds", labels, f64::from(feed.buffer_ms) / 1000.0);
            self.add("lamina_feed_bytes_per_second", labels, feed.bitrate / 8);
            self.add("lamina_feed_connections_total", labels, feed.connections);
        }
    }

    fn output(&mut self, labels: &str, OutputReport { status, .. }: &OutputReport, metrics: &OutputMetrics) {
        use OutputState::*;
        for state in [Connecting, Running, Failed, Standby, Disabled] {
            self.add("lamina_output_state", &and(labels, "state", state), u8::from(state == status.state));
        }
        self.add("lamina_output_sent_bytes_total", labels, status.bytes_sent);
        self.add("lamina_output_connections_total", labels, status.connections);
        self.add("lamina_output_dropped_frames_total", labels, status.dropped_frames);
        self.add("lamina_output_dropped_packets_total", labels, status.dropped_packets);
        if let Some(push) = &status.push {
            self.add("lamina_push_lag_seconds", labels, push.lag_s);
            self.add("lamina_push_waiting_files", labels, push.waiting_files);
            self.add("lamina_push_sent_bytes_total", labels, push.bytes_sent);
            self.add("lamina_push_failures_total", labels, push.failures);
        }
        self.histogram("lamina_encode_seconds", labels, &metrics.encoding);
        for (queue, depth) in metrics.queues {
            self.add("lamina_output_queue_depth", &and(labels, "queue", queue), depth);
        }
    }

    fn process(&mut self) {
        let Ok(process) = procfs::process::Process::myself() else { return };
        let Ok(stat) = process.stat() else { return };
        let values = [
            ("process_resident_memory_bytes", Some(stat.rss * procfs::page_size())),
            ("process_threads", Some(stat.num_threads as u64)),
            ("process_open_fds", process.fd_count().ok().map(|count| count as u64)),
        ];
        values
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
            .for_each(|(name, value)| self.add(name, "", value));
    }
}

fn scrape(station: &Station, clients: usize, pair: Option<PairStatus>) -> String {
    let mut page = Page::default();
    page.add("lamina_build_info", &and("", "version", env!("CARGO_PKG_VERSION")), 1);
    page.add("lamina_clients", "", clients);
    page.add("lamina_state_stored", "", u8::from(station.store_error().is_none()));
    if let Some(pair) = pair.filter(|pair| pair.peer_url.is_some()) {
        page.add("lamina_pair_active", "", u8::from(pair.active));
        page.add("lamina_pair_sending", "", u8::from(pair.sending));
        page.add("lamina_pair_in_step", "", u8::from(pair.in_step));
        pair.clock_offset_ms.inspect(|ms| page.add("lamina_pair_clock_offset_seconds", "", ms / 1000.0));
    }
    for channel in station.channels() {
        let (labels, is_up) = (and("", "channel", channel.name()), channel.fault().is_none());
        page.add("lamina_channel_up", &labels, u8::from(is_up));
        is_up.then(|| channel.metrics().ok()).flatten().inspect(|metrics| page.channel(&labels, metrics));
    }
    for open in station.devices().in_use() {
        let (labels, memory) = (and("", "device", &open.device.info().id), open.device.memory_use());
        let Load { cores, device, decoders } = open.load.read();
        for (of, share) in [("cores", Some(cores)), ("device", Some(device)), ("decoders", decoders)] {
            share.inspect(|share| page.add("lamina_load_ratio", &and(&labels, "of", of), share));
        }
        page.add("lamina_device_memory_bytes", &and(&labels, "state", "in_use"), memory.in_use);
        page.add("lamina_device_memory_bytes", &and(&labels, "state", "spare"), memory.spare);
        page.add("lamina_device_memory_limit_bytes", &labels, station.devices().memory_limit(&open.device));
    }
    let cache = station.cache();
    page.add("lamina_cache_bytes", "", cache.used_bytes());
    page.add("lamina_cache_limit_bytes", "", cache.limit());
    cache.speed().inspect(|speed| page.add("lamina_cache_fetch_bytes_per_second", "", speed));
    page.process();
    let family = |(name, (kind, lines))| {
        let help = HELP.iter().find(|&&(own, _)| own == name).map_or("", |(_, help)| help);
        format!("# HELP {name} {help}\n# TYPE {name} {kind}\n{lines}")
    };
    page.0.into_iter().map(family).collect()
}
