//! A slow command gets a thread, and those that must follow it queue there. So a template that is loading, or a long
//! listing, holds up no clip that was sent after it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{Builder, Scope, ScopedJoinHandle};

use lamina_amcp::command::Address;

const MOST_LANES: usize = 16;
/// When one is full, the client waits.
const QUEUE: usize = 512;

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
        self.busy.retain(|_, lane| Arc::strong_count(&lane.ticket) > 1);
        if is_slow && !self.busy.contains_key(&key) {
            if self.busy.len() >= MOST_LANES {
                self.wait_for(|_| true);
            }
            let (jobs, queue) = sync_channel::<(Job, Arc<()>)>(QUEUE);
            let work = move || queue.into_iter().for_each(|(job, _ticket)| job());
            // With no thread to be had, it is only slower.
            let thread = Builder::new().name("amcp lane".into()).spawn_scoped(self.scope, work);
            self.busy.extend(thread.map(|thread| (key, Lane { jobs, ticket: Arc::default(), thread })));
        }
        match self.busy.get(&key) {
            Some(lane) => drop(lane.jobs.send((Box::new(job), lane.ticket.clone()))),
            None => job(),
        }
    }

    pub fn wait_for(&mut self, is_it: impl Fn(Key) -> bool) {
        for (_, Lane { jobs, thread, .. }) in self.busy.extract_if(.., |key, _| is_it(*key)) {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
