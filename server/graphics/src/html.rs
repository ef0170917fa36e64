//! Web pages, each in a Chromium of its own, so that one that hangs or crashes takes no other with it.

mod area;
mod browser;
mod capture;
mod cpu_time;
mod devtools;
mod home;
mod page;
mod painted;
mod proxy;
mod schema_element;
mod style;
mod template;

use std::path::PathBuf;
use std::sync::Arc;

pub use browser::{Browser, BrowserSettings};
pub use cpu_time::pages_cpu_time;
pub use home::remove_abandoned_pages;
pub use page::{Page, PageTime, Shown};
pub use template::Template;

/// Where a path below the media folder really is, if it stays inside.
pub type Find = Arc<dyn Fn(&str) -> Option<PathBuf> + Send + Sync>;
