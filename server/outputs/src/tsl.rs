//! Sends tally and labels as TSL UMD 5.0, over UDP.

use std::sync::Arc;
use std::time::Duration;

use flume::RecvTimeoutError;
use lamina_common::spawn;
use lamina_model::Error;
use lamina_model::settings::{Invalid, TslDisplay, TslOutput};
use lamina_model::status::{OutputState, SourceTally};

use crate::health::Health;
use crate::permit::SendPermit;
use crate::udp::Sender;

/// For a receiver that has missed a datagram, or has only just started.
const REPEAT_EVERY: Duration = Duration::from_secs(1);
const RED: u16 = 1;
const GREEN: u16 = 2;
const FULL_BRIGHTNESS: u16 = 3 << 6;

/// Holds the newest tally until the thread takes it, so none pile up while that looks up a host.
pub(crate) struct TallyInput(flume::Sender<Arc<[SourceTally]>>, flume::Receiver<Arc<[SourceTally]>>);

impl TallyInput {
    pub fn show(&self, tally: &Arc<[SourceTally]>) {
        drop(self.1.drain());
        let _ = self.0.try_send(tally.clone());
    }
}

/// It sends from the first tally that it is given until the input is dropped.
pub(crate) fn start(
    output: &TslOutput,
    permit: &Arc<SendPermit>,
) -> Result<(TallyInput, Arc<Health>), Error> {
    lamina_media::check_url(&output.url).map_err(|reason| Invalid::new("url", reason))?;
    let ((tell, told), health) = (flume::bounded(1), Arc::<Health>::default());
    let input = TallyInput(tell, told.clone());
    let (output, permit, its_health) = (output.clone(), permit.clone(), health.clone());
    spawn("tally", move || {
        let (Ok(mut tally), mut socket) = (told.recv(), None) else { return };
        loop {
            match permit.turn().map(|_| send(&output, &tally, &mut socket)) {
                Some(Ok(bytes)) => {
                    if its_health.status().state == OutputState::Standby {
                        its_health.set(OutputState::Connecting, None);
                    }
                    its_health.count_bytes(bytes);
                }
                Some(Err(error)) => its_health.set(OutputState::Connecting, Some(error.to_string())),
                None => its_health.set(OutputState::Standby, None),
            }
            match told.recv_timeout(REPEAT_EVERY) {
                Ok(new) => tally = new,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    })?;
    Ok((input, health))
}

/// After an error, the host is looked up again.
fn send(output: &TslOutput, tally: &[SourceTally], socket: &mut Option<Sender>) -> std::io::Result<usize> {
    let mut open = socket.take().map_or_else(|| Sender::open(&output.url, None), Ok)?;
    // Some receivers read only a packet's first display.
    let sent = output
        .displays
        .iter()
        .map(|display| open.send(&packet(output.screen, display, tally), 0))
        .sum::<Result<_, _>>()?;
    *socket = Some(open);
    Ok(sent)
}

fn packet(screen: u16, display: &TslDisplay, tally: &[SourceTally]) -> Vec<u8> {
    let own = tally.iter().find(|source| source.source == display.source);
    let [program, preview] =
        own.map_or([0; 2], |own| [RED * u16::from(own.program), GREEN * u16::from(own.preview)]);
    let (right, text, left) = (program, if program != 0 { program } else { preview }, preview);
    let label = display.label();
    let (is_wide, label) = match label.is_ascii() {
        true => (0, label.as_bytes().to_vec()),
        false => (1, label.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    };
    let control = right | text << 2 | left << 4 | FULL_BRIGHTNESS;
    // The first counts the bytes after it. The second has the minor version, 0, and the flags.
    let words = [10 + label.len() as u16, is_wide << 8, screen, display.index, control, label.len() as u16];
    [words.map(u16::to_le_bytes).as_flattened(), &label].concat()
}
