//! Opens outputs. A frame passes two bounded queues, each drained by its own thread, so nothing here can hold up a channel
//! in real time: one to an encoder, and one from it to each destination.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use lamina_common::{WallClock, about};
use lamina_library::{Claims, Folder, ReplayFolders, Reservation};
use lamina_model::Error;
use lamina_model::settings::{Channel, Invalid, Output};
use lamina_model::status::{OutputState, OutputStatus, SourceTally};

use crate::destination::Destination;
use crate::encoder::{EncoderInput, EncoderLease};
use crate::encoders::{EncoderPool, Encoders};
use crate::hls::{self, Presentations};
use crate::monitor::OutputMonitor;
use crate::permit::SendPermit;
use crate::place::Place;
use crate::push::uploads::Uploads;
use crate::push::{self, Ledgers, PushLease};
use crate::recording::{Recording, Recordings};
use crate::studio::{StudioInput, StudioSenders};
use crate::{file, replay, stream, tsl};

/// What the outputs of all channels have in common.
pub struct Outputs {
    pub folder: Folder,
    pub recordings: Recordings,
    pub permit: Arc<SendPermit>,
    pub uploads: Arc<Uploads>,
    replays: ReplayFolders,
    ledgers: Ledgers,
    presentations: Presentations,
    studio_senders: StudioSenders,
    claims: Arc<Claims>,
    clock: Arc<WallClock>,
}

impl Outputs {
    /// Recordings go to `folder`. HLS, replay buffers and what is known of origins go below `data`.
    pub fn new(folder: Folder, data: &Path, claims: Arc<Claims>, clock: Arc<WallClock>) -> Self {
        let permit = Arc::<SendPermit>::default();
        Self {
            uploads: Uploads::load(data.join("push"), folder.clone(), permit.clone()),
            replays: ReplayFolders::below(data),
            ledgers: Ledgers::new(data.join("push")),
            presentations: Presentations::new(data.join("hls")),
            recordings: Recordings::default(),
            studio_senders: StudioSenders::default(),
            folder,
            permit,
            claims,
            clock,
        }
    }

    /// A recording's file is removed again unless its reservation is kept. One that `is_unattended` has no client to be
    /// refused, so a recording takes the next free name and waits for room. `before` is the output of that name, if any.
    pub fn open(
        &self,
        (name, settings, before): (&str, Output, Option<&Output>),
        (channel_name, channel): (&str, &Channel),
        encoders: &mut EncoderPool,
        is_unattended: bool,
    ) -> Result<(LiveOutput, Option<Reservation>), Error> {
        let Self { folder: recordings, claims, uploads, permit, clock, .. } = self;
        let place = Place {
            channel_name,
            channel,
            name,
            before,
            is_unattended,
            recordings,
            claims,
            uploads,
            permit,
            clock,
        };
        if !settings.is_enabled() {
            return Ok((self.open_disabled(settings, &place)?, None));
        }
        // One that is stored still records, and says in its status why nothing is pushed.
        if let Some((field, url)) = settings.folder_url().filter(|_| !is_unattended) {
            lamina_remote::check_folder(url).map_err(|reason| Invalid::new(field, reason))?;
        }
        let held_back = |reason| Error::conflict(format!("{reason}; PUT it to try it again"));
        let _blame = lamina_media::Suspect::output(channel_name, name).blame().map_err(held_back)?;
        let encodings = settings.encodings(channel)?;
        // An encoder may come to serve other outputs, and outlast this one.
        let about_encoders = about::channel(channel_name);
        let leased = encodings.iter().map(|encoding| encoders.lease(encoding, is_unattended));
        let (leases, inputs): (Vec<_>, Vec<_>) = leased.collect::<Result<_, _>>()?;
        drop(about_encoders);

        let _about = about::output(channel_name, name);
        let (mut reservation, mut recording, mut hls, mut push) = (None, None, None, None);
        let (mut tally, mut health, mut studio) = (None, None, None);
        let destinations = match &settings {
            Output::Replay(output) => {
                vec![replay::start(output, self.replays.of(channel_name, name), &leases[0], &place)?]
            }
            Output::Tsl(output) => {
                (tally, health) = Some(tsl::start(output, permit)?).unzip();
                Vec::new()
            }
            Output::Omt(output) | Output::Ndi(output) => {
                health = Some(
                    studio.insert(self.studio_senders.start(&settings, output, channel)?).health.clone(),
                );
                Vec::new()
            }
            Output::Stream(output) => vec![stream::start(output, settings.transport(), &leases[0], &place)?],
            Output::File(output) => {
                let (target, lease) = uploads.target(output, &place).unzip();
                let (destination, new_file) =
                    file::start((output, target), settings.transport(), &leases[0], &place)?;
                recording =
                    Some(self.recordings.add(&output.path, destination.writer(), leases[0].shed_from()));
                (reservation, push) = (new_file, lease);
                vec![destination]
            }
            Output::Hls(output) => {
                let (run, destinations) = hls::start(output, &leases, &place, &self.presentations)?;
                let start = |url| {
                    push::segments::start((output, url), run.clone(), permit.clone(), self.ledgers.clone())
                };
                push = output.url.as_ref().map(start).transpose()?;
                hls = Some(run);
                destinations
            }
        };
        let renditions = Vec::from_iter(leases.into_iter().zip(destinations));
        let watched = renditions.iter().map(|(encoder, destination)| (encoder.state(), destination.health()));
        let monitor = OutputMonitor {
            settings,
            hls,
            applied_frame: 0.into(),
            renditions: watched.collect(),
            health,
            push: push.as_ref().map(|lease| lease.0.clone()),
            failure: None,
        };
        let told = Told::of(monitor.status());
        Ok((
            LiveOutput { monitor: monitor.into(), told, inputs, renditions, recording, push, tally, studio },
            reservation,
        ))
    }

    /// New settings are checked as far as can be without opening anything. Switching off is never refused.
    fn open_disabled(&self, settings: Output, place: &Place) -> Result<LiveOutput, Error> {
        if !place.is_unattended && place.before.cloned().map(Output::disabled).as_ref() != Some(&settings) {
            settings.encodings(place.channel)?;
            if let Output::File(file) = &settings {
                self.folder.nearest_folder(&file.path)?;
            }
        }
        // Its status still shows the files that it has left to be uploaded.
        let target = if let Output::File(file) = &settings { self.uploads.target(file, place) } else { None };
        Ok(LiveOutput::idle(settings, None, target.map(|(_, lease)| lease)))
    }
}

/// What clients are told of whenever it changes.
#[derive(Clone, Copy, PartialEq)]
struct Told {
    state: OutputState,
    has_push_error: bool,
}

impl Told {
    fn of(status: OutputStatus) -> Self {
        Self { state: status.state, has_push_error: status.push.is_some_and(|push| push.error.is_some()) }
    }
}

/// An output whose workers run. It gets frames once it is started.
pub struct LiveOutput {
    pub monitor: Arc<OutputMonitor>,
    told: Told,
    /// Until it is started.
    inputs: Vec<Arc<EncoderInput>>,
    renditions: Vec<(EncoderLease, Destination)>,
    recording: Option<Recording>,
    push: Option<PushLease>,
    tally: Option<tsl::TallyInput>,
    studio: Option<Arc<StudioInput>>,
}

impl LiveOutput {
    /// One that keeps its settings, and sends nothing.
    pub fn failed(settings: Output, reason: String) -> Self {
        Self::idle(settings, Some(reason), None)
    }

    fn idle(settings: Output, failure: Option<String>, push: Option<PushLease>) -> Self {
        let monitor = OutputMonitor {
            settings,
            hls: None,
            applied_frame: 0.into(),
            renditions: Vec::new(),
            health: None,
            push: push.as_ref().map(|lease| lease.0.clone()),
            failure,
        };
        let (inputs, renditions, recording) = Default::default();
        Self {
            told: Told::of(monitor.status()),
            monitor: monitor.into(),
            inputs,
            renditions,
            recording,
            push,
            tally: None,
            studio: None,
        }
    }

    /// On the channel's thread, just before `frame`, and before the output that it `replaces` is closed.
    pub fn start(&mut self, frame: u64, encoders: &mut Encoders, replaces: Option<&Self>) {
        self.monitor.applied_frame.store(frame, Ordering::Relaxed);
        if let Some((_, destination)) = self.renditions.first_mut() {
            let old = replaces
                .filter(|old| old.goes_where(&self.monitor.settings))
                .and_then(|old| old.renditions.first());
            if replaces.is_some() && matches!(self.monitor.settings, Output::Stream(_)) {
                destination.ask_for_key_frame();
            }
            destination.begin(frame, old.map(|(_, destination)| destination));
        }
        self.renditions.iter_mut().for_each(|(encoder, destination)| encoder.attach(destination));
        self.inputs.drain(..).for_each(|input| encoders.adopt(input));
        self.studio.iter().for_each(|input| encoders.adopt_studio(input.clone()));
        self.push.iter().for_each(|lease| lease.0.begin());
    }

    /// As it starts, and at each change.
    pub fn show_tally(&self, tally: &Arc<[SourceTally]>) {
        self.tally.iter().for_each(|input| input.show(tally));
    }

    fn goes_where(&self, other: &Output) -> bool {
        let (Output::Stream(ours), Output::Stream(theirs)) = (&self.monitor.settings, other) else {
            return false;
        };
        ours.url.sends_where(&theirs.url)
    }

    /// Since this was last asked.
    pub fn has_changed_state(&mut self) -> bool {
        let now = Told::of(self.monitor.status());
        std::mem::replace(&mut self.told, now) != now
    }

    /// As clients were last told.
    pub fn is_running(&self) -> bool {
        self.told.state == OutputState::Running
    }

    /// Takes no frame from `frame` on. Unless it may come back, its HLS segments are deleted. The channel's
    /// thread may call this.
    pub fn close(self, frame: u64, may_return: bool) -> Option<Recording> {
        self.renditions.iter().for_each(|(_, destination)| destination.end_before(frame));
        self.studio.iter().for_each(|input| input.stop());
        self.monitor.hls.iter().filter(|_| !may_return).for_each(|run| run.retire());
        self.recording
    }
}
