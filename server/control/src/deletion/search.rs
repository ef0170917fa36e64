//! Looks for one file in settings. It goes by their JSON, since the requests of batches and of secondary events are patches,
//! which have no type until they land.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use lamina_graphics::{Template, gives_font_family, is_font_file};
use lamina_library::{Folder, Measures, find_sidecars, list_sequence};
use lamina_model::settings::{S3Path, SourceFolder, split_query};
use serde_json::{Map, Value};

/// The files of a template that may name others.
const TEXT: [&str; 7] = ["html", "htm", "css", "js", "mjs", "json", "svg"];
const MOST_TEXT_BYTES: u64 = 16 << 20;

/// How a name leads to files.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Named {
    File,
    /// With the subtitles beside it.
    Clip,
    Sequence,
    Watched,
    Template,
    FontFamily,
}

pub(super) struct FileSearch<'a> {
    measures: &'a Measures,
    real: &'a Path,
    /// A schedule names the same few files again and again. With whether each is among the recordings.
    known: HashMap<(Named, bool, String), bool>,
}

impl<'a> FileSearch<'a> {
    pub fn new(measures: &'a Measures, real: &'a Path) -> Self {
        Self { measures, real, known: HashMap::new() }
    }

    /// The first field that needs it, like `breaks[0].items[2].path`.
    pub fn field_in(&mut self, settings: &Value) -> Option<String> {
        let fields = settings.as_object()?;
        if fields.contains_key("method") {
            // An output's path is of a file that is still to be written.
            let is_for_output = fields.get("path")?.as_str()?.split('/').rev().nth(1) == Some("outputs");
            return Some(format!("body.{}", self.field_in(fields.get("body").filter(|_| !is_for_output)?)?));
        }
        fields.iter().find_map(|(field, value)| match value {
            _ if matches!(&**field, "data" | "args") => self.is_in_data(fields, value).then(|| field.clone()),
            Value::String(name) => self.is_named(fields, field, name).then(|| field.clone()),
            Value::Array(list) => list
                .iter()
                .enumerate()
                .find_map(|(index, one)| Some(format!("{field}[{index}].{}", self.field_in(one)?))),
            _ => Some(format!("{field}.{}", self.field_in(value)?)),
        })
    }

    fn is_named(&mut self, fields: &Map<String, Value>, field: &str, name: &str) -> bool {
        let has = |field| fields.get(field).is_some_and(|value| !value.is_null());
        let named = match field {
            "path" | "key_path" if has("sequence") => Named::Sequence,
            "path" if Template::kind_of(split_query(name).0).is_some() => Named::Template,
            "path" if !has("subtitles_path") => Named::Clip,
            "watch" if S3Path::parse(name).is_none() => Named::Watched,
            "font" if !is_font_file(name) => Named::FontFamily,
            _ if matches!(field, "path" | "font") || field.ends_with("_path") => Named::File,
            _ => return false,
        };
        let is_recording = fields.get("folder").is_some_and(|folder| folder == "recordings");
        let key = (named, is_recording, name.to_owned());
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let folder =
            self.measures.folder(if is_recording { SourceFolder::Recordings } else { SourceFolder::Media });
        let leads_to_it = self.leads_to_it(folder, named, name);
        self.known.insert(key, leads_to_it);
        leads_to_it
    }

    fn leads_to_it(&self, folder: &Folder, named: Named, name: &str) -> bool {
        let is_it = |path: &str| folder.find(path).is_ok_and(|real| real == self.real);
        match named {
            Named::File => is_it(name),
            Named::Clip => {
                // Only then is the clip's folder worth listing.
                let stem = Path::new(name).file_stem().unwrap_or_default().as_encoded_bytes();
                let is_alike =
                    self.real.file_name().is_some_and(|own| own.as_encoded_bytes().starts_with(stem));
                let sidecars = || find_sidecars(folder, name);
                is_it(name) || (is_alike && sidecars().iter().any(|sidecar| is_it(&sidecar.path)))
            }
            Named::Sequence => {
                is_it(name)
                    || list_sequence(folder, name)
                        .is_ok_and(|pictures| pictures.iter().any(|real| real == self.real))
            }
            Named::Watched => {
                let items = self.measures.list(name).unwrap_or_default();
                items.iter().any(|item| self.leads_to_it(folder, Named::Clip, &item.source.name()))
            }
            Named::Template => {
                let (file, query) = Template::split(name, &folder.finder());
                // A query may name a picture, as data may.
                let mut values = query.split(['?', '#', '&', '=']).map(|value| value.replace("%2F", "/"));
                self.is_part_of(folder, file) || values.any(|value| is_it(&link(file, &value)))
            }
            Named::FontFamily => {
                is_font_file(&self.real.to_string_lossy()) && gives_font_family(self.real, name)
            }
        }
    }

    /// What a page loads is known only as it runs, so this follows the names in its text, and in the text that those lead to.
    fn is_part_of(&self, media: &Folder, template: &str) -> bool {
        let (mut open, mut seen) = (vec![template.to_owned()], HashSet::new());
        while let Some(path) = open.pop() {
            let Some(real) = media.find(&path).ok().filter(|real| seen.insert(real.clone())) else {
                continue;
            };
            if real == self.real {
                return true;
            }
            let is_text =
                TEXT.iter().any(|text| real.extension().is_some_and(|own| own.eq_ignore_ascii_case(text)))
                    && real.metadata().is_ok_and(|facts| facts.is_file() && facts.len() < MOST_TEXT_BYTES);
            let bytes = if is_text { fs::read(&real).unwrap_or_default() } else { Vec::new() };
            let text = String::from_utf8_lossy(&bytes);
            // A script's names count from its page, and a style sheet's or a module's from itself.
            open.extend(
                HashSet::<&str>::from_iter(names_in(&text))
                    .into_iter()
                    .flat_map(|name| [template, &path].map(|from| link(from, name))),
            );
        }
        false
    }

    /// Such as a picture that a template is told to show.
    fn is_in_data(&self, fields: &Map<String, Value>, data: &Value) -> bool {
        let template = fields.get("path").and_then(Value::as_str).map_or("", |path| split_query(path).0);
        let media = self.measures.folder(SourceFolder::Media);
        names_in(&data.to_string()).any(|name| self.leads_to_it(media, Named::File, &link(template, name)))
    }
}

/// Whatever looks like a file's name, in HTML, CSS, JavaScript, JSON or XML.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let has_extension = |name: &&str| {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        (2..=5).contains(&extension.len()) && extension.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let quoted = text.split(['"', '\'', '`', '\\', '\n', '?', '#']);
    let bare = text.split(['(', ')', '<', '>', '=', ' ', '\n']);
    quoted.chain(bare).map(str::trim).filter(has_extension)
}

/// A page reads the media folder as a web site.
fn link(from: &str, name: &str) -> String {
    let name = name.replace("%20", " ");
    match name.strip_prefix('/') {
        Some(path) => path.into(),
        None => Path::new(from).with_file_name(name).to_string_lossy().into_owned(),
    }
}
