//! A source that is drawn: text, a gradient, an SVG file or a web page. Other threads do the drawing.

use lamina_model::marks::PageMark;
use lamina_model::pair::Scrolled;
use lamina_model::scene::Content;
use lamina_model::settings::{Layer, PageCall, Reached, Source};
use lamina_model::status::SourceStatus;
use lamina_model::time::{Rate, Span, WallTime};

/// The frame that a graphic is wanted for.
pub struct View<'a> {
    pub frame: u64,
    pub rate: Rate,
    pub fields: usize,
    /// The wall time of frame 0.
    pub origin: WallTime,
    pub paused: bool,
    /// Its layer as it is, and as it will be once its tweens are over. A cue has none yet.
    pub looks: Option<[&'a Layer; 2]>,
    /// By layer.
    pub times_left: &'a [(u32, crate::TimeLeft)],
}

/// None of these waits.
pub trait Graphic<P>: Send {
    /// Asks for this frame and those after it. False if the channel is to wait for it.
    fn gather(&mut self, view: &View) -> bool;

    /// What each field shows.
    fn tick(&mut self, view: &View) -> Vec<Option<Content<P>>>;

    fn peek(&self) -> Option<Content<P>>;

    fn status(&self) -> SourceStatus;

    /// For a change that it plays on through.
    fn change(&mut self, _: &Source) {}

    fn scrolled(&self) -> Option<Scrolled> {
        None
    }

    /// Goes to where it is this long after it had scrolled so far.
    fn join_scroll(&mut self, _: Scrolled, _after: Span) {}

    /// Of a page that calls have changed.
    fn page_mark(&self) -> Option<PageMark> {
        None
    }

    fn page(&mut self) -> Option<&mut dyn Callable> {
        None
    }
}

/// A page. It is drawn ahead of the channel, so it must be told of a call that much earlier.
pub trait Callable {
    /// No other page has it.
    fn id(&self) -> u64;

    fn frames_ahead(&self) -> u64;

    /// To show `frames_ahead` after the next frame.
    fn call(&mut self, calls: &[PageCall]);

    /// Before its first frame: comes back as calls had left it, earlier in the same airing.
    fn resume(&mut self, mark: &PageMark);

    /// After a frame: where an OGraf graphic has just said that it is.
    fn take_reached(&mut self) -> Option<Reached>;
}
