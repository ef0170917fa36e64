//! The layout of the float planes that the effect kernels work on.

use bytemuck::{Pod, Zeroable};
use lamina_model::picture::PictureFormat;

use crate::Window;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct SurfaceLayout {
    width: i32,
    height: i32,
    offset: i32,
    stride: i32,
    plane_step: i32,
}

impl Window {
    /// Of a surface that holds this window.
    pub fn format(&self) -> PictureFormat {
        PictureFormat::float_rgba(self.width, self.height)
    }

    pub fn layout(&self) -> SurfaceLayout {
        let planes: Vec<_> = self.format().planes().collect();
        SurfaceLayout {
            width: self.width as i32,
            height: self.height as i32,
            offset: planes[0].offset as i32,
            stride: planes[0].stride as i32,
            plane_step: (planes[1].offset - planes[0].offset) as i32,
        }
    }
}
