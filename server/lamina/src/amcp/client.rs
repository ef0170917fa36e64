//! Carries out one client's commands.

use std::net::IpAddr;
use std::sync::Arc;

use lamina_amcp::command::{Address, ChannelCommand, Command, LayerCommand, Server};
use lamina_amcp::formats::{self, Ticks};
use lamina_amcp::{Answer, Failure, Fault, Heading, output, tokens};
use lamina_control::{Edits, Landed};
use lamina_edits::{Condition, Edit, LayerDraft, LayerEdit, OutputEdit, Patch};
use lamina_model::Error;
use lamina_model::settings::SourceFolder;
use serde_json::json;

use super::outbox::Reply;
use super::{AmcpState, Outcome, Restart};
use crate::log;

const MOST_TRIES: u32 = 8;

/// Dropping it lets go of its locks and its OSC.
pub struct Client {
    pub(super) shared: Arc<AmcpState>,
    pub id: u64,
    pub address: IpAddr,
}

pub struct Order {
    pub heading: Heading,
    pub line: String,
    pub command: Command,
}

/// One channel, as the commands so far will leave it.
pub(super) struct Stage<'a, 'b> {
    pub shared: &'a AmcpState,
    pub edits: &'a mut Edits<'b>,
    pub number: u32,
    pub name: String,
    pub pace: Ticks,
}

impl<'a, 'b> Stage<'a, 'b> {
    pub fn open(shared: &'a AmcpState, edits: &'a mut Edits<'b>, number: u32) -> Outcome<Self> {
        let name = shared.channel_name(number)?;
        Ok(Self { shared, pace: Ticks::of(&edits.settings(&name)?.format), edits, number, name })
    }

    /// To AMCP every layer is there, if only empty.
    pub fn layer(&mut self, number: u32) -> Outcome<LayerDraft> {
        Ok(self.edits.layers(&self.name)?.get(&number).cloned().unwrap_or_default())
    }

    /// All but a schedule's, which is no client's to clear or move.
    pub fn layer_numbers(&mut self) -> Outcome<Vec<u32>> {
        let scheduled = self.edits.schedule_layer(&self.name)?;
        Ok(self
            .edits
            .layers(&self.name)?
            .keys()
            .copied()
            .filter(|&number| Some(number) != scheduled)
            .collect())
    }

    pub fn has_layer(&mut self, number: u32) -> Outcome<bool> {
        Ok(self.edits.layers(&self.name)?.contains_key(&number))
    }

    pub fn edit(&mut self, number: u32, edit: LayerEdit) -> Outcome {
        Ok(self.edits.add(&self.name, Edit::Layer(number, edit))?)
    }
}

impl Client {
    pub(super) fn new(shared: Arc<AmcpState>, id: u64, address: IpAddr) -> Self {
        shared.subscribers.connect(id, address);
        Self { shared, id, address }
    }

    /// The list may have been changed since it connected.
    pub fn is_allowed(&self) -> bool {
        self.shared.app.rules().amcp.allows(self.address)
    }

    /// They land together. Gives a reply to each, and whether all went well.
    pub fn carry_out(&self, mut orders: Vec<Order>) -> (Vec<Reply>, bool) {
        let (began, (outcomes, landed)) = (std::time::Instant::now(), self.land(&mut orders));
        let mut landed = landed.map(Some).map_err(Failure::from);
        let mut is_whole = true;
        let reply = |(Order { heading, line, command }, outcome): (Order, Outcome<Answer>)| {
            let is_an_edit = command.changed_channels().is_none_or(|channels| !channels.is_empty());
            let landed =
                if is_an_edit && outcome.is_ok() { landed.as_mut().map(Option::take) } else { Ok(None) };
            match outcome.and_then(|answer| Ok((answer, landed.map_err(|refusal| refusal.clone())?))) {
                Ok((answer, landed)) => {
                    if command.is_a_change() {
                        self.cancel_replaced(&command, began);
                        self.shared
                            .app
                            .access()
                            .audit
                            .note_amcp(self.address.to_string(), &tokens::masked(&line));
                    }
                    Reply {
                        landed,
                        is_stored: is_an_edit,
                        then: self.ending(&command),
                        ..Reply::plain(heading.answer(&answer))
                    }
                }
                Err(failure) => {
                    is_whole = false;
                    Reply::plain(self.refusal(&heading, &line, &failure))
                }
            }
        };
        (orders.into_iter().zip(outcomes).map(reply).collect(), is_whole)
    }

    fn changed_channels(&self, command: &Command) -> Vec<u32> {
        let all = || self.shared.channels().into_iter().map(|(number, _)| number).collect();
        command.changed_channels().unwrap_or_else(all)
    }

    /// A change that hangs must not land after a command that has cleared its layer, even one that found it empty.
    fn cancel_replaced(&self, command: &Command, began: std::time::Instant) {
        for number in self.changed_channels(command) {
            if let Ok(channel) = self.shared.channel(number) {
                channel.cancel_changes(began, |layer| command.replaces(Address { channel: number, layer }));
            }
        }
    }

    /// What a command comes to depends on the layer, so if that changes before it lands, it is worked out again.
    fn land(&self, orders: &mut [Order]) -> (Vec<Outcome<Answer>>, Result<Landed, Error>) {
        let station = self.shared.station();
        let only_layer = match orders {
            [Order { command: command @ Command::Layer(..), .. }] if !command.is_a_change() => None,
            [Order { command: Command::Layer(Address { channel, layer }, _), .. }] => {
                self.shared.channel(*channel).ok().zip(Some(*layer))
            }
            _ => None,
        };
        let (mut outcomes, mut tries) = (vec![None; orders.len()], 0);
        loop {
            let mut edits = only_layer
                .as_ref()
                .map_or_else(|| station.edits(), |(channel, layer)| station.edits_of(channel, *layer));
            for (Order { command, .. }, outcome) in orders.iter_mut().zip(&mut outcomes) {
                if outcome.is_none() || command.comes_to_edits() {
                    let kept = edits.all_or_none(|edits| match self.run(command, edits) {
                        Err(refusal) if !refusal.keeps_edits => Err(refusal),
                        outcome => Ok(outcome),
                    });
                    *outcome = Some(kept.flatten());
                }
            }
            tries += 1;
            match edits.land(tries == MOST_TRIES) {
                Err(Error::Changed(_)) if tries < MOST_TRIES => {}
                landed => return (outcomes.into_iter().flatten().collect(), landed),
            }
        }
    }

    /// Logs why, since the reply cannot say.
    pub fn refusal(&self, heading: &Heading, line: &str, Failure { fault, reason, .. }: &Failure) -> String {
        let line = tokens::masked(line);
        // No more than says which it was. Options may hold secrets of any kind.
        let start = tokens::split(&line).into_iter().skip(if heading.id.is_some() { 2 } else { 0 }).take(3);
        let command = format!("{:.120}", tokens::join(start.map(|token| token.text)));
        tracing::warn!(client = %self.address, ?command, code = *fault as u16, reason = ?format!("{reason:.500}"), "an AMCP command was refused");
        heading.refusal(*fault, &line)
    }

    fn ending(&self, command: &Command) -> Option<Box<dyn FnOnce() + Send>> {
        let outcome = match command {
            Command::Server(Server::Kill) => Ok(()),
            Command::Server(Server::Restart) => Err(Restart.into()),
            _ => return None,
        };
        let (stop, client) = (self.shared.stop.clone(), self.address);
        Some(Box::new(move || {
            tracing::info!(%client, "an AMCP client is stopping the server");
            let _ = stop.send(outcome);
        }))
    }

    fn run(&self, command: &mut Command, edits: &mut Edits) -> Outcome<Answer> {
        let shared = &*self.shared;
        let changed = self.changed_channels(command);
        if let Some((_, reason)) = shared.app.standby_refusal().filter(|_| !changed.is_empty()) {
            return Err(Fault::Failed.because(reason));
        }
        changed.iter().try_for_each(|&channel| shared.locks.check(channel, self.id))?;
        if let Command::Channel(channel, commit @ ChannelCommand::MixerCommit) = command {
            // So that another try has the same changes.
            *commit =
                ChannelCommand::Mix { changes: shared.mixing.take_deferred(*channel), is_deferred: false };
        }
        match &*command {
            Command::Layer(Address { channel, layer }, command) => {
                return on_layer(&mut Stage::open(shared, edits, *channel)?, *layer, command);
            }
            Command::Channel(channel, command) => {
                return self.on_channel(&mut Stage::open(shared, edits, *channel)?, command);
            }
            Command::Data(command) => return shared.datasets.run(command),
            Command::Library(command) => return shared.library(command),
            Command::Query(query) => return shared.answer(*query),
            Command::ClearAll => changed
                .into_iter()
                .try_for_each(|channel| Stage::open(shared, edits, channel)?.clear_all())?,
            Command::ChannelGrid => {
                let (last, others) =
                    changed.split_last().ok_or_else(|| Fault::NoChannel.because("there is no channel"))?;
                Stage::open(shared, edits, *last)?.show_in_a_grid(others)?;
            }
            Command::Lock(channel, lock) => {
                shared.channel_name(*channel)?;
                shared.locks.run(*channel, self.id, lock, shared.app.rules().amcp.lock_phrase.as_deref())?;
            }
            Command::Server(command) => self.on_server(command)?,
        }
        Ok(Answer::Done)
    }

    fn on_channel(&self, stage: &mut Stage, command: &ChannelCommand) -> Outcome<Answer> {
        let station = self.shared.station();
        match command {
            ChannelCommand::Clear => stage.clear_all()?,
            ChannelCommand::Swap { other, layers, with_mixer } => stage.swap(*other, *layers, *with_mixer)?,
            ChannelCommand::SetMode(name) => {
                let format = formats::named(name)
                    .ok_or_else(|| Fault::Refused.because("that is no format; use one like 1080p5000"))?;
                station
                    .channel(&stage.name)?
                    .patch(Patch { fields: json!({"format": format}), tween: None }, &Condition::default())?;
            }
            ChannelCommand::MixerClear => stage.clear_mixers()?,
            ChannelCommand::MixerCommit => {}
            ChannelCommand::MasterVolume(gain) => return stage.master_volume(*gain),
            ChannelCommand::Mix { changes, is_deferred } => stage.mix(changes, *is_deferred)?,
            ChannelCommand::AddOutput { index, target, arguments } => {
                let target = self.target(target);
                let output =
                    output::output(&target, arguments, &stage.edits.settings(&stage.name)?.raster())?;
                stage.edits.add(
                    &stage.name,
                    Edit::Output(output::name(stage.number, *index), OutputEdit::Put(output.into())),
                )?;
            }
            ChannelCommand::RemoveOutput { index, target, arguments } => {
                let name = output::name(stage.number, *index);
                let raster = stage.edits.settings(&stage.name)?.raster();
                if let Some((added, target)) = stage.edits.output(&stage.name, &name)?.zip(target.as_ref())
                    && !output::is_described(&added, &self.target(target), arguments, &raster)
                {
                    let reason =
                        format!("output {name} has another target or other options; give its index alone");
                    return Err(Fault::NotFound.because(reason));
                }
                stage.edits.add(&stage.name, Edit::Output(name, OutputEdit::Delete))?;
            }
            ChannelCommand::Print(name) => self.shared.print(&stage.name, name.as_deref())?,
        }
        Ok(Answer::Done)
    }

    /// An output's, as a URL or as a path below the recordings folder.
    fn target(&self, given: &str) -> String {
        let host =
            if self.address.is_ipv6() { format!("[{}]", self.address) } else { self.address.to_string() };
        match given.replace("<client_ip_address>", &host).replace("<CLIENT_IP_ADDRESS>", &host) {
            url if url.contains("://") => url,
            path => self.shared.below(SourceFolder::Recordings, &path),
        }
    }

    fn on_server(&self, command: &Server) -> Outcome {
        match *command {
            Server::Kill | Server::Restart if !self.shared.app.rules().amcp.may_stop => {
                return Err(
                    Fault::Refused.because("clients may not stop the server; set amcp_may_stop to let them")
                );
            }
            // Once it has been answered.
            Server::Kill | Server::Restart => {}
            Server::Diagnose => {
                for report in
                    self.shared.station().channels().iter().filter_map(|channel| channel.report().ok())
                {
                    tracing::info!(channel = report.name, status = %json!(report.status), "diagnostics");
                }
            }
            Server::FreeMemory => self.shared.station().free_memory(),
            Server::SetLogLevel("warning") => log::set_level("warn"),
            Server::SetLogLevel(level) => log::set_level(level),
            Server::Subscribe(port) => self.shared.subscribers.subscribe(self.id, port)?,
            Server::Unsubscribe(port) => self.shared.subscribers.unsubscribe(self.id, port),
        }
        Ok(())
    }
}

fn on_layer(stage: &mut Stage, layer: u32, command: &LayerCommand) -> Outcome<Answer> {
    match command {
        LayerCommand::LoadBackground(load) => stage.load_background(layer, load)?,
        LayerCommand::Play(load) => stage.take(layer, load.as_ref(), false)?,
        LayerCommand::Load(load) => stage.take(layer, load.as_ref(), true)?,
        LayerCommand::Pause => stage.set_paused(layer, true)?,
        LayerCommand::Resume => stage.set_paused(layer, false)?,
        LayerCommand::Stop => stage.stop(layer)?,
        LayerCommand::Clear => stage.clear(layer)?,
        LayerCommand::Call(words) => return stage.call(layer, words),
        LayerCommand::CallBackground(words) => return stage.call_background(layer, words),
        LayerCommand::Mixer { change, is_deferred } => stage.mix(&[(layer, change.clone())], *is_deferred)?,
        LayerCommand::MixerQuery(property) => return stage.read_mixer(layer, *property).map(Answer::Item),
        LayerCommand::MixerClear => stage.clear_mixer(layer)?,
        LayerCommand::Template(cg_layer, command) => return stage.template(layer, *cg_layer, command),
    }
    Ok(Answer::Done)
}

impl Drop for Client {
    fn drop(&mut self) {
        self.shared.locks.release_all(self.id);
        self.shared.subscribers.disconnect(self.id);
    }
}
