//! What is on now and next, for the texts that show it. A channel works that out only while one does.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use lamina_model::playout::Program;
use parking_lot::Mutex;

#[derive(Default)]
pub struct Titles(Mutex<Option<Arc<[Program]>>>);

impl Titles {
    /// In order. `None` until they are first known.
    pub fn get(&self) -> Option<Arc<[Program]>> {
        self.0.lock().clone()
    }

    pub fn set(&self, programs: Vec<Program>) {
        *self.0.lock() = Some(programs.into());
    }
}

#[derive(Default)]
pub struct TitlesByChannel(Mutex<HashMap<String, Weak<Titles>>>);

impl TitlesByChannel {
    pub fn of(&self, channel: &str) -> Arc<Titles> {
        let mut all = self.0.lock();
        all.retain(|_, titles| titles.strong_count() > 0);
        let titles = all.get(channel).and_then(Weak::upgrade).unwrap_or_default();
        all.insert(channel.into(), Arc::downgrade(&titles));
        titles
    }

    pub fn if_wanted(&self, channel: &str) -> Option<Arc<Titles>> {
        self.0.lock().get(channel)?.upgrade()
    }
}
