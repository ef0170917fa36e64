//! How long sources last, before they are played.

use std::borrow::Cow;
use std::sync::Arc;

use lamina_model::settings::{FileFacts, FileSource, Item, Items, PlaylistSource, Source, Transition};
use lamina_model::time::{Rate, Span};

use super::lineup::lineup;

/// How long filler stands in for a file that cannot be played, and whose length nobody knows.
pub(super) const STAND_IN: Span = Span::millis(5000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Known(Span),
    Still,
    Endless,
    Unknown,
}

impl Length {
    pub fn known(self) -> Option<Span> {
        if let Self::Known(length) = self { Some(length) } else { None }
    }
}

/// It may look at the disk, so a channel's thread never asks it.
pub trait Lengths {
    /// Of the whole file's picture or, if it has none, its sound.
    fn of_file(&self, file: &FileSource) -> Length;
    fn watched(&self, folder: &str) -> Items;
    fn facts(&self, file: &FileSource) -> Option<Arc<FileFacts>>;
}

/// As an event or an item plays it, with its file's trims.
pub fn trimmed<'a>(source: &'a Source, lengths: &dyn Lengths) -> Cow<'a, Source> {
    let Source::File(file) = source else { return Cow::Borrowed(source) };
    lengths.facts(file).map_or(Cow::Borrowed(source), |facts| Cow::Owned(Source::File(facts.trim(file))))
}

pub fn length_of(source: &Source, lengths: &dyn Lengths, rate: Rate) -> Length {
    match &*trimmed(source, lengths) {
        Source::File(file) => match (lengths.of_file(file), file.out_s.map(Span::from_seconds)) {
            (Length::Still, _) => Length::Still,
            (_, None) if file.growing => Length::Endless,
            _ if file.looped => Length::Endless,
            (whole, out) => match whole.known().filter(|_| !file.growing).into_iter().chain(out).min() {
                Some(end) => {
                    Length::Known((end - Span::from_seconds(file.in_s)).max(Span::ZERO) * file.speed.recip())
                }
                None => Length::Unknown,
            },
        },
        Source::Playlist(playlist) if !playlist.loops() => {
            let items = lineup(playlist, lengths, rate);
            let each = items.iter().enumerate().map(|(index, item)| {
                let overlap =
                    if index == 0 { Span::ZERO } else { overlap(item_transition(playlist, item), rate) };
                Some(item_length(playlist, item, lengths, rate)? - overlap)
            });
            each.reduce(|sum, next| Some(sum? + next?))
                .unwrap_or(Some(Span::ZERO))
                .map_or(Length::Endless, Length::Known)
        }
        Source::Replay(replay) => replay.length().map_or(Length::Endless, Length::Known),
        _ => Length::Endless,
    }
}

/// `None` if it has no end. One that cannot be played is passed over.
pub(super) fn item_length(
    playlist: &PlaylistSource,
    item: &Item,
    lengths: &dyn Lengths,
    rate: Rate,
) -> Option<Span> {
    match length_of(&item.source, lengths, rate) {
        Length::Unknown => Some(item.duration_s.map(Span::from_seconds).unwrap_or_default()),
        length => Bounds::of_item(playlist, item).end(length),
    }
}

pub(super) fn item_transition<'a>(playlist: &'a PlaylistSource, item: &'a Item) -> &'a Transition {
    item.transition.as_ref().unwrap_or(&playlist.transition)
}

/// How much earlier a follow-on starts for its transition. A stinger's length is known only once it is loaded.
pub fn overlap(transition: &Transition, rate: Rate) -> Span {
    rate.span(transition.lead_frames().into())
}

/// Which stretch of a source is to play, in channel time from its own start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Bounds {
    pub from: Span,
    /// Where a break comes.
    pub to: Option<Span>,
    /// In place of the source's own length.
    pub duration: Option<Span>,
    /// The same, if it is a still picture.
    pub still: Option<Span>,
}

impl Bounds {
    pub fn of_item(playlist: &PlaylistSource, item: &Item) -> Self {
        let (duration, still) =
            (item.duration_s.map(Span::from_seconds), Some(Span::from_seconds(playlist.still_s)));
        Self { duration, still, ..Self::default() }
    }

    pub fn fixed(&self, length: Length) -> Option<Span> {
        self.duration.or(self.still.filter(|_| length == Length::Still))
    }

    /// Of the source, with all its parts.
    pub fn whole(&self, length: Length) -> Option<Span> {
        self.fixed(length).or(length.known()).or((length == Length::Unknown).then_some(STAND_IN))
    }

    pub fn end(&self, length: Length) -> Option<Span> {
        sooner(self.to, self.whole(length))
    }

    pub fn span(&self, length: Length) -> Option<Span> {
        self.end(length).map(|end| (end - self.from).max(Span::ZERO))
    }
}

/// Where `None` is never.
pub(super) fn sooner<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}
