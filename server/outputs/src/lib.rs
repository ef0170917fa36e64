//! Encodes a channel's frames, and sends or writes them: streams, recordings and HLS.
//!
//! It may use `media`, `library`, `remote` and `common`. Each kind of output is one module with a `Sink`, which `output` starts.

mod breaks;
mod burn;
mod connection;
mod datagrams;
mod delay;
mod destination;
mod dvb_regions;
mod encoder;
mod encoders;
mod file;
mod health;
mod hls;
mod interleave;
mod monitor;
mod names;
mod outlet;
mod output;
mod permit;
mod place;
mod priority;
mod push;
mod recording;
mod recording_files;
mod recording_names;
mod replacing;
mod replay;
mod replay_export;
mod rtp;
mod sink;
mod stream;
mod studio;
mod subtitles;
#[cfg(test)]
mod tests;
mod ts;
mod tsl;
mod turn;
mod udp;
mod viewer;
mod web_viewer;

pub use breaks::{Breaks, TimedSplice};
pub use delay::DelayRecorder;
pub use encoder::{EncoderInput, MixedFrame, WantedPicture};
pub use encoders::{EncoderPool, Encoders};
pub use hls::listing::Numbering;
pub use hls::ranges::Closings;
pub use hls::run::Run;
pub use hls::serve::{HlsFile, HlsRefusal, SEGMENT_CACHING};
pub use monitor::{OutputMetrics, OutputMonitor};
pub use names::{give_new_name, keep_or_rename};
pub use output::{LiveOutput, Outputs};
pub use permit::{SendPermit, handover_frame};
pub use push::uploads::Uploads;
pub use recording::{Recording, Recordings};
pub use recording_names::recording_content_type;
pub use replay_export::export_replay;
pub use sink::{Done, SideData};
pub use ts::stream_pts;
pub use viewer::Viewer;
pub use web_viewer::WebViewer;
