//! A transition under way: its progress, its picture as a sum, stack or mask of the two sides, and its sound.

use lamina_model::scene::{Content, Level, Mask, SceneLayer};
use lamina_model::settings::{
    Blend, Direction, Fit, Grade, Layer, MatteBy, Rect, Rgba, Transition, WipeTransition,
};
use lamina_model::status::TransitionStatus;
use lamina_model::time::Rate;

use crate::player::Playing;
use crate::{Player, Tick};

/// A mask's edge is at least two 8-bit steps wide, which smooths it.
const LEAST_SOFTNESS: f64 = 2.0 / 255.0;
/// How long a stinger's hidden cut takes in the sound.
const STINGER_FADE_FRAMES: u32 = 2;

/// A transition with its media loaded.
pub struct ReadyTransition<P> {
    pub settings: Transition,
    /// A wipe's mask.
    pub mask: Option<P>,
    /// A stinger's clip, which may be empty, and its matte.
    pub clips: Vec<Player<P>>,
}

impl<P> Default for ReadyTransition<P> {
    fn default() -> Self {
        Self { settings: Transition::default(), mask: None, clips: Vec::new() }
    }
}

impl<P: Clone + PartialEq> ReadyTransition<P> {
    /// How many frames it lasts.
    pub fn frames(&self, rate: Rate) -> u32 {
        match self.clips.iter().find_map(|clip| clip.status().duration_s) {
            // Containers round a length to the millisecond.
            Some(seconds) => ((seconds - 1e-3) * rate.per_second()).ceil() as u32,
            None => self.settings.pace().0,
        }
    }

    /// After how many the new source starts.
    fn cut_frame(&self, rate: Rate) -> u32 {
        let Transition::Stinger(stinger) = &self.settings else { return 0 };
        let usual = if stinger.matte_path.is_some() { 0 } else { self.frames(rate) / 2 };
        stinger.cut_frame.unwrap_or(usual).min(self.frames(rate))
    }

    /// For how many the old source is seen.
    pub(crate) fn lead(&self, rate: Rate) -> u32 {
        if self.clips.len() == 1 { self.cut_frame(rate) } else { self.frames(rate) }
    }
}

/// One side of a transition, for one field.
pub(crate) struct Side<P> {
    pub layer: SceneLayer<P>,
    /// The part of the frame that it can reach, and its latest outline. `None` if it shows nothing.
    pub extent: Option<(Rect, Outline<P>)>,
}

/// A shot's settings, and its matte.
pub(crate) type Outline<P> = (Layer, Option<Mask<P>>);

pub(crate) struct LiveTransition<P> {
    ready: ReadyTransition<P>,
    frames: u32,
    cut_frame: u32,
    /// Before and after the last frame.
    done: [u32; 2],
    /// Another has begun, from the picture that this one had reached.
    is_interrupted: bool,
    /// What each of its clips showed in each field of the last frame.
    shown: Vec<Vec<Option<Content<P>>>>,
    /// How many clips it has, or the one that it keeps time with has.
    clip_count: usize,
    /// The number of the scene's take that it is part of. The picture is then joined as a whole, and not layer by layer.
    pub take: Option<u64>,
}

impl<P: Clone + PartialEq> LiveTransition<P> {
    /// `None` for a cut.
    pub fn start(ready: ReadyTransition<P>, rate: Rate) -> Option<Self> {
        let (frames, cut_frame) = (ready.frames(rate), ready.cut_frame(rate));
        (frames > 0).then(|| Self {
            clip_count: ready.clips.len(),
            take: None,
            ready,
            frames,
            cut_frame,
            done: [0; 2],
            is_interrupted: false,
            shown: Vec::new(),
        })
    }

    /// One that keeps time with this, to hold and fade a layer's sources.
    pub fn timing(&self) -> Self {
        let ready = ReadyTransition { settings: self.ready.settings.clone(), ..ReadyTransition::default() };
        Self { ready, shown: Vec::new(), ..*self }
    }

    /// A stinger plays on under the next, since a frozen one would look like a fault.
    pub fn interrupt(&mut self) {
        self.is_interrupted = self.clip_count == 0;
    }

    pub fn is_over(&self) -> bool {
        self.done[1] >= self.frames
    }

    /// Whether the new source must wait in the next frame.
    pub fn holds_new(&self) -> bool {
        self.done[1] < self.cut_frame
    }

    pub fn frames_to_cut(&self) -> u32 {
        self.cut_frame.saturating_sub(self.done[1])
    }

    pub fn settings(&self) -> &Transition {
        &self.ready.settings
    }

    /// Before its first frame.
    pub fn skip(&mut self, frames: u32, rate: Rate) {
        self.done = [frames.min(self.frames); 2];
        self.ready.clips.iter_mut().for_each(|clip| clip.shift(rate.span(self.done[0].into()), None, rate));
    }

    pub fn status(&self) -> TransitionStatus {
        TransitionStatus { kind: self.ready.settings.kind(), frames_done: self.done[1], frames: self.frames }
    }

    /// How much of the new side is seen, or near enough.
    pub fn progress(&self) -> f64 {
        self.progress_at(self.done[1].into())
    }

    pub fn gather(&mut self, tick: &Tick) -> bool {
        self.ready.clips.iter_mut().fold(true, |all, clip| clip.gather(&Playing::plain(tick)) & all)
    }

    /// Returns its own sound, if it has a clip.
    pub fn tick(&mut self, tick: &Tick) -> Option<Vec<f32>> {
        self.done = [self.done[1], self.done[1] + u32::from(!self.is_interrupted)];
        let play = |clip: &mut Player<P>| {
            let mut sound = tick.silence();
            (clip.tick(&Playing::plain(tick), &mut sound), sound)
        };
        let sounds: Vec<_>;
        (self.shown, sounds) = self.ready.clips.iter_mut().map(play).unzip();
        sounds.into_iter().next()
    }

    /// How much of the new side is heard at the start and at the end of the last frame.
    pub fn fade(&self) -> [f32; 2] {
        self.done.map(|done| self.progress_at(done.into()) as f32)
    }

    fn progress_at(&self, done: f64) -> f64 {
        let left = self.frames - self.cut_frame;
        let frames = if self.clip_count == 1 { left.min(STINGER_FADE_FRAMES) } else { left };
        let time = (done - f64::from(self.cut_frame)) / f64::from(frames.max(1));
        self.ready.settings.pace().1.at(time).clamp(0.0, 1.0)
    }

    /// In a field of the last frame.
    pub fn picture(&self, tick: &Tick, field: usize, old: Side<P>, new: Side<P>) -> Side<P> {
        let [before, after] = self.done.map(f64::from);
        let progress = self.progress_at(before + (after - before) * tick.share_at(field));
        let extents = || old.extent.iter().chain(&new.extent);
        let area = extents().map(|(bounds, _)| *bounds).reduce(Rect::with).unwrap_or_default();
        let extent = extents().next_back().map(|(_, look)| (area, look.clone()));
        let (from, to) = (old.layer, new.layer);
        let layer = match &self.ready.settings {
            Transition::Stinger(_) => self.sting(field, [from, to], area),
            _ if progress <= 0.0 => from,
            _ if progress >= 1.0 => to,
            Transition::Cut(_) | Transition::Mix(_) | Transition::Move(_) => mix([from, to], progress),
            Transition::Dip(dip) => {
                let color = match (old.extent, new.extent) {
                    (Some((_, old)), Some((_, new))) if old != new => {
                        mix([old, new].map(|look| flood(dip.color, look)), progress)
                    }
                    (old, new) => flood(dip.color, old.or(new).unwrap_or_default().1),
                };
                if progress < dip.midpoint {
                    mix([from, color], progress / dip.midpoint)
                } else {
                    mix([color, to], (progress - dip.midpoint) / (1.0 - dip.midpoint))
                }
            }
            Transition::Wipe(wipe) => self.wipe(wipe, [from, to], area, progress),
            Transition::Push(push) => sweep([from, to], [true, true], area, push.direction, progress),
            Transition::Slide(slide) => sweep([from, to], [false, true], area, slide.direction, progress),
        };
        Side { layer, extent }
    }

    fn wipe(
        &self,
        wipe: &WipeTransition,
        sides: [SceneLayer<P>; 2],
        area: Rect,
        progress: f64,
    ) -> SceneLayer<P> {
        let (level, softness) = match &self.ready.mask {
            Some(mask) => (luma_of(Content::Picture(mask.clone()), area), wipe.softness.max(LEAST_SOFTNESS)),
            None if wipe.softness < 1e-3 => {
                return sweep(sides, [false, false], area, wipe.direction, progress);
            }
            None => (Level::Ramp(area, wipe.direction), wipe.softness),
        };
        // The soft edge starts and ends wholly outside.
        let edge = progress * (1.0 + softness);
        split(sides, level, [edge, edge - softness])
    }

    fn sting(&self, field: usize, [from, to]: [SceneLayer<P>; 2], area: Rect) -> SceneLayer<P> {
        let shown = |clip: usize| self.shown.get(clip)?.get(field)?.clone();
        let under = match shown(1) {
            Some(matte) => split([from, to], luma_of(matte, area), [0.0, 1.0]),
            None if self.done[0] < self.cut_frame => from,
            None => to,
        };
        SceneLayer::Stack([under].into_iter().chain(shown(0).map(|clip| filling(clip, area))).collect())
    }
}

fn mix<P>([from, to]: [SceneLayer<P>; 2], progress: f64) -> SceneLayer<P> {
    SceneLayer::Sum(vec![(1.0 - progress, from), (progress, to)])
}

/// A color in a layer's outline.
fn flood<P>(color: Rgba, (look, matte): Outline<P>) -> SceneLayer<P> {
    let look = Layer { key: None, grade: Grade::default(), blur_px: 0.0, blend: Blend::Normal, ..look };
    matte.into_iter().fold(SceneLayer::new(Content::Color(color), look), SceneLayer::masked)
}

fn filling<P>(content: Content<P>, rect: Rect) -> SceneLayer<P> {
    SceneLayer::new(content, Layer { rect, fit: Fit::Stretch, ..Layer::default() })
}

fn luma_of<P>(content: Content<P>, area: Rect) -> Level<P> {
    Level::Of(filling(content, area), MatteBy::Luma)
}

/// The old side alone where the level is `old_at`, and the new alone where it is `new_at`.
fn split<P: Clone>(
    [from, to]: [SceneLayer<P>; 2],
    level: Level<P>,
    [old_at, new_at]: [f64; 2],
) -> SceneLayer<P> {
    let from = from.masked(Mask { level: level.clone(), none_at: new_at, all_at: old_at });
    SceneLayer::Sum(vec![(1.0, from), (1.0, to.masked(Mask { level, none_at: old_at, all_at: new_at }))])
}

/// A straight edge crosses `area`, and each side that `moves` goes along with it. They are added, so that
/// their shares of the pixels on the edge make up one.
fn sweep<P>(
    sides: [SceneLayer<P>; 2],
    moves: [bool; 2],
    area: Rect,
    way: Direction,
    progress: f64,
) -> SceneLayer<P> {
    let [across, down] = way.step();
    let side = |((mut layer, moves), gone): ((SceneLayer<P>, bool), f64)| {
        let by = [across * area.width * gone, down * area.height * gone];
        layer.shift(if moves { by } else { [0.0; 2] }, area.moved(by).within(area));
        (1.0, layer)
    };
    SceneLayer::Sum(sides.into_iter().zip(moves).zip([progress, progress - 1.0]).map(side).collect())
}
