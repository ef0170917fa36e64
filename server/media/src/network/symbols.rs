//! Finds functions in FFmpeg's libraries and in those that it was built with, which differ from build to build.
//!
//! FFmpeg has no option or callback for some of what it does on the network. There the program defines a function of the
//! same name as a library's, which FFmpeg then calls in its place, and which finds the library's own with this.

use std::ffi::{CStr, c_void};

/// `None` if no library has it.
///
/// # Safety
/// `F` is the type of a pointer to that function.
pub(crate) unsafe fn find<F: Copy>(name: &CStr) -> Option<F> {
    const { assert!(size_of::<F>() == size_of::<*mut c_void>()) };
    // SAFETY: the name is terminated, and the caller vouches for the type.
    unsafe {
        let symbol = libc::dlsym(libc::RTLD_NEXT, name.as_ptr());
        (!symbol.is_null()).then(|| std::mem::transmute_copy(&symbol))
    }
}

/// # Safety
/// `object` is null, or a struct of FFmpeg's that starts with its class.
pub(crate) unsafe fn is_of_class(object: *const c_void, name: &CStr) -> bool {
    // SAFETY: a class is static, and its name is terminated.
    unsafe {
        let class =
            object.cast::<*const ffmpeg_next::ffi::AVClass>().as_ref().and_then(|class| class.as_ref());
        class.is_some_and(|class| !class.class_name.is_null() && CStr::from_ptr(class.class_name) == name)
    }
}
