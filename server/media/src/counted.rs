use std::ptr;

use ffmpeg_next::ffi;

/// One of FFmpeg's counted references.
pub(crate) struct Counted(pub *mut ffi::AVBufferRef);

// SAFETY: the count is atomic, and device contexts may be used from any thread.
unsafe impl Send for Counted {}
// SAFETY: as above.
unsafe impl Sync for Counted {}

impl Counted {
    /// The default VAAPI device.
    pub fn vaapi() -> Result<Self, ffmpeg_next::Error> {
        let (mut device, kind) = (Self(ptr::null_mut()), ffi::AVHWDeviceType::AV_HWDEVICE_TYPE_VAAPI);
        // SAFETY: writes one reference, or leaves it null.
        let code =
            unsafe { ffi::av_hwdevice_ctx_create(&mut device.0, kind, ptr::null(), ptr::null_mut(), 0) };
        crate::error::checked(code).map(|_| device)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        // SAFETY: this value's own reference, or null.
        unsafe { ffi::av_buffer_unref(&mut self.0) };
    }
}
