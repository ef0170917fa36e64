//! The name of each of a recording's files, and the way back from a name to its time.

use std::fs;

use jiff::fmt::strtime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, civil};
use lamina_library::Folder;
use lamina_model::settings::{FileOutput, time_zone};

const STAMP: &str = "%Y%m%dT%H%M%SZ";
/// With the seconds that each lasts, once those before it are there.
const FIELDS: [(&str, i64); 6] =
    [("%Y", i64::MAX), ("%m", i64::MAX), ("%d", 86_400), ("%H", 3600), ("%M", 60), ("%S", 1)];

pub fn recording_content_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        "mp4" => "video/mp4",
        "mov" => "video/quicktime",
        "mkv" => "video/x-matroska",
        "ts" => "video/mp2t",
        "mxf" => "application/mxf",
        _ => "application/octet-stream",
    }
}

pub(crate) struct Naming {
    /// As for `strftime`.
    stem: String,
    extension: String,
    zone: TimeZone,
    segment_s: Option<i64>,
    /// How long the path stays the same.
    lasts_s: i64,
}

impl Naming {
    pub fn of(settings: &FileOutput) -> Self {
        let (stem, extension) = settings.path.rsplit_once('.').expect("checked");
        let zone = settings.path_time_zone.as_ref().and_then(|name| time_zone(name).ok());
        let stem = if zone.is_some() { stem.into() } else { stem.replace('%', "%%") };
        let fields = stem.replace("%%", "");
        let finest = FIELDS.iter().take_while(|(field, _)| fields.contains(field)).last();
        Self {
            stem,
            extension: extension.into(),
            zone: zone.unwrap_or(TimeZone::UTC),
            segment_s: settings.segment_s.map(i64::from),
            lasts_s: finest.map_or(i64::MAX, |&(_, seconds)| seconds),
        }
    }

    /// Segments get their time after their name, unless the path tells them apart.
    fn is_stamped(&self) -> bool {
        self.segment_s.is_some_and(|segment_s| segment_s < self.lasts_s)
    }

    fn stem_at(&self, start: Timestamp) -> String {
        let stem = self.zone.to_datetime(start).strftime(&self.stem).to_string();
        if self.is_stamped() { format!("{stem}-{}", start.strftime(STAMP)) } else { stem }
    }

    pub fn path_at(&self, start: Timestamp) -> String {
        format!("{}.{}", self.stem_at(start), self.extension)
    }

    /// When the segment of this name began. Where the name leaves that open, it is the latest.
    fn start_of_stem(&self, stem: &str) -> Option<Timestamp> {
        if self.is_stamped() {
            let time = civil::DateTime::strptime(STAMP, stem.rsplit_once('-')?.1).ok()?;
            return TimeZone::UTC.to_timestamp(time).ok().filter(|&start| self.stem_at(start) == stem);
        }
        let time = strtime::parse(&self.stem, stem).ok()?;
        let [hour, minute, second] = [(time.hour(), 23), (time.minute(), 59), (time.second(), 59)]
            .map(|(known, last)| known.unwrap_or(last));
        let time =
            civil::DateTime::new(time.year()?, time.month()?, time.day()?, hour, minute, second, 0).ok()?;
        let latest =
            self.zone.to_ambiguous_timestamp(time).later().ok().filter(|&it| self.stem_at(it) == stem)?;
        Timestamp::from_second(latest.as_second() - latest.as_second().rem_euclid(self.segment_s?)).ok()
    }

    /// `None` unless it is one of this path's segments, which may have had to take the next free name.
    pub fn start_of(&self, path: &str) -> Option<Timestamp> {
        let stem = path.strip_suffix(&self.extension)?.strip_suffix('.')?;
        let without_count = stem.rsplit_once('-').filter(|(_, count)| count.parse::<u32>().is_ok());
        self.start_of_stem(stem).or_else(|| self.start_of_stem(without_count?.0))
    }

    /// The folders that its files may be in. Each ends with a slash, unless it is the root.
    pub fn folders(&self, recordings: &Folder) -> Vec<String> {
        let mut folders = vec![String::new()];
        for step in self.stem.split_inclusive('/').filter(|step| step.ends_with('/')) {
            let below = |folder: &String| match step.replace("%%", "").contains('%') {
                true => {
                    let names = names_in(recordings, folder).into_iter().map(|name| name + "/");
                    names
                        .filter(|name| strtime::parse(step, name).is_ok())
                        .map(|name| folder.clone() + &name)
                        .collect()
                }
                false => vec![folder.clone() + &step.replace("%%", "%")],
            };
            folders = folders.iter().flat_map(below).collect();
        }
        folders
    }

    /// How many of a file's folders, from its own upward, are there only for its date.
    pub fn dated_depth(&self) -> usize {
        self.stem.replace("%%", "").split_once('%').map_or(0, |(_, rest)| rest.matches('/').count())
    }
}

pub(crate) fn names_in(recordings: &Folder, folder: &str) -> Vec<String> {
    let inside = recordings.join(&format!("{folder}any")).unwrap_or_default();
    let entries = inside.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

#[cfg(test)]
mod tests {
    use lamina_model::settings::parse;
    use serde_json::json;

    use super::*;

    fn naming(path: &str, zone: Option<&str>, segment_s: u32) -> Naming {
        Naming::of(&parse(json!({"path": path, "path_time_zone": zone, "segment_s": segment_s})).unwrap())
    }

    #[test]
    fn a_name_leads_back_to_its_time() {
        let (berlin, start) = (Some("Europe/Berlin"), "2027-06-30T22:00:00Z".parse().unwrap());
        for (path, zone, segment_s, name) in [
            ("100%Y.ts", None, 60, "100%Y-20270630T220000Z.ts"),
            ("%Y/%m-%d/5%%.ts", berlin, 3600, "2027/07-01/5%-20270630T220000Z.ts"),
            ("%Y/%Y%m%d-%H.ts", berlin, 3600, "2027/20270701-00.ts"),
            ("%d.%m.%Y %H-%M-%S.ts", Some("UTC"), 10, "30.06.2027 22-00-00.ts"),
        ] {
            let naming = naming(path, zone, segment_s);
            assert_eq!(naming.path_at(start), name);
            assert_eq!(
                [name, &name.replace(".ts", "-2.ts")].map(|name| naming.start_of(name)),
                [Some(start); 2]
            );
            assert_eq!(
                [name.replace(".ts", "-best.ts"), format!("x{name}")].map(|name| naming.start_of(&name)),
                [None; 2]
            );
        }
    }

    #[test]
    fn the_hour_that_comes_twice_counts_as_the_later() {
        let naming = naming("%Y%m%d-%H.ts", Some("Europe/Berlin"), 3600);
        assert_eq!(naming.start_of("20271031-02.ts"), "2027-10-31T01:00:00Z".parse().ok());
    }
}
