//! What FFmpeg leaves out of SRT: a listener's check of its callers' stream ids, and why a call has failed.
//!
//! FFmpeg never shows its socket, so the program has its own `srt_listen` and `srt_close`, which it passes through.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lamina_model::settings::{Protocol, StreamUrl};

use super::symbols::find;
use crate::hosts::address_of;

/// From `srt.h` and `access_control.h`.
const SRT_ERROR: c_int = -1;
const SRT_REJ_PEER: c_int = 2;
const SRT_REJ_BADSECRET: c_int = 10;
const SRT_REJ_UNSECURE: c_int = 11;
const SRT_REJ_TIMEOUT: c_int = 16;
const SRT_REJC_PREDEFINED: c_int = 1000;
const SRT_REJX_FORBIDDEN: c_int = 1403;

struct Listener {
    stream_id: Option<String>,
    /// Why nobody has been accepted, should that be so in the end.
    trouble: Option<&'static str>,
    /// Names its feed or output in the log.
    span: tracing::Span,
}

/// By number, since libsrt's own thread may still ask about one that has just gone.
static LISTENERS: Mutex<BTreeMap<usize, Listener>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// The number of the listener that this thread is opening.
    static OPENING: Cell<usize> = const { Cell::new(0) };
    /// Of the socket that this thread closed last.
    static REJECT_REASON: Cell<c_int> = const { Cell::new(0) };
}

fn listeners() -> MutexGuard<'static, BTreeMap<usize, Listener>> {
    LISTENERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn init() {
    // libsrt writes to stderr by itself, a line for each try to connect, and FFmpeg has no option for that.
    // SAFETY: that is its type.
    if let Some(set_level) = unsafe { find::<extern "C" fn(c_int)>(c"srt_setloglevel") } {
        set_level(libc::LOG_CRIT);
    }
}

/// Checks who calls the listener that this thread opens next. Without one, a listener takes nobody.
pub(crate) struct Callers(usize);

impl Callers {
    /// `None` unless it is an SRT listener.
    pub fn of(url: &StreamUrl) -> Option<Self> {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        (url.protocol() == Protocol::Srt && url.listens()).then(|| {
            let stream_id = url.option("streamid").filter(|id| !id.is_empty()).map(String::from);
            let number = NEXT.fetch_add(1, Ordering::Relaxed);
            listeners().insert(number, Listener { stream_id, trouble: None, span: tracing::Span::current() });
            OPENING.set(number);
            Self(number)
        })
    }

    /// Once the wait for a caller has ended with none.
    pub fn trouble(&self) -> Option<&'static str> {
        listeners().get(&self.0)?.trouble
    }
}

impl Drop for Callers {
    fn drop(&mut self) {
        listeners().remove(&self.0);
    }
}

/// After a call on this thread has failed.
pub(super) fn why_call_failed() -> Option<String> {
    Some(match REJECT_REASON.take() {
        0 => return None,
        SRT_REJ_TIMEOUT => "no SRT listener answers there".into(),
        SRT_REJ_BADSECRET => "the listener has another passphrase".into(),
        SRT_REJ_UNSECURE => "only one end has a passphrase".into(),
        SRT_REJ_PEER | SRT_REJC_PREDEFINED.. => "the listener refused the call; check the streamid".into(),
        other => format!("the listener refused the call, with SRT's reason {other}"),
    })
}

type Judge = unsafe extern "C" fn(*mut c_void, c_int, c_int, *const libc::sockaddr, *const c_char) -> c_int;

/// During the handshake, so that a stranger neither sends nor gets a packet, and keeps nobody else out.
unsafe extern "C" fn judge(
    number: *mut c_void,
    socket: c_int,
    _version: c_int,
    caller: *const libc::sockaddr,
    stream_id: *const c_char,
) -> c_int {
    // SAFETY: libsrt gives an address and a terminated id, which is empty if the caller has none.
    let (from, given) = unsafe { (address_of(caller), CStr::from_ptr(stream_id).to_bytes()) };
    let mut listeners = listeners();
    let Some(listener) = listeners.get_mut(&number.addr()) else { return SRT_ERROR };
    if listener.stream_id.as_ref().is_none_or(|own| own.as_bytes() == given) {
        // That is all that libsrt checks after this.
        listener.trouble = Some("a caller was turned away: wrong passphrase");
        return 0;
    }
    let (trouble, from) = ("a caller was turned away: wrong streamid", from.map(|from| from.to_string()));
    listener.trouble = Some(trouble);
    tracing::warn!(parent: &listener.span, from, "{trouble}");
    // SAFETY: that is its type.
    if let Some(set_reason) = unsafe { find::<extern "C" fn(c_int, c_int) -> c_int>(c"srt_setrejectreason") }
    {
        set_reason(socket, SRT_REJX_FORBIDDEN);
    }
    SRT_ERROR
}

#[unsafe(no_mangle)]
pub extern "C" fn srt_listen(socket: c_int, backlog: c_int) -> c_int {
    // SAFETY: those are their types.
    let (set_judge, listen) = unsafe {
        (
            find::<extern "C" fn(c_int, Judge, *mut c_void) -> c_int>(c"srt_listen_callback"),
            find::<extern "C" fn(c_int, c_int) -> c_int>(c"srt_listen"),
        )
    };
    let number = std::ptr::without_provenance_mut(OPENING.take());
    match set_judge.zip(listen) {
        Some((set_judge, listen)) if set_judge(socket, judge, number) == 0 => listen(socket, backlog),
        _ => SRT_ERROR,
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn srt_close(socket: c_int) -> c_int {
    // SAFETY: that is the type of both.
    let [reason, close] = [c"srt_getrejectreason", c"srt_close"]
        .map(|name| unsafe { find::<extern "C" fn(c_int) -> c_int>(name) });
    REJECT_REASON.set(reason.map_or(0, |reason| reason(socket)));
    close.map_or(SRT_ERROR, |close| close(socket))
}
