//! A layer holds one template, where a Flash host held several, each on a CG layer. So a template's CG layer is only
//! remembered, to refuse a command that is meant for another template.

use std::collections::BTreeMap;

use lamina_amcp::command::Address;
use lamina_model::settings::{HtmlSource, StreamUrl};
use parking_lot::Mutex;

const MOST: usize = 4096;

/// It is for all clients, and is not stored. After a restart, a template answers to any number.
#[derive(Default)]
pub struct CgLayers(Mutex<BTreeMap<Address, Added>>);

struct Added {
    cg_layer: u32,
    /// Of its page, which REST may have replaced since.
    path: Option<String>,
    url: Option<StreamUrl>,
}

impl CgLayers {
    /// Of the page that is on the layer, if `CG ADD` put it there.
    pub fn of(&self, address: Address, page: &HtmlSource) -> Option<u32> {
        let all = self.0.lock();
        let added = all.get(&address).filter(|added| added.path == page.path && added.url == page.url)?;
        Some(added.cg_layer)
    }

    pub fn note(&self, address: Address, cg_layer: u32, page: &HtmlSource) {
        let mut all = self.0.lock();
        all.insert(address, Added { cg_layer, path: page.path.clone(), url: page.url.clone() });
        if all.len() > MOST {
            all.pop_first();
        }
    }

    pub fn forget(&self, address: Address) {
        self.0.lock().remove(&address);
    }
}
