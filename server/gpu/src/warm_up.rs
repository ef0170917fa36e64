//! Dispatches every kernel once, since some drivers generate code only then.

use lamina_kernels::Shape;
use lamina_model::color::{Colorimetry, Transfer};
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::picture::{
    Alpha, Components, Field, FieldOfFrame, MAX_SIDE, Orientation, PictureFormat, Samples,
};
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{Blend, Channel, Fit, Grade, Key, Layer, LumaKey};

use crate::{Analyzer, Compositor, Device, Error, Picture, Product};

/// The grids are as tall as any surface can be. PoCL 3 aborts if a kernel gets a larger grid than ever before while
/// another queue is running it, which a new channel beside a running one would do.
pub(crate) fn warm_up(device: &Device) -> Result<(), Error> {
    // A frame that tall takes 200 MB. A CPU's grids run down the frame, and its kernels skip the rows that it lacks.
    let (height, least_grid_rows) = if device.shape == Shape::Gpu { (MAX_SIDE, 0) } else { (32, MAX_SIDE) };
    let raster = Raster { width: 4, height, ..Channel::default().raster() };
    let video = device.picture(raster.packed(), |bytes| bytes.fill(128))?;
    Analyzer::new(device)?.begin(&video, &video)?.finish()?;
    render_with_each_kernel(device, &raster, video, least_grid_rows, drop)
}

fn render_with_each_kernel(
    device: &Device,
    raster: &Raster,
    video: Picture,
    least_grid_rows: u32,
    mut take: impl FnMut(Vec<Picture>),
) -> Result<(), Error> {
    let color = Colorimetry { transfer: Transfer::Pq, ..Colorimetry::BT709 };
    let format = PictureFormat { color, ..PictureFormat::new(8, 8, Components::YCbCr420, Samples::Bits(8)) };
    let picture = Content::Picture(device.picture(format, |bytes| bytes.fill(128))?);
    let plain = Layer { opacity: 0.5, fit: Fit::Stretch, ..Layer::default() };
    let keyed = Content::Keyed {
        fill: Box::new(picture.clone()),
        key: Box::new(picture.clone()),
        is_premultiplied: false,
    };
    let busy = Layer {
        key: Some(Key::Luma(LumaKey::default())),
        grade: Grade { invert: true, ..Grade::default() },
        corner_radius_px: 1.0,
        blend: Blend::Screen,
        ..plain.clone()
    };
    let turned = Layer { rotation_deg: 180.0, ..plain.clone() };

    let field = video.field(FieldOfFrame { field: Field::Top, is_second: false }, [None; 2]);
    let mirrored = Content::Picture(field.turned(Orientation { flip_down: true, ..Orientation::default() }));
    let translucent = device
        .picture(PictureFormat { alpha: Alpha::Straight, color: Colorimetry::BT709, ..format }, |bytes| {
            bytes.fill(128)
        })?;
    let video = Content::Picture(video);
    let combines = device.shape.combines();
    let stacks = combines.iter().map(|which| {
        let content = if which.is_for_alike { &video } else { &picture };
        // The number of layers only chooses among the kernels. A CPU has one, and each layer is real work for it.
        let layers = if combines.len() == 1 { 2 } else { which.slots };
        vec![SceneLayer::new(content.clone(), plain.clone()); layers]
    });
    let effects = vec![
        SceneLayer::new(keyed, busy),
        SceneLayer::new(picture.clone(), turned),
        SceneLayer::new(mirrored, plain.clone()),
        SceneLayer::new(Content::Picture(translucent), plain.clone()),
    ];
    let packings =
        [Packing { components: Components::YCbCr422, ..Packing::plain(raster) }, Packing::plain(raster)];
    let mut with_tall_grids = device.clone();
    with_tall_grids.least_grid_rows = least_grid_rows as usize;
    let mut compositor = Compositor::new(&with_tall_grids)?;
    stacks.chain([effects]).try_for_each(|layers| {
        let rendered =
            compositor.render(&[Scene { layers }], raster, Product::Packed(&packings))?.finish()?;
        take(rendered.pictures);
        rendered.layer_error.map_or(Ok(()), Err)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    /// The frame is wide, so that a kernel which went on below it would leave its memory by far, and crash.
    #[test]
    fn a_cpus_kernels_skip_the_rows_of_a_grid_that_is_taller_than_the_frame() {
        let options = Options { shape: Some(Shape::Lanes8), ..Options::default() };
        let device = Device::open(crate::devices().remove(0), &options).unwrap();
        let raster = Raster { width: MAX_SIDE, height: 32, ..Channel::default().raster() };
        let ramp =
            |bytes: &mut [u8]| bytes.iter_mut().enumerate().for_each(|(n, byte)| *byte = (n % 251) as u8);
        let [usual, tall] = [0, MAX_SIDE].map(|rows| {
            let (video, mut made) = (device.picture(raster.packed(), ramp).unwrap(), Vec::new());
            let keep = |pictures: Vec<Picture>| {
                made.extend(pictures.iter().map(|picture| picture.as_ref().to_vec()))
            };
            render_with_each_kernel(&device, &raster, video, rows, keep).unwrap();
            made
        });
        assert!(!usual.is_empty() && usual == tall);
    }
}
