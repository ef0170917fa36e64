//! A channel's encoders: which it feeds, and which a new output may share.

use std::panic::resume_unwind;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lamina_common::spawn;
use lamina_gpu::{Device, Export, Nvdec, Picture};
use lamina_media::{Encoder, Priority, may_go_first};
use lamina_model::Error;
use lamina_model::encoding::{Encoding, Packing};
use lamina_model::settings::{EncoderChoice, Invalid};
use parking_lot::Mutex;

use crate::encoder::{EncoderInput, EncoderLease, MixedFrame, WantedPicture};
use crate::priority;
use crate::studio::StudioInput;

/// After this many failures of hardware encoders within that time, new encoders are software ones.
const MOST_HARDWARE_FAILURES: usize = 2;
const FAILURES_COUNT_FOR: Duration = Duration::from_secs(600);

/// Those that get its frames. Clones are cheap, and keep them from ending.
#[derive(Clone, Default)]
pub struct Encoders {
    inputs: Arc<[Arc<EncoderInput>]>,
    /// The outputs that take its frames as they are.
    studio: Arc<[Arc<StudioInput>]>,
    failures: Arc<HardwareFailures>,
    priority: Priority,
}

impl Encoders {
    /// For a channel whose outputs all start again.
    pub fn afresh(&self) -> Self {
        Self { priority: self.priority.clone(), ..Self::default() }
    }

    pub fn adopt(&mut self, input: Arc<EncoderInput>) {
        if !self.inputs.iter().any(|known| Arc::ptr_eq(known, &input)) {
            self.inputs = self.inputs.iter().cloned().chain([input]).collect();
        }
    }

    pub(crate) fn adopt_studio(&mut self, input: Arc<StudioInput>) {
        self.studio = self.studio.iter().cloned().chain([input]).collect();
    }

    /// Lets go of those that nobody uses.
    pub fn prune(&mut self) {
        if self.studio.iter().any(|input| input.health.is_stopped()) {
            self.studio = self.studio.iter().filter(|input| !input.health.is_stopped()).cloned().collect();
        }
        if !self.inputs.iter().all(|input| input.is_used()) {
            self.inputs = self.inputs.iter().filter(|input| input.is_used()).cloned().collect();
        }
    }

    /// One for each.
    pub fn wanted_pictures(&self) -> Vec<WantedPicture> {
        let studio = self.studio.iter().map(|input| WantedPicture { packing: input.packing, frame_step: 1 });
        self.inputs.iter().map(|input| input.wanted_picture()).chain(studio).collect()
    }

    /// Each takes its own of `pictures`.
    pub fn offer(&self, frame: &MixedFrame, pictures: &[(Packing, Picture)]) {
        self.studio.iter().for_each(|input| input.offer(frame.clone(), pictures));
        self.inputs.iter().for_each(|input| input.offer(frame.clone(), pictures));
    }

    /// For the channel's device.
    pub fn pool(&self, device: &Device, nvdec: Option<&Nvdec>) -> EncoderPool {
        EncoderPool {
            device: Some(device.clone()),
            nvdec: nvdec.cloned(),
            inputs: self.inputs.iter().map(Arc::downgrade).collect(),
            failures: self.failures.clone(),
            priority: self.priority.clone(),
        }
    }
}

/// The same for other threads. It keeps none from ending.
#[derive(Clone, Default)]
pub struct EncoderPool {
    device: Option<Device>,
    nvdec: Option<Nvdec>,
    inputs: Vec<Weak<EncoderInput>>,
    failures: Arc<HardwareFailures>,
    /// A channel that is on air keeps it when an output starts again.
    priority: Priority,
}

impl EncoderPool {
    /// For a channel whose outputs all start again.
    pub fn afresh(&self) -> Self {
        Self { inputs: Vec::new(), failures: Arc::default(), ..self.clone() }
    }

    /// Shares an encoder or starts one, which is slow. It gets frames once a channel has adopted its input.
    pub(crate) fn lease(
        &mut self,
        encoding: &Encoding,
        is_unattended: bool,
    ) -> Result<(EncoderLease, Arc<EncoderInput>), Error> {
        let share = |input: Arc<EncoderInput>| Some((input.share(encoding)?, input));
        if let Some(shared) = self.inputs.iter().filter_map(Weak::upgrade).find_map(share) {
            return Ok(shared);
        }
        let start = || self.start(encoding, is_unattended);
        let (lease, input) = if self.priority.is_low_for_encoder() {
            self.start_giving_way(encoding, is_unattended)
        } else if may_go_first(encoding) {
            priority::with(priority::ENCODING, start)
        } else {
            start()
        }?;
        self.inputs.push(Arc::downgrade(&input));
        Ok((lease, input))
    }

    /// On a thread of its own, since a thread may lack the right to get its priority back.
    fn start_giving_way(
        &self,
        encoding: &Encoding,
        is_unattended: bool,
    ) -> Result<(EncoderLease, Arc<EncoderInput>), Error> {
        let (pool, encoding) = (self.clone(), encoding.clone());
        let start = move || {
            pool.priority.apply_to_encoder();
            pool.start(&encoding, is_unattended)
        };
        spawn("encode", start)?.join().unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn start(
        &self,
        encoding: &Encoding,
        is_unattended: bool,
    ) -> Result<(EncoderLease, Arc<EncoderInput>), Error> {
        // A client that names a hardware encoder gets that or a refusal.
        let may_choose = is_unattended || encoding.encoder == EncoderChoice::Auto;
        let falls_back = may_choose && self.failures.are_too_many();
        let choice = if falls_back { EncoderChoice::Software } else { encoding.encoder };
        let gpu = self.device.as_ref().and_then(Device::address);
        let mut encoder = Encoder::on(gpu, &Encoding { encoder: choice, ..encoding.clone() }).map_err(
            |(field, error)| {
                if is_unattended && field == "video.encoder" {
                    self.failures.note();
                }
                Invalid::new(field, error)
            },
        )?;
        let nvidia = self.device.as_ref().zip(self.nvdec.as_ref());
        // Subtitles are burnt in on the host.
        let may_export = encoder.is_nvenc() && encoding.burn_subtitles.is_none();
        let export = nvidia.filter(|_| may_export).and_then(|(device, nvdec)| {
            let export = try_export(&mut encoder, encoding, (device, nvdec));
            export.inspect_err(|reason| tracing::info!(%reason, "frames go to NVENC through the host")).ok()
        });
        let failures = encoder.is_hardware().then(|| self.failures.clone());
        let reason = falls_back.then_some("the hardware encoder kept failing");
        EncoderInput::start((encoder, export), encoding, reason, move || {
            failures.iter().for_each(|all| all.note())
        })
    }

    /// For a channel that has stopped: each finishes its streams, though the channel's thread may still hold it.
    pub fn cut_off(&self) {
        self.inputs.iter().filter_map(Weak::upgrade).for_each(|input| input.cut_off());
    }
}

fn try_export(
    encoder: &mut Encoder,
    encoding: &Encoding,
    (device, nvdec): (&Device, &Nvdec),
) -> Result<Export, Box<dyn std::error::Error>> {
    let export = Export::new(device, nvdec)?;
    encoder.take_from_cuda(export.cuda_context(), |bytes| {
        let picture = device.picture(encoding.packing.format(), |buffer| buffer.copy_from_slice(bytes));
        picture.and_then(|picture| export.share(picture)).map_err(|error| error.to_string())
    })?;
    Ok(export)
}

#[derive(Default)]
struct HardwareFailures(Mutex<Vec<Instant>>);

impl HardwareFailures {
    fn note(&self) {
        self.0.lock().push(Instant::now());
    }

    fn are_too_many(&self) -> bool {
        let mut times = self.0.lock();
        times.retain(|time| time.elapsed() < FAILURES_COUNT_FOR);
        times.len() >= MOST_HARDWARE_FAILURES
    }
}
