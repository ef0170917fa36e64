//! Finds the subtitles that lie beside a clip.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use lamina_media::SUBTITLE_EXTENSIONS;
use lamina_model::language::Language;

use crate::Folder;

const HARD_OF_HEARING: [&str; 2] = ["cc", "sdh"];
const FORCED: &str = "forced";

pub struct Sidecar {
    pub path: String,
    /// If its name says.
    pub language: Option<Language>,
}

/// It lists each folder once, so it is for one job only.
#[derive(Default)]
pub struct SidecarFinder {
    listings: HashMap<PathBuf, BTreeSet<String>>,
    /// Other names are left out of the listings.
    prefix: String,
}

/// For one clip, which is quicker than a finder that sorts the whole folder.
pub fn find_sidecars(folder: &Folder, clip: &str) -> Vec<Sidecar> {
    let prefix = Path::new(clip).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    SidecarFinder { prefix, ..Default::default() }.find(folder, clip)
}

impl SidecarFinder {
    /// The best file for each language, and then the best that names none. Each has the clip's name, perhaps a language,
    /// and the extension of subtitles in any letter case.
    pub fn find(&mut self, folder: &Folder, clip: &str) -> Vec<Sidecar> {
        let path = Path::new(clip);
        let (Ok(whole), Some(stem)) = (folder.join(clip), path.file_stem().and_then(|stem| stem.to_str()))
        else {
            return Vec::new();
        };
        let names =
            self.listings.entry(whole.parent().unwrap_or(&whole).into()).or_insert_with_key(|parent| {
                let entries = fs::read_dir(parent).into_iter().flatten().flatten();
                let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
                names.filter(|name| name.starts_with(&self.prefix)).collect()
            });
        let beside = |rest: &str| path.with_file_name(format!("{stem}{rest}")).to_string_lossy().into_owned();
        let rests = names.range(format!("{stem}.")..format!("{stem}/")).map(|name| &name[stem.len()..]);
        let rests = Vec::from_iter(rests.filter(|rest| folder.find(&beside(rest)).is_ok()));
        let own_extension = path.extension().unwrap_or_default().to_string_lossy();
        let mut found = Vec::from_iter(rests.iter().filter_map(|&rest| {
            let (tags, format) = parts(rest);
            // `show.de.srt` is not `show.mp4`'s if there is a `show.de.mp4`.
            let is_anothers = !tags.is_empty() && rests.iter().any(|other| parts(other) == (tags, None));
            let language = language(tags, &own_extension).filter(|_| !is_anothers)?;
            let has = |any: &[&str]| tags.split('.').any(|tag| any.contains(&&*tag.to_lowercase()));
            let rank = (language.is_none(), has(&[FORCED]), has(&HARD_OF_HEARING), tags.len(), format?);
            Some((rank, Sidecar { path: beside(rest), language }))
        }));
        found.sort_by_key(|(rank, _)| *rank);
        let mut best = Vec::<Sidecar>::new();
        for ((_, is_forced, is_hard_of_hearing, ..), sidecar) in found {
            // A region of its own does not make such a file as good as a full one.
            let label = |it: &Sidecar| {
                if is_forced || is_hard_of_hearing { it.language.map(Language::plain) } else { it.language }
            };
            if best.iter().all(|known| label(known) != label(&sidecar)) {
                best.push(sidecar);
            }
        }
        best
    }
}

/// Of a file with any name, like `subtitles/pilot.fra.stl`. Nearly any three letters are some language, so only those
/// count that have a code of two letters as well.
pub fn language_in_name(name: &str) -> Option<Language> {
    let (tags, _) = parts(name.rsplit('/').next()?.split_once('.')?.1);
    let last = tags.rsplit('.').find(|tag| !is_neutral(tag))?;
    Language::of_whole_tag(last).filter(|language| language.plain().tag().len() == 2)
}

/// Of `.en.srt`: `.en`, and the extension's place among those of subtitles.
fn parts(rest: &str) -> (&str, Option<usize>) {
    let (tags, extension) = rest.rsplit_once('.').unwrap_or_default();
    (tags, SUBTITLE_EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known)))
}

fn is_neutral(tag: &str) -> bool {
    ["", "default", "und", FORCED].iter().chain(&HARD_OF_HEARING).any(|it| tag.eq_ignore_ascii_case(it))
}

/// `None` if the tags are part of another name, as in `show.part2.srt`.
fn language(tags: &str, own_extension: &str) -> Option<Option<Language>> {
    let is_code = |tag: &str| {
        let code = tag.split(['-', '_']).next().unwrap_or_default();
        (2..=3).contains(&code.len()) && code.bytes().all(|letter| letter.is_ascii_alphabetic())
    };
    let is_telling = |tag: &&str| !is_neutral(tag) && !tag.eq_ignore_ascii_case(own_extension);
    match Vec::from_iter(tags.split('.').filter(is_telling))[..] {
        [] => Some(None),
        [tag] if is_code(tag) => Some(Language::of_whole_tag(tag)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each as its language and its name.
    fn among(names: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("a")).unwrap();
        for name in names.split(' ').chain(["clip.mp4"]) {
            fs::write(root.path().join("a").join(name), "").unwrap();
        }
        let found = find_sidecars(&Folder::open("media", root.path()).unwrap(), "a/clip.mp4");
        let named =
            |it: &Sidecar| format!("{}:{}", it.language.map(String::from).unwrap_or_default(), &it.path[2..]);
        Vec::from_iter(found.iter().map(named)).join(" ")
    }

    #[test]
    fn the_best_file_of_each_language_is_found_and_no_other_clips() {
        for (names, found) in [
            ("clip.vtt clip.srt clip.scc", ":clip.vtt"),
            ("clip.SRT clip.de.srt clip.fre.stl", "deu:clip.de.srt fra:clip.fre.stl :clip.SRT"),
            ("clip.en-GB.ttml clip.en.forced.srt clip.en.cc.vtt", "en-GB:clip.en-GB.ttml"),
            ("clip.en.forced.vtt clip.eng.sdh.srt", "eng:clip.eng.sdh.srt"),
            ("clip.pt-BR.VTT clip.pt-BR.srt", "pt-BR:clip.pt-BR.VTT"),
            ("clip.zh-Hant.srt clip.zh-Hans.srt", "zh-Hans:clip.zh-Hans.srt zh-Hant:clip.zh-Hant.srt"),
            ("clip.mp4.srt", ":clip.mp4.srt"),
            ("clip.eng.srt clip.de.srt clip.de.mp4", "eng:clip.eng.srt"),
            ("clip2.srt clip.part2.srt clip.trailer.srt clip.en.txt clip.xml", ""),
        ] {
            assert_eq!(among(names), found);
        }
    }

    #[test]
    fn only_a_common_language_is_read_from_any_name() {
        let names = ["a.b/pilot.v2.fra.sdh.stl", "pilot.de.srt", "pilot.old.srt", "en.srt"];
        assert_eq!(names.map(language_in_name), [Language::of("fra"), Language::of("deu"), None, None]);
    }
}
