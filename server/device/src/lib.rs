//! The devices that channels share: each is opened once, with its decoders and its threads for small pictures.
//!
//! It may use `gpu`, `media`, `graphics` and `common`, and joins them. It knows nothing of sources or channels.

mod background;
mod devices;
mod intake;
mod load;
mod previews;

pub use background::render_image;
pub use devices::{Devices, OpenDevice};
pub use intake::{Drawn, Intake, upload_picture, upload_tile};
pub use previews::{PREVIEW_HEIGHTS, Seen};
