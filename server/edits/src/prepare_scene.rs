//! Opens a scene's layers, side by side, so that a take waits only for the slowest.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread;

use lamina_engine::{OpenedLayers, Player, Ready, Tap};
use lamina_gpu::Picture;
use lamina_model::Error;
use lamina_model::settings::{Channel, Layer, OnAir, Source};
use lamina_model::time::Span;
use lamina_sources::{Opener, Sources, check_listed};

use crate::draft::Draft;
use crate::gallery_draft::Taking;
use crate::prepare::resume_point;
use crate::step::Loaded;

type Place<'a> = (&'a Arc<Sources>, (&'a str, &'a Channel));

/// All or none. `open` is given each layer's number and source.
fn open_layers(
    (sources, channel): Place,
    layers: &BTreeMap<u32, Layer>,
    (into, frame): (fn(u32) -> Tap, u64),
    open: impl Fn(&Opener, u32, &Source) -> Result<Player<Picture>, Error> + Sync,
) -> Result<OpenedLayers<Picture>, Error> {
    let open_one = |number: u32, layer: &Layer| {
        let opener = Opener::new(sources, channel, into(number))?.shown_as(layer, frame);
        let assets = opener.assets(&layer.asset_paths().map(|(_, path)| path.map(String::from)))?;
        let player = layer.source.as_ref().map_or(Ok(Player::Empty), |source| {
            check_listed(&sources.measures, source, None)?;
            open(&opener, number, source)
        });
        Ok::<_, Error>(Ready { assets, ..player.map_err(|error| error.under("source"))?.into() })
    };
    thread::scope(|scope| {
        let opening = Vec::from_iter(
            layers.iter().map(|(&number, layer)| scope.spawn(move || open_one(number, layer))),
        );
        let opened = layers.iter().zip(opening).map(|((&number, layer), thread)| {
            let ready = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Ok((number, (layer.clone(), ready.map_err(|error| error.under(format!("layers.{number}")))?)))
        });
        opened.collect()
    })
}

/// For a preview.
pub fn open_off_air(place: Place, layers: &BTreeMap<u32, Layer>) -> Result<OpenedLayers<Picture>, Error> {
    open_layers(place, layers, (Tap::Cue, 0), |opener, _, source| opener.off_air(source))
}

/// For a take in `ahead_s` seconds, of the channel as it is `before` that.
pub(crate) fn open_for_take(
    sources: &Arc<Sources>,
    (before, ahead_s): (&Draft, f64),
    (layers, taking): (&BTreeMap<u32, Layer>, &Taking),
) -> Result<Loaded, Error> {
    let channel = (&*before.name, &before.settings);
    let transition = Opener::new(sources, channel, Tap::Channel)?.transition(&taking.transition);
    let frame = before.frame + (ahead_s * before.settings.raster().rate.per_second()).round() as u64;
    let scene = open_layers((sources, channel), layers, (Tap::Layer, frame), |opener, number, source| {
        let twin = if let Some(OnAir::Stays(other)) = taking.layers[&number].1 {
            before.layers[&other].status.as_ref()
        } else {
            None
        };
        match (source, twin) {
            (Source::File(file), Some(status)) => {
                opener.file(file, resume_point(status, file, file, ahead_s).unwrap_or(file.in_s))
            }
            (Source::Replay(replay), Some(status)) => {
                opener.replay(replay, status.replay.map(|twin| twin.at.into()), Span::ZERO)
            }
            _ => opener.source(source),
        }
    })?;
    Ok(Loaded {
        scene,
        transition: transition.map_err(|error| error.under("transition"))?,
        ..Loaded::default()
    })
}
