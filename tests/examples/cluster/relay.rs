//! A TCP relay on loopback that can be cut, as a network is: with silence, and no refusal.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

/// Gives its port. Nothing passes while any of `cuts` is set.
pub fn start(to: SocketAddr, cuts: Vec<Arc<AtomicBool>>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
    let port = listener.local_addr().expect("bound").port();
    thread::spawn(move || {
        for (near, far) in listener.incoming().filter_map(|near| near.ok().zip(TcpStream::connect(to).ok())) {
            let (near, far) = (Arc::new(near), Arc::new(far));
            for (from, to) in [(near.clone(), far.clone()), (far, near)] {
                let cuts = cuts.clone();
                thread::spawn(move || pass(&from, &to, &cuts));
            }
        }
    });
    port
}

fn pass(mut from: &TcpStream, mut to: &TcpStream, cuts: &[Arc<AtomicBool>]) {
    let (mut buffer, _) = ([0; 1 << 14], to.set_nodelay(true));
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        while cuts.iter().any(|cut| cut.load(Ordering::Relaxed)) {
            thread::sleep(Duration::from_millis(20));
        }
        if to.write_all(&buffer[..count]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}
