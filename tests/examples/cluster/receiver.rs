//! Notes when each datagram of a stream came and from whom, and reads frame numbers from its timestamps and its pictures.

use std::net::UdpSocket;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use lamina_tests::media::numbers;
use lamina_tests::pair::frame_in;

#[derive(Clone)]
pub struct Datagram {
    pub at: Instant,
    pub from_port: u16,
    pub bytes: Vec<u8>,
}

pub struct Receiver {
    pub port: u16,
    datagrams: Arc<Mutex<Vec<Datagram>>>,
}

/// What came in a stretch of time.
pub struct Stretch(pub Vec<Datagram>);

impl Receiver {
    pub fn new() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").expect("a port");
        let (port, datagrams) = (socket.local_addr().expect("bound").port(), Arc::<Mutex<Vec<_>>>::default());
        let (kept, mut buffer) = (datagrams.clone(), [0; 2000]);
        thread::spawn(move || {
            while let Ok((length, from)) = socket.recv_from(&mut buffer) {
                kept.lock().expect("unpoisoned").push(Datagram {
                    at: Instant::now(),
                    from_port: from.port(),
                    bytes: buffer[..length].into(),
                });
            }
        });
        Self { port, datagrams }
    }

    pub fn since(&self, start: Instant) -> Stretch {
        let all = self.datagrams.lock().expect("unpoisoned");
        Stretch(all[all.partition_point(|datagram| datagram.at < start)..].into())
    }
}

impl Stretch {
    /// Each picture's time of arrival and its channel's number for it.
    fn pictures(&self) -> Vec<(Instant, u64)> {
        self.0
            .iter()
            .flat_map(|datagram| {
                datagram.bytes.chunks(188).filter_map(frame_in).map(|frame| (datagram.at, frame))
            })
            .collect()
    }

    /// Up to now.
    pub fn longest_silence(&self) -> Duration {
        let times = Vec::from_iter(self.pictures().into_iter().map(|(at, _)| at).chain([Instant::now()]));
        times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(Duration::MAX)
    }

    pub fn lost_frames(&self) -> u64 {
        let pictures = self.pictures();
        assert!(pictures.is_sorted_by(|one, next| one.1 < next.1), "a frame came twice, or out of order");
        pictures.windows(2).map(|pair| pair[1].1 - pair[0].1 - 1).sum()
    }

    /// In runs of one sender.
    pub fn turns(&self) -> Vec<Stretch> {
        self.0.chunk_by(|one, next| one.from_port == next.from_port).map(|run| Stretch(run.into())).collect()
    }

    /// For a stream from its first packet: each frame's number, with the counter that it shows.
    pub fn shown(&self, scratch: &Path) -> Vec<(u64, usize)> {
        fs::write(scratch, self.0.iter().flat_map(|datagram| datagram.bytes.clone()).collect::<Vec<_>>())
            .expect("a file");
        self.pictures().into_iter().map(|(_, frame)| frame).zip(numbers(scratch)).collect()
    }
}
