//! A live stream's settings.

use educe::Educe;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::output::{check_codecs, yes};
use super::*;
use crate::pair::{PairRole, SentBy};

/// A live stream. It is accepted at once, and keeps trying to connect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StreamOutput {
    /// MPEG-TS over `udp`, `rtp`, `srt` or `rist`, or FLV over `rtmp` or `rtmps`.
    pub url: StreamUrl,
    /// With false it sends nothing, and keeps its settings.
    #[serde(default = "yes")]
    pub enabled: bool,
    /// How the picture is encoded.
    #[serde(default)]
    pub video: Video,
    /// How the sound is encoded.
    #[serde(default)]
    pub audio: Audio,
    /// Like `[{"language": "eng"}]`: a track of DVB subtitles for each language.
    #[serde(default)]
    pub subtitles: Vec<SubtitleTrackOut>,
    /// Makes the transport stream constant at this many bit/s, and paces it evenly. That adds 0.2 s of delay.
    #[schema(minimum = 100_000, maximum = 1_000_000_000)]
    pub mux_rate: Option<u32>,
    /// Carries the channel's splices.
    #[serde(default)]
    pub scte35: bool,
    /// The transport stream's names and PIDs.
    #[serde(default)]
    pub ts: TransportNames,
    /// For RTP, like `{"columns": 10, "rows": 10}`: adds SMPTE 2022-1 error correction, on the ports 2 and 4 above.
    pub fec: Option<Fec>,
    /// In a pair, whether the active server alone sends it, or both do for a switch downstream.
    #[serde(default)]
    pub sent_by: SentBy,
    /// In a pair: where the backup server sends it, if not to `url`. It has the same protocol.
    pub backup_server_url: Option<StreamUrl>,
}

impl StreamOutput {
    pub fn url_for(&self, role: Option<PairRole>) -> &StreamUrl {
        self.backup_server_url.as_ref().filter(|_| role == Some(PairRole::Backup)).unwrap_or(&self.url)
    }
}

impl Check for StreamOutput {
    fn check(&self) -> Result<(), Invalid> {
        self.url.check_for_sending().map_err(|reason| Invalid::new("url", reason))?;
        if let Some(url) = &self.backup_server_url {
            let is_alike = url.protocol() == self.url.protocol();
            let alone = Self { url: url.clone(), backup_server_url: None, ..self.clone() };
            let checked = if is_alike {
                alone.check().map_err(|invalid| invalid.reason)
            } else {
                Err("must have the same protocol as url".into())
            };
            checked.map_err(|reason| Invalid::new("backup_server_url", reason))?;
        }
        match self.fec {
            Some(_) if self.url.protocol() != Protocol::Rtp => {
                Err(Invalid::new("fec", "needs an rtp:// URL"))
            }
            Some(_) if self.url.address().port() > Some(u16::MAX - 4) => {
                Err(Invalid::new("fec", "needs the ports 2 and 4 above the URL's; use a lower one"))
            }
            Some(fec) => fec.check().map_err(|invalid| invalid.under("fec")),
            None => Ok(()),
        }?;
        check_codecs(&self.video, &self.audio)
    }
}

/// SMPTE 2022-1. Column packets go to the port 2 above the stream's, and row packets to the port 4 above.
#[derive(Clone, Copy, Debug, Educe, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct Fec {
    /// L: the longest burst of losses that can be mended.
    #[schema(minimum = 4, maximum = 20)]
    #[educe(Default = 10)]
    pub columns: usize,
    /// D. Columns times rows is at most 100.
    #[schema(minimum = 4, maximum = 20)]
    #[educe(Default = 10)]
    pub rows: usize,
}

impl Check for Fec {
    fn check(&self) -> Result<(), Invalid> {
        within("columns", self.columns, 4..=20)?;
        within("rows", self.rows, 4..=20.min(100 / self.columns))
    }
}
