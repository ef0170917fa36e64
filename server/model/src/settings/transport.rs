use educe::Educe;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Invalid, within};
use crate::time::Rate;

/// So that the SDT fits one packet.
const MOST_NAME_BYTES: usize = 64;

/// How a transport stream is made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transport {
    pub mux_rate: Option<u32>,
    pub scte35: bool,
    pub names: TransportNames,
}

/// A transport stream's numbers and names. PIDs are from 32 to 8186.
#[derive(Clone, Debug, Educe, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct TransportNames {
    /// The stream's number.
    #[educe(Default = 1)]
    pub transport_stream_id: u16,
    /// The program number.
    #[educe(Default = 1)]
    pub service_id: u16,
    /// Up to 64 bytes.
    #[educe(Default = "Lamina")]
    pub service_name: String,
    /// Up to 64 bytes.
    #[educe(Default = "Lamina")]
    pub service_provider: String,
    /// Like each PID, from 32 to 8186.
    #[educe(Default = 4096)]
    pub pmt_pid: u16,
    /// The picture's PID, which carries the PCR too.
    #[educe(Default = 256)]
    pub video_pid: u16,
    /// The first sound track's PID. The others follow it.
    #[educe(Default = 257)]
    pub audio_pid: u16,
    /// The first subtitle track's PID. The others follow it.
    #[educe(Default = 400)]
    pub subtitle_pid: u16,
    /// The splices' PID.
    #[educe(Default = 500)]
    pub scte35_pid: u16,
    /// How the PMT lists AC-3: `dvb` as type 0x06 with a descriptor, and `atsc` as 0x81, which HLS always has. By
    /// default it is `atsc` at 23.976, 29.97, 30, 59.94 and 60 frames a second, and otherwise `dvb`.
    pub ac3_signaling: Option<Ac3Signaling>,
}

/// How the PMT lists AC-3: for `dvb` as private data with an AC-3 descriptor, and for `atsc` as stream type 0x81.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ac3Signaling {
    Dvb,
    Atsc,
}

impl Ac3Signaling {
    /// That of the countries which broadcast at this rate.
    pub fn usual(rate: Rate) -> Self {
        if rate.den() == 1001 || rate.per_second() % 30.0 == 0.0 { Self::Atsc } else { Self::Dvb }
    }
}

impl Transport {
    pub(crate) fn check(&self, audio_tracks: usize, subtitle_tracks: usize) -> Result<(), Invalid> {
        let names = &self.names;
        self.mux_rate.map_or(Ok(()), |rate| within("mux_rate", rate, 100_000..=1_000_000_000))?;
        within("ts.transport_stream_id", names.transport_stream_id, 1..=u16::MAX)?;
        within("ts.service_id", names.service_id, 1..=u16::MAX)?;
        for (field, name) in
            [("ts.service_name", &names.service_name), ("ts.service_provider", &names.service_provider)]
        {
            if name.len() > MOST_NAME_BYTES || name.contains(char::is_control) {
                return Err(Invalid::new(
                    field,
                    format!("must be printable, and at most {MOST_NAME_BYTES} bytes"),
                ));
            }
        }
        let mut pids = vec![("ts.pmt_pid", names.pmt_pid), ("ts.video_pid", names.video_pid)];
        for (field, first, tracks) in [
            ("ts.audio_pid", names.audio_pid, audio_tracks),
            ("ts.subtitle_pid", names.subtitle_pid, subtitle_tracks),
        ] {
            pids.extend((0..tracks as u16).map(|track| (field, first.saturating_add(track))));
        }
        pids.extend(self.scte35.then_some(("ts.scte35_pid", names.scte35_pid)));
        for (index, &(field, pid)) in pids.iter().enumerate() {
            within(field, pid, 32..=8186)?;
            if let Some((other, _)) = pids[..index].iter().find(|(_, other)| *other == pid) {
                return Err(Invalid::new(
                    field,
                    format!("needs PID {pid}, which {other} has; give each its own"),
                ));
            }
        }
        Ok(())
    }
}
