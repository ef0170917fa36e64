//! Draws text, gradients, SVG files and web pages into bitmaps. It knows no device and no channel, and its calls block.
//!
//! An error is a reason for the operator to read.

mod bitmap;
mod gradient;
mod html;
mod resample;
pub mod svg;
mod text;

pub use bitmap::Bitmap;
pub use gradient::Gradient;
pub use html::{
    Browser, BrowserSettings, Find, Page, PageTime, Shown, Template, pages_cpu_time, remove_abandoned_pages,
};
pub use text::{
    Strip, SubtitlePainter, Typesetter, Window, Wording, font_families, gives_font_family, is_font_file,
};
