//! Finds files as CasparCG does: with no regard for letter case, and with or without the extension.

use std::collections::HashMap;
use std::path::Path;

use lamina_amcp::listing::name_of;
use lamina_amcp::state::{FileNames, Names};
use lamina_amcp::{Failure, Fault};
use lamina_graphics::{Template, is_font_file};
use lamina_library::Folder;
use lamina_model::settings::{FileSource, HtmlSource, Source, SourceFolder, parse};
use lamina_model::templates::TemplateKind;
use lamina_model::time::Rate;
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::{AmcpState, Outcome};

/// Where several files share a name, any other kind comes before these.
const STILLS_AND_SOUNDS: [&str; 18] = [
    "png", "tga", "tif", "tiff", "jpg", "jpeg", "bmp", "svg", "exr", "webp", "wav", "flac", "aif", "aiff",
    "mp3", "m4a", "aac", "ogg",
];
/// What lies beside media, apart from subtitles and fonts.
const NOT_MEDIA: [&str; 12] =
    ["txt", "xml", "json", "cube", "html", "htm", "js", "mjs", "css", "md5", "ftd", "db"];
const MOST_KNOWN: usize = 10_000;

/// What is told of files that are playing, by where they are. It saves looking at them on every frame.
#[derive(Default)]
pub struct KnownFiles(Mutex<HashMap<String, Known>>);

#[derive(Clone, Default)]
struct Known {
    commanded: Option<String>,
    rate: Option<Option<Rate>>,
}

impl KnownFiles {
    fn set(&self, path: String, known: Known) {
        let mut all = self.0.lock();
        if all.len() >= MOST_KNOWN {
            all.clear();
        }
        all.insert(path, known);
    }
}

fn has_extension(path: &str, known: &[&str]) -> bool {
    Path::new(path)
        .extension()
        .is_some_and(|extension| known.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn is_media(path: &str) -> bool {
    !(has_extension(path, &NOT_MEDIA)
        || has_extension(path, &lamina_media::SUBTITLE_EXTENSIONS)
        || is_font_file(path))
}

pub fn template_name(path: &str) -> Option<String> {
    let name = Template::kind_of(path).map(|_| name_of(path))?;
    Some(name.strip_suffix(".OGRAF").filter(|_| has_extension(path, &["json"])).unwrap_or(&name).into())
}

/// Of these paths, the one that `name` means. `listed` gives what a file is called, if it is of the right kind.
pub fn pick(paths: &[String], name: &str, listed: impl Fn(&str) -> Option<String>) -> Option<String> {
    let upper = name.to_uppercase();
    let rank = |path: &String| {
        let is_whole = path.to_uppercase() == upper;
        (listed(path)? == upper || is_whole)
            .then(|| (!is_whole, !path.starts_with(name), has_extension(path, &STILLS_AND_SOUNDS)))
    };
    paths.iter().filter_map(|path| Some((rank(path)?, path))).min().map(|(_, path)| path.clone())
}

fn pick_media(paths: &[String], name: &str) -> Option<String> {
    pick(paths, name, |path| is_media(path).then(|| name_of(path)))
}

impl AmcpState {
    fn folder(&self, which: SourceFolder) -> &Folder {
        self.station().folder(which)
    }

    /// As a path from the folder's top. One that is outside it stays absolute, and is then refused.
    pub fn below(&self, which: SourceFolder, name: &str) -> String {
        let name = name.replace('\\', "/");
        let url = name.get(..7).filter(|scheme| scheme.eq_ignore_ascii_case("file://"));
        let name = url.map_or((&name).into(), |_| percent_decode_str(&name[7..]).decode_utf8_lossy());
        let path = Path::new(&*name).strip_prefix(self.folder(which).root()).unwrap_or(Path::new(&*name));
        let parts = path.components().filter(|part| *part != std::path::Component::CurDir);
        parts.collect::<std::path::PathBuf>().to_string_lossy().into()
    }

    pub fn find_media(&self, name: &str) -> Result<String, Failure> {
        let wanted = self.below(SourceFolder::Media, name);
        pick_media(&self.folder(SourceFolder::Media).starting_with(&wanted), &wanted)
            .ok_or_else(|| missing(name, "media"))
    }

    /// A clip or a still, a recording, or else a template.
    pub fn find_source(&self, name: &str) -> Outcome<Source> {
        let find = |folder| {
            let wanted = self.below(folder, name);
            let paths = self.folder(folder).starting_with(&wanted);
            let path = pick_media(&paths, &wanted)?;
            let key_path =
                ["_A", "_ALPHA"].iter().find_map(|suffix| pick_media(&paths, &(name_of(&path) + suffix)));
            Some(FileSource { folder, key_path, ..FileSource::at(&path) })
        };
        let Some(file) = find(SourceFolder::Media).or_else(|| find(SourceFolder::Recordings)) else {
            return Ok(Source::Html(self.find_page(name).map_err(|_| missing(name, "media"))?.into()));
        };
        self.files.set(self.place_of(&file), Known { commanded: Some(name.into()), rate: None });
        Ok(Source::File(file))
    }

    pub fn find_page(&self, name: &str) -> Outcome<HtmlSource> {
        if ["http://", "https://"].iter().any(|scheme| name.to_ascii_lowercase().starts_with(scheme)) {
            return Ok(parse(json!({"url": name, "playing": false}))?);
        }
        let path = self.below(SourceFolder::Media, name);
        let find = |wanted: &String| {
            pick(&self.folder(SourceFolder::Media).starting_with(wanted), wanted, template_name)
        };
        let path = [self.template_folder() + &path, path].iter().find_map(find);
        let path = path.ok_or_else(|| missing(name, "template"))?;
        // Only `CG` calls a page's `play`. An OGraf graphic would show nothing without it.
        Ok(parse(json!({"playing": Template::kind_of(&path) == Some(TemplateKind::Ograf), "path": path}))?)
    }

    /// With its slash, unless it is the media folder itself.
    pub fn template_folder(&self) -> String {
        let folder = self.below(SourceFolder::Media, &self.app.rules().amcp.templates);
        if folder.is_empty() { folder } else { folder + "/" }
    }

    fn place_of(&self, file: &FileSource) -> String {
        match file.url {
            Some(_) => file.name(),
            None => self.folder(file.folder).root().join(&file.path).to_string_lossy().into(),
        }
    }
}

fn missing(name: &str, kind: &str) -> Failure {
    // It may be a URL with a key in it.
    let name = if name.contains("://") { "that URL".into() } else { format!("`{name}`") };
    Fault::NotFound.because(format!("the media folder has no {kind} named {name}"))
}

impl Names for AmcpState {
    fn file(&self, file: &FileSource) -> FileNames {
        let path = self.place_of(file);
        let Known { commanded, rate } = self.files.0.lock().get(&path).cloned().unwrap_or_default();
        let rate = rate.unwrap_or_else(|| {
            let rate = self.station().measure(file).1;
            self.files.set(path.clone(), Known { commanded: commanded.clone(), rate: Some(rate) });
            rate
        });
        FileNames { name: commanded.unwrap_or_else(|| name_of(&file.file_name())), path, rate }
    }

    fn number_of(&self, channel: &str) -> Option<u32> {
        self.app.rules().amcp.number_of(channel)
    }
}
