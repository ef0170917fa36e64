//! A channel's health, as the server's supervisor and its metrics see it.

use super::Channel;
use super::driver::Driver;
use crate::output::{LiveOutput, Place};
use crate::restore::give_new_name;
use crate::{Error, Vitals};

impl Driver {
    fn crashed_outputs(&self) -> Vec<(String, lamina_model::settings::Output)> {
        let crashed = self.outputs.iter().filter(|(_, output)| output.has_crashed());
        crashed.map(|(name, output)| (name.clone(), output.settings.clone())).collect()
    }
}

impl Channel {
    /// Why it is off air, if only a new start of the server can mend that. It never waits.
    pub fn fault(&self) -> Option<String> {
        self.pulse.fault()
    }

    pub fn vitals(&self) -> Result<Vitals, Error> {
        let loudness = self.loudness.read();
        self.call(move |driver| driver.vitals(loudness))
    }

    /// With those that could not be restored. Says whether there were any. A recording goes on in a new file.
    pub fn restart_crashed_outputs(&self) -> Result<bool, Error> {
        if self.call(|driver| driver.crashed_outputs())?.is_empty() {
            return Ok(false);
        }
        let _turn = self.encoder_turn.lock();
        let (crashed, channel, mut encoders) = self
            .call(|driver| (driver.crashed_outputs(), driver.settings().clone(), driver.encoders.clone()))?;
        let restart = |(name, mut settings): (String, _)| {
            give_new_name(&mut settings, &self.shared.recordings, false);
            let (shared, channel_name) = (&*self.shared, &*self.name);
            let place = Place { shared, channel_name, channel: &channel, name: &name, is_unattended: true };
            let (output, _) = LiveOutput::open(settings, &place, &mut encoders)
                .map_err(|error| error.under(format!("outputs.{name}")))?;
            tracing::warn!(channel = self.name, output = name, "restarting an output that had failed");
            self.call(move |driver| driver.set_output(name, Some(output))).map(drop)
        };
        // One that still cannot be opened keeps no other waiting.
        crashed.into_iter().map(restart).fold(Ok(()), Result::and).map(|()| true)
    }
}
