//! Has FFmpeg verify the certificate and the name of every TLS server.
//!
//! The option `tls_verify` is not enough: FFmpeg 5.1 does not pass it on to RTSP's connection, to the playlists, keys and
//! segments of HLS, or to RTMP's second connection after a challenge. So the program has its own `av_opt_set_defaults`,
//! which FFmpeg calls for each connection that it makes, and changes the default itself.

use std::ffi::{CString, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};

use ffmpeg_next::ffi;

use super::symbols::{find, is_of_class};
use crate::Error;

type SetDefaults = unsafe extern "C" fn(*mut c_void);

/// It is never closed, since a connection may be about to open it by its number.
static AUTHORITIES: OnceLock<File> = OnceLock::new();
static USES_SYSTEMS: AtomicBool = AtomicBool::new(true);

/// Certificates to trust, in a file in memory, since FFmpeg takes only a file's name.
pub struct Authorities(File);

impl Authorities {
    pub fn from_pem(pem: &str) -> io::Result<Self> {
        // SAFETY: the name is terminated, and a new descriptor has no other owner.
        let mut file = unsafe {
            match libc::memfd_create(c"authorities".as_ptr(), libc::MFD_CLOEXEC) {
                -1 => return Err(io::Error::last_os_error()),
                descriptor => File::from_raw_fd(descriptor),
            }
        };
        file.write_all(pem.as_bytes()).map(|()| Self(file))
    }
}

/// For connections from now on. With `None`, the system's are trusted.
pub fn trust(authorities: Option<Authorities>) {
    let uses_systems = authorities.is_none();
    if let Some(Err(newer)) = authorities.map(|authorities| AUTHORITIES.set(authorities.0)) {
        let number = AUTHORITIES.wait().as_raw_fd();
        // SAFETY: both are open and our own, and the number stays open.
        unsafe { libc::dup3(newer.as_raw_fd(), number, libc::O_CLOEXEC) };
    }
    USES_SYSTEMS.store(uses_systems, Ordering::Release);
}

/// A linker that hid the function below would leave every server unverified, with no sign of it.
pub(crate) fn check_linking() -> Result<(), Error> {
    // SAFETY: the name is terminated.
    let in_use = unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"av_opt_set_defaults".as_ptr()) };
    if in_use == av_opt_set_defaults as SetDefaults as *mut c_void {
        return Ok(());
    }
    Err(Error::new("this build could not verify TLS servers; link it with -Wl,--export-dynamic"))
}

/// # Safety
/// As for FFmpeg's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn av_opt_set_defaults(object: *mut c_void) {
    // SAFETY: that is its type.
    static FFMPEGS: LazyLock<SetDefaults> =
        LazyLock::new(|| unsafe { find(c"av_opt_set_defaults") }.expect("linked"));
    // SAFETY: the object is the caller's, and has options. FFmpeg copies their values.
    unsafe {
        FFMPEGS(object);
        if is_of_class(object, c"tls") {
            ffi::av_opt_set_int(object, c"tls_verify".as_ptr(), 1, 0);
            if let Some(file) = AUTHORITIES.get().filter(|_| !USES_SYSTEMS.load(Ordering::Acquire)) {
                let path = CString::new(format!("/proc/self/fd/{}", file.as_raw_fd())).expect("plain text");
                ffi::av_opt_set(object, c"ca_file".as_ptr(), path.as_ptr(), 0);
            }
        }
    }
}
