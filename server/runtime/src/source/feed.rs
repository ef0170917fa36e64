//! A live feed's workers: one thread connects and reads, and one decodes each connection's pictures.
//!
//! A sender that pushes is never kept waiting: when the player does not take pictures or sound, the oldest
//! go. A server that is pulled from (HTTP) is read only as far ahead as the queues hold.

mod decode;
mod receive;
mod replay;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lamina_engine::{Feed, FeedSupply, Player, Reception};
use lamina_gpu::Picture;
use lamina_model::scte35::Section;
use lamina_model::settings::StreamSource;
use lamina_model::sound::Sound;
use lamina_model::status::FeedStatus;
use lamina_model::time::SourceTime;
use parking_lot::Mutex;

use super::Opener;
use crate::{Error, spawn};

/// One connection's decoded pictures and sound.
#[derive(Clone)]
struct Queues {
    pictures: flume::Receiver<(SourceTime, Picture)>,
    sounds: flume::Receiver<Sound>,
}

/// What the workers post for the player. Nobody holds its lock for longer than a copy takes.
#[derive(Default)]
struct Board {
    reception: Reception,
    /// Of the newest connection, until the player takes them.
    queues: Option<Queues>,
    status: FeedStatus,
    /// At most [`MOST_DATA`] of each; the oldest go.
    captions: VecDeque<(SourceTime, Vec<u8>)>,
    cues: VecDeque<(Option<SourceTime>, Section)>,
}

const MOST_DATA: usize = 64;

fn post<T>(queue: &mut VecDeque<T>, items: impl IntoIterator<Item = T>) {
    queue.extend(items);
    queue.drain(..queue.len().saturating_sub(MOST_DATA));
}

pub(super) fn open(opener: &Opener, source: &StreamSource) -> Result<Player<Picture>, Error> {
    let open_fallback = |fallback| opener.source(fallback).map_err(|error| error.under("fallback"));
    let fallback = source.fallback.as_deref().map(open_fallback).transpose()?;
    let supply = Supply { board: Arc::default(), stop: Arc::default(), queues: None };
    let receiver = receive::Receiver::new(
        source.clone(),
        opener.shared.device.clone(),
        supply.board.clone(),
        supply.stop.clone(),
    );
    spawn("receive", move || receiver.run())?;
    Ok(Player::Feed(Box::new(Feed::new(Box::new(supply), source.clone(), fallback))))
}

struct Supply {
    board: Arc<Mutex<Board>>,
    stop: Arc<AtomicBool>,
    queues: Option<Queues>,
}

impl FeedSupply<Picture> for Supply {
    fn reception(&mut self) -> Reception {
        let mut board = self.board.lock();
        self.queues = board.queues.take().or(self.queues.take());
        board.reception
    }

    fn next_picture(&mut self) -> Option<(SourceTime, Picture)> {
        self.queues.as_ref()?.pictures.try_recv().ok()
    }

    fn next_sound(&mut self) -> Option<Sound> {
        self.queues.as_ref()?.sounds.try_recv().ok()
    }

    fn next_captions(&mut self) -> Option<(SourceTime, Vec<u8>)> {
        self.board.lock().captions.pop_front()
    }

    fn next_cue(&mut self) -> Option<(Option<SourceTime>, Section)> {
        self.board.lock().cues.pop_front()
    }

    fn report(&self) -> FeedStatus {
        self.board.lock().status.clone()
    }
}

impl Drop for Supply {
    /// The workers notice, and close the socket on their own thread.
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
