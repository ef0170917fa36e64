use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lamina_model::picture::PictureFormat;

use crate::pool::Data;

/// An immutable picture that the kernels can read, and the host too unless NVDEC made it. Clones share it, and are equal.
#[derive(Clone)]
pub struct Picture {
    pub(crate) id: u64,
    format: PictureFormat,
    pub(crate) data: Arc<Data>,
}

impl Picture {
    /// Nothing may write to `data` any more.
    pub(crate) fn new(format: PictureFormat, data: Arc<Data>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), format, data }
    }

    pub fn format(&self) -> &PictureFormat {
        &self.format
    }
}

/// The whole buffer, laid out as the format says.
impl AsRef<[u8]> for Picture {
    fn as_ref(&self) -> &[u8] {
        // SAFETY: the host side is `len` initialized bytes, and a picture is made only once they are final.
        unsafe { std::slice::from_raw_parts(self.data.host_pointer(), self.data.len) }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture {} {:?}", self.id, self.format)
    }
}
