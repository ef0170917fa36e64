//! Changes to outputs.

use lamina_model::settings::{Invalid, Output, check_name};
use lamina_model::status::OutputReport;

use super::{Channel, Put};
use crate::folder::Draft;
use crate::output::{LiveOutput, Recording};
use crate::{Error, Viewer};

impl Channel {
    pub fn output(&self, name: &str) -> Result<OutputReport, Error> {
        let key = name.to_owned();
        let report = self.call(move |driver| driver.outputs.get(&key).map(|output| output.report(&key)))?;
        report.ok_or_else(|| self.no_output(name))
    }

    /// An output with the same settings runs on undisturbed.
    pub fn put_output(&self, name: &str, settings: Output) -> Result<Put<OutputReport>, Error> {
        check_name("", name)?;
        self.set_output(name, |_| Ok(settings))
    }

    pub fn change_output(
        &self,
        name: &str,
        change: impl FnOnce(&Output) -> Result<Output, Invalid>,
    ) -> Result<OutputReport, Error> {
        Ok(self.set_output(name, |old| Ok(change(old.ok_or_else(|| self.no_output(name))?)?))?.report)
    }

    /// Returns once a recording is complete.
    pub fn delete_output(&self, name: &str) -> Result<(), Error> {
        let key = name.to_owned();
        let turn = self.encoder_turn.lock();
        self.output(name)?;
        let ended = self.call(|driver| driver.set_output(key, None))?;
        drop(turn);
        Recording::finish(ended)
    }

    pub fn watch(&self) -> Result<Viewer, Error> {
        let _turn = self.encoder_turn.lock();
        let (channel, mut encoders) =
            self.call(|driver| (driver.settings().clone(), driver.encoders.clone()))?;
        let viewer = Viewer::open(&channel, &mut encoders)?;
        self.call(|driver| driver.encoders = encoders)?;
        Ok(viewer)
    }

    fn set_output(
        &self,
        name: &str,
        settings: impl FnOnce(Option<&Output>) -> Result<Output, Error>,
    ) -> Result<Put<OutputReport>, Error> {
        let turn = self.encoder_turn.lock();
        let old = self.output(name).ok();
        let settings = settings(old.as_ref().map(|old| &old.settings))?;
        let created = old.is_none();
        if let Some(report) = old.filter(|old| old.settings == settings) {
            return Ok(Put { created: false, report });
        }
        let (channel, mut encoders) =
            self.call(|driver| (driver.settings().clone(), driver.encoders.clone()))?;
        let (output, draft) = LiveOutput::open(settings, &channel, &mut encoders, &self.shared)?;
        let key = name.to_owned();
        let (replaced, report) = self.call(move |driver| {
            driver.encoders = encoders;
            (driver.set_output(key.clone(), Some(output)), driver.outputs[&key].report(&key))
        })?;
        draft.into_iter().for_each(Draft::keep);
        drop(turn);
        Recording::finish(replaced)?;
        Ok(Put { created, report })
    }

    fn no_output(&self, name: &str) -> Error {
        Error::NotFound(format!("channel `{}` has no output `{name}`; make it with PUT", self.name))
    }
}
