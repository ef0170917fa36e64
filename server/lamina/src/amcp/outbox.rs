//! Writes a connection's replies. All that are ready wait for the store and the standby together, so a burst costs few commits.

use std::collections::BTreeMap;
use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use lamina_control::{Landed, Station};
use lamina_pair::Pair;

/// Replies that may be ready at once. Then the client's commands wait.
pub const QUEUE: usize = 128;

pub struct Reply {
    /// Its place among those with no id, which a client can match only by their order.
    pub turn: Option<u64>,
    /// Held until it is written.
    pub ticket: Arc<()>,
    pub text: String,
    pub landed: Option<Landed>,
    /// It answers a change, and so says if that could not be stored.
    pub is_stored: bool,
    /// Runs once it has been written.
    pub then: Option<Box<dyn FnOnce() + Send>>,
}

impl Reply {
    pub fn plain(text: String) -> Self {
        Self { turn: None, ticket: Arc::default(), text, landed: None, is_stored: false, then: None }
    }
}

/// Until nobody can send any more, or the client has stopped reading.
pub fn write(station: &Station, pair: Option<&Arc<Pair>>, replies: Receiver<Reply>, mut stream: &TcpStream) {
    let (mut early, mut next_turn) = (BTreeMap::new(), 0);
    let client = stream.peer_addr().ok().map(|address| address.to_string());
    while let Ok(first) = replies.recv() {
        let mut burst = Vec::from_iter([first].into_iter().chain(replies.try_iter().take(QUEUE)));
        let landed = Vec::from_iter(burst.iter_mut().filter_map(|reply| reply.landed.take()));
        let begun = Instant::now();
        if !landed.is_empty() {
            station.settle(landed);
        }
        if let Some(pair) = pair.filter(|_| burst.iter().any(|reply| reply.is_stored)) {
            pair.await_standby();
        }
        if station.not_stored(begun).is_some() {
            // After the `OK`, where clients that know nothing of it do not look.
            for reply in burst.iter_mut().filter(|reply| reply.is_stored) {
                reply.text = reply.text.replacen("\r\n", " NOT STORED\r\n", 1);
            }
        }
        let mut due = Vec::new();
        for reply in burst {
            match reply.turn {
                Some(turn) => drop(early.insert(turn, reply)),
                None => due.push(reply),
            }
            while let Some(reply) = early.remove(&next_turn) {
                due.push(reply);
                next_turn += 1;
            }
        }
        let written = stream.write_all(String::from_iter(due.iter().map(|reply| &*reply.text)).as_bytes());
        for Reply { ticket, then, .. } in due {
            drop(ticket);
            then.into_iter().for_each(|then| then());
        }
        if let Err(error) = written {
            if error.kind() == std::io::ErrorKind::WouldBlock {
                tracing::warn!(client, "an AMCP client has stopped reading its replies, and is disconnected");
            }
            break;
        }
    }
    // This also ends the reading.
    let _ = stream.shutdown(Shutdown::Both);
}
