//! librist keeps the first log callback that it is given, with its argument, for the whole process. FFmpeg's argument is
//! the connection, which is freed when it closes. So librist is first given settings that last.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use super::symbols::find;

const RIST_LOG_DISABLE: c_int = -1;

/// Each connection still logs through its own callback.
pub(crate) fn init() {
    type Pointer = *mut c_void;
    type SetLogging = unsafe extern "C" fn(*mut Pointer, c_int, Pointer, Pointer, Pointer, Pointer) -> c_int;
    // SAFETY: that is its type. It allocates the settings, and takes null for the callback, its argument, an address
    // and a file.
    unsafe {
        if let Some(set_logging) = find::<SetLogging>(c"rist_logging_set") {
            set_logging(&mut null_mut(), RIST_LOG_DISABLE, null_mut(), null_mut(), null_mut(), null_mut());
        }
    }
}
