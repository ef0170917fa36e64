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

/// The first one's filler counts as 0.6 of a core, and costs next to nothing.
const CLIPS: &str = "-v error -f lavfi -i testsrc2=64x48:50:2 -c:v libx264 -b:v 39M -maxrate 39M -bufsize 1M \
                    -x264-params filler=1 heavy.mp4 light.mp4";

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

fn open(opener: &Opener, path: &str) -> FileSupply {
    let Ok(Source::File(clip)) = parse(json!({"type": "file", "path": path})) else { panic!("a file") };
    start_worker(opener, &clip, 0.0).unwrap()
}

#[test]
fn a_wall_that_will_keep_the_cores_busy_fills_its_queues_off_air_on_a_gpu_with_memory_to_spare() {
    let root = tempfile::tempdir().unwrap();
    assert!(Command::new("ffmpeg").args(CLIPS.split(' ')).current_dir(&root).status().unwrap().success());
    let (sources, settings) =
        ([DeviceKind::Gpu, DeviceKind::Cpu].map(|kind| sources(kind, root.path())), Channel::default());
    // Each is one layer, which keeps the priority that its first file has found.
    let [gpu, cpu] =
        sources.each_ref().map(|it| Opener::new(it, ("wall", &settings), Tap::Layer(1)).unwrap());
    drop(open(&cpu, "light.mp4"));

    let cores = thread::available_parallelism().unwrap().get();
    let wall = Vec::from_iter((0..cores).map(|_| open(&gpu, "heavy.mp4")));
    assert_eq!(wall[cores - 1].slices.len(), CROWDED_QUEUE, "the last is ready only once it is full");
    let began = Instant::now();
    while wall[0].slices.len() < CROWDED_QUEUE {
        assert!(began.elapsed() < Duration::from_secs(60), "the first never follows suit");
        thread::sleep(Duration::from_millis(10));
    }

    assert!(open(&cpu, "light.mp4").slices.len() <= QUEUE);
    sources[0].devices.limit_memory(Some(0));
    assert!(open(&gpu, "light.mp4").slices.len() <= QUEUE);
}
