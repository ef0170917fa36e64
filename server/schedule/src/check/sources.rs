//! Whether sources, and the files that go with them, would open.

use std::collections::HashMap;

use lamina_engine::{Length, Lengths, Tap};
use lamina_graphics::Template;
use lamina_library::{Folder, SidecarFinder, Unmeasured, read_lut, refuse};
use lamina_model::playout::FindingKind;
use lamina_model::settings::{FileSource, HtmlSource, Invalid, Source, Transition, is_svg};
use lamina_model::time::{Rate, Span};
use lamina_remote::name_in_cache;
use lamina_sources::{
    check_hosts, check_loop, check_stinger, check_svg, key_of, layout_of, load_subtitles, load_template,
    no_picture, try_out, typesetter,
};
use serde_json::{Value, json};

use super::surroundings::{Fault, ROUNDING_S, Surroundings};

pub(super) struct Checker<'a> {
    pub surroundings: &'a Surroundings<'a>,
    pub lengths: &'a dyn Lengths,
    pub rate: Rate,
    /// So that nothing is opened twice.
    known: HashMap<String, Option<Fault>>,
    sidecars: SidecarFinder,
}

pub(super) fn unplayable(why: impl ToString) -> Fault {
    (FindingKind::Unplayable, why.to_string())
}

/// For a reason that names its file.
fn of_file(invalid: Invalid) -> Fault {
    unplayable(invalid.reason)
}

fn missing(invalid: Invalid) -> Fault {
    (FindingKind::Missing, invalid.reason)
}

impl<'a> Checker<'a> {
    pub fn new(surroundings: &'a Surroundings<'a>, lengths: &'a dyn Lengths) -> Self {
        Self {
            surroundings,
            lengths,
            rate: surroundings.channel.settings.raster().rate,
            known: HashMap::new(),
            sidecars: SidecarFinder::default(),
        }
    }

    pub fn once(&mut self, key: Value, check: impl FnOnce(&Self) -> Result<(), Fault>) -> Option<Fault> {
        let key = key.to_string();
        let fault = self.known.get(&key).cloned().unwrap_or_else(|| check(self).err());
        self.known.insert(key, fault.clone());
        fault
    }

    pub fn media(&self) -> &'a Folder {
        self.surroundings.measures.folder(Default::default())
    }

    /// As it would be played `into` a layer or its cue.
    pub fn source(&mut self, source: &Source, into: Tap) -> Vec<Fault> {
        let (raster, mut faults) = (self.surroundings.channel.settings.raster(), Vec::new());
        match source {
            // What a replay buffer will hold by then is not known.
            Source::Color(_) | Source::Bars(_) | Source::Gradient(_) | Source::Replay(_) => {}
            Source::File(file) => faults.extend(self.file(file)),
            Source::Stream(stream) => {
                faults.extend(check_hosts(stream).err().map(unplayable));
                faults.extend(stream.fallback.iter().flat_map(|fallback| self.source(fallback, into)));
            }
            Source::Route(route) => faults.extend(self.once(json!([source, format!("{into:?}")]), |this| {
                (this.surroundings.open_route)(route, into).map_err(unplayable)
            })),
            Source::Playlist(playlist) => {
                let watched =
                    playlist.watch.as_ref().map(|folder| (folder, self.surroundings.measures.list(folder)));
                let items = match watched {
                    None => playlist.items.clone(),
                    Some((_, Err(invalid))) => return vec![missing(invalid)],
                    Some((folder, Ok(items))) if items.is_empty() => {
                        return vec![missing(refuse(folder, "has no files"))];
                    }
                    Some((_, Ok(items))) => items,
                };
                faults.extend(self.transition(&playlist.transition));
                for item in items.iter() {
                    faults.extend(self.source(&item.source, into));
                    faults.extend(item.transition.iter().flat_map(|transition| self.transition(transition)));
                }
            }
            Source::Text(text) => faults.extend(self.once(json!(["font", text.font]), |this| {
                typesetter(this.media(), text, raster.height).map(drop).map_err(unplayable)
            })),
            Source::Html(page) => faults.extend(self.once(json!(source), |this| this.page(page))),
            Source::Multiviewer(wall) => {
                faults.extend(layout_of(wall, &raster).err().map(unplayable));
                // A tile waits for a channel that is not there.
                let feeds = wall.tiles.iter().filter(|tile| !matches!(tile.source, Source::Route(_)));
                faults.extend(feeds.flat_map(|tile| self.source(&tile.source, into)));
            }
        }
        faults
    }

    /// It is not run.
    fn page(&self, page: &HtmlSource) -> Result<(), Fault> {
        let file = page.path.as_ref().map(|path| Template::split(path, &self.media().finder()).0);
        file.map(|file| self.media().find(file)).transpose().map_err(missing)?;
        load_template(self.media(), page)
            .and_then(|template| template.check_data(&page.data))
            .map_err(unplayable)?;
        let host = page.url.as_ref().and_then(|url| url.address().host_str());
        let scrub = |reason: String| page.url.as_ref().map_or(reason.clone(), |url| url.scrub(&reason));
        self.surroundings.browser.check(host).map_err(|reason| unplayable(scrub(reason)))
    }

    pub fn transition(&mut self, transition: &Transition) -> Vec<Fault> {
        let paths = match transition {
            Transition::Wipe(wipe) => [wipe.mask_path.as_ref(), None],
            Transition::Stinger(stinger) => [stinger.path.as_ref(), stinger.matte_path.as_ref()],
            _ => [None, None],
        };
        let mut faults = Vec::from_iter(paths.into_iter().flatten().filter_map(|path| self.picture(path)));
        if let (Transition::Stinger(stinger), true) = (transition, faults.is_empty()) {
            let length = paths.into_iter().flatten().find_map(|path| self.length(&FileSource::named(path)));
            let frames =
                length.map_or(0.0, |length| ((length.seconds() - 1e-3) * self.rate.per_second()).ceil());
            faults.extend(check_stinger(stinger, frames as u32).err().map(unplayable));
        }
        faults
    }

    pub fn lut(&mut self, path: &str) -> Option<Fault> {
        self.once(json!(["lut", path]), |this| {
            let located =
                this.surroundings.measures.locate(&FileSource::named(path), None).map_err(missing)?;
            located.whole().and_then(read_lut).map(drop).map_err(|reason| of_file(refuse(path, reason)))
        })
    }

    /// A file that must have one.
    pub fn picture(&mut self, path: &str) -> Option<Fault> {
        self.once(json!(["picture", path]), |this| this.has_picture(&FileSource::named(path)))
    }

    fn has_picture(&self, file: &FileSource) -> Result<(), Fault> {
        self.surroundings.measures.locate(file, None).map_err(missing)?;
        if try_out(self.surroundings.measures, file).map_err(of_file)? {
            Ok(())
        } else {
            Err(of_file(no_picture(&file.name())))
        }
    }

    fn length(&self, file: &FileSource) -> Option<Span> {
        self.lengths.of_file(file).known()
    }

    pub fn file(&mut self, file: &FileSource) -> Option<Fault> {
        // First without its other fields, so that a broken file is opened only once.
        let whole = self.once(
            json!([file.folder, file.path, file.url.as_ref().map(name_in_cache), file.sequence]),
            |this| {
                this.surroundings.measures.of(file).map(drop).map_err(|fault| match fault {
                    Unmeasured::Missing(invalid) => missing(invalid),
                    Unmeasured::Unplayable(invalid) => of_file(invalid),
                })
            },
        );
        let is_plain = file.companions().next().is_none() && !file.looped && !needs_a_try(file);
        whole
            .or_else(|| if is_plain { None } else { self.once(json!(file), |this| this.played_as(file)) })
            .or_else(|| self.sidecars(file))
    }

    fn sidecars(&mut self, file: &FileSource) -> Option<Fault> {
        if file.url.is_some() || file.subtitles_path.is_some() {
            return None;
        }
        let measures = self.surroundings.measures;
        self.sidecars.find(measures.folder(file.folder), &file.path).iter().find_map(|sidecar| {
            self.once(json!(["sidecar", file.folder, sidecar.path]), |_| {
                let read = load_subtitles(measures, &file.companion(&sidecar.path));
                read.map(drop).map_err(|invalid| (FindingKind::Subtitles, invalid.reason))
            })
        })
    }

    fn played_as(&self, file: &FileSource) -> Result<(), Fault> {
        let measures = self.surroundings.measures;
        file.companions().try_for_each(|other| measures.locate(&other, None).map(drop)).map_err(missing)?;
        if file.is_svg() {
            return check_svg(file).map_err(of_file);
        }
        let length = self.length(file).filter(|_| !file.growing);
        let beyond = |field: &str, seconds: f64, length: Span| {
            let detail =
                format!("{field} is {seconds}, but `{}` lasts {:.2} s", file.name(), length.seconds());
            Err((FindingKind::Trim, detail))
        };
        if let Some(length) = length {
            if file.in_s >= length.seconds() {
                return beyond("in_s", file.in_s, length);
            }
            let end_s = file.out_s.map_or(length.seconds(), |out_s| out_s.min(length.seconds()));
            check_loop(file, Span::from_seconds(end_s - file.in_s)).map_err(of_file)?;
        }
        if needs_a_try(file) {
            // One that is growing may yet reach its in point.
            let from_start = FileSource { in_s: 0.0, ..file.clone() };
            try_out(self.surroundings.measures, if file.growing { &from_start } else { file })
                .map_err(of_file)?;
        }
        file.subtitles_path
            .iter()
            .try_for_each(|path| load_subtitles(measures, &file.companion(path)).map(drop))
            .map_err(of_file)?;
        if let Some(path) = &file.key_path {
            // One still picture can be the key of a whole clip.
            let is_still = self.lengths.of_file(&file.companion(path)) == Length::Still;
            if !is_still || is_svg(path) {
                self.has_picture(&key_of(file, path))?;
            }
        }
        match file.out_s.zip(length) {
            Some((out_s, length)) if out_s > length.seconds() + ROUNDING_S => beyond("out_s", out_s, length),
            _ => Ok(()),
        }
    }
}

/// Measuring a file has opened it from its start, with the default reading.
fn needs_a_try(file: &FileSource) -> bool {
    file.reading() != Default::default() || file.in_s > 0.0 || file.out_s.is_some()
}
