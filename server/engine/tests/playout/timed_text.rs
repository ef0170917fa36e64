//! When a caption must be erased, which is when its origin changes.

use lamina_engine::{Command, Player};
use serde_json::json;

use crate::rig::{Rig, TestFile, file};

fn origin_after(rig: &mut Rig, frames: u64) -> u64 {
    rig.run(frames - 1);
    rig.tick().timed_text.origin
}

#[test]
fn a_caption_stays_through_a_pause_and_leaves_with_its_source() {
    let clip = |frames| TestFile::new("25", frames).player();
    let mut rig = Rig::with(json!({"format": "720p50"}), file(json!({})), clip(1000));
    rig.engine.apply(2, Command::Put(file(json!({})), clip(1000).into()), 0).unwrap();
    let first = origin_after(&mut rig, 1);
    // Every other frame has none of its own.
    assert!(first != 0 && (0..200).all(|_| origin_after(&mut rig, 1) == first));

    rig.apply(Command::Seek(clip(1000))).unwrap();
    let sought = origin_after(&mut rig, 1);
    rig.patch(json!({"mute": true}), None);
    assert_eq!(origin_after(&mut rig, 1), 0);
    let upper = origin_after(&mut rig, 60);
    assert!(![0, first].contains(&sought) && ![0, first, sought].contains(&upper));

    rig.engine.apply(2, Command::Pause, rig.frame).unwrap();
    assert_eq!(origin_after(&mut rig, 200), upper);
    rig.engine.apply(2, Command::Put(file(json!({})), Player::Empty.into()), rig.frame).unwrap();
    assert_eq!(origin_after(&mut rig, 1), 0);

    rig.apply(Command::Put(file(json!({})), clip(2).into())).unwrap();
    assert_ne!(origin_after(&mut rig, 4), 0);
    assert_eq!(origin_after(&mut rig, 1), 0);
}
