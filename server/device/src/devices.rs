//! The devices that channels mix on, each with its decoders. One is opened when a channel first asks for it.

use std::sync::Arc;
use std::time::Duration;

use lamina_common::{injected_fault, is_injected, spawn, within};
use lamina_gpu::{Compositor, Device, DeviceInfo, Nvdec, Options, Product};
use lamina_media::Hardware;
use lamina_model::Error;
use lamina_model::format::Raster;
use lamina_model::scene::Scene;
use lamina_model::settings::{Channel, DecodeWith, Invalid};
use lamina_model::status::{DecodePath, Load};
use parking_lot::Mutex;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::background::Background;
use crate::load::{CoreMeter, LoadGauge, MEASURE_EVERY};
use crate::previews::Previews;

/// Generous, since its channels may keep it busy.
const ANSWER_WITHIN: Duration = Duration::from_secs(5);

pub struct OpenDevice {
    pub device: Device,
    /// The best that its sources can get.
    pub decoding: DecodePath,
    /// Why it is no better.
    pub decoding_limit: Option<String>,
    pub nvdec: Option<Nvdec>,
    pub hardware: Option<Arc<Hardware>>,
    pub load: LoadGauge,
    pub snapshots: Background,
    pub previews: Previews,
    /// For the media library.
    pub thumbnails: Background,
}

impl OpenDevice {
    fn open(info: DeviceInfo, options: &Options, decode_with: DecodeWith) -> Result<Arc<Self>, Error> {
        let device = Device::open(info, options)?;
        let found = match decode_with {
            DecodeWith::Software => Err("`decode_with` is software".into()),
            _ => find_decoders(&device, decode_with),
        };
        let (nvdec, hardware, decoding_limit) = match found {
            Ok((nvdec, hardware)) => {
                let limit = nvdec.as_ref().and_then(|nvdec| Some(nvdec.unshared.as_ref()?.to_string()));
                let asked = (nvdec.is_some() && decode_with == DecodeWith::ViaHost)
                    .then(|| "`decode_with` is via_host".into());
                (nvdec, Some(Arc::new(hardware)), limit.or(asked))
            }
            Err(reason) => (None, None, Some(reason)),
        };
        let decoding = hardware.as_ref().map_or(DecodePath::Software, |hardware| hardware.path());
        tracing::info!(
            device = device.info().id,
            reason = decoding_limit,
            "decoding {}",
            decoding.in_words()
        );
        let (snapshots, previews) = (Background::start("snapshots", &device)?, Previews::start(&device)?);
        let thumbnails = Background::start("library", &device)?;
        Ok(Arc::new(Self {
            device,
            decoding,
            decoding_limit,
            nvdec,
            hardware,
            load: LoadGauge::default(),
            snapshots,
            previews,
            thumbnails,
        }))
    }

    /// Whether it can still mix a frame.
    pub fn works(&self) -> bool {
        let device = self.device.clone();
        let mix = move || {
            let raster = Raster { width: 16, height: 16, ..Channel::default().raster() };
            Compositor::new(&device)?.render(&[Scene::default()], &raster, Product::Mix)?.finish()
        };
        matches!(within("probe", ANSWER_WITHIN, mix), Some(Ok(_)))
            && !is_injected("driver")
            && injected_fault("context").is_ok()
    }

    fn measure(&self, since: Duration, cores: f64) {
        let round = |share: f64| (share.min(1.0) * 100.0).round() / 100.0;
        let busy = self.nvdec.as_ref().and_then(Nvdec::busy);
        let load = Load {
            cores: round(cores),
            device: round(self.device.take_busy_time().div_duration_f64(since)),
            decoders: self.hardware.as_ref().map(|hardware| round(hardware.measure(since, busy))),
        };
        if self.load.note(load) {
            let Load { cores, device: mix, decoders } = load;
            let state = if self.load.is_high() { "is high" } else { "is no longer high" };
            tracing::info!(device = self.id(), cores, mix, decoders, "the load {state}");
        }
    }

    pub fn id(&self) -> &str {
        &self.device.info().id
    }
}

fn find_decoders(device: &Device, decode_with: DecodeWith) -> Result<(Option<Nvdec>, Hardware), String> {
    let Some(nvdec) = Nvdec::open(device) else {
        let node = device.address().and_then(|address| address.render_node());
        return Ok((None, Hardware::vaapi(node).map_err(|_| "there is no NVIDIA or VAAPI decoder")?));
    };
    let nvdec = nvdec.map_err(|error| error.to_string())?;
    let hardware =
        Hardware::nvdec(nvdec.engines, nvdec.unshared.is_none() && decode_with == DecodeWith::Auto);
    Ok((Some(nvdec), hardware))
}

pub struct Devices {
    options: Options,
    decode_with: DecodeWith,
    usual: Mutex<Arc<OpenDevice>>,
    /// Each has its own lock, since opening one takes seconds.
    others: Vec<(String, Mutex<Option<Arc<OpenDevice>>>)>,
    most_memory_mb: Mutex<Option<u64>>,
}

impl Devices {
    /// `usual` is for channels that name none.
    pub fn open(usual: DeviceInfo, options: Options, decode_with: DecodeWith) -> Result<Self, Error> {
        lamina_media::init().map_err(|error| Error::Internal(error.to_string()))?;
        // NVIDIA's driver keeps a descriptor for each picture that NVDEC shares, and the usual limit is 1024.
        let limit = getrlimit(Resource::Nofile);
        let _ = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
        let others = lamina_gpu::devices().into_iter().filter(|info| info.id != usual.id);
        let others = others.map(|info| (info.id, Mutex::default())).collect();
        Ok(Self {
            usual: OpenDevice::open(usual, &options, decode_with)?.into(),
            options,
            decode_with,
            others,
            most_memory_mb: Mutex::default(),
        })
    }

    /// On each device. By default it is three quarters of the device's.
    pub fn limit_memory(&self, mb: Option<u64>) {
        *self.most_memory_mb.lock() = mb;
    }

    /// In bytes.
    pub fn memory_limit(&self, device: &Device) -> u64 {
        self.most_memory_mb.lock().map_or(device.info().memory_bytes / 4 * 3, |mb| mb.saturating_mul(1 << 20))
    }

    pub fn usual(&self) -> Arc<OpenDevice> {
        self.usual.lock().clone()
    }

    /// In place of one that is lost. Pictures of the two cannot be mixed, so all of its channels must start again.
    pub fn reopen(&self, lost: &OpenDevice) -> Result<(), Error> {
        if is_injected("driver") {
            return Err(Error::Internal("a fault was injected into the driver".into()));
        }
        let new = OpenDevice::open(lost.device.info().clone(), &self.options, self.decode_with)?;
        match self.others.iter().find(|(id, _)| id == lost.id()) {
            Some((_, slot)) => *slot.lock() = Some(new),
            None => *self.usual.lock() = new,
        }
        Ok(())
    }

    /// Which a channel's settings mean.
    pub fn info_for(&self, channel: &Channel) -> Result<DeviceInfo, Invalid> {
        let Some(wanted) = &channel.device else { return Ok(self.usual().device.info().clone()) };
        lamina_gpu::choose(&lamina_gpu::devices(), wanted).map_err(|error| Invalid::new("device", error))
    }

    pub fn of(&self, channel: &Channel) -> Result<Arc<OpenDevice>, Error> {
        let info = self.info_for(channel)?;
        let Some((_, slot)) = self.others.iter().find(|(id, _)| *id == info.id) else {
            return Ok(self.usual());
        };
        Ok(match &mut *slot.lock() {
            Some(open) => open.clone(),
            none => none.insert(OpenDevice::open(info, &self.options, self.decode_with)?).clone(),
        })
    }

    /// Those that are open.
    pub fn in_use(&self) -> impl Iterator<Item = Arc<OpenDevice>> {
        [self.usual()].into_iter().chain(self.others.iter().filter_map(|(_, slot)| slot.try_lock()?.clone()))
    }

    /// From now on, for as long as they are kept.
    pub fn measure_load(self: &Arc<Self>) -> Result<(), Error> {
        let (alive, mut meter) = (Arc::downgrade(self), CoreMeter::start());
        let measure = move || loop {
            std::thread::sleep(MEASURE_EVERY);
            let Some(devices) = alive.upgrade() else { return };
            let (since, [server, pages]) = meter.measure();
            // Pages give way to decoders and encoders, so they take no room from a new one.
            lamina_media::note_core_load(server);
            lamina_media::restore_priorities_if_room();
            devices.in_use().for_each(|open| open.measure(since, server + pages));
        };
        spawn("load", measure).map(drop)
    }

    pub fn trim(&self) {
        for open in self.in_use() {
            open.hardware.iter().for_each(|hardware| hardware.trim());
            open.previews.trim();
            open.device.trim();
        }
    }
}
