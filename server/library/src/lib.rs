//! The media and recordings folders, and remote files: safe paths, listings, uploads, and files' facts, lengths and loudness.
//!
//! It may use `device`, `remote`, `store` and what they use. It plays nothing.

mod claims;
mod delays;
mod facts;
mod folder;
mod index;
mod lengths;
mod library;
mod loudness;
mod lut;
mod measures;
mod opening;
mod recordings;
mod replays;
mod search;
mod sequence;
mod sidecar;
mod upload;
mod watch;

pub use claims::{Claim, Claims};
pub use delays::{DelayFolder, DelayPart, DelayedCue};
pub use facts::facts_name;
pub use folder::{Folder, Reservation, refuse, walk};
pub use lengths::{LastMeasured, PromptLengths};
pub use library::Library;
pub use lut::read_lut;
pub use measures::{Measures, Unmeasured};
pub use opening::{Located, blame_file};
pub use recordings::RecordedFiles;
pub use replays::{KeptPart, PartFormat, PartWriter, ReplayFolder, ReplayFolders, StoredFrame};
pub use sequence::list_sequence;
pub use sidecar::{Sidecar, SidecarFinder, find_sidecars, language_in_name};
pub use watch::watch_folder;
