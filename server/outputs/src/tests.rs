//! Destinations and encoders, with a fake sink.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use lamina_media::{Encoder, Input, Packet};
use lamina_model::encoding::Encoding;
use lamina_model::settings::{Channel, Output, parse};
use lamina_model::status::OutputState;
use serde_json::{Value, json};

use crate::destination::{Destination, DestinationKind};
use crate::encoders::{EncoderPool, Encoders};
use crate::sink::{Item, Sink};

fn encoding(output: Value) -> Encoding {
    lamina_media::init().unwrap();
    let channel: Channel = parse(json!({"format": {"width": 64, "height": 36, "rate": "25"}})).unwrap();
    parse::<Output>(output).unwrap().encodings(&channel.filled_in()).unwrap().remove(0)
}

/// It has a key frame every 5.
fn stream() -> Encoding {
    encoding(
        json!({"type": "stream", "url": "udp://127.0.0.1:9", "video": {"key_interval_s": 0.2, "b_frames": 0}}),
    )
}

fn pictures(count: u64) -> Vec<Item> {
    let (encoding, mut packets) = (stream(), Vec::new());
    let mut encoder = Encoder::new(&encoding).unwrap();
    for frame in 0..count {
        let picture = Some(vec![128; encoding.packing.format().byte_len()]);
        let input = Input {
            frame,
            picture,
            sound: &[0.0; 3840],
            captions: &[],
            caption_origin: 0,
            is_key_frame: false,
        };
        packets.extend(encoder.encode(input).unwrap());
    }
    packets.extend(encoder.finish().unwrap());
    packets.into_iter().filter(Packet::is_video).map(Item::Packet).collect()
}

/// Tells the number of each picture, and fails on the one that it is told to.
struct FakeSink(flume::Sender<u64>, fn(u64) -> Result<(), String>);

impl Sink for FakeSink {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        self.1(packet.frame())?;
        self.0.send(packet.frame()).map_err(|error| error.to_string())
    }

    fn finish(&mut self) -> Result<(), String> {
        Ok(())
    }
}

#[test]
fn a_stream_that_stalls_holds_up_no_encoder_and_goes_on_from_a_key_frame() {
    let ((sender, written), pictures) = (flume::bounded(0), pictures(1010));
    let mut stream =
        Destination::start(false, None, move |_, _| Ok(Box::new(FakeSink(sender.clone(), |_| Ok(())))))
            .unwrap();
    let mut outlet = stream.take_outlet().unwrap();
    pictures[..1002].iter().for_each(|item| outlet.offer(item, false));
    let dropped = stream.health().status().dropped_packets;
    assert!(dropped > 200, "{dropped}");
    assert!(written.iter().take(1002 - dropped as usize).is_sorted());

    pictures[1002..].iter().for_each(|item| outlet.offer(item, false));
    drop(outlet);
    assert_eq!(Vec::from_iter(written), Vec::from_iter(1005..1010));
}

#[test]
fn a_stream_that_fails_connects_again_and_says_why() {
    let ((sender, written), (connects, connected)) = (flume::unbounded(), flume::unbounded());
    let refuse = |frame| if frame == 2 { Err("the peer has left".into()) } else { Ok(()) };
    let connect = move |_: &_, _: Option<&_>| {
        connects.send(()).unwrap();
        Ok(Box::new(FakeSink(sender.clone(), refuse)) as Box<dyn Sink>)
    };
    let (mut stream, pictures) = (Destination::start(true, None, connect).unwrap(), pictures(10));
    let mut outlet = stream.take_outlet().unwrap();
    pictures[..3].iter().for_each(|item| outlet.offer(item, false));
    assert_eq!(connected.iter().take(2).count(), 2);
    assert_eq!(stream.health().status().last_error.unwrap(), "the peer has left");
    pictures[3..].iter().for_each(|item| outlet.offer(item, false));
    drop(outlet);
    assert_eq!(Vec::from_iter(written), [0, 1, 5, 6, 7, 8, 9]);
}

#[test]
fn a_writer_that_panics_fails_its_output_alone() {
    let sink = FakeSink(flume::unbounded().0, |_| panic!("as a muxer might"));
    let mut file = Destination::start_once(DestinationKind::File, |_| Ok(Box::new(sink))).unwrap();
    let mut outlet = file.take_outlet().unwrap();
    // More than its queue holds, for which a file's encoder would otherwise wait.
    pictures(200).iter().for_each(|item| outlet.offer(item, true));
    assert_eq!(file.health().status().state, OutputState::Failed);
    assert!(file.health().has_crashed.load(Ordering::Relaxed));
}

#[test]
fn streams_share_an_encoder_and_files_do_not() {
    let (mut pool, file) = (EncoderPool::default(), encoding(json!({"type": "file", "path": "a.mp4"})));
    let [one, same, first, second] =
        [&stream(), &stream(), &file, &file].map(|it| pool.lease(it, false).unwrap());
    assert!(Arc::ptr_eq(&one.1, &same.1) && !Arc::ptr_eq(&first.1, &second.1));

    let mut fed = Encoders::default();
    fed.adopt(one.1.clone());
    drop((one, same));
    fed.prune();
    assert!(fed.packings().is_empty());
}

#[test]
fn a_hardware_encoder_that_keeps_failing_gives_way_to_software() {
    // No encoder of that kind takes so small a picture, where there is one at all.
    let named = json!({"type": "stream", "url": "udp://127.0.0.1:9", "video": {"encoder": "nvenc"}});
    let (mut pool, named) = (EncoderPool::default(), encoding(named));
    assert!((0..2).all(|_| pool.lease(&named, true).is_err()));
    assert!(pool.lease(&named, false).is_err(), "a client gets what it names, or a refusal");
    let status = pool.lease(&named, true).unwrap().0.state().status.clone();
    assert_eq!((&*status.name, &*status.reason), ("libx264", "the hardware encoder kept failing"));
}
