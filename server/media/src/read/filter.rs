//! The few things done to a picture on the CPU, each only where it is needed: deinterlacing to field rate,
//! turning it upright, and converting a rare pixel format.

use ffmpeg_next::format::Pixel;
use ffmpeg_next::{color, ffi, filter, frame};
use lamina_model::picture::Components;
use lamina_model::settings::Scan;

use super::planes::Layout;
use super::tags::Orientation;
use crate::Error;
use crate::error::Doing;

/// All that a filter graph is built from. When it changes, so must the graph.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Recipe {
    pub width: u32,
    pub height: u32,
    pub pixel: Pixel,
    /// `Progressive` for no deinterlacing.
    pub scan: Scan,
    pub orientation: Orientation,
}

impl Recipe {
    pub fn deinterlaces(&self) -> bool {
        // The filter needs a few rows of each field to work on.
        self.scan != Scan::Progressive && self.width >= 8 && self.height >= 8
    }

    fn steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        // Transposed 4:2:2 would be subsampled down but not across.
        let is_usable = Layout::of(self.pixel)
            .is_some_and(|layout| !(self.orientation.transpose && layout.components == Components::YCbCr422));
        if !is_usable {
            // Equal ranges keep the codes as they are.
            steps.push(format!("scale=in_range=tv:out_range=tv,format={}", Layout::stand_in(self.pixel)));
        }
        if self.deinterlaces() {
            // A hardware decoder's. Left to itself, the graph would convert their range too.
            let planar = [(Pixel::NV12, "yuv420p"), (Pixel::P010LE, "yuv420p10le")];
            let planar = planar.into_iter().filter(|(pixel, _)| *pixel == self.pixel);
            steps.extend(planar.map(|(_, name)| format!("scale=in_range=tv:out_range=tv,format={name}")));
            let order = match self.scan {
                Scan::TopFirst => "tff",
                Scan::BottomFirst => "bff",
                _ => "auto",
            };
            steps.push(format!("setfield={order},bwdif=mode=send_field:deint=interlaced"));
        }
        let Orientation { transpose, flip_across, flip_down } = self.orientation;
        let turns = [(transpose, "transpose=cclock_flip"), (flip_across, "hflip"), (flip_down, "vflip")];
        steps.extend(turns.into_iter().filter(|(wanted, _)| *wanted).map(|(_, name)| name.into()));
        steps
    }

    /// `None` if frames can be used as they are.
    pub fn build(&self) -> Result<Option<Graph>, Error> {
        let steps = self.steps();
        if steps.is_empty() {
            return Ok(None);
        }
        let build = || {
            let mut graph = filter::Graph::new();
            // SAFETY: sets a field of a graph that has no filters yet. Each graph would start a thread a core.
            unsafe { (*graph.as_mut_ptr()).nb_threads = 1 };
            let pixel = ffi::AVPixelFormat::from(self.pixel) as i32;
            let input = format!(
                "video_size={}x{}:pix_fmt={pixel}:time_base=1/1:pixel_aspect=1/1",
                self.width, self.height
            );
            let find = |name| filter::find(name).ok_or(ffmpeg_next::Error::FilterNotFound);
            let source = graph.add(&find("buffer")?, "in", &input)?;
            let sink = graph.add(&find("buffersink")?, "out", "")?;
            graph.output("in", 0)?.input("out", 0)?.parse(&steps.join(","))?;
            graph.validate()?;
            Ok(Some(Graph { source, sink, _graph: graph, doubles: self.deinterlaces() }))
        };
        build().doing("preparing its picture")
    }
}

pub(super) struct Graph {
    source: filter::Context,
    sink: filter::Context,
    /// Owns both.
    _graph: filter::Graph,
    /// The deinterlacer counts time in fields.
    doubles: bool,
}

// SAFETY: a graph may move between threads, and the two contexts point only into this one.
unsafe impl Send for Graph {}

impl Graph {
    /// Frames are numbered in order. `None` ends the input.
    pub fn push(&mut self, numbered: Option<(i64, frame::Video)>) -> Result<(), Error> {
        match numbered {
            Some((number, mut frame)) => {
                frame.set_pts(Some(number));
                // Newer versions would convert a tagged frame to the graph's own matrix and range.
                frame.set_color_space(color::Space::Unspecified);
                frame.set_color_range(color::Range::Unspecified);
                self.source.source().add(&frame)
            }
            None => self.source.source().flush(),
        }
        .doing("filtering its picture")
    }

    /// The next result, with the number of the frame that it was made from.
    pub fn pull(&mut self) -> Option<(i64, frame::Video)> {
        let mut frame = frame::Video::empty();
        self.sink.sink().frame(&mut frame).ok()?;
        Some((frame.pts()? >> i32::from(self.doubles), frame))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn converting_a_rare_format_keeps_its_codes() {
        let (pixel, codes) = (Pixel::YUV440P, [105, 93, 194]);
        let (scan, orientation) = (Scan::Progressive, Orientation::default());
        let mut graph = Recipe { width: 32, height: 32, pixel, scan, orientation }.build().unwrap().unwrap();
        let mut frame = frame::Video::new(pixel, 32, 32);
        frame.set_color_space(color::Space::BT709);
        frame.set_color_range(color::Range::JPEG);
        (0..3).for_each(|plane| frame.data_mut(plane).fill(codes[plane]));
        graph.push(Some((0, frame))).unwrap();
        let (_, made) = graph.pull().unwrap();
        assert_eq!([0, 1, 2].map(|plane| made.data(plane)[0]), codes);
    }
}
