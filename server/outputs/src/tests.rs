//! Destinations and encoders, with a fake sink.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::{fs, thread};

use lamina_media::{Encoder, Input, Packet};
use lamina_model::encoding::Encoding;
use lamina_model::settings::{Channel, Output, Transport, parse};
use lamina_model::sound::{ChannelSound, SoundFormat};
use lamina_model::status::OutputState;
use rustix::process::{Pid, getpriority_process};
use rustix::thread::gettid;
use serde_json::{Value, json};

use crate::destination::{Destination, DestinationKind};
use crate::encoders::{EncoderPool, Encoders};
use crate::priority;
use crate::sink::{Item, Sink};
use crate::ts::{STREAM_TIMING, TransportStream};

fn encoding(output: Value) -> Encoding {
    encoding_of(json!({"width": 64, "height": 36, "rate": "25"}), output)
}

fn encoding_of(format: Value, output: Value) -> Encoding {
    lamina_media::init().unwrap();
    let channel: Channel = parse(json!({"format": format})).unwrap();
    parse::<Output>(output).unwrap().encodings(&channel.filled_in()).unwrap().remove(0)
}

/// It has a key frame every 5.
fn stream() -> Encoding {
    encoding(
        json!({"type": "stream", "url": "udp://127.0.0.1:9", "video": {"key_interval_s": 0.2, "b_frames": 0}}),
    )
}

fn silence(samples: usize) -> ChannelSound {
    ChannelSound::new(SoundFormat::STEREO, &vec![0.0; 2 * samples])
}

fn gray(frame: u64, bytes: usize, sound: &ChannelSound) -> Input<'_, Vec<u8>> {
    Input {
        frame,
        picture: Some(vec![128; bytes]),
        cuda_address: None,
        sound,
        captions: &[],
        caption_cues: None,
        subtitle_pages: &[],
        caption_origin: 0,
        is_key_frame: false,
    }
}

fn pictures(count: u64) -> Vec<Item> {
    let (encoding, mut packets) = (stream(), Vec::new());
    let mut encoder = Encoder::new(&encoding).unwrap();
    for frame in 0..count {
        packets.extend(
            encoder.encode(gray(frame, encoding.packing.format().byte_len(), &silence(1920))).unwrap(),
        );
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
        Destination::start(false, move |_, _| Ok(Box::new(FakeSink(sender.clone(), |_| Ok(()))))).unwrap();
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
fn an_edited_stream_whose_encoder_is_behind_begins_at_the_edits_frame() {
    let (sender, written) = flume::unbounded();
    let mut stream =
        Destination::start(true, move |_, _| Ok(Box::new(FakeSink(sender.clone(), |_| Ok(()))))).unwrap();
    let old = Destination::start(true, |_, _| Err("it is not needed".into())).unwrap();
    stream.ask_for_key_frame();
    stream.begin(10, Some(&old));
    let mut outlet = stream.take_outlet().unwrap();
    assert_eq!([8, 9, 10, 11].map(|frame| outlet.asks_for_key_frame(frame)), [false, false, true, false]);
    pictures(12)[4..].iter().for_each(|item| outlet.offer(item, false));
    drop(outlet);
    assert_eq!(Vec::from_iter(written), [10, 11]);
}

#[test]
fn a_stream_that_fails_connects_again_and_says_why() {
    let ((sender, written), (connects, connected)) = (flume::unbounded(), flume::unbounded());
    let refuse = |frame| if frame == 2 { Err("the peer has left".into()) } else { Ok(()) };
    let connect = move |_: &_, _: Option<&_>| {
        connects.send(()).unwrap();
        Ok(Box::new(FakeSink(sender.clone(), refuse)) as Box<dyn Sink>)
    };
    let (mut stream, pictures) = (Destination::start(true, connect).unwrap(), pictures(10));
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
    let _calm = CORE_LOAD.lock();
    let (mut pool, file) = (EncoderPool::default(), encoding(json!({"type": "file", "path": "a.mp4"})));
    let [one, same, first, second] =
        [&stream(), &stream(), &file, &file].map(|it| pool.lease(it, false).unwrap());
    assert!(Arc::ptr_eq(&one.1, &same.1) && !Arc::ptr_eq(&first.1, &second.1));

    let mut fed = Encoders::default();
    fed.adopt(one.1.clone());
    drop((one, same));
    fed.prune();
    assert!(fed.wanted_pictures().is_empty());
}

#[test]
fn a_hardware_encoder_that_keeps_failing_gives_way_to_software() {
    // No encoder of that kind takes so small a picture, where there is one at all.
    let named = json!({"type": "stream", "url": "udp://127.0.0.1:9", "video": {"encoder": "nvenc"}});
    let _calm = CORE_LOAD.lock();
    let (mut pool, named) = (EncoderPool::default(), encoding(named));
    assert!((0..2).all(|_| pool.lease(&named, true).is_err()));
    assert!(pool.lease(&named, false).is_err(), "a client gets what it names, or a refusal");
    let status = pool.lease(&named, true).unwrap().0.state().status.clone();
    assert_eq!((&*status.name, &*status.reason), ("libx264", "the hardware encoder kept failing"));
}

fn quick_stream(format: Value) -> Encoding {
    let video = json!({"preset": "ultrafast", "encoder": "software"});
    encoding_of(format, json!({"type": "stream", "url": "udp://127.0.0.1:9", "video": video}))
}

/// For each test that leases an encoder, since the load on the cores is the whole process's.
static CORE_LOAD: parking_lot::Mutex<()> = parking_lot::Mutex::new(());

fn nice() -> i32 {
    getpriority_process(Some(gettid())).unwrap()
}

/// The nice value of each thread that x264 starts. They take their name from the thread that opens it.
fn x264_threads(name: &'static str, encoding: Encoding) -> Vec<i32> {
    let open = move || {
        let (before, _kept) = (nice(), EncoderPool::default().lease(&encoding, false).unwrap());
        assert_eq!(nice(), before);
        let has_name = |task: &fs::DirEntry| {
            fs::read_to_string(task.path().join("comm")).is_ok_and(|it| it.trim() == name)
        };
        let tasks = fs::read_dir("/proc/self/task").unwrap().flatten().filter(has_name);
        let ids = tasks.map(|task| Pid::from_raw(task.file_name().to_str().unwrap().parse().unwrap()));
        ids.filter(|&id| id != Some(gettid())).filter_map(|id| getpriority_process(id).ok()).collect()
    };
    thread::Builder::new().name(name.into()).spawn(open).unwrap().join().unwrap()
}

#[test]
fn a_live_encoder_has_threads_to_spare_among_many_codecs_and_goes_before_them() {
    let _calm = CORE_LOAD.lock();
    let _others = Vec::from_iter((0..64).map(|_| Encoder::new(&stream()).unwrap()));
    let cores = thread::available_parallelism().unwrap().get();
    let threads = x264_threads("among many", quick_stream(json!("720p50")));
    assert!(threads.len() >= 2 || cores == 1, "{threads:?}");
    // It depends on the right to ask for it.
    let granted = priority::with(priority::ENCODING, nice);
    assert!(threads.iter().filter(|&&nice| nice == granted).count() >= 2 || cores == 1, "{threads:?}");
}

#[test]
fn on_full_cores_a_new_channels_encoder_gives_way_but_one_of_a_channel_on_air_does_not() {
    let giving_way = || {
        let tasks = fs::read_dir("/proc/self/task").unwrap().flatten();
        let ids = tasks.map(|task| Pid::from_raw(task.file_name().to_str().unwrap().parse().unwrap()));
        ids.filter(|&id| getpriority_process(id) == Ok(10)).count()
    };
    let (_own, mut on_air, own_nice) = (CORE_LOAD.lock(), EncoderPool::default(), nice());
    on_air.lease(&stream(), false).unwrap();
    (0..20).for_each(|_| lamina_media::note_core_load(1.0));
    let _restarted = on_air.afresh().lease(&stream(), false).unwrap();
    let before = giving_way();
    let _new = EncoderPool::default().lease(&stream(), false).unwrap();
    lamina_media::note_core_load(0.0);
    assert_eq!(before, 0);
    assert!(giving_way() > 0);
    assert_eq!(nice(), own_nice);
}

#[test]
fn a_live_encoder_that_needs_little_is_not_sliced() {
    let encoding = quick_stream(json!({"width": 640, "height": 360, "rate": "25"}));
    let (mut encoder, bytes) = (Encoder::new(&encoding).unwrap(), encoding.packing.format().byte_len());
    let mut stream =
        TransportStream::new(&encoder.streams(), &encoding, &Transport::default(), STREAM_TIMING).unwrap();
    let wire = stream.write(encoder.encode(gray(0, bytes, &silence(0))).unwrap().pop()).unwrap();
    let starts_slice = |bytes: &&[u8]| bytes[..3] == [0, 0, 1] && bytes[3] == 0x65;
    assert_eq!(wire.windows(4).filter(starts_slice).count(), 1);
}

#[test]
fn sound_that_its_codec_has_delayed_leaves_before_the_picture_of_the_same_frame() {
    let encoding = quick_stream(json!({"width": 64, "height": 36, "rate": "50"}));
    let (mut encoder, bytes) = (Encoder::new(&encoding).unwrap(), encoding.packing.format().byte_len());
    let frames =
        Vec::from_iter((0..50).map(|frame| encoder.encode(gray(frame, bytes, &silence(960))).unwrap()));
    // A stream's last datagram is filled and sent with each picture.
    assert!(frames.iter().all(|packets| packets.last().unwrap().is_video()));
    assert!(frames.iter().filter(|packets| packets.len() > 1).count() > 40);
}

#[test]
fn an_encoder_whose_trial_of_the_gpus_memory_fails_takes_frames_from_the_host() {
    let (encoding, mut encoder) = (stream(), Encoder::new(&stream()).unwrap());
    let before = encoder.choice().1.to_owned();
    assert!(encoder.take_from_cuda::<Vec<u8>>(0, |_| Err("nothing is shared".into())).is_err());
    assert_eq!(encoder.choice().1, before);
    let packets = encoder.encode(gray(0, encoding.packing.format().byte_len(), &silence(0))).unwrap();
    assert!(packets[0].is_key_frame());
}
