//! FFmpeg's log goes to `tracing` at debug level, since one damaged file can write thousands of lines.
//! The last error on each thread is kept to explain the call that failed.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};

use ffmpeg_next::ffi;

#[cfg(target_arch = "x86_64")]
type Arguments = *mut ffi::__va_list_tag;
#[cfg(not(target_arch = "x86_64"))]
type Arguments = ffi::va_list;

thread_local! {
    static LAST_ERROR: Cell<Option<String>> = const { Cell::new(None) };
}

pub(crate) fn install() {
    // SAFETY: the callback has the expected signature, and is safe on any thread.
    unsafe { ffi::av_log_set_callback(Some(callback)) };

    // libsrt writes to stderr by itself, a line for each try to connect, and FFmpeg has no option for that.
    // SAFETY: if the symbol is there, it is `void srt_setloglevel(int)`.
    unsafe {
        let symbol = libc::dlsym(libc::RTLD_DEFAULT, c"srt_setloglevel".as_ptr());
        if let Some(set_level) = std::mem::transmute::<*mut c_void, Option<extern "C" fn(c_int)>>(symbol) {
            set_level(libc::LOG_CRIT);
        }
    }
}

pub(crate) fn take_last_error() -> Option<String> {
    LAST_ERROR.take()
}

unsafe extern "C" fn callback(
    context: *mut c_void,
    level: c_int,
    format: *const c_char,
    arguments: Arguments,
) {
    if level > ffi::AV_LOG_WARNING {
        return;
    }
    let mut buffer = [0 as c_char; 512];
    // SAFETY: FFmpeg's own arguments are passed on, and the result is terminated within the buffer.
    let line = unsafe {
        ffi::av_log_format_line2(context, level, format, arguments, buffer.as_mut_ptr(), 512, &mut 0);
        CStr::from_ptr(buffer.as_ptr()).to_string_lossy()
    };
    tracing::debug!(target: "ffmpeg", "{}", line.trim_end());
    if level <= ffi::AV_LOG_ERROR {
        // The thread may be exiting.
        let _ = LAST_ERROR.try_with(|last| last.set(Some(line.trim_end().into())));
    }
}
