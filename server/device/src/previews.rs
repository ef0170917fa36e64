//! Small pictures of what is on air. One is made only when somebody asks, and serves all who ask for the same.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use lamina_gpu::{Compositor, Device, DeviceKind, Picture, Product};
use lamina_media::encode_jpeg;
use lamina_model::Error;
use lamina_model::color::{Colorimetry, Matrix, Range};
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::scene::Scene;
use parking_lot::Mutex;

use crate::background::Background;

/// Few, so that viewers share them.
pub const PREVIEW_HEIGHTS: [u32; 4] = [90, 180, 360, 540];
/// No number of viewers has one made more often.
const FRESH_FOR: Duration = Duration::from_millis(30);
const KEPT_FOR: Duration = Duration::from_secs(3);
/// A CPU device has no priorities, so after each preview it is left to the channels for this many times as long.
const CPU_REST: u32 = 2;

/// A name for what it shows, and a height.
type Wanted = (String, u32);
pub type Seen = (Scene<Picture>, Raster);

struct Made {
    seen: Seen,
    jpeg: Vec<u8>,
    checked: Instant,
    finished: Instant,
}

/// Those of one device.
pub struct Previews {
    background: Background,
    rest: u32,
    /// When the next may be made. Whoever holds it has the turn.
    rested: Mutex<Instant>,
    made: Mutex<BTreeMap<Wanted, Arc<Mutex<Option<Made>>>>>,
}

impl Previews {
    pub fn start(device: &Device) -> Result<Self, Error> {
        let rest = if device.info().kind == DeviceKind::Cpu { CPU_REST } else { 0 };
        let background = Background::start("previews", device)?;
        Ok(Self { background, rest, rested: Mutex::new(Instant::now()), made: Mutex::default() })
    }

    pub fn jpeg(&self, wanted: Wanted, look: impl FnOnce() -> Result<Seen, Error>) -> Result<Vec<u8>, Error> {
        let (height, slot) = (wanted.1, self.made.lock().entry(wanted).or_default().clone());
        let (asked, mut slot) = (Instant::now(), slot.lock());
        // However long one takes, it serves all who waited for it.
        let will_do = |made: &&Made| made.finished > asked || made.checked.elapsed() < FRESH_FOR;
        if let Some(made) = slot.as_ref().filter(will_do) {
            return Ok(made.jpeg.clone());
        }
        let mut rested = self.rested.lock();
        thread::sleep(rested.saturating_duration_since(Instant::now()));
        // Only now that its turn has come, so that it is as new as can be.
        let (seen, checked) = (look()?, Instant::now());
        let jpeg = match slot.take().filter(|made| made.seen == seen) {
            Some(same) => same.jpeg,
            None => {
                let seen = seen.clone();
                let (jpeg, took) = self.background.run(move |compositor| draw(compositor, seen, height))?;
                *rested = Instant::now() + took * self.rest;
                jpeg
            }
        };
        Ok(slot.insert(Made { seen, jpeg, checked, finished: Instant::now() }).jpeg.clone())
    }

    /// Lets go of the pictures behind those that nobody watches any more.
    pub fn trim(&self) {
        let is_watched = |made: &Made| made.checked.elapsed() < KEPT_FOR;
        self.made
            .lock()
            .retain(|_, slot| Arc::strong_count(slot) > 1 || slot.lock().as_ref().is_some_and(is_watched));
    }
}

/// With how long the device took.
fn draw(
    compositor: &mut Compositor,
    (scene, raster): Seen,
    height: u32,
) -> Result<(Vec<u8>, Duration), Error> {
    let small = raster.fitted([height * 16 / 9, height]);
    let color = Colorimetry { matrix: Matrix::Bt601, range: Range::Full, ..Colorimetry::BT709 };
    let (packing, began) = (Packing::plain(&Raster { color, depth: 8, ..small }), Instant::now());
    let rendering =
        compositor.render(&[scene.resized(&raster, &small)], &small, Product::Packed(&[packing]))?;
    let (picture, took) = (rendering.finish()?.pictures.remove(0), began.elapsed());
    let jpeg = encode_jpeg(&packing.format(), picture).map_err(|error| Error::Internal(error.to_string()))?;
    Ok((jpeg, took))
}
