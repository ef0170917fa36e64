//! Keeps FFmpeg to the allowed hosts.
//!
//! It follows redirects and playlists by itself, and has no callback for them. But every connection begins with a
//! lookup, even that of an address, so the program has a `getaddrinfo` of its own, which the libraries then use.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::net::IpAddr;
use std::sync::{LazyLock, OnceLock, RwLock};

use lamina_model::hosts::{HostPattern, check_address, check_host};
use lamina_model::settings::{Protocol, StreamUrl};
use libc::addrinfo;

type Lookup =
    unsafe extern "C" fn(*const c_char, *const c_char, *const addrinfo, *mut *mut addrinfo) -> c_int;

static ALLOWED: LazyLock<RwLock<Vec<HostPattern>>> = LazyLock::new(|| RwLock::new(vec![HostPattern::Any]));

static OWN: OnceLock<Vec<String>> = OnceLock::new();

/// The program itself may call these in any case. FFmpeg still may not.
pub fn allow_own_hosts(names: Vec<String>) {
    OWN.get_or_init(|| names);
}

/// For connections from now on.
pub fn allow_hosts(hosts: Vec<HostPattern>) {
    *ALLOWED.write().expect("nothing panics with it") = hosts;
}

fn allowed() -> Vec<HostPattern> {
    ALLOWED.read().expect("nothing panics with it").clone()
}

/// Whether it may be called or sent to. A listener calls nobody.
pub fn check_url(url: &StreamUrl) -> Result<(), String> {
    if url.listens() { Ok(()) } else { check_host(&allowed(), url.address().host_str().unwrap_or_default()) }
}

/// UDP and RTP feeds only receive.
pub fn check_feed_url(url: &StreamUrl) -> Result<(), String> {
    if matches!(url.protocol(), Protocol::Udp | Protocol::Rtp) { Ok(()) } else { check_url(url) }
}

/// # Safety
/// As for the C library's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn getaddrinfo(
    node: *const c_char,
    service: *const c_char,
    hints: *const addrinfo,
    found: *mut *mut addrinfo,
) -> c_int {
    let refuse = |reason| {
        crate::log::note_refusal(reason);
        libc::EAI_FAIL
    };
    // SAFETY: the next symbol of this name is the C library's. The arguments are the caller's, and valid for it.
    unsafe {
        let symbol = libc::dlsym(libc::RTLD_NEXT, c"getaddrinfo".as_ptr());
        let Some(look_up) = std::mem::transmute::<*mut c_void, Option<Lookup>>(symbol) else {
            return libc::EAI_FAIL;
        };
        let (kind, flags) = hints.as_ref().map_or((0, 0), |hints| (hints.ai_socktype, hints.ai_flags));
        if node.is_null() || flags & libc::AI_PASSIVE != 0 {
            return look_up(node, service, hints, found);
        }
        // FFmpeg names a port, and Rust's standard library does not.
        let is_own =
            |names: &Vec<String>| names.iter().any(|name| name.as_bytes() == CStr::from_ptr(node).to_bytes());
        if service.is_null() && OWN.get().is_some_and(is_own) {
            return look_up(node, service, hints, found);
        }
        // Only TCP leads on to other hosts. A datagram's may be the local address that a feed comes in on.
        let allowed = allowed();
        if let (libc::SOCK_STREAM, Err(reason)) =
            (kind, check_host(&allowed, &CStr::from_ptr(node).to_string_lossy()))
        {
            return refuse(reason);
        }
        let code = look_up(node, service, hints, found);
        let first = if code == 0 { (*found).as_ref() } else { None };
        let mut addresses = std::iter::successors(first, |entry| entry.ai_next.as_ref())
            .filter_map(|entry| address_of(entry));
        match addresses.try_for_each(|address| check_address(&allowed, address)) {
            Ok(()) => code,
            Err(reason) => {
                libc::freeaddrinfo(std::mem::take(&mut *found));
                refuse(reason)
            }
        }
    }
}

/// # Safety
/// It comes from the C library's lookup.
unsafe fn address_of(entry: &addrinfo) -> Option<IpAddr> {
    // SAFETY: the family says which type the address has.
    unsafe {
        match entry.ai_family {
            libc::AF_INET => {
                Some((*entry.ai_addr.cast::<libc::sockaddr_in>()).sin_addr.s_addr.to_ne_bytes().into())
            }
            libc::AF_INET6 => Some((*entry.ai_addr.cast::<libc::sockaddr_in6>()).sin6_addr.s6_addr.into()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::ToSocketAddrs;

    /// These are numbers, so no name server is asked and nothing is sent.
    #[test]
    fn a_link_local_address_in_disguise_is_not_looked_up() {
        assert!(("0x7f000001", 1).to_socket_addrs().is_ok());
        assert!(("0xa9fe0707", 1).to_socket_addrs().is_err());
        assert!(crate::log::take_last_error().unwrap().starts_with("169.254.7.7 is link-local"));
    }
}
