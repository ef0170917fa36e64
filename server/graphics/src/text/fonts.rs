//! Finds a text's font.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{Database, Query, Source};
use cosmic_text::{
    Attrs, AttrsOwned, CacheKeyFlags, Family, FeatureTag, FontFeatures, FontSystem, Style, Weight,
};
use lamina_model::cue_layout::TextRun;
use lamina_model::settings::TextSource;
use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_segmentation::UnicodeSegmentation;

pub(crate) const BUILT_IN_FAMILY: &str = "DejaVu Sans";
/// Marks a span of emoji.
pub(super) const EMOJI: usize = 1;
const MOST_FONT_BYTES: u64 = 200 << 20;

static SYSTEM: LazyLock<Database> = LazyLock::new(system_fonts);

/// With the built-in family, so that text looks the same on any machine, and can be drawn on one that has no fonts.
pub(crate) fn system_fonts() -> Database {
    let mut fonts = Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    fonts.load_system_fonts();
    fonts
}

pub fn is_font_file(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|extension| {
        ["ttf", "otf", "ttc"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// The built-in one and the system's.
pub fn font_families() -> BTreeSet<String> {
    SYSTEM.faces().filter_map(|face| Some(face.families.first()?.0.clone())).collect()
}

/// Whether a text of that family would get its font from this file.
pub fn gives_font_family(file: &Path, name: &str) -> bool {
    family(&SYSTEM, |family| family.eq_ignore_ascii_case(name)).is_none()
        && add_own(&mut Database::new(), name, vec![file.into()]).is_some()
}

pub(super) struct Fonts {
    pub system: FontSystem,
    attributes: AttrsOwned,
    emoji_family: Option<String>,
}

/// As the font spells it.
fn family(fonts: &Database, is_it: impl Fn(&str) -> bool) -> Option<String> {
    fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name).find(|name| is_it(name)).cloned()
}

/// Only those of the family, and as copies, since a mapped file that is written over would end the process.
fn add_own(fonts: &mut Database, name: &str, files: Vec<PathBuf>) -> Option<String> {
    let mut found = None;
    for file in files
        .iter()
        .filter(|file| file.metadata().is_ok_and(|facts| facts.is_file() && facts.len() < MOST_FONT_BYTES))
    {
        let (mut own, source) =
            (Database::new(), Source::Binary(Arc::new(fs::read(file).unwrap_or_default())));
        own.load_font_source(source.clone());
        if let Some(family) = family(&own, |family| is_font_file(name) || family.eq_ignore_ascii_case(name)) {
            if found.is_none() {
                let namesakes =
                    fonts.faces().filter(|face| face.families.iter().any(|(other, _)| *other == family));
                Vec::from_iter(namesakes.map(|face| face.id))
                    .into_iter()
                    .for_each(|id| fonts.remove_face(id));
            }
            fonts.load_font_source(source);
            found = Some(family);
        }
    }
    found
}

impl Fonts {
    pub fn find(style: &TextSource, own_fonts: impl FnOnce() -> Vec<PathBuf>) -> Result<Self, String> {
        let (mut fonts, name) = (SYSTEM.clone(), style.font.as_deref().unwrap_or(BUILT_IN_FAMILY));
        let unknown = || match is_font_file(name) {
            true => format!("`{name}` is not a TrueType or OpenType font"),
            false => format!(
                "`{name}` is not a font of the system's or of the media folder's; copy its .ttf or .otf file there"
            ),
        };
        let found = family(&fonts, |family| family.eq_ignore_ascii_case(name))
            .or_else(|| add_own(&mut fonts, name, own_fonts()))
            .ok_or_else(unknown)?;
        let (families, weight) = ([Family::Name(&found)], Weight(style.weight));
        let query = Query {
            families: &families,
            weight,
            style: if style.italic { Style::Italic } else { Style::Normal },
            ..Query::default()
        };
        let face = fonts.query(&query).and_then(|id| fonts.face(id)).ok_or_else(unknown)?.clone();
        let emoji_family = family(&fonts, |family| family.contains("Color Emoji"));
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), fonts);
        // A family is passed over unless it has just the weight that is asked for.
        let is_variable =
            system.get_font(face.id, weight).ok_or_else(unknown)?.as_swash().variations().len() > 0;
        let mut attributes = Attrs::new()
            .family(families[0])
            .weight(if is_variable { weight } else { face.weight })
            .style(face.style)
            .stretch(face.stretch);
        if style.italic && face.style == Style::Normal {
            attributes = attributes.cache_key_flags(CacheKeyFlags::FAKE_ITALIC);
        }
        if style.value.is_some() {
            // Digits of one width, so that a clock does not shiver.
            attributes =
                attributes.font_features(FontFeatures::new().enable(FeatureTag::new(b"tnum")).clone());
        }
        Ok(Self { system, attributes: AttrsOwned::new(&attributes), emoji_family })
    }

    pub fn attributes(&self) -> Attrs<'_> {
        self.attributes.as_attrs()
    }

    /// Emoji are set apart, since many text fonts have plain ones of their own.
    pub fn spans<'a>(&'a self, run: &'a TextRun) -> impl Iterator<Item = (&'a str, Attrs<'a>)> {
        let (text, mut styled) = (&run.text, self.attributes());
        if run.is_italic {
            styled = styled.cache_key_flags(CacheKeyFlags::FAKE_ITALIC);
        }
        if run.is_bold {
            styled = styled.weight(Weight::BOLD);
        }
        let graphemes = Vec::from_iter(
            text.grapheme_indices(true)
                .map(|(start, grapheme)| (start..start + grapheme.len(), is_emoji(grapheme))),
        );
        let runs = graphemes.chunk_by(|(_, one), (_, other)| one == other).map(|run| {
            let family = self.emoji_family.as_deref().filter(|_| run[0].1);
            let attributes = family
                .map_or(styled.clone(), |family| Attrs::new().family(Family::Name(family)).metadata(EMOJI));
            (&text[run[0].0.start..run[run.len() - 1].0.end], attributes)
        });
        Vec::from_iter(runs).into_iter()
    }
}

fn is_emoji(grapheme: &str) -> bool {
    use EmojiStatus::*;
    let is_picture = |c: char| {
        c == '\u{fe0f}'
            || matches!(
                c.emoji_status(),
                EmojiPresentation
                    | EmojiPresentationAndModifierBase
                    | EmojiPresentationAndEmojiComponent
                    | EmojiPresentationAndModifierAndEmojiComponent
            )
    };
    grapheme.chars().any(is_picture) && !grapheme.contains('\u{fe0e}')
}
