//! A slow command gets a thread, and those that must follow it queue there. So a template that is loading, a file that
//! hangs, or a long listing, holds up no clip that was sent after it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::thread::{Builder, Scope, ScopedJoinHandle};
use std::time::Duration;

use lamina_amcp::command::Address;

const MOST_LANES: usize = 16;
/// When one is full, the client waits.
const QUEUE: usize = 512;
/// A file that takes longer to open may hang, and commands for other layers go on without it.
const OPEN_WITHIN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Layer(Address),
    Library,
}

type Job<'scope> = Box<dyn FnOnce() + Send + 'scope>;

struct Lane<'scope> {
    jobs: SyncSender<(Job<'scope>, Arc<()>)>,
    /// Each job that is not done holds a copy.
    ticket: Arc<()>,
    thread: ScopedJoinHandle<'scope, ()>,
    is_hung: bool,
}

impl Lane<'_> {
    fn is_busy(&self) -> bool {
        Arc::strong_count(&self.ticket) > 1
    }
}

pub struct Lanes<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    busy: BTreeMap<Key, Lane<'scope>>,
}

impl<'scope, 'env> Lanes<'scope, 'env> {
    pub fn new(scope: &'scope Scope<'scope, 'env>) -> Self {
        Self { scope, busy: BTreeMap::new() }
    }

    /// After all before it with the same key. Unless it `is_slow` or must wait, it is done before this returns.
    pub fn run(&mut self, key: Key, is_slow: bool, job: impl FnOnce() + Send + 'scope) {
        self.busy.retain(|_, lane| lane.is_busy());
        if is_slow && !self.busy.contains_key(&key) {
            if self.busy.len() >= MOST_LANES {
                self.wait_for(|_| true);
            }
            let (jobs, queue) = sync_channel::<(Job, Arc<()>)>(QUEUE);
            let work = move || queue.into_iter().for_each(|(job, _ticket)| job());
            // With no thread to be had, it is only slower.
            let thread = Builder::new().name("amcp lane".into()).spawn_scoped(self.scope, work);
            self.busy.extend(
                thread.map(|thread| (key, Lane { jobs, ticket: Arc::default(), thread, is_hung: false })),
            );
        }
        match self.busy.get(&key) {
            Some(lane) => drop(lane.jobs.send((Box::new(job), lane.ticket.clone()))),
            None => job(),
        }
    }

    /// For a job that opens a file. Clients count on the order of their layers' changes, so it is waited for, but only briefly.
    pub fn run_opening(&mut self, key: Key, job: impl FnOnce() + Send + 'scope) {
        let (running, done) = sync_channel::<()>(0);
        let is_queued = self.busy.get(&key).is_some_and(Lane::is_busy);
        self.run(key, true, move || {
            let _until_it_is_done = running;
            job()
        });
        let is_hung = !is_queued && done.recv_timeout(OPEN_WITHIN) == Err(RecvTimeoutError::Timeout);
        self.busy.entry(key).and_modify(|lane| lane.is_hung |= is_hung);
    }

    /// Nothing queues behind those that hang any more, so that an operator can clear their layers.
    pub fn leave_hung(&mut self, is_it: impl Fn(Address) -> bool) {
        self.busy
            .retain(|key, lane| !(lane.is_hung && matches!(*key, Key::Layer(address) if is_it(address))));
    }

    /// But for those that hang.
    pub fn wait_for(&mut self, is_it: impl Fn(Key) -> bool) {
        for (_, Lane { jobs, thread, .. }) in
            self.busy.extract_if(.., |key, lane| is_it(*key) && !lane.is_hung)
        {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
