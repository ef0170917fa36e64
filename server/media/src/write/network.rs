//! Sends bytes with FFmpeg's SRT, RIST and RTMP, which is allowed only the protocols that the scheme needs.

use std::ffi::CString;
use std::io::{self, Write};
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ffmpeg_next::util::interrupt::Interrupt;
use ffmpeg_next::{Dictionary, ffi};
use lamina_model::settings::{Protocol, StreamUrl};

use crate::Error;
use crate::error::checked;
use crate::network::srt::Callers;
use crate::network::{CONNECT_WITHIN, Watchdog, address_and_options, causes};

/// A peer that takes nothing for this long is given up, and called again.
const WRITE_WITHIN: Duration = Duration::from_secs(4);
const CLOSE_WITHIN: Duration = Duration::from_millis(500);

pub struct Link {
    io: *mut ffi::AVIOContext,
    watchdog: Watchdog,
    /// FFmpeg calls it until `io` is closed.
    _interrupt: Interrupt,
}

// SAFETY: the context is this value's own, and is tied to no thread.
unsafe impl Send for Link {}

impl Link {
    /// A caller gives up after a few seconds, and a listener waits. Either gives up at once when `stop` is set.
    pub fn open(url: &StreamUrl, stop: &Arc<AtomicBool>) -> Result<Self, Error> {
        crate::check_url(url).map_err(Error::new)?;
        let (address, mut options) = address_and_options(url);
        options.set("protocol_whitelist", "srt,rist,rtmp,rtmps,httpproxy,tcp,tls");
        if url.protocol() == Protocol::Rtmp {
            options.set("tcp_nodelay", "1");
        } else {
            options.set("pkt_size", "1316");
        }
        let (watchdog, _callers) = (Watchdog::new(url, stop.clone()), Callers::of(url));
        watchdog.allow(if url.listens() { Duration::from_secs(u32::MAX.into()) } else { CONNECT_WITHIN });
        let (address, interrupt, mut io) =
            (CString::new(address).map_err(Error::new)?, watchdog.interrupt(), ptr::null_mut());
        // SAFETY: all pointers are valid for the call, and the callback's state is kept with the result.
        let code = unsafe {
            let mut options = options.disown();
            let code = ffi::avio_open2(
                &mut io,
                address.as_ptr(),
                ffi::AVIO_FLAG_WRITE,
                &interrupt.interrupt,
                &mut options,
            );
            drop(Dictionary::own(options));
            code
        };
        if code < 0 && watchdog.has_expired() {
            return Err(Error::new(format!("no answer within {CONNECT_WITHIN:?}")));
        }
        checked(code).map_err(|code| causes::of_opening(url, code))?;
        // What is queued when the output is deleted still goes out.
        watchdog.ignore_stop();
        Ok(Self { io, watchdog, _interrupt: interrupt })
    }
}

impl Write for Link {
    /// For SRT and RIST, each call is one datagram.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watchdog.allow(WRITE_WITHIN);
        let count = bytes.len().min(i32::MAX as usize);
        // SAFETY: the context is open for writing.
        let code = unsafe {
            ffi::avio_write(self.io, bytes.as_ptr(), count as i32);
            ffi::avio_flush(self.io);
            (*self.io).error
        };
        match checked(code).map_err(causes::of_code) {
            Ok(_) => Ok(count),
            Err(_) if self.watchdog.has_expired() => {
                Err(io::Error::other(format!("it took nothing for {WRITE_WITHIN:?}")))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.watchdog.allow(CLOSE_WITHIN);
        // SAFETY: closed once.
        unsafe { ffi::avio_closep(&mut self.io) };
    }
}
