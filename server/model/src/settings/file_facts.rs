//! What an operator has said of a file, once for all its airings.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::breaks::check_breaks;
use super::{Break, Check, FileSource, Invalid, MAX_POSITION_S, within};

const MOST_TEXT_BYTES: usize = 10_000;

/// An event or an item that has none of its own takes these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FileFacts {
    /// Of the film or the episode, for the guide and the as-run log.
    pub title: Option<String>,
    /// The series that it is an episode of.
    pub series: Option<String>,
    /// The season's number, from 1.
    #[schema(minimum = 1)]
    pub season: Option<u32>,
    /// The episode's number, from 1.
    #[schema(minimum = 1)]
    pub episode: Option<u32>,
    /// For the guide.
    pub description: Option<String>,
    /// For the guide.
    pub category: Option<String>,
    /// An age rating, like `TV-PG`.
    pub rating: Option<String>,
    /// The web address of a picture for the guide. Lamina passes it on, and never fetches it.
    pub image: Option<String>,
    /// Keeps it out of the guide.
    pub advert: bool,
    /// Where it starts.
    #[schema(minimum = 0)]
    pub in_s: f64,
    /// Where it ends.
    pub out_s: Option<f64>,
    /// Its break points, in order. Here `at_s` counts from the start of the file, whatever its trims.
    #[schema(max_items = 256)]
    pub breaks: Vec<Break>,
}

impl Check for FileFacts {
    fn check(&self) -> Result<(), Invalid> {
        let Self { title, series, description, category, rating, image, in_s, out_s, .. } = self;
        let texts = [
            ("title", title),
            ("series", series),
            ("description", description),
            ("category", category),
            ("rating", rating),
            ("image", image),
        ];
        if let Some((field, _)) =
            texts.iter().find(|(_, text)| text.as_ref().is_some_and(|text| text.len() > MOST_TEXT_BYTES))
        {
            return Err(Invalid::new(field, format!("is too long; use at most {MOST_TEXT_BYTES} bytes")));
        }
        let is_web =
            |text: &String| url::Url::parse(text).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        if !image.iter().all(is_web) {
            return Err(Invalid::new("image", "is not a web address; start it with https://"));
        }
        within("season", self.season.unwrap_or(1), 1..=u32::MAX)?;
        within("episode", self.episode.unwrap_or(1), 1..=u32::MAX)?;
        super::file_source::check_trims(*in_s, *out_s)?;
        check_breaks(&self.breaks, MAX_POSITION_S)
    }
}

impl FileFacts {
    /// Where a URL came back masked, restores it.
    pub fn unmask(&mut self, before: Option<&Self>) -> Result<(), Invalid> {
        super::breaks::unmask_breaks(&mut self.breaks, before.map_or(&[], |before| &before.breaks))
    }

    /// As the as-run log names it.
    pub fn name(&self) -> Option<String> {
        [&self.title, &self.series].into_iter().flatten().find(|name| !name.trim().is_empty()).cloned()
    }

    /// With these trims, unless it has any of its own.
    pub fn trim(&self, file: &FileSource) -> FileSource {
        match (file.in_s, file.out_s) {
            (0.0, None) => FileSource { in_s: self.in_s, out_s: self.out_s, ..file.clone() },
            _ => file.clone(),
        }
    }

    /// Those that fall within a file which has been trimmed, and within `duration_s`, by how much has played.
    pub fn breaks_of(&self, file: &FileSource, duration_s: Option<f64>) -> Vec<Break> {
        let inside = self.breaks.iter().filter(|stop| !file.looped && file.includes(stop.at_s));
        let played = inside.map(|stop| Break { at_s: (stop.at_s - file.in_s) / file.speed, ..stop.clone() });
        played.filter(|stop| duration_s.is_none_or(|duration_s| stop.at_s < duration_s)).collect()
    }
}
