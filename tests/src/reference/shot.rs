//! One source with all its settings but opacity and blend mode.

use lamina_model::color::Transfer;
use lamina_model::picture::{Alpha, Components, PictureFormat, Samples};
use lamina_model::scene::{Content, Routed, SceneLayer, Shot};
use lamina_model::settings::{CornerPin, Grade, Layer, Rgba};

use super::color::{Encoding, convert, to_rgb};
use super::geometry::{Projection, area, fit, pixel_width, rounded};
use super::image::{Area, Image, common, coverage, over, plus, times};
use super::sample::{catmull_rom, filter, non_ringing};
use super::{Canvas, Pixel, Planes, Source, effects, premultiply, straight};

/// Further than any test's shadow reaches.
const MARGIN: f64 = 48.0;

fn paint(Rgba(codes): Rgba, to: Encoding) -> Pixel {
    let [r, g, b, a] = codes.map(|code| f64::from(code) / 255.0);
    premultiply(convert([r, g, b], Encoding::SDR, to), a)
}

fn aspect(content: &Content<&Source>) -> Option<f64> {
    match content {
        Content::Color(_) => None,
        Content::Picture(source)
        | Content::Blend { from: source, .. }
        | Content::Moving { from: source, .. } => Some(
            f64::from(source.format.width) * source.format.pixel_aspect / f64::from(source.format.height),
        ),
        Content::Keyed { fill, .. } => aspect(fill),
        Content::Drawing(drawing) => drawing.aspect,
        Content::Routed(Routed(routed)) => {
            Some(f64::from(routed.1.width) * pixel_width(&routed.1) / f64::from(routed.1.height))
        }
    }
}

pub(super) fn draw(shot: &Shot<&Source>, canvas: Canvas) -> Image {
    let (look, raster) = (&shot.look, &canvas.raster);
    let (frame, shadow) = (canvas.frame(), look.shadow);
    let clip = area(look.clip, raster);
    let has_face = look.key.is_some() || look.grade != Grade::default() || look.blur_px > 0.0;
    if let (Content::Blend { from, to, progress }, false) =
        (&shot.content, has_face || is_outlined(look) || shadow.is_cast())
    {
        // Each is fitted by its own shape.
        let [from, to] =
            [from, to].map(|side| draw(&Shot { content: Content::Picture(*side), ..shot.clone() }, canvas));
        return from.map(|at, from| plus(times(from, 1.0 - progress), times(to.at(at), *progress)));
    }
    let (kept, shown) = fit(look, aspect(&shot.content), raster);
    let projection = is_warped(look).then(|| Projection::new(look, raster));
    let density = projection.as_ref().map_or([1.0; 2], |projection| projection.density);
    let [left, top, ..] = if is_warped(look) { area(look.rect, raster) } else { [0.0; 4] };
    let [kept, shown] =
        [kept, shown].map(|area| [0, 1, 2, 3].map(|n| (area[n] - [left, top, 0.0, 0.0][n]) * density[n % 2]));
    let size = [pixel_width(raster) / density[0], 1.0 / density[1]];
    let mut face = face(shot, canvas, kept, shown);
    if look.blur_px > 0.0 {
        face = face.blurred(size.map(|side| look.blur_px / side), [0.0; 2]);
    }
    if is_outlined(look) {
        let border = paint(look.border.color, canvas.space);
        face = face.map(|at, pixel| {
            let [outer, inner] = [0.0, look.border.width_px]
                .map(|inset| rounded(shown, look.corner_radius_px, inset, size, at));
            plus(times(pixel, inner.min(outer)), times(over(border, pixel), (outer - inner).max(0.0)))
        });
    }
    let body = |at, clip: Area| match &projection {
        Some(projection) => {
            let (center, span) = projection.footprint(at);
            times(face.sample(center, span), coverage(clip, at))
        }
        None => times(face.at(at), coverage(if is_outlined(look) { clip } else { common(shown, clip) }, at)),
    };
    if !shadow.is_cast() {
        return Image::new(frame, |at| body(at, clip));
    }
    let around = [-MARGIN, -MARGIN, frame[2] + 2.0 * MARGIN, frame[3] + 2.0 * MARGIN];
    let squeezed = |across: f64, down: f64| [across / pixel_width(raster), down];
    let cast = Image::new(around, |at| body(at, around))
        .blurred(squeezed(shadow.blur_px, shadow.blur_px), squeezed(shadow.x_px, shadow.y_px));
    let color = paint(shadow.color, canvas.space);
    Image::new(frame, |at| over(body(at, clip), times(color, cast.at(at)[3] * coverage(clip, at))))
}

fn is_warped(look: &Layer) -> bool {
    look.rotation_deg != 0.0 || look.corner_pin != CornerPin::default()
}

fn is_outlined(look: &Layer) -> bool {
    is_warped(look) || look.corner_radius_px > 0.0 || look.border.width_px > 0.0
}

/// Scaled, keyed and graded, on every pixel that `shown` touches.
fn face(shot: &Shot<&Source>, canvas: Canvas, kept: Area, shown: Area) -> Image {
    let look = &shot.look;
    let place = |content, space| content_image(content, Canvas { space, ..canvas }, look, kept, shown);
    let image = place(&shot.content, canvas.space);
    let key_file = match &shot.content {
        Content::Keyed { key, is_premultiplied, .. } => Some((place(key, Encoding::SDR), *is_premultiplied)),
        _ if look.key.is_none() && look.grade == Grade::default() => return image,
        _ => None,
    };
    let signal = Encoding { linear: false, ..canvas.space };
    let plate = shot.plate.as_ref().map(|plate| place(plate, signal));
    image.map(|at, pixel| {
        let (mut rgb, mut alpha) = (convert(straight(pixel), canvas.space, signal), pixel[3]);
        if let Some((key, is_premultiplied)) = &key_file {
            let [r, g, b, _] = key.at(at);
            let share = effects::luma([r, g, b]).clamp(0.0, 1.0);
            (rgb, alpha) =
                (if *is_premultiplied { rgb.map(|value| value / share) } else { rgb }, alpha * share);
        }
        if let Some(key) = &look.key {
            let (despilled, kept) =
                effects::key(key, rgb, plate.as_ref().map(|plate| straight(plate.at(at))));
            (rgb, alpha) = (despilled, alpha * kept);
        }
        if look.grade != Grade::default() {
            rgb = effects::grade(&look.grade, shot.lut.as_ref(), rgb);
        }
        premultiply(convert(rgb, signal, canvas.space), alpha)
    })
}

fn content_image(content: &Content<&Source>, canvas: Canvas, look: &Layer, kept: Area, shown: Area) -> Image {
    let signal = |source: &Source, at| {
        picture((source, Encoding::signal(source.format.color)), canvas, look, kept, at)
    };
    match content {
        Content::Color(color) => Image::new(shown, |_| paint(*color, canvas.space)),
        Content::Picture(source) => Image::new(shown, |at| signal(source, at)),
        Content::Blend { from, to, progress } => Image::new(shown, |at| {
            plus(times(signal(from, at), 1.0 - progress), times(signal(to, at), *progress))
        }),
        Content::Moving { from, to, progress } => {
            let made = super::interpolate([from, to], *progress);
            Image::new(shown, |at| signal(&made, at))
        }
        Content::Drawing(_) => panic!("a drawing is compared with the picture that its tiles add up to"),
        Content::Keyed { fill, .. } => content_image(fill, canvas, look, kept, shown),
        Content::Routed(Routed(routed)) => {
            let (scene, raster) = &**routed;
            let pixels = Canvas::new(raster).scene(scene).pixels;
            let is_background = |layer: &SceneLayer<&Source>| matches!(layer, SceneLayer::Shot(shot) if matches!(shot.content, Content::Color(Rgba([.., 255]))) && shot.look == Layer::default());
            let format = PictureFormat {
                alpha: if scene.layers.iter().any(is_background) {
                    Alpha::Opaque
                } else {
                    Alpha::Premultiplied
                },
                ..PictureFormat::new(raster.width, raster.height, Components::Rgb, Samples::Float)
            };
            let plane = |c: usize| (raster.width as usize, pixels.iter().map(|pixel| pixel[c]).collect());
            let source = Source { format, planes: Planes((0..4).map(plane).collect()) };
            Image::new(shown, |at| picture((&source, Encoding::blend(raster)), canvas, look, kept, at))
        }
    }
}

/// One pixel of a picture whose uncropped part fills `kept`.
fn picture(
    (source, from): (&Source, Encoding),
    canvas: Canvas,
    look: &Layer,
    kept: Area,
    at: (i32, i32),
) -> Pixel {
    let (format, to, crop) = (&source.format, canvas.space, look.crop);
    let axis = |n: usize, pixel: i32, pixels: u32, cut: [f64; 2], flips: bool| {
        let (first, end) = (cut[0] * f64::from(pixels), (1.0 - cut[1]) * f64::from(pixels));
        let along = (f64::from(pixel) + 0.5 - kept[n]) / kept[n + 2];
        let center = first + (end - first) * if flips { 1.0 - along } else { along } - 0.5;
        (center, (end - first) / kept[n + 2], (first + 1e-3) as usize..(end - 1e-3).ceil() as usize)
    };
    let across = axis(0, at.0, format.width, [crop.left, crop.right], look.flip.horizontal);
    let down = axis(1, at.1, format.height, [crop.top, crop.bottom], look.flip.vertical);
    let (center, step, readable) = ((across.0, down.0), (across.1, down.1), [across.2, down.2]);

    let unscaled = |x: usize, y: usize, by_field: bool| {
        let (codes, alpha) = source.planes.at(format, x, y, by_field);
        let rgb = to_rgb(codes, format);
        match format.alpha {
            Alpha::Premultiplied if from == to => [rgb[0], rgb[1], rgb[2], alpha],
            Alpha::Premultiplied => premultiply(convert(rgb.map(|v| v / alpha.max(1e-6)), from, to), alpha),
            _ => premultiply(convert(rgb, from, to), alpha),
        }
    };
    let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
    let is_plain =
        from.primaries == to.primaries && from.transfer == Transfer::Sdr && to.transfer == Transfer::Sdr;
    if [center.0, center.1].into_iter().all(is_whole)
        && (step.0 - 1.0).abs() + (step.1 - 1.0).abs() < 1e-9
        && look.flip == Default::default()
    {
        let by_field = canvas.raster.first_field.is_some() && format.field.is_some() && is_plain;
        unscaled(center.0.round() as usize, center.1.round() as usize, by_field)
    } else if format.alpha != Alpha::Opaque
        || from.linear
        || (is_plain && to.linear && step.0.max(step.1) > 1.0 + 1e-9)
    {
        filter(non_ringing, center, step, readable, |x, y| unscaled(x, y, false))
    } else {
        let codes = source.planes.scaled(format, catmull_rom, center, step, &readable);
        premultiply(convert(to_rgb(codes, format), from, to), 1.0)
    }
}
