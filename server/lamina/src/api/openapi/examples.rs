//! Examples of replies.

use lamina_model::settings::{Channel, Cue, FileFacts, Output, parse};
use lamina_model::status::*;
use serde_json::{Value, json};

/// Made from the real types, so that they cannot go stale.
pub fn example(schema: &str) -> Option<Value> {
    let source = json!({"source": {"type": "file", "path": "news/open.mp4", "loop": true}});
    let playing = SourceStatus {
        state: LayerState::Playing,
        position_s: Some(1.2),
        duration_s: Some(30.0),
        starved_frames: Some(0),
        decoding: Some(DecodePath::Nvdec),
        ..SourceStatus::default()
    };
    let kernel_ms = [("combine_8".into(), 0.02), ("upload".into(), 0.07), ("download".into(), 0.07)].into();
    let status = ChannelStatus {
        frame: 1500,
        late_frames: 0,
        alarms: Vec::new(),
        device: "gpu:0".into(),
        viewers: 1,
        switcher: Default::default(),
        schedule: None,
        kernel_ms,
        error: None,
    };
    Some(match schema {
        "ChannelStatus" => json!(status),
        "ChannelReport" => {
            let settings = parse::<Channel>(json!({"epoch": "2027-01-01T06:00:00Z"})).ok()?.filled_in();
            json!(ChannelReport {
                name: "demo".into(),
                settings,
                layers: [].into(),
                outputs: [].into(),
                status
            })
        }
        "LayerReport" => {
            let status = LayerStatus {
                applied_frame: 1440,
                cued: false,
                tally: lamina_model::settings::Tally::Program,
                time_left_s: Some(28.8),
                transition: None,
                tweening: Vec::new(),
                source: playing,
            };
            json!(LayerReport { number: 10, settings: parse(source).ok()?, next: None, status })
        }
        "CueReport" => {
            let status = SourceStatus { state: LayerState::Paused, position_s: Some(0.0), ..playing };
            json!(CueReport { settings: parse::<Cue>(source).ok()?, status })
        }
        "OutputReport" => {
            let settings = parse::<Output>(json!({"type": "stream", "url": "udp://127.0.0.1:5000"})).ok()?;
            let status = OutputStatus {
                state: OutputState::Running,
                bytes_sent: 1_316_000,
                ..OutputStatus::default()
            };
            json!(OutputReport { name: "main".into(), settings, status })
        }
        "MediaReport" => {
            let video = VideoFacts {
                codec: "h264".into(),
                width: 1920,
                height: 1080,
                rate: "25".parse().ok(),
                interlaced: false,
                alpha: false,
                transfer: Default::default(),
            };
            let audio = AudioFacts {
                codec: "aac".into(),
                channels: 2,
                sample_rate: 48_000,
                language: Some("eng".into()),
            };
            json!(MediaReport {
                path: "news/open.mp4".into(),
                size_bytes: 30_000_000,
                modified: "2027-01-01T06:00:00Z".parse().ok()?,
                facts: MediaFacts {
                    duration_s: Some(30.0),
                    video: Some(video),
                    audio: vec![audio],
                    subtitles: Vec::new(),
                    error: None
                },
                stored: FileFacts { title: Some("Opening titles".into()), ..FileFacts::default() },
                thumbnail: Some("/v1/media-thumbnails/news/open.mp4".into()),
            })
        }
        _ => return None,
    })
}
