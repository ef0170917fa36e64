//! A station with real channels on the manual clock, and no files.

use std::sync::Arc;

use lamina_device::Devices;
use lamina_edits::Condition;
use lamina_library::Folder;
use lamina_model::settings::{Batch, DecodeWith, parse};
use lamina_model::status::BatchState;
use lamina_store::Store;
use serde_json::json;

use crate::Station;

#[test]
fn a_channel_that_is_given_up_comes_back_with_its_share_of_a_batch_and_the_other_runs_on() {
    let root = tempfile::tempdir().unwrap();
    let info = lamina_gpu::choose(&lamina_gpu::devices(), "auto").unwrap();
    let (devices, folder) = (
        Devices::open(info, Default::default(), DecodeWith::Software).unwrap(),
        Folder::open("media", root.path()).unwrap(),
    );
    let station = Arc::new(
        Station::start(devices, folder.clone(), folder, root.path(), Store::in_memory().unwrap()).unwrap(),
    );
    station.supervise().unwrap();
    let document = json!({"format": {"width": 16, "height": 16, "rate": "25"}, "clock": "manual", "layers": {"1": {"source": {"type": "bars"}}}});
    for name in ["news", "sport"] {
        station.put_channel(name, parse(document.clone()).unwrap(), &Condition::default()).unwrap();
    }
    let fade = |name| json!({"method": "PATCH", "path": format!("/v1/channels/{name}/layers/1"), "body": {"opacity": 0.5}});
    let batch: Batch = parse(json!({"at_frame": 2, "requests": [fade("news"), fade("sport")]})).unwrap();
    let id = station.add_batch(batch, None).unwrap().id;

    let [old, other] = ["news", "sport"].map(|name| station.channel(name).unwrap());
    old.thread.give_up("it is stuck");
    assert!(old.report().unwrap().status.error.unwrap().contains("it is stuck"));
    while Arc::ptr_eq(&station.channel("news").unwrap(), &old) {
        std::thread::yield_now();
    }
    assert!(Arc::ptr_eq(&station.channel("sport").unwrap(), &other));
    let wanted = Arc::new(());
    for channel in station.channels() {
        channel.step(3, Arc::downgrade(&wanted)).unwrap();
        let layer = channel.layer(1).unwrap();
        assert_eq!((layer.settings.opacity, layer.status.applied_frame), (0.5, 2));
    }
    let status = station.batches.report(None, id).unwrap().status;
    assert_eq!((status.state, status.error), (BatchState::Applied, None));
    station.shut_down(std::time::Duration::from_secs(60)).unwrap();
}
