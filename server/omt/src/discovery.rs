//! Finds senders and announces its own, by DNS-SD. It uses the network only while one of the two is wanted.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lamina_common::spawn;
use lamina_model::packets::Discovered;
use mdns_sd::{ServiceDaemon, ServiceEvent, ServiceInfo, instance_name_unescaped};
use parking_lot::Mutex;

const SERVICE: &str = "_omt._tcp.local.";
const SEARCH_ON_FOR: Duration = Duration::from_secs(60);
const MOST_SENDERS: usize = 1000;
const MOST_LABEL_BYTES: usize = 63;

struct Daemon(ServiceDaemon);

impl Daemon {
    fn shared() -> Result<Arc<Self>, String> {
        static RUNNING: Mutex<Weak<Daemon>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock();
        let daemon =
            running.upgrade().map_or_else(|| ServiceDaemon::new().map(|daemon| Arc::new(Self(daemon))), Ok);
        daemon.inspect(|daemon| *running = Arc::downgrade(daemon)).map_err(cannot_start)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

fn cannot_start(error: impl std::fmt::Display) -> String {
    format!("discovery cannot start: {error}")
}

struct Search {
    began: Instant,
    asked: Instant,
    /// By their full names in DNS.
    found: BTreeMap<String, Vec<SocketAddr>>,
}

static SEARCH: Mutex<Option<Search>> = Mutex::new(None);

/// The senders that are known so far, and how long it has been searching. It goes on until nobody has asked for a minute.
pub fn discovered() -> Result<(Vec<Discovered>, Duration), String> {
    let mut guard = SEARCH.lock();
    if guard.is_none() {
        let daemon = Daemon::shared()?;
        let events = daemon.0.browse(SERVICE).map_err(cannot_start)?;
        spawn("discover", move || while note(events.recv_timeout(Duration::from_secs(1)).ok(), &daemon) {})
            .map_err(cannot_start)?;
    }
    let now = Instant::now();
    let search = guard.get_or_insert(Search { began: now, asked: now, found: BTreeMap::new() });
    search.asked = now;
    let sender = |(name, addresses): (&String, &Vec<_>)| Discovered {
        name: instance_name_unescaped(name),
        addresses: addresses.clone(),
    };
    Ok((search.found.iter().map(sender).collect(), now - search.began))
}

/// Says whether the search goes on.
fn note(event: Option<ServiceEvent>, daemon: &Daemon) -> bool {
    let mut guard = SEARCH.lock();
    guard.take_if(|search| search.asked.elapsed() > SEARCH_ON_FOR);
    let Some(Search { found, .. }) = &mut *guard else {
        let _ = daemon.0.stop_browse(SERVICE);
        return false;
    };
    match event {
        Some(ServiceEvent::ServiceResolved(service)) if found.len() < MOST_SENDERS => {
            // A link's own IPv6 address is of no use without its interface.
            let is_usable = |ip: &IpAddr| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
            let ips = service.get_addresses().iter().map(|ip| ip.to_ip_addr()).filter(is_usable);
            let mut addresses = Vec::from_iter(ips.map(|ip| SocketAddr::new(ip, service.get_port())));
            addresses.sort_by_key(|address| (address.ip().is_loopback(), *address));
            found.insert(service.get_fullname().into(), addresses);
        }
        Some(ServiceEvent::ServiceRemoved(_, name)) => drop(found.remove(&name)),
        _ => {}
    }
    true
}

/// It is withdrawn as it is dropped.
pub struct Announcement(Arc<Daemon>, String);

impl Announcement {
    pub fn new(name: &str, address: SocketAddr) -> Result<Self, String> {
        let system = rustix::system::uname();
        let machine = system.nodename().to_string_lossy();
        let machine = machine.split('.').next().unwrap_or_default();
        let shown = machine[..machine.floor_char_boundary(MOST_LABEL_BYTES - 3 - name.len())].to_uppercase();
        // The machine's own name belongs to its system's responder, which would take another claim to it for a conflict.
        let host = format!("{machine:.50}-lamina.local.");
        let ips = Vec::from_iter(Some(address.ip()).filter(|ip| !ip.is_unspecified()));
        let service =
            ServiceInfo::new(SERVICE, &format!("{shown} ({name})"), &host, &ips[..], address.port(), None)
                .map_err(cannot_start)?;
        let announcement = Self(Daemon::shared()?, service.get_fullname().into());
        announcement
            .0
            .0
            .register(if ips.is_empty() { service.enable_addr_auto() } else { service })
            .map_err(cannot_start)?;
        Ok(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        let _ = self.0.0.unregister(&self.1);
    }
}
