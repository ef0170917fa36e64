//! Settings, schedules and the state document. Every input is tried as each of them.
//! A list of two is a document and a merge patch for it.

#![no_main]

use std::fmt::Debug;

use fastrand::Rng;
use lamina_model::scte35::Section;
use lamina_model::settings::{
    Batch, Channel, ChannelDocument, Check, Cue, Fields, Layer, Output, Override, Placement, Schedule, Seek,
    Skip, Splice, StateDocument, Step, Tween, json_with_secrets, parse, patched,
};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_slice, from_str, json};

fuzz_target!(|input: &[u8]| {
    let streamed = Schedule::read(input, |_| Ok(()));
    let Ok(value) = from_slice::<Value>(input) else { return };
    let (document, patch) = match value.as_array().map(Vec::as_slice) {
        Some([document, patch]) => (document, Some(patch)),
        _ => (&value, None),
    };
    let Value::Object(fields) = document else { return };

    let schedule = settings::<Schedule>(document, patch);
    assert!(streamed.is_none_or(|streamed| streamed.ok() == schedule), "the two readers differ");
    settings::<Layer>(document, patch);
    settings::<Override>(document, patch);
    if let Some(cue) = settings::<Cue>(document, patch) {
        cue.onto(&Layer::default()).check().unwrap();
    }
    if let Some(output) = settings::<Output>(document, patch) {
        let _ = output.encodings(&Channel::default());
    }
    if let Some(ChannelDocument { settings, outputs, .. }) = settings(document, patch) {
        settings.raster();
        outputs.iter().flatten().for_each(|(_, output)| drop(output.encodings(&settings)));
    }
    if let Some(splice) = settings::<Splice>(document, patch) {
        assert_eq!(Section::read(&Section::new(&splice, 1).at(5)).unwrap().time(), Some(5));
    }
    if let Ok(state) = StateDocument::parse(Fields(fields.clone())) {
        assert_eq!(json_with_secrets(&restored(&state)), json_with_secrets(&state));
    }
    let _ = (request::<Batch>(document), request::<Tween>(document), request::<Seek>(document));
    let _ = (request::<Step>(document), request::<Skip>(document), request::<Placement>(document));
});

fn request<T: DeserializeOwned + Check>(document: &Value) -> Option<T> {
    parse(document.clone()).map_err(|invalid| assert!(!invalid.to_string().is_empty())).ok()
}

/// As after a restart.
fn restored<T: Serialize + DeserializeOwned + Check>(settings: &T) -> T {
    parse(from_str(&json_with_secrets(settings)).unwrap()).unwrap()
}

fn settings<T>(document: &Value, patch: Option<&Value>) -> Option<T>
where
    T: Serialize + DeserializeOwned + Check + PartialEq + Debug,
{
    let settings: T = request(document)?;
    assert_eq!(restored(&settings), settings);
    // An empty patch changes nothing. Secrets come back masked, so it is the replies that are compared.
    assert_eq!(json!(patched(&settings, json!({})).unwrap()), json!(settings));
    if let Some(Ok(changed)) = patch.map(|patch| patched(&settings, patch.clone())) {
        assert_eq!(restored(&changed), changed);
    }
    Some(settings)
}

// Most changes of bytes only break the syntax, so three in four are made to one value instead.
fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = Rng::with_seed(seed.into());
    if let Some(mut value) = from_slice::<Value>(&bytes[..size]).ok().filter(|_| random.u8(..4) > 0) {
        mutate(&mut value, &mut random);
        let text = value.to_string();
        if text.len() <= most {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    fuzzer_mutate(bytes, size, most)
});

fn mutate(value: &mut Value, random: &mut Rng) {
    let goes_in = random.u8(..8) > 0;
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let key = random.choice(fields.keys()).unwrap().clone();
            if goes_in {
                mutate(&mut fields[&key], random);
            } else if random.bool() {
                fields.shift_remove(&key);
            } else {
                *value = spelled_out(value).unwrap_or_default();
            }
        }
        Value::Array(items) if !items.is_empty() => {
            let index = random.usize(..items.len());
            if goes_in { mutate(&mut items[index], random) } else { items.push(items[index].clone()) }
        }
        Value::String(text) if goes_in => {
            let (mut bytes, most) = (text.clone().into_bytes(), text.len() + 32);
            bytes.resize(most, 0);
            let size = fuzzer_mutate(&mut bytes, text.len(), most);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        _ => {
            let edges =
                json!([null, true, false, "", [], {}, 0, 1, -1, 0.5, 1e-300, 1e300, u32::MAX, u64::MAX]);
            *value = match random.u8(..4) {
                0 => json!(random.u64(..) >> random.u32(..64)),
                1 => json!(random.f64() * 10f64.powi(random.i32(-4..8))),
                _ => random.choice(edges.as_array().unwrap()).unwrap().clone(),
            };
        }
    }
}

/// With its defaults, which brings in the fields that no seed names.
fn spelled_out(value: &Value) -> Option<Value> {
    let layer = || request::<Layer>(value).map(|layer| json!(layer));
    let output = || request::<Output>(value).map(|output| json!(output));
    request::<ChannelDocument>(value).map(|channel| json!(channel)).or_else(layer).or_else(output)
}
