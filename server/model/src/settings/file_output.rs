//! A recording's settings.

use std::path::Path;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::output::{check_codecs, yes};
use super::*;

/// A recording. It is complete once the output is deleted, and plays even if the server is killed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FileOutput {
    /// The file, below the recordings folder. It ends in `.mp4`, `.mov`, `.mkv`, `.ts` or `.mxf`.
    #[serde(deserialize_with = "super::masking::path")]
    pub path: String,
    /// Like `UTC` or `Europe/Berlin`. With it, `%Y`, `%m`, `%d`, `%H`, `%M` and `%S` in `path` stand for the date and
    /// time of each file's first frame.
    pub path_time_zone: Option<String>,
    /// With false it records nothing, and keeps its settings.
    #[serde(default = "yes")]
    pub enabled: bool,
    /// Like `s3://bucket/archive/`: each finished file is uploaded there.
    #[schema(value_type = Option<String>)]
    pub upload_url: Option<FolderUrl>,
    /// How the picture is encoded.
    #[serde(default)]
    pub video: Video,
    /// How the sound is encoded.
    #[serde(default)]
    pub audio: Audio,
    /// For `.ts`, as for a stream.
    #[serde(default)]
    pub subtitles: Vec<SubtitleTrackOut>,
    /// Replaces a file that exists. Otherwise a request for that name gets 409.
    #[serde(default)]
    pub overwrite: bool,
    /// Starts a new file whenever UTC is a multiple of this, with no frame lost. Each is named like
    /// `news-20270101T060000Z.mp4`.
    #[schema(minimum = 1, maximum = 86_400)]
    pub segment_s: Option<u32>,
    /// Deletes this path's segments once they have been over for this long.
    pub keep_s: Option<u32>,
    /// Pauses while the disk has only this much free. By default it is 256, or 5 % of a small disk.
    pub reserve_mb: Option<u32>,
    /// For `.ts`, as for a stream.
    pub mux_rate: Option<u32>,
    /// For `.ts`, as for a stream.
    #[serde(default)]
    pub scte35: bool,
    /// For `.ts`, as for a stream.
    #[serde(default)]
    pub ts: TransportNames,
}

impl FileOutput {
    /// Whether each file gets its name only as it begins.
    pub fn is_named_by_time(&self) -> bool {
        self.segment_s.is_some() || self.path_time_zone.is_some()
    }

    fn check_dated_path(&self, zone: &str) -> Result<(), Invalid> {
        time_zone(zone).map_err(|invalid| Invalid::new("path_time_zone", invalid.reason))?;
        let path = self.path.replace("%%", "");
        if path.split('%').skip(1).any(|rest| !rest.starts_with(['Y', 'm', 'd', 'H', 'M', 'S'])) {
            let reason = "has a % that is not one of %Y, %m, %d, %H, %M and %S; write the sign itself as %%";
            Err(Invalid::new("path", reason))
        } else if !path.contains('%') {
            let reason = "needs a date or a time in path; write that like news-%Y-%m-%d.mp4";
            Err(Invalid::new("path_time_zone", reason))
        } else if self.overwrite {
            Err(Invalid::new(
                "overwrite",
                "cannot go with a date in path; leave it out, and take the next free name",
            ))
        } else {
            Ok(())
        }
    }

    pub(super) fn container(&self) -> Result<Container, Invalid> {
        let extension = Path::new(&self.path).extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("mp4") => Ok(Container::Mp4),
            Some("mov") => Ok(Container::Mov),
            Some("ts") => Ok(Container::Ts),
            Some("mkv") => Ok(Container::Matroska),
            Some("mxf") => Ok(Container::Mxf),
            _ => Err(Invalid::new(
                "path",
                format!("{:?} must end in .mp4, .mov, .mkv, .ts or .mxf", self.path),
            )),
        }
    }
}

impl Check for FileOutput {
    fn check(&self) -> Result<(), Invalid> {
        self.container()?;
        if self.path.split('/').any(|name| name.starts_with('.') && !matches!(name, "." | "..")) {
            return Err(Invalid::new(
                "path",
                "has a name that starts with a dot, which would hide it; use another",
            ));
        }
        self.path_time_zone.iter().try_for_each(|zone| self.check_dated_path(zone))?;
        match self.segment_s {
            Some(_) if self.overwrite => {
                Err(Invalid::new("overwrite", "cannot go with segment_s, whose names are always new"))
            }
            Some(seconds) => within("segment_s", seconds, 1..=86_400),
            None if self.keep_s.is_some() => {
                Err(Invalid::new("keep_s", "needs segment_s; only segments are deleted"))
            }
            None => Ok(()),
        }?;
        check_codecs(&self.video, &self.audio)
    }
}
