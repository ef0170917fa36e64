use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Invalid, within};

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TransportNames {
    pub transport_stream_id: u16,
    /// The program number.
    pub service_id: u16,
    pub service_name: String,
    pub service_provider: String,
    pub pmt_pid: u16,
    /// It carries the PCR too.
    pub video_pid: u16,
    /// Of the first track. The others follow it.
    pub audio_pid: u16,
    pub scte35_pid: u16,
}

impl Default for TransportNames {
    fn default() -> Self {
        Self {
            transport_stream_id: 1,
            service_id: 1,
            service_name: "Lamina".into(),
            service_provider: "Lamina".into(),
            pmt_pid: 4096,
            video_pid: 256,
            audio_pid: 257,
            scte35_pid: 500,
        }
    }
}

impl Transport {
    pub(crate) fn check(&self, audio_tracks: usize) -> Result<(), Invalid> {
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
        pids.extend(
            (0..audio_tracks as u16).map(|track| ("ts.audio_pid", names.audio_pid.saturating_add(track))),
        );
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
