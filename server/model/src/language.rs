//! The languages of sound tracks and subtitles.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// ISO 639-2 has two codes for twenty languages. Matroska uses the first, and MP4 the second.
const TWO_CODES: &str = "alb/sqi arm/hye baq/eus bur/mya chi/zho cze/ces dut/nld fre/fra geo/kat ger/deu \
                         gre/ell ice/isl mac/mkd mao/mri may/msa per/fas rum/ron slo/slk tib/bod wel/cym";

/// Equal whichever of its codes named it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String", into = "String")]
#[schema(value_type = String, example = "eng")]
pub struct Language([u8; 3]);

impl Language {
    /// From three letters of ISO 639-2.
    pub fn of(code: &str) -> Option<Self> {
        let code = code.to_ascii_lowercase();
        let code = codes().find(|(first, _)| *first == code).map_or(&*code, |(_, second)| second);
        let letters: [u8; 3] = code.as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_lowercase).then_some(Self(letters))
    }

    /// From two letters or three, or from a tag like `pt-BR`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let code = tag.trim().split(['-', '_']).next()?.to_ascii_lowercase();
        Self::of(isolang::Language::from_639_1(&code).map_or(&code, |language| language.to_639_3()))
    }

    /// By RFC 5646, for HLS and DASH: the shortest.
    pub fn tag(&self) -> &str {
        self.listed().and_then(|language| language.to_639_1()).unwrap_or(self.code())
    }

    /// In English.
    pub fn name(&self) -> &str {
        self.listed().map_or(self.code(), |language| language.to_name())
    }

    fn listed(&self) -> Option<isolang::Language> {
        isolang::Language::from_639_3(self.code())
    }

    /// The one that MP4 uses.
    pub fn code(&self) -> &str {
        str::from_utf8(&self.0).expect("letters")
    }

    /// The one that Matroska uses.
    pub fn bibliographic_code(&self) -> &str {
        codes().find(|(_, second)| *second == self.code()).map_or(self.code(), |(first, _)| first)
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::of_tag(&text)
            .ok_or(format!("{text:?} is not a language's code; use one like \"eng\" or \"en\""))
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        language.code().into()
    }
}

fn codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    TWO_CODES.split(' ').filter_map(|pair| pair.split_once('/'))
}
