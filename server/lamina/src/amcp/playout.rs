//! Loading, taking and clearing. A layer's background is its cue.

use lamina_amcp::clip::{Clip, Cut};
use lamina_amcp::command::{Address, Load, Media, Scale, Side};
use lamina_amcp::mixer::{self, Change};
use lamina_amcp::{Failure, Fault};
use lamina_edits::{LayerEdit, Patch};
use lamina_model::settings::{
    Check, ColorSource, Cue, FileSource, Fit, Layer, Rgba, RouteSource, Source, Transition, parse,
};
use serde_json::json;

use super::Outcome;
use super::client::Stage;

impl Stage<'_, '_> {
    pub fn load_background(&mut self, layer: u32, load: &Load) -> Outcome {
        match self.cue(layer, load) {
            Err(failure) if load.clears_if_missing && failure.fault == Fault::NotFound => {
                let (media, scale, cut) = (Media::Color(Rgba([0; 4])), Scale::Stretch, Cut::default());
                let nothing = Load { media, scale, cut, ..load.clone() };
                let cue = self.cue(layer, &nothing)?;
                self.edit(layer, LayerEdit::Cue(cue.into()))?;
                Err(Failure { keeps_edits: true, ..failure })
            }
            cue => self.edit(layer, LayerEdit::Cue(cue?.into())),
        }
    }

    pub fn take(&mut self, layer: u32, load: Option<&Load>, paused: bool) -> Outcome {
        let loaded = load.map_or(Ok(()), |load| self.load_background(layer, load));
        if loaded.as_ref().is_err_and(|refusal| !refusal.keeps_edits) {
            return loaded;
        }
        if self.layer(layer)?.cue.is_some() {
            self.edit(layer, LayerEdit::Take)?;
            self.shared.cg_layers.forget(Address { channel: self.number, layer });
        }
        self.set_paused(layer, paused).and(loaded)
    }

    pub fn put(&mut self, layer: u32, source: Source) -> Outcome {
        self.edit(layer, LayerEdit::Cue(Cue::of(source).fitted(Fit::Stretch).into()))?;
        self.edit(layer, LayerEdit::Take)
    }

    pub fn set_paused(&mut self, layer: u32, paused: bool) -> Outcome {
        self.check_unscheduled(layer)?;
        if self.layer(layer)?.settings.source.is_none() {
            return Ok(());
        }
        self.edit(layer, if paused { LayerEdit::Pause } else { LayerEdit::Resume })
    }

    pub fn stop(&mut self, layer: u32) -> Outcome {
        self.check_unscheduled(layer)?;
        if let Some(mut cue) = self.layer(layer)?.cue.filter(|cue| cue.auto) {
            cue.auto = false;
            self.edit(layer, LayerEdit::Cue(cue.into()))?;
        }
        self.empty(layer)
    }

    pub fn clear(&mut self, layer: u32) -> Outcome {
        self.check_unscheduled(layer)?;
        if self.layer(layer)?.cue.is_some() {
            self.edit(layer, LayerEdit::Uncue)?;
        }
        self.empty(layer)
    }

    pub fn clear_all(&mut self) -> Outcome {
        self.layer_numbers()?.into_iter().try_for_each(|layer| self.clear(layer))
    }

    fn empty(&mut self, layer: u32) -> Outcome {
        if self.layer(layer)?.settings.source.is_some() {
            self.edit(layer, LayerEdit::Patch(Patch { fields: json!({"source": null}), tween: None }, None))?;
        }
        self.remove_if_unused(layer)
    }

    /// So that the console does not fill with layers that hold nothing.
    pub fn remove_if_unused(&mut self, number: u32) -> Outcome {
        let is_tweening = self
            .shared
            .station()
            .channel(&self.name)?
            .layer(number)
            .is_ok_and(|layer| !layer.status.tweening.is_empty());
        if is_tweening { Ok(()) } else { self.remove_if_bare(number) }
    }

    pub fn remove_if_bare(&mut self, number: u32) -> Outcome {
        let layer = self.layer(number)?;
        // These come with a source.
        let Layer { fit, gain_db, audio_matrix, .. } = layer.settings.clone();
        let is_unused =
            layer.cue.is_none() && layer.settings == Layer { fit, gain_db, audio_matrix, ..Layer::default() };
        if is_unused && self.layer_numbers()?.contains(&number) {
            self.edit(number, LayerEdit::Delete(Transition::default()))?;
        }
        Ok(())
    }

    pub fn check_unscheduled(&mut self, layer: u32) -> Outcome {
        if self.edits.schedule_layer(&self.name)? == Some(layer) {
            return Err(Fault::Failed.because(format!("layer {layer} belongs to the schedule; use another")));
        }
        Ok(())
    }

    pub fn show_in_a_grid(&mut self, channels: &[u32]) -> Outcome {
        for (layer, &channel) in (1..).zip(channels) {
            let route =
                self.source(&Media::Route { channel, layer: None, side: Side::Foreground, delay: 0 })?;
            self.put(layer, route)?;
        }
        let tiles = mixer::grid((channels.len() as f64).sqrt().ceil() as u32).take(2 * channels.len());
        self.mix(&Vec::from_iter(tiles.map(|(layer, setting)| (layer, Change::at_once(setting)))), false)
    }

    fn cue(&mut self, layer: u32, load: &Load) -> Outcome<Cue> {
        let source = self.source(&load.media)?;
        let fit = self.fit(load.scale, &source)?;
        let mut cue = Cue::of(source).fitted(fit);
        cue.transition = load.entrance.transition(self.pace, |name| self.shared.find_media(name))?;
        cue.auto = load.auto;
        // A filter belongs to its source, so the next one is without it.
        let (filtered, Layer { gain_db, audio_matrix, .. }) =
            (load.audio_filter.layer(), self.layer(layer)?.settings);
        if filtered != Layer::default() || gain_db != 0.0 || audio_matrix.is_some() {
            cue = cue.with_input_of(&filtered);
        }
        let Cut { start, seek, length, out, .. } = load.cut;
        match cue.source {
            Source::File(_) => {}
            Source::Color(_) => load.cut.check_endless()?,
            _ if [start, seek, length, out].iter().any(|ticks| *ticks > Some(0)) => {
                let reason =
                    "a URL, a route or a page plays live, and cannot be cut; put a file in the media folder";
                return Err(Fault::Failed.because(reason));
            }
            _ => {}
        }
        if let Source::File(file) = &mut cue.source {
            file.looped = load.cut.loops;
            // Measuring takes a further look at the file.
            if load.cut != (Cut { loops: load.cut.loops, ..Cut::default() }) {
                let mut clip = self.clip(file, 0.0);
                clip.cut(load.cut, self.pace)?;
                set_clip(&mut cue, clip)?;
            }
        }
        check_transition(&cue.transition)?;
        Ok(cue)
    }

    pub fn clip(&self, file: &FileSource, position_s: f64) -> Clip {
        let (length_s, rate) = self.shared.station().measure(file);
        let frame_s = rate.map_or(self.pace.seconds(1.0), |rate| rate.per_second().recip());
        Clip { file: file.clone(), position_s, length_s, frame_s }
    }

    fn source(&self, media: &Media) -> Outcome<Source> {
        Ok(match media {
            Media::Named(name) => self.shared.find_source(name)?,
            Media::Color(color) => Source::Color(ColorSource { color: *color }),
            Media::Feed(url) => parse(json!({"type": "stream", "url": url.in_full()}))?,
            Media::Page(name) => Source::Html(self.shared.find_page(name)?.into()),
            &Media::Route { channel, layer, side, delay } => {
                let channel = self
                    .shared
                    .channel_name(channel)
                    .map_err(|refusal| Fault::Refused.because(refusal.reason))?;
                let (cued, or_playing) = (side != Side::Foreground, side == Side::Next);
                let route = RouteSource {
                    preview: false,
                    channel,
                    layer,
                    bus: None,
                    pass_scte35: false,
                    break_on_cues: false,
                    cued,
                    or_playing,
                    delay_s: self.pace.seconds(delay.into()),
                };
                route.check()?;
                Source::Route(route)
            }
        })
    }

    fn fit(&mut self, scale: Scale, source: &Source) -> Outcome<Fit> {
        let raster = self.edits.settings(&self.name)?.raster();
        let size = || {
            let video = self.shared.station().library().describe(&source.file()?.path).ok()?.facts.video?;
            Some([video.width, video.height])
        };
        let is_wider =
            || size().is_some_and(|[width, height]| f64::from(width) / f64::from(height) > raster.aspect());
        Ok(match scale {
            Scale::Stretch => Fit::Stretch,
            Scale::Fit => Fit::Contain,
            Scale::Fill => Fit::Cover,
            Scale::FillAcross | Scale::FillDown if size().is_none() => {
                return Err(Fault::Failed
                    .because("SCALE_MODE HFILL and VFILL need a file with a picture; use FIT or FILL"));
            }
            Scale::FillAcross | Scale::FillDown if is_wider() == (scale == Scale::FillAcross) => Fit::Contain,
            Scale::FillAcross | Scale::FillDown => Fit::Cover,
            Scale::Original if size() == Some([raster.width, raster.height]) => Fit::Stretch,
            Scale::Original => {
                let reason =
                    "SCALE_MODE ORIGINAL needs a file of the channel's size; size the layer with MIXER FILL";
                return Err(Fault::Failed.because(reason));
            }
        })
    }
}

pub fn set_clip(cue: &mut Cue, Clip { file, position_s, .. }: Clip) -> Outcome {
    file.check()?;
    cue.position_s =
        Some(position_s).filter(|&position_s| position_s != file.in_s && file.includes(position_s));
    cue.source = Source::File(file);
    Ok(())
}

/// A transition's own fields are checked as it is read.
fn check_transition(transition: &Transition) -> Result<(), Failure> {
    Ok(parse::<Transition>(json!(transition)).map(drop)?)
}
