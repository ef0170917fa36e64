//! Black, freeze and silence. It runs on the delivery thread, and reads each frame's analysis when the next frame comes,
//! so that it seldom waits for the device.

use lamina_gpu::{Analysis, Analyzer, Cell, Picture};
use lamina_model::status::Alarm;
use lamina_model::time::Span;

/// Of white. Pure blue is at 7 %.
const BLACK_BELOW: f32 = 0.05;
/// A logo does not make a black picture any less of a fault.
const BLACK_SHARE: f32 = 0.98;
/// In the cell that differs most. A still picture's codec noise stays below this.
const MOTION_ABOVE: f32 = 0.04;
/// The cells of a picture with fewer rows have too few pixels to even out noise, so one must differ more.
const FULL_ROWS: f32 = 540.0;

/// What is known of a frame without the device.
#[derive(Clone, Copy)]
pub(crate) struct FrameFacts {
    pub is_silent: bool,
    pub length: Span,
    pub alarm_after: Span,
}

fn is_motion(cells: &[Cell], height: u32) -> bool {
    let in_one_cell = MOTION_ABOVE * (FULL_ROWS / height as f32).clamp(1.0, 3.0);
    let mean = cells.iter().map(|cell| cell.difference).sum::<f32>() / cells.len() as f32;
    mean > MOTION_ABOVE || cells.iter().any(|cell| cell.difference > in_one_cell)
}

/// With whether it has none to be compared with.
type NewPicture = (Picture, Analysis, bool);

pub(crate) struct Alarms {
    analyzer: Analyzer,
    /// The last picture that moved. That is the frame before while there is motion, and lets slow motion add up.
    reference: Option<Picture>,
    unread: Option<(FrameFacts, Option<NewPicture>)>,
    is_black: bool,
    /// How long each cause has lasted, in the order of [`Alarm::OF_THE_MIX`].
    lasted: [Span; 3],
    pub raised: Vec<Alarm>,
}

impl Alarms {
    pub fn new(analyzer: Analyzer) -> Self {
        Self {
            analyzer,
            reference: None,
            unread: None,
            is_black: false,
            lasted: [Span::ZERO; 3],
            raised: Vec::new(),
        }
    }

    /// Without a picture, the frame shows the one before. So does one that the device cannot analyze.
    pub fn add(&mut self, frame: FrameFacts, picture: Option<&Picture>) {
        self.read();
        let analysis = picture.and_then(|picture| {
            let reference =
                self.reference.as_ref().filter(|reference| reference.format() == picture.format());
            Some((
                picture.clone(),
                self.analyzer.begin(picture, reference.unwrap_or(picture)).ok()?,
                reference.is_none(),
            ))
        });
        self.unread = Some((frame, analysis));
    }

    pub fn read(&mut self) {
        let Some((frame, analysis)) = self.unread.take() else { return };
        let mut has_moved = false;
        if let Some((picture, Ok(cells), is_first)) =
            analysis.map(|(picture, analysis, is_first)| (picture, analysis.finish(), is_first))
        {
            self.is_black = cells.iter().filter(|cell| cell.luma < BLACK_BELOW).count() as f32
                >= BLACK_SHARE * cells.len() as f32;
            has_moved = is_first || is_motion(&cells, picture.format().height);
            self.reference = has_moved.then_some(picture).or(self.reference.take());
        }
        self.raised.clear();
        for ((alarm, lasted), holds) in Alarm::OF_THE_MIX.into_iter().zip(&mut self.lasted).zip([
            self.is_black,
            !has_moved,
            frame.is_silent,
        ]) {
            *lasted = if holds { *lasted + frame.length } else { Span::ZERO };
            self.raised.extend((*lasted >= frame.alarm_after).then_some(alarm));
        }
    }
}
