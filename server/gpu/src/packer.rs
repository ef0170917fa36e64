//! Makes what each encoder wants of one mix. The usual 4:2:0 comes straight from the fused pass; for anything
//! else the mix is flattened once, and then scaled, converted and packed like any other picture.

use std::sync::Arc;

use lamina_kernels::{Edges, Placement, Target};
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::light::Space;
use lamina_model::picture::{Alpha, Components, Field, PictureFormat};
use lamina_model::settings::{self, Layer};

use crate::passes::Passes;
use crate::piece::{Fill, MixGroup, Piece};
use crate::pool::Data;
use crate::prepare::prepare;
use crate::{Error, Picture};

/// For one field's mix.
pub(crate) struct Packer<'a> {
    pub passes: &'a mut Passes,
    pub mix_groups: Vec<MixGroup>,
    pub raster: &'a Raster,
    /// Once it has been needed.
    pub flat: Option<Arc<Data>>,
}

impl Packer<'_> {
    /// Fills the rows of `field`, or all of them.
    pub fn pack(&mut self, packing: &Packing, field: Option<Field>, out: &Arc<Data>) -> Result<(), Error> {
        let (blend, format) = (self.raster.blend_space(), packing.format());
        let (signal, window) =
            (Space::signal(format.color), Edges::whole(format.width, format.height).window());
        let is_fused = (format.width, format.height) == (self.raster.width, self.raster.height)
            && (packing.picture, packing.components) == (settings::Picture::OverBlack, Components::YCbCr420)
            && !blend.is_far_from(signal);
        if is_fused {
            let target = Target::new(&format, field).packing_linear_light(blend.linear);
            return self.passes.combine(&self.mix_groups, (window, field), target, out);
        }

        // Premultiplied color without its alpha is the picture over black.
        let mix = self.mix(if packing.picture == settings::Picture::OverBlack {
            Alpha::Opaque
        } else {
            Alpha::Premultiplied
        })?;
        let placement = Placement::new(&Layer::default(), None, &packing.raster).expect("a whole frame");
        let fill = match packing.picture {
            settings::Picture::Key => Fill::Alpha(prepare(self.passes, (&mix, blend), placement, blend)?),
            _ => Fill::Picture(prepare(self.passes, (&mix, blend), placement, signal)?),
        };
        let mix_groups = [vec![Piece::new(window.edges(), fill)]];
        if packing.components == Components::YCbCr420 {
            return self.passes.combine(&mix_groups, (window, field), Target::new(&format, field), out);
        }
        let surface = self.passes.flatten(&mix_groups, window)?;
        self.passes.pack(&surface, (&format, field), out)
    }

    fn mix(&mut self, alpha: Alpha) -> Result<Picture, Error> {
        let window = Edges::whole(self.raster.width, self.raster.height).window();
        let data = match &self.flat {
            Some(data) => data.clone(),
            None => self.flat.insert(self.passes.flatten(&self.mix_groups, window)?.data).clone(),
        };
        Ok(Picture::new(PictureFormat { alpha, ..window.format() }, data))
    }
}
