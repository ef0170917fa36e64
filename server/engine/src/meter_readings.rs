//! All of a channel's meters after one frame. They are taken for every frame and seldom asked for, so they are put in
//! decibels only then.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_model::sound::MAIN_BUS;
use lamina_model::status::{Loudness, Meters, meter_reading};

use crate::buses::Buses;
use crate::layer_sound::LayerSound;
use crate::meter::{Reading, levels_of};

#[derive(Clone)]
pub struct MeterReadings {
    /// Each with its number of audio channels. `main` comes first.
    buses: Vec<(Arc<str>, usize)>,
    /// Each with how far it is ducked.
    layers: Vec<(u32, Option<f64>)>,
    /// The limiter's, each bus's, and then each layer's before and after its fader.
    readings: Vec<Reading>,
}

impl MeterReadings {
    pub(crate) fn take(buses: &Buses, layers: &[(u32, &LayerSound)]) -> Self {
        let mut readings = Vec::from_iter(buses.all[0].limiting.readings(1));
        buses.all.iter().for_each(|bus| readings.extend(bus.meter.readings(bus.version.format.channels)));
        for meter in layers.iter().flat_map(|(_, layer)| [&layer.pre_fader_meter, &layer.meter]) {
            readings.extend(meter.readings(buses.versions[0].format.channels));
        }
        Self {
            buses: buses.all.iter().map(|bus| (bus.name.clone(), bus.version.format.channels)).collect(),
            layers: layers.iter().map(|&(number, layer)| (number, layer.ducking_db())).collect(),
            readings,
        }
    }

    /// Loudness takes more work than a tick should do, so it is measured further on.
    pub fn report(&self, loudness: Loudness) -> Meters {
        let mut readings = self.readings.iter().copied();
        let mut next = |channels| levels_of(readings.by_ref().take(channels));
        let limiting_db = next(1).peak_db[0].max(0.0);
        let buses: BTreeMap<_, _> =
            self.buses.iter().map(|(name, channels)| (name.to_string(), next(*channels))).collect();
        let channels = self.buses[0].1;
        let (pre_fader, layers) = self
            .layers
            .iter()
            .map(|&(number, _)| ((number, next(channels)), (number, next(channels))))
            .unzip();
        let ducking_db =
            self.layers.iter().filter_map(|&(number, db)| Some((number, meter_reading(db?)))).collect();
        Meters {
            master: buses[MAIN_BUS].clone(),
            loudness,
            limiting_db,
            layers,
            pre_fader,
            ducking_db,
            buses,
        }
    }
}
