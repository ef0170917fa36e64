//! All that can be asked of a channel's thread. Whatever is slow has been done by the time that one is sent.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use lamina_device::Seen;
use lamina_edits::{Draft, Step};
use lamina_engine::{Control, OpenedLayers, Ready, Timetable};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::marks::{BreakMark, ScheduleMark};
use lamina_model::settings::{Cue, Layer, SceneSettings, Splice};
use lamina_model::status::SpliceReport;
use lamina_outputs::{EncoderInput, LiveOutput, OutputMonitor, Recording};
use lamina_sources::Link;

use crate::batches::Part;
use crate::follow::Follow;
use crate::gate::Gate;
use crate::history::Places;
use crate::rebuild::Rebuild;
use crate::restore::{OpenedLayer, StoredLayer};
use crate::snapshot::Snapshot;
use crate::time::When;

/// Where a command's outcome goes.
pub struct Reply<T>(pub(crate) flume::Sender<T>);

impl<T> Reply<T> {
    pub(crate) fn send(self, outcome: T) {
        // The caller may have given up.
        let _ = self.0.send(outcome);
    }
}

/// Prepared edits that land together, or not at all.
#[derive(Default)]
pub struct Changes {
    pub steps: Vec<Step>,
    /// They are refused unless these layers and their cues are still so.
    pub unchanged: BTreeMap<u32, Option<(Layer, Option<Cue>)>>,
    /// For a new schedule: where it goes on from, in the timetable that it had then.
    pub schedule_place: Option<(ScheduleMark, Arc<Timetable>)>,
}

pub struct Applied {
    /// The recordings that they end.
    pub outcome: Result<Vec<Recording>, Error>,
    /// The first one's layer, cue or output was not there before.
    pub created: bool,
    /// They come back, so that what was not used is closed on the caller's thread.
    pub steps: Vec<Step>,
}

/// The rebuild comes back with its outcome, for the same reason.
pub type Rebuilt<T> = (Result<T, Error>, Box<Rebuild>);

pub enum Command {
    Apply(Box<Changes>, Reply<Applied>),
    /// The channel's first starts its clock.
    Rebuild(Box<Rebuild>, Reply<Rebuilt<Vec<Recording>>>),
    /// Says whether it could land now, with the channel as it would then be.
    TryRebuild(Box<Rebuild>, Reply<Rebuilt<Draft>>),
    /// Unless the output of that name is no longer this one.
    ReplaceOutput(String, Option<Arc<OutputMonitor>>, Box<LiveOutput>),
    /// For a viewer.
    AddEncoder(Arc<EncoderInput>),
    /// `None` if it has no schedule.
    ControlSchedule(Box<Control<Picture>>, Reply<Option<Result<(), &'static str>>>),
    /// Makes frames on the manual clock, while they are wanted. The receiver gets a message when they are done.
    Step(u64, Weak<()>, Reply<Result<flume::Receiver<()>, Error>>),
    /// Does nothing, so that a new snapshot shows what has changed outside the channel.
    Publish,
    /// Its snapshot says when the next frame has been made.
    AwaitFrame,
    /// Sends the last frame to a new route.
    Preroll(Arc<Link>),

    /// One that is not in preview, with what has been opened for it.
    ComposeScene(Arc<SceneSettings>, OpenedLayers<Picture>, Reply<Seen>),
    /// Gives the frame that it is due on.
    OfferBatch(Part, When, Reply<Result<u64, Error>>),
    LandDueBatches,
    /// Whether the batch of that id may be canceled.
    TryWithoutBatch(u64, Reply<Result<(), Error>>),
    WithdrawBatch(Arc<Gate>, Reply<Vec<(usize, Step)>>),

    AddSplice(Box<Splice>, Reply<Result<SpliceReport, Error>>),
    DeleteSplice(u64, Reply<Result<(), Error>>),

    /// After a restart, a manual channel counts on from this frame.
    ResumeCount(u64),
    /// Before all else is restored. Gives the splices whose frames have passed.
    RestoreSplices(Vec<BreakMark>, Vec<Splice>, Reply<Vec<Splice>>),
    /// Once the outputs are back.
    EndMissedBreaks(Vec<Splice>),
    RestoreLayer(Box<OpenedLayer>, Reply<Result<(), Error>>),
    RestoreCue(Arc<StoredLayer>, Box<Ready<Picture>>),
    /// Shows it as failed, for this reason, until it has opened.
    RestoreUnopened(Arc<StoredLayer>, &'static str),

    /// Where a standby was on that frame.
    PlacesAt(u64, Reply<Option<Places>>),
    /// As of that frame. False if the part has moved on by itself since, and so has been left as it is.
    Follow(u64, Follow, Reply<Result<bool, Error>>),
    /// A standby's history of its schedule no longer holds.
    ForgetSchedulePlace,

    /// Until this, clients are told nothing. Unless it is to be stored at once, it is with its next document.
    Announce {
        is_stored: bool,
    },
    /// As the server stops. What happens to the channel after this is not stored.
    EndSaving,
    /// Gives the recordings that it ends. It `may_return` if the server is only stopping.
    Stop {
        may_return: bool,
        reply: Reply<Vec<Recording>>,
    },
}

/// With where the snapshot goes that shows its outcome.
pub(crate) type Envelope = (Command, flume::Sender<Arc<Snapshot>>);
