//! The languages of sound tracks and subtitles.

use serde::{Deserialize, Serialize};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// ISO 639-2 has two codes for twenty languages. Matroska uses the first, and MP4 the second.
const TWO_CODES: &str = "alb/sqi arm/hye baq/eus bur/mya chi/zho cze/ces dut/nld fre/fra geo/kat ger/deu \
                         gre/ell ice/isl mac/mkd mao/mri may/msa per/fas rum/ron slo/slk tib/bod wel/cym";

/// Equal whichever of its codes named it. That of subtitles may have a script and a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Language {
    letters: [u8; 3],
    script: Option<[u8; 4]>,
    /// Three digits, or two letters and a space.
    region: Option<[u8; 3]>,
}

impl Language {
    /// From three letters of ISO 639-2.
    pub fn of(code: &str) -> Option<Self> {
        let code = code.to_ascii_lowercase();
        let code = codes().find(|(first, _)| *first == code).map_or(&*code, |(_, second)| second);
        let letters: [u8; 3] = code.as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_lowercase).then_some(Self { letters, script: None, region: None })
    }

    /// From two letters or three, or from the start of a tag like `pt-BR`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let code = tag.trim().split(['-', '_']).next()?.to_ascii_lowercase();
        Self::of(isolang::Language::from_639_1(&code).map_or(&code, |language| language.to_639_3()))
    }

    /// Keeps the script and the region of a tag like `zh-Hant` or `es-419`.
    pub fn of_whole_tag(tag: &str) -> Option<Self> {
        Some(Self::of_tag(tag)?.with_subtags_of(tag))
    }

    pub fn with_subtags_of(mut self, tag: &str) -> Self {
        // A single letter begins an extension.
        for subtag in tag.trim().split(['-', '_']).skip(1).take_while(|subtag| subtag.len() > 1) {
            let are_letters = subtag.bytes().all(|byte| byte.is_ascii_alphabetic());
            let are_digits = subtag.bytes().all(|byte| byte.is_ascii_digit());
            match *subtag.to_ascii_lowercase().as_bytes() {
                [a, b, c, d] if are_letters => self.script = Some([a.to_ascii_uppercase(), b, c, d]),
                [a, b] if are_letters => self.region = Some([a, b, b' '].map(|it| it.to_ascii_uppercase())),
                [a, b, c] if are_digits => self.region = Some([a, b, c]),
                _ => {}
            }
        }
        self
    }

    /// Without its script and its region.
    pub fn plain(self) -> Self {
        Self { script: None, region: None, ..self }
    }

    /// How ill it serves for `wanted`, by script and then by region. `None` if it is another language.
    pub fn distance_from(self, wanted: Self) -> Option<[u8; 2]> {
        fn distance<T: PartialEq>(own: Option<T>, wanted: Option<T>) -> u8 {
            match (own, wanted) {
                (None, Some(_)) => 1,
                (Some(own), Some(wanted)) if own != wanted => 2,
                _ => 0,
            }
        }
        (self.letters == wanted.letters).then(|| {
            [distance(self.likely_script(), wanted.likely_script()), distance(self.region, wanted.region)]
        })
    }

    /// Chinese is often labeled by a region where a script is meant.
    fn likely_script(self) -> Option<[u8; 4]> {
        self.script.or(match (&self.letters, self.region.as_ref()) {
            (b"zho", Some(b"CN " | b"SG ")) => Some(*b"Hans"),
            (b"zho", Some(b"TW " | b"HK " | b"MO ")) => Some(*b"Hant"),
            _ => None,
        })
    }

    /// By RFC 5646, for HLS and DASH: the shortest.
    pub fn tag(&self) -> String {
        let code = self.listed().and_then(|language| language.to_639_1()).unwrap_or(self.code());
        [vec![code], self.subtags()].concat().join("-")
    }

    /// In English.
    pub fn name(&self) -> String {
        let name = self.listed().map_or(self.code(), |language| language.to_name());
        let subtags = self.subtags().join(", ");
        if subtags.is_empty() { name.into() } else { format!("{name} ({subtags})") }
    }

    fn subtags(&self) -> Vec<&str> {
        let both = [self.script.as_ref().map(|it| &it[..]), self.region.as_ref().map(|it| &it[..])];
        both.into_iter().flatten().map(|subtag| str::from_utf8(subtag).expect("ASCII").trim_end()).collect()
    }

    fn listed(&self) -> Option<isolang::Language> {
        isolang::Language::from_639_3(self.code())
    }

    /// The one that MP4 uses.
    pub fn code(&self) -> &str {
        str::from_utf8(&self.letters).expect("letters")
    }

    /// The one that Matroska uses.
    pub fn bibliographic_code(&self) -> &str {
        codes().find(|(_, second)| *second == self.code()).map_or(self.code(), |(first, _)| first)
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::of_whole_tag(&text)
            .ok_or(format!("{text:?} is not a language's code; use one like \"eng\" or \"en\""))
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        if language == language.plain() { language.code().into() } else { language.tag() }
    }
}

impl PartialSchema for Language {
    fn schema() -> RefOr<Schema> {
        let description = "A code of ISO 639. That of subtitles may have a script and a region.";
        ObjectBuilder::new().schema_type(Type::String).description(Some(description)).examples(["eng"]).into()
    }
}

impl ToSchema for Language {}

fn codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    TWO_CODES.split(' ').filter_map(|pair| pair.split_once('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_keeps_its_script_and_its_region() {
        for (given, stored, tag, name) in [
            ("fre", "fra", "fr", "French"),
            ("por_br", "pt-BR", "pt-BR", "Portuguese (BR)"),
            ("es-419", "es-419", "es-419", "Spanish (419)"),
            ("ZH-hant-hk", "zh-Hant-HK", "zh-Hant-HK", "Chinese (Hant, HK)"),
            ("en-\"é-x-gb", "eng", "en", "English"),
        ] {
            let language = Language::try_from(given.to_owned()).unwrap();
            assert_eq!([String::from(language), language.tag(), language.name()], [stored, tag, name]);
            assert_eq!(Language::try_from(stored.to_owned()), Ok(language));
            assert_eq!(Language::of_tag(given), Some(language.plain()));
        }
    }
}
