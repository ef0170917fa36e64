use lamina_model::settings::{Channel, Fields};
use serde_json::{Value, json};

use crate::{Draft, Plan, Request, parse_edit};

fn empty() -> Draft {
    let (name, layers, outputs, schedule_layer, frame, device, encoders) = Default::default();
    Draft {
        name,
        settings: Channel::default().filled_in(),
        layers,
        outputs,
        schedule_layer,
        gallery: Default::default(),
        frame,
        device,
        encoders,
    }
}

fn settings(draft: &Draft) -> Value {
    json!(Vec::from_iter(draft.layers.iter().map(|(number, layer)| (number, &layer.settings, &layer.cue))))
}

fn any_plan(random: &mut fastrand::Rng) -> (u32, Plan) {
    let sources = [
        json!({"type": "bars"}),
        json!({"type": "file", "path": "a.mp4"}),
        json!({"type": "playlist", "items": []}),
    ];
    let source = json!({"source": random.choice(sources)});
    let requests = [
        ("PUT", "", source.clone()),
        ("PATCH", "", source.clone()),
        ("PATCH", "", json!({"opacity": random.f64() * 1.5})),
        ("DELETE", "", json!({})),
        ("PUT", "next", source),
        ("DELETE", "next", json!({})),
        ("POST", "take", json!({})),
        ("POST", "pause", json!({})),
        ("POST", "seek", json!({"position_s": 1})),
        ("POST", "items", json!({"type": "bars"})),
        ("POST", "graphic stop", json!({})),
    ];
    let (number, (method, action, body)) = (random.u32(1..4), random.choice(requests).unwrap());
    let path = format!("layers {number} {action}");
    let edit = parse_edit(
        method,
        &Vec::from_iter(path.split_whitespace()),
        Fields(body.as_object().unwrap().clone()),
    );
    (number, Request::from(edit.unwrap()).into())
}

/// A channel's thread relies on both: it tries an edit on a draft that has only that layer.
#[test]
fn a_refused_edit_changes_nothing_and_no_edit_depends_on_another_layer() {
    let (mut random, mut draft, mut outcomes) = (fastrand::Rng::with_seed(1), empty(), [0; 2]);
    for _ in 0..3000 {
        let ((number, plan), before, mut alone) = (any_plan(&mut random), settings(&draft), draft.clone());
        alone.layers.retain(|&its, _| its == number);
        match (draft.apply(&plan), alone.apply(&plan)) {
            (Ok(effect), Ok(its)) => {
                assert!(effect.covers(&its) && effect.layer == its.layer);
                outcomes[0] += 1;
            }
            (Err(_), Err(_)) => {
                assert_eq!(settings(&draft), before);
                outcomes[1] += 1;
            }
            _ => panic!("layer {number} of {before}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}
