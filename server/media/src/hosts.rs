//! Keeps FFmpeg to the allowed hosts.
//!
//! It follows redirects and playlists by itself, and has no callback for them. But every connection begins with a
//! lookup, even that of an address, so the program has a `getaddrinfo` of its own, which the libraries then use.
//! Through a proxy only the proxy is looked up, so the program also has its own `av_opt_copy`, which FFmpeg calls
//! whenever one of its protocols opens a connection below itself.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::net::IpAddr;
use std::ptr::null_mut;
use std::sync::{LazyLock, OnceLock, RwLock};

use ffmpeg_next::ffi;
use lamina_model::hosts::{HostPattern, check_address, check_host};
use lamina_model::settings::{Protocol, StreamUrl};
use libc::addrinfo;

use crate::network::io::option_of;
use crate::network::symbols::{find, is_of_class};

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

/// For the calls that are not FFmpeg's.
pub fn check_allowed_host(host: &str) -> Result<(), String> {
    check_host(&allowed(), host)
}

/// Whether it may be called or sent to. A listener calls nobody.
pub fn check_url(url: &StreamUrl) -> Result<(), String> {
    let host = url.address().host_str().unwrap_or_default();
    if url.listens() { Ok(()) } else { check_host(&allowed(), host).map_err(|reason| url.scrub(&reason)) }
}

/// UDP and RTP feeds only receive. The host of one that is discovered is checked once it is known.
pub fn check_feed_url(url: &StreamUrl) -> Result<(), String> {
    let is_discovered = url.is_named() && url.fixed_address().is_none();
    if is_discovered || matches!(url.protocol(), Protocol::Udp | Protocol::Rtp) {
        Ok(())
    } else {
        check_url(url)
    }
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
        crate::log::note_cause(reason);
        libc::EAI_FAIL
    };
    // SAFETY: the next symbol of this name is the C library's. The arguments are the caller's, and valid for it.
    unsafe {
        let Some(look_up) = find::<Lookup>(c"getaddrinfo") else { return libc::EAI_FAIL };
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
            .filter_map(|entry| address_of(entry.ai_addr));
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
/// As for FFmpeg's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn av_opt_copy(to: *mut c_void, from: *const c_void) -> c_int {
    type CopyOptions = unsafe extern "C" fn(*mut c_void, *const c_void) -> c_int;
    // SAFETY: that is its type.
    static FFMPEGS: LazyLock<CopyOptions> =
        LazyLock::new(|| unsafe { find(c"av_opt_copy") }.expect("linked"));
    // SAFETY: the arguments are the caller's, and have options.
    unsafe {
        if is_of_class(from, c"URLContext")
            && let Some(Err(reason)) = wanted_host(from.cast_mut()).map(|host| check_unresolved(&host))
        {
            crate::log::note_cause(reason);
            return ffi::AVERROR(libc::EACCES);
        }
        FFMPEGS(to, from)
    }
}

/// The host that HTTP or TLS is about to call, as FFmpeg itself reads it.
///
/// # Safety
/// `protocol` is a `URLContext`.
unsafe fn wanted_host(protocol: *mut c_void) -> Option<CString> {
    // SAFETY: a `URLContext` begins with its class. The host is terminated within its buffer.
    unsafe {
        let Some(url) = option_of(protocol, c"location") else { return option_of(protocol, c"verifyhost") };
        let (mut host, none) = ([0; 1024], null_mut());
        ffi::av_url_split(none, 0, none, 0, host.as_mut_ptr(), 1024, null_mut(), none, 0, url.as_ptr());
        Some(CStr::from_ptr(host.as_ptr()).into())
    }
}

/// Behind a proxy there may be no name server to ask, but an address can be read in any of its spellings.
fn check_unresolved(host: &CStr) -> Result<(), String> {
    unsafe extern "C" {
        fn inet_aton(text: *const c_char, address: *mut [u8; 4]) -> c_int;
    }
    let (allowed, mut address) = (allowed(), [0; 4]);
    // SAFETY: the text is terminated, and there is room for an IPv4 address.
    if unsafe { inet_aton(host.as_ptr(), &mut address) } != 0 {
        check_address(&allowed, address.into())?;
    }
    check_host(&allowed, &host.to_string_lossy())
}

/// # Safety
/// It is null, or as long as its family says.
pub(crate) unsafe fn address_of(address: *const libc::sockaddr) -> Option<IpAddr> {
    // SAFETY: the family says which type the address has.
    unsafe {
        match address.as_ref()?.sa_family.into() {
            libc::AF_INET => {
                Some((*address.cast::<libc::sockaddr_in>()).sin_addr.s_addr.to_ne_bytes().into())
            }
            libc::AF_INET6 => Some((*address.cast::<libc::sockaddr_in6>()).sin6_addr.s6_addr.into()),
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
        assert!(super::check_unresolved(c"0x7f000001").is_ok());
        assert!(super::check_unresolved(c"0xa9fe0707").is_err());
    }
}
