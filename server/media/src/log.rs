//! FFmpeg's log goes to `tracing` at debug level, since one damaged file can write thousands of lines.
//! The last error on each thread is kept to explain the call that failed.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use ffmpeg_next::ffi;
use lamina_model::settings::StreamUrl;

#[cfg(target_arch = "x86_64")]
type Arguments = *mut ffi::__va_list_tag;
#[cfg(not(target_arch = "x86_64"))]
type Arguments = ffi::va_list;

thread_local! {
    static LAST_ERROR: Cell<Option<String>> = const { Cell::new(None) };
    static CAUSE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Lines come from any of FFmpeg's threads, so each is searched for the secrets of all.
static OPEN_URLS: Mutex<Vec<Weak<StreamUrl>>> = Mutex::new(Vec::new());

/// Its secrets stay out of the log for as long as the result is kept.
pub(crate) fn keep_secret(url: &StreamUrl) -> Arc<StreamUrl> {
    let (url, mut open) = (Arc::new(url.clone()), OPEN_URLS.lock().unwrap_or_else(PoisonError::into_inner));
    open.retain(|url| url.strong_count() > 0);
    open.push(Arc::downgrade(&url));
    url
}

fn scrub(line: &str) -> String {
    let open = OPEN_URLS.lock().unwrap_or_else(PoisonError::into_inner);
    let line = open.iter().filter_map(Weak::upgrade).fold(line.into(), |line: String, url| url.scrub(&line));
    // A redirect or a playlist brings tokens of its own.
    let without_query = |word: &str| match word.split_once('?') {
        Some((location, query)) if query.contains('=') => format!("{location}?***"),
        _ => word.into(),
    };
    line.split(' ').map(without_query).collect::<Vec<_>>().join(" ")
}

/// It explains the call that is about to fail better than FFmpeg can. The first is kept, since others follow from it.
pub(crate) fn note_cause(reason: String) {
    let _ = CAUSE.try_with(|cause| cause.set(cause.take().or(Some(reason))));
}

pub(crate) fn install() {
    // SAFETY: the callback has the expected signature, and is safe on any thread.
    unsafe { ffi::av_log_set_callback(Some(callback)) };
}

pub(crate) fn take_cause() -> Option<String> {
    CAUSE.take()
}

pub(crate) fn take_last_error() -> Option<String> {
    CAUSE.take().or(LAST_ERROR.take())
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
    let mut buffer = [0 as c_char; 4096];
    // SAFETY: FFmpeg's own arguments are passed on, and the result is terminated within the buffer.
    let line = unsafe {
        ffi::av_log_format_line2(context, level, format, arguments, buffer.as_mut_ptr(), 4096, &mut 0);
        CStr::from_ptr(buffer.as_ptr()).to_string_lossy()
    };
    let line = crate::error::reworded(scrub(line.trim_end()));
    tracing::debug!(target: "ffmpeg", "{line}");
    if level <= ffi::AV_LOG_ERROR {
        crate::network::causes::of_line(&line).into_iter().for_each(note_cause);
        // The thread may be exiting.
        let _ = LAST_ERROR.try_with(|last| last.set(Some(line)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_tokens_are_masked_in_any_line() {
        let _open = keep_secret(&StreamUrl::try_from("rtmp://a.example/live/s3cr%33t".to_owned()).unwrap());
        assert_eq!(
            scrub("no s3cr3t here? See '/a.ts?token=b' or s3cr%33t"),
            "no *** here? See '/a.ts?*** or ***"
        );
    }
}
