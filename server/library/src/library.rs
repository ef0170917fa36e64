//! The media folder, as clients see it. The folder itself says what there is, so files that are copied in by
//! other means are there at once.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use lamina_device::{Devices, render_image, upload_picture, upload_tile};
use lamina_graphics::{Template, svg};
use lamina_media::ImageFormat;
use lamina_model::format::Raster;
use lamina_model::scene::{Content, Drawing, Scene, SceneLayer};
use lamina_model::settings::{Channel, FileFacts, FileSource, FileUrl, Invalid, S3Path};
use lamina_model::status::{BucketFile, MediaReport};
use lamina_model::templates::{TemplateFacts, TemplateReport};
use lamina_model::{Error, Put};
use parking_lot::Mutex;

use crate::claims::Claims;
use crate::facts::{facts_name, url_in};
use crate::folder::Folder;
use crate::index::{Index, Version, facts_of};
use crate::measures::{CHECK_AGAIN_AFTER, Measures};
use crate::opening::Located;
use crate::search::matching;
use crate::upload::{Upload, Uploads};

const THUMBNAIL_SIZE: (u32, u32) = (320, 180);
/// About 10 MB.
const THUMBNAILS_KEPT: usize = 1000;

pub struct Library {
    folder: Folder,
    devices: Arc<Devices>,
    measures: Arc<Measures>,
    uploads: Uploads,
    index: Arc<Index>,
    index_again: flume::Sender<()>,

    /// The newest last.
    thumbnails: Mutex<VecDeque<(Version, Vec<u8>)>>,
}

impl Library {
    pub fn open(
        folder: Folder,
        devices: Arc<Devices>,
        claims: Arc<Claims>,
        measures: Arc<Measures>,
    ) -> Result<Self, Error> {
        let ((index, index_again), uploads) =
            (Index::start(folder.clone())?, Uploads::new(folder.clone(), claims));
        Ok(Self { folder, devices, measures, uploads, index, index_again, thumbnails: Mutex::default() })
    }

    pub fn measures(&self) -> &Measures {
        &self.measures
    }

    /// `declared_bytes` is 0 if its size is not known.
    pub fn begin_upload(&self, path: &str, declared_bytes: u64, may_replace: bool) -> Result<Upload, Error> {
        self.uploads.begin(path, declared_bytes, may_replace)
    }

    pub fn finish_upload(&self, upload: Upload) -> Result<Put<MediaReport>, Error> {
        let (path, created) = self.uploads.finish(upload)?;
        Ok(Put { created, report: self.describe(&path)? })
    }

    /// Up to `limit` files in order of their paths, and whether there are more. Each word of `search` must be in the path.
    pub fn list(
        &self,
        search: &str,
        after: Option<&str>,
        limit: usize,
    ) -> Result<(Vec<MediaReport>, bool), Error> {
        // A link may lead outside, and a file may have gone meanwhile.
        let mut found = matching(self.index.paths(), search, after)
            .filter_map(|path| Some((self.index.version(&path).ok()?, path)));
        let page = found
            .by_ref()
            .take(limit)
            .map(|(version, path)| self.report(&path, version))
            .collect::<Result<_, _>>()?;
        Ok((page, found.next().is_some()))
    }

    /// As [`Self::list`].
    pub fn templates(&self, search: &str, after: Option<&str>, limit: usize) -> (Vec<TemplateReport>, bool) {
        let mut found =
            matching(self.index.paths(), search, after).filter_map(|path| self.template(path).ok());
        (found.by_ref().take(limit).collect(), found.next().is_some())
    }

    pub fn template(&self, path: String) -> Result<TemplateReport, Error> {
        let kind = Template::kind_of(&path)
            .ok_or_else(|| Error::NotFound(format!("`{path}` is not a page or an OGraf manifest")))?;
        self.index.version(&path)?;
        Ok(match Template::read(&path, &self.folder.finder()) {
            Ok(template) => TemplateReport { path, facts: template.facts, error: None },
            Err(reason) => TemplateReport {
                path,
                facts: TemplateFacts { kind, ..TemplateFacts::default() },
                error: Some(format!("it {reason}")),
            },
        })
    }

    /// A file in the folder, or at a URL.
    pub fn describe(&self, path: &str) -> Result<MediaReport, Error> {
        match url_in(path)? {
            Some(url) => self.describe_remote(url, self.stored(path)),
            None => self.report(path, self.index.version(path)?),
        }
    }

    fn describe_remote(&self, url: FileUrl, stored: FileFacts) -> Result<MediaReport, Error> {
        let file = FileSource { url: Some(url), ..FileSource::at("") };
        let located = self
            .measures
            .locate(&file, Some(CHECK_AGAIN_AFTER))
            .map_err(|invalid| Error::NotFound(invalid.reason))?;
        Ok(MediaReport {
            path: file.name(),
            size_bytes: located.remote.as_ref().map_or(0, |remote| remote.size()),
            modified: located
                .real
                .metadata()
                .and_then(|facts| facts.modified())
                .ok()
                .and_then(|time| time.try_into().ok())
                .unwrap_or_default(),
            facts: facts_of(&file.file_name(), &located),
            stored,
            thumbnail: None,
        })
    }

    /// Every object below a folder like `s3://bucket/shows`, in order.
    pub fn bucket(&self, folder: &str) -> Result<Vec<BucketFile>, Error> {
        let refuse = |reason| Invalid::new("folder", reason);
        let folder =
            S3Path::parse(folder).unwrap_or(Err("must start with s3://".into())).map_err(refuse)?.as_folder();
        let cache = self.measures.cache();
        let listed = cache
            .browse(&folder)
            .map_err(|reason| refuse(format!("`{folder}` cannot be listed: {reason}")))?;
        let files = listed.into_iter().filter_map(|object| {
            let cached_bytes = cache.cached_bytes(&object.url.clone().try_into().ok()?);
            let (stored, lamina_remote::Listed { url, size_bytes, modified }) =
                (self.stored(&object.url), object);
            Some(BucketFile { url, size_bytes, modified, cached_bytes, stored })
        });
        Ok(files.collect())
    }

    fn stored(&self, path: &str) -> FileFacts {
        facts_name(path)
            .ok()
            .and_then(|name| self.measures.facts_named(&name))
            .map(Arc::unwrap_or_clone)
            .unwrap_or_default()
    }

    /// A JPEG, drawn as a channel would show the file.
    pub fn thumbnail(&self, path: &str) -> Result<Vec<u8>, Error> {
        let version = self.index.version(path)?;
        if let Some((_, jpeg)) = self.thumbnails.lock().iter().find(|(known, _)| *known == version) {
            return Ok(jpeg.clone());
        }
        let jpeg = self.draw(path, version.clone(), THUMBNAIL_SIZE, ImageFormat::Jpeg)?;
        let mut thumbnails = self.thumbnails.lock();
        thumbnails.push_back((version, jpeg.clone()));
        if thumbnails.len() > THUMBNAILS_KEPT {
            thumbnails.pop_front();
        }
        Ok(jpeg)
    }

    /// The same as a 16:9 PNG, which is too large to keep.
    pub fn png_thumbnail(&self, path: &str, width: u32) -> Result<Vec<u8>, Error> {
        self.draw(path, self.index.version(path)?, (width, width * 9 / 16), ImageFormat::Png)
    }

    fn draw(
        &self,
        path: &str,
        version: Version,
        (width, height): (u32, u32),
        image: ImageFormat,
    ) -> Result<Vec<u8>, Error> {
        let facts = self.report(path, version.clone())?.facts;
        let svg_aspect = facts
            .video
            .filter(|video| video.codec == "svg")
            .map(|video| f64::from(video.width) / f64::from(video.height));
        let open = self.devices.usual();
        let (real, device, none) =
            (version.real.clone(), open.device.clone(), Error::NotFound(format!("`{path}` has no picture")));
        open.thumbnails.run(move |compositor| {
            let content = if let Some(aspect) = svg_aspect {
                let size = [width; 2];
                let tile = svg::draw(&real, size).and_then(|bitmap| upload_tile(&device, bitmap));
                Drawing::of(size, Some(aspect), tile.unwrap_or_default()).ok_or(none)?
            } else {
                let decoded =
                    Located::from(real).look(|file| lamina_media::thumbnail(&file, facts.duration_s));
                Content::Picture(upload_picture(&device, &decoded.ok().flatten().ok_or(none)?)?)
            };
            let raster = Raster { width, height, ..Channel::default().raster() };
            render_image(
                compositor,
                &[Scene { layers: vec![SceneLayer::new(content, Default::default())] }],
                &raster,
                image,
            )
        })
    }

    /// Where it really is.
    pub fn find(&self, path: &str) -> Result<PathBuf, Error> {
        Ok(self.index.version(path)?.real)
    }

    fn report(&self, path: &str, version: Version) -> Result<MediaReport, Error> {
        let (size_bytes, modified) = (version.size_bytes, version.modified.try_into().unwrap_or_default());
        let facts = match self.index.known(path, &version) {
            Some(facts) => facts,
            None => {
                // Where there is one new file, there are often more.
                let _ = self.index_again.try_send(());
                let (index, path) = (self.index.clone(), path.to_owned());
                self.devices.usual().thumbnails.run(move |_| Ok(index.learn(&path, version)))?
            }
        };
        Ok(MediaReport {
            path: path.into(),
            size_bytes,
            modified,
            facts,
            stored: self.stored(path),
            thumbnail: None,
        })
    }
}
