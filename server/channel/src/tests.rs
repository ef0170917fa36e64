//! A channel's thread on the manual clock, with fake sources.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use lamina_common::{WallClock, Workers};
use lamina_device::Devices;
use lamina_edits::{Preparer, parse_edit};
use lamina_engine::{Clip, Player, Supplied, Supply};
use lamina_gpu::Picture;
use lamina_library::{Folder, Measures};
use lamina_model::Error;
use lamina_model::settings::{Channel, DecodeWith, Fields, Layer, parse};
use lamina_outputs::Outputs;
use lamina_sources::Sources;
use lamina_store::Store;
use serde_json::json;

use crate::{Changes, ChannelThread, Command, OpenedLayer, Rebuild, Services, StoredLayer, Watchdogs};

/// No test here reads or writes a file.
fn services() -> Services {
    static DEVICES: LazyLock<Arc<Devices>> = LazyLock::new(|| {
        let info = lamina_gpu::choose(&lamina_gpu::devices(), "auto").unwrap();
        Devices::open(info, Default::default(), DecodeWith::Software).unwrap().into()
    });
    let (folder, clock, workers) = (
        Folder::open("media", &std::env::temp_dir()).unwrap(),
        Arc::new(WallClock::start()),
        Workers::start().unwrap(),
    );
    let cache = lamina_remote::Cache::open(folder.root().join("lamina-unused-cache")).unwrap();
    let measures = Measures::new(folder.clone(), folder.clone(), cache).into();
    let sources = Sources::new(
        DEVICES.clone(),
        (measures, lamina_library::ReplayFolders::below(folder.root())),
        Arc::default(),
        clock.clone(),
        workers.clone(),
    );
    let outputs = Outputs::new(folder.clone(), folder.root(), Arc::default(), clock.clone());
    let (preparer, store) =
        (Preparer::new(sources.into(), outputs).into(), Store::in_memory().unwrap().into());
    Services {
        preparer,
        store,
        clock,
        events: Arc::default(),
        revisions: Arc::default(),
        workers,
        watchdogs: Watchdogs::start().unwrap(),
    }
}

fn start(services: &Services) -> ChannelThread {
    let settings = json!({"format": {"width": 16, "height": 16, "rate": "25"}, "clock": "manual", "epoch": "2027-03-04T18:00:00Z"});
    let settings = parse::<Channel>(settings).unwrap().filled_in();
    let (channel, (motion, steps, outputs, reservations, moving)) =
        (ChannelThread::start("news", settings.clone(), services).unwrap(), Default::default());
    let rebuild = Rebuild { settings, motion, steps, outputs, reservations, moving };
    channel.ask(|reply| Command::Rebuild(rebuild.into(), reply)).unwrap().0.unwrap();
    channel.send(Command::Announce { is_stored: true }).unwrap();
    channel
}

fn put_color(services: &Services, channel: &ChannelThread, number: &str) -> Result<(), Error> {
    let body =
        Fields([("source".into(), json!({"type": "color", "color": "#ff0000"}))].into_iter().collect());
    let step = services
        .preparer
        .prepare(&mut channel.snapshot()?.draft(), parse_edit("PUT", &["layers", number], body)?)?;
    let changes = Changes { steps: vec![step], ..Changes::default() };
    channel.ask(|reply| Command::Apply(changes.into(), reply))?.outcome.map(drop)
}

fn step(channel: &ChannelThread) -> Result<Option<()>, Error> {
    let wanted = Arc::new(());
    channel.wait(&channel.ask(|reply| Command::Step(1, Arc::downgrade(&wanted), reply))??)
}

/// A file that has ended, once `on_poll` lets the channel's thread go on.
struct FakeFile(Option<Box<dyn FnOnce() + Send>>);

impl Supply<Picture> for FakeFile {
    fn poll(&mut self) -> Option<Supplied<Picture>> {
        let on_poll = self.0.take_if(|_| std::thread::current().name() == Some("channel"))?;
        on_poll();
        Some(Supplied::End)
    }
}

fn put_fake(channel: &ChannelThread, on_poll: impl FnOnce() + Send + 'static) {
    let (layer, settings) = (Layer::default(), channel.snapshot().unwrap().settings.clone());
    let stored = StoredLayer {
        number: 9,
        layer: layer.clone(),
        mark: None,
        cue: None,
        is_put: AtomicBool::new(false),
    }
    .into();
    let ready = Player::Clip(Clip::new(Box::new(FakeFile(Some(Box::new(on_poll))))).into()).into();
    let opened = OpenedLayer { stored, layer, settings, ready, runs_from: None };
    channel.ask(|reply| Command::RestoreLayer(opened.into(), reply)).unwrap().unwrap();
}

fn stored_layers(services: &Services) -> Vec<u32> {
    services.store.recover("news").unwrap().unwrap().layers.into_keys().collect()
}

#[test]
fn a_change_is_readable_and_saved_by_its_reply_and_an_old_snapshot_stays_as_it_was() {
    let services = services();
    let channel = start(&services);
    put_color(&services, &channel, "1").unwrap();
    let before = channel.snapshot().unwrap();
    put_color(&services, &channel, "2").unwrap();
    step(&channel).unwrap();
    let after = channel.snapshot().unwrap();
    assert_eq!([&before, &after].map(|it| (it.layers.len(), it.time.frame)), [(1, 0), (2, 1)]);
    assert!(Arc::ptr_eq(&before.layers[&1].settings, &after.layers[&1].settings));
    assert!(before.revision < after.revision && before.next_event < after.next_event);
    assert_eq!(stored_layers(&services), [1, 2]);
}

#[test]
fn a_source_that_panics_stops_the_thread_and_nobody_waits_for_it() {
    let services = services();
    let channel = start(&services);
    put_fake(&channel, || panic!("as a player might"));
    assert!(matches!(step(&channel), Err(Error::Unavailable(_))));
    assert!(matches!(put_color(&services, &channel, "1"), Err(Error::Unavailable(_))));
    assert_eq!(channel.snapshot().unwrap().layers.len(), 1);
}

#[test]
fn a_thread_that_was_given_up_changes_nothing_when_it_wakes() {
    let (services, (hangs, is_hanging), (release, released)) =
        (services(), flume::bounded(0), flume::bounded::<()>(0));
    let channel = start(&services);
    put_fake(&channel, move || _ = (hangs.send(()), released.recv()));
    let heard = channel.listen(lamina_engine::SoundTap::main());
    std::thread::scope(|scope| {
        let stepping = scope.spawn(|| step(&channel));
        is_hanging.recv().unwrap();
        let putting = scope.spawn(|| put_color(&services, &channel, "1"));
        assert_eq!(channel.snapshot().unwrap().report().layers.len(), 1);
        channel.give_up("it is stuck");
        assert!(stepping.join().unwrap().is_err() && putting.join().unwrap().is_err());
    });
    assert!(heard.recv().is_err());
    drop(release);
    while Arc::strong_count(&services.revisions) > 1 {
        std::thread::yield_now();
    }
    assert_eq!((stored_layers(&services), channel.snapshot().unwrap().time.frame), (vec![9], 0));
}
