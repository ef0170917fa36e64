//! A channel's health, as the server's supervisor and its metrics see it.

use lamina_model::Error;
use lamina_outputs::give_new_name;

use super::Channel;
use super::driver::Driver;
use crate::vitals::Vitals;

impl Driver {
    fn crashed_outputs(&self) -> Vec<(String, lamina_model::settings::Output)> {
        let crashed = self.outputs.iter().filter(|(_, output)| output.monitor.needs_restart());
        crashed.map(|(name, output)| (name.clone(), output.monitor.settings.clone())).collect()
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
            .call(|driver| (driver.crashed_outputs(), driver.settings().clone(), driver.encoders.pool()))?;
        let restart = |(name, mut settings): (String, _)| {
            give_new_name(&mut settings, &self.shared.recordings, false);
            let (output, _) = self
                .shared
                .outputs
                .open((&name, settings), (&self.name, &channel), &mut encoders, true)
                .map_err(|error| error.under(format!("outputs.{name}")))?;
            tracing::warn!(channel = self.name, output = name, "restarting an output that had failed");
            self.call(move |driver| driver.set_output(name, Some(output))).map(drop)
        };
        // One that still cannot be opened keeps no other waiting.
        crashed.into_iter().map(restart).fold(Ok(()), Result::and).map(|()| true)
    }
}
