//! The files that a layer or a transition names besides its source.

use std::fs;
use std::path::Path;

use lamina_engine::{Assets, Player, ReadyTransition};
use lamina_gpu::Picture;
use lamina_model::lut::Lut;
use lamina_model::settings::{FileSource, Invalid, Layer, Stinger, Transition};

use super::Opener;
use crate::Error;
use crate::folder::refuse;

/// Room for the largest table, at 40 bytes a line.
const MOST_LUT_BYTES: u64 = 100 << 20;

impl Opener<'_> {
    /// `paths` are in the order of [`Layer::asset_paths`].
    pub fn assets(&self, [lut, plate]: &[Option<String>; 2]) -> Result<Assets<Picture>, Error> {
        let [lut_field, plate_field] = Layer::default().asset_paths().map(|(field, _)| field);
        Ok(Assets {
            lut: lut
                .as_deref()
                .map(|path| self.lut(path))
                .transpose()
                .map_err(|error| error.of_field(lut_field))?,
            plate: plate
                .as_deref()
                .map(|path| self.still(path))
                .transpose()
                .map_err(|error| error.of_field(plate_field))?,
        })
    }

    fn lut(&self, path: &str) -> Result<Lut<Picture>, Error> {
        let lut = read_lut(&self.shared.media.find(path)?).map_err(|reason| refuse(path, reason))?;
        Ok(self.device.device.lut(lut)?)
    }

    /// Of a clip, its first frame.
    fn still(&self, path: &str) -> Result<Picture, Error> {
        Ok(self.pictures(&FileSource::at(path), 0.0)?.picture().expect("it starts with one"))
    }

    pub fn transition(&self, settings: &Transition) -> Result<ReadyTransition<Picture>, Error> {
        let mut ready = ReadyTransition { settings: settings.clone(), ..ReadyTransition::default() };
        match settings {
            Transition::Wipe(wipe) => {
                let mask = wipe.mask_path.as_deref().map(|path| self.still(path));
                ready.mask = mask.transpose().map_err(|error| error.of_field("mask_path"))?;
            }
            Transition::Stinger(stinger) => {
                ready.clips = self.stinger(stinger)?;
                check_stinger(stinger, ready.frames(self.raster.rate))?;
            }
            _ => {}
        }
        Ok(ready)
    }

    fn stinger(&self, stinger: &Stinger) -> Result<Vec<Player<Picture>>, Error> {
        let open = |file| self.pictures(&file, 0.0).map(|clip| Player::Clip(Box::new(clip)));
        let clip =
            stinger.path.as_deref().map(|path| FileSource { alpha: stinger.alpha, ..FileSource::at(path) });
        let clip = clip.map_or(Ok(Player::Empty), open)?;
        let matte = stinger.matte_path.as_deref().map(FileSource::at).map(open);
        Ok([clip]
            .into_iter()
            .chain(matte.transpose().map_err(|error| error.of_field("matte_path"))?)
            .collect())
    }
}

/// Of one that lasts this many frames.
pub(crate) fn check_stinger(stinger: &Stinger, frames: u32) -> Result<(), Invalid> {
    if frames == 0 {
        let path = stinger.path.as_deref().or(stinger.matte_path.as_deref()).unwrap_or_default();
        return Err(refuse(path, "has no length; a stinger must be a clip"));
    }
    if let Some(cut_frame) = stinger.cut_frame.filter(|&cut_frame| cut_frame >= frames) {
        let reason = format!("{cut_frame} is past the end of a stinger of {frames} frames; use less");
        return Err(Invalid::new("cut_frame", reason));
    }
    Ok(())
}

/// The error follows the file's name.
pub(crate) fn read_lut(real: &Path) -> Result<Lut<Vec<[f32; 3]>>, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let facts = fs::metadata(real).map_err(unreadable)?;
    if !facts.is_file() || facts.len() > MOST_LUT_BYTES {
        return Err(format!("is not a LUT; name a .cube file of at most {} MB", MOST_LUT_BYTES >> 20));
    }
    let bytes = fs::read(real).map_err(unreadable)?;
    if bytes.contains(&0) {
        return Err("is not a LUT; name a .cube file, saved as plain text (ASCII or UTF-8)".into());
    }
    // Only a title or a comment can be other than ASCII.
    Lut::parse(&String::from_utf8_lossy(&bytes)).map_err(|broken| format!("is a broken LUT: {broken}"))
}
