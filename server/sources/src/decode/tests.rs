//! How far a real worker reads ahead, given the load and the memory that it finds.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use lamina_common::{WallClock, Workers};
use lamina_device::Devices;
use lamina_engine::Tap;
use lamina_gpu::DeviceKind;
use lamina_library::{Folder, Measures, ReplayFolders};
use lamina_model::settings::{Channel, DecodeWith, Source, parse};
use serde_json::json;

use super::{FileSupply, start_worker};
use crate::read_ahead::{CROWDED_QUEUE, QUEUE};
use crate::{Opener, Sources};

/// Its filler counts as 0.6 of a core, and costs next to nothing.
const HEAVY: &str = "testsrc2=64x48:50:2 -b:v 39M -maxrate 39M -bufsize 1M -x264-params filler=1 heavy.mp4";
/// At the pace of playing, the first takes over four seconds to gain the longer queue.
const LIGHT: &str = "testsrc2=64x48:10:8 light.mp4 -t 0.3 short.mp4";

/// On whatever device there is, which is taken for one of this `kind`.
fn sources(kind: DeviceKind, root: &Path) -> Arc<Sources> {
    let mut info = lamina_gpu::choose(&lamina_gpu::devices(), "auto").unwrap();
    info.kind = kind;
    let devices = Devices::open(info, Default::default(), DecodeWith::Software).unwrap();
    let (folder, cache) =
        (Folder::open("media", root).unwrap(), lamina_remote::Cache::open(root.join("cache")));
    let measures = Measures::new(folder.clone(), folder, cache.unwrap());
    let (clock, workers) = (WallClock::start().into(), Workers::start().unwrap());
    Sources::new(
        devices.into(),
        (measures.into(), ReplayFolders::below(root)),
        Arc::default(),
        clock,
        workers,
    )
    .into()
}

fn open(sources: &Arc<Sources>, layer: u32, path: &str) -> FileSupply {
    let opener = Opener::new(sources, ("wall", &Channel::default()), Tap::Layer(layer)).unwrap();
    let Ok(Source::File(clip)) = parse(json!({"type": "file", "path": path})) else { panic!("a file") };
    start_worker(&opener, &clip, 0.0).unwrap()
}

fn wait_until(is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(60));
        thread::sleep(Duration::from_millis(5));
    }
}

/// Once it has had time to grow beyond the usual queue.
fn queued_later(file: &FileSupply) -> usize {
    wait_until(|| file.slices.len() >= QUEUE);
    thread::sleep(Duration::from_millis(200));
    file.slices.len()
}

#[test]
fn a_wall_that_will_keep_the_cores_busy_fills_its_queues_off_air_on_a_gpu_with_memory_to_spare() {
    let root = tempfile::tempdir().unwrap();
    for clip in [HEAVY, LIGHT] {
        let arguments = ["-v", "error", "-f", "lavfi", "-i"].into_iter().chain(clip.split(' '));
        assert!(Command::new("ffmpeg").args(arguments).current_dir(&root).status().unwrap().success());
    }
    let [gpu, cpu] = [DeviceKind::Gpu, DeviceKind::Cpu].map(|kind| sources(kind, root.path()));
    let cores = thread::available_parallelism().unwrap().get() as u32;

    let wall = Vec::from_iter((1..=cores).map(|layer| open(&gpu, layer, "heavy.mp4")));
    assert_eq!(wall.last().unwrap().slices.len(), CROWDED_QUEUE, "the last is ready only once it is full");
    wait_until(|| wall[0].slices.len() == CROWDED_QUEUE);

    let after_a_seek = open(&gpu, 1, "light.mp4");
    wait_until(|| after_a_seek.slices.len() > QUEUE);
    assert!(
        queued_later(&after_a_seek) < CROWDED_QUEUE,
        "it is ready early, and fills at the pace of playing"
    );

    assert_eq!(queued_later(&open(&cpu, 1, "light.mp4")), QUEUE);
    gpu.devices.limit_memory(Some(0));
    let short_of_memory = open(&gpu, cores + 1, "light.mp4");
    assert_eq!(queued_later(&short_of_memory), QUEUE);
    gpu.devices.limit_memory(None);
    wait_until(|| short_of_memory.slices.len() > QUEUE);

    let decoded = open(&gpu, cores + 2, "short.mp4");
    wait_until(|| decoded.slices.is_disconnected());
    // The worker lets go of the priority just after its queue.
    thread::sleep(Duration::from_millis(100));
    assert!(
        !gpu.priorities.of("wall", Some(cores + 2)).is_low(),
        "a layer keeps its priority to its clip's end"
    );
}
