//! Channel locks. They bind AMCP clients alone, and last until the last holder lets go or disconnects.

use std::collections::{BTreeMap, BTreeSet};

use lamina_amcp::command::Lock;
use lamina_amcp::{Failure, Fault};
use parking_lot::Mutex;
use subtle::ConstantTimeEq;

/// By channel: the phrase, and the clients that have given it.
#[derive(Default)]
pub struct Locks(Mutex<BTreeMap<u32, (String, BTreeSet<u64>)>>);

fn locked(channel: u32) -> Failure {
    Fault::Locked.because(format!("another client has locked channel {channel}"))
}

fn is_same(one: &str, other: &str) -> bool {
    one.as_bytes().ct_eq(other.as_bytes()).into()
}

impl Locks {
    pub fn check(&self, channel: u32, client: u64) -> Result<(), Failure> {
        let is_open = self.0.lock().get(&channel).is_none_or(|(_, holders)| holders.contains(&client));
        if is_open { Ok(()) } else { Err(locked(channel)) }
    }

    pub fn run(
        &self,
        channel: u32,
        client: u64,
        command: &Lock,
        clearing_phrase: Option<&str>,
    ) -> Result<(), Failure> {
        match command {
            Lock::Acquire(given) => {
                let mut all = self.0.lock();
                let (phrase, holders) =
                    all.entry(channel).or_insert_with(|| (given.clone(), BTreeSet::new()));
                is_same(phrase, given).then(|| _ = holders.insert(client)).ok_or_else(|| locked(channel))
            }
            Lock::Release => self.check(channel, client).map(|()| self.release(client, |its| its == channel)),
            Lock::Clear(given) => {
                if clearing_phrase
                    .is_some_and(|phrase| !is_same(phrase, given.as_deref().unwrap_or_default()))
                {
                    return Err(Fault::Locked.because("that is not amcp_lock_phrase"));
                }
                self.0.lock().remove(&channel);
                Ok(())
            }
        }
    }

    pub fn release_all(&self, client: u64) {
        self.release(client, |_| true);
    }

    fn release(&self, client: u64, is_it: impl Fn(u32) -> bool) {
        self.0.lock().retain(|&channel, (_, holders)| {
            !(is_it(channel) && holders.remove(&client) && holders.is_empty())
        });
    }
}
