//! Plays routes and feeds side by side. Each tile is a small scene of its own, so one that stands still is not mixed again.

mod layout;

use lamina_model::scene::{Content, Routed};
use lamina_model::settings::{Layer, MultiviewerSource, Tally};
use lamina_model::sound::SoundVersion;
use lamina_model::status::{Alarm, LayerState, SourceStatus};
use lamina_model::time::Span;

pub use self::layout::Layout;
use self::layout::Reading;
use crate::meter::{Meter, is_silent};
use crate::player::Playing;
use crate::tally::TimeLeft;
use crate::{Player, Tick};

/// What a tile may warn of.
#[derive(Clone, Copy, PartialEq)]
pub enum Warning {
    NoSignal,
    Alarm(Alarm),
}

/// What a source says of itself.
#[derive(Clone, Default)]
pub struct Signals {
    pub tally: Tally,
    pub warnings: Vec<Warning>,
    pub time_left: Option<TimeLeft>,
}

impl Signals {
    pub(crate) fn lost() -> Self {
        Self { warnings: vec![Warning::NoSignal], ..Self::default() }
    }
}

struct Tile<P> {
    player: Player<P>,
    name: String,
    label: Option<Content<P>>,
    tally: Option<Tally>,
    meter: Meter,
    silent_for: Span,
    /// The latest, so that they stay equal while nothing changes.
    picture: Option<Routed<P>>,
    whole: Option<Routed<P>>,
}

pub struct Multiviewer<P> {
    tiles: Vec<Tile<P>>,
    layout: Layout,
    badges: Vec<(Warning, Content<P>)>,
    /// Those of a time.
    letters: Vec<(char, Content<P>)>,
    alarm_after: Span,
    shown: Option<Routed<P>>,
}

impl<P: Clone + PartialEq> Multiviewer<P> {
    /// `tiles` has a player and a drawn label for each of the source's.
    pub fn new(
        source: &MultiviewerSource,
        layout: Layout,
        tiles: Vec<(Player<P>, Option<Content<P>>)>,
        badges: Vec<(Warning, Content<P>)>,
        letters: Vec<(char, Content<P>)>,
        alarm_after: Span,
    ) -> Self {
        let tiles = tiles.into_iter().zip(&source.tiles).map(|((player, label), tile)| Tile {
            player,
            name: tile.label(),
            label,
            tally: tile.tally,
            meter: Meter::default(),
            silent_for: Span::ZERO,
            picture: None,
            whole: None,
        });
        let mut multiviewer =
            Self { tiles: tiles.collect(), layout, badges, letters, alarm_after, shown: None };
        multiviewer.draw(multiviewer.tiles.iter().map(|tile| tile.player.peek()).collect());
        multiviewer
    }

    pub(crate) fn players(&mut self) -> impl Iterator<Item = &mut Player<P>> {
        self.tiles.iter_mut().map(|tile| &mut tile.player)
    }

    /// Its sources play on through a pause, so that they are current after it.
    pub(crate) fn tick(&mut self, outer: &Playing) -> Vec<Option<Content<P>>> {
        // Its meters show each source as it comes.
        let tick =
            Tick { versions: [SoundVersion::STEREO].into(), loudness_lufs: None, ..outer.tick.clone() };
        // Being watched here does not put a feed on air.
        let unseen = Layer { opacity: 0.0, ..Layer::default() };
        let playing = Playing::new(&tick, [&unseen; 2], false);
        let played = Vec::from_iter(self.tiles.iter_mut().map(|tile| tile.play(&playing)));
        let field = |field: usize| {
            if !outer.paused {
                self.draw(played.iter().map(|fields| fields[field].clone()).collect());
            }
            self.peek()
        };
        (0..tick.fields).map(field).collect()
    }

    fn draw(&mut self, contents: Vec<Option<Content<P>>>) {
        let layout = &self.layout;
        let tiles = self.tiles.iter_mut().zip(contents).map(|(tile, content)| {
            let Signals { tally, warnings, time_left } = tile.signals(self.alarm_after);
            let time_left = time_left.map(|time| time.left.as_countdown()).unwrap_or_default();
            let drawn = |letter| Some(self.letters.iter().find(|(own, _)| *own == letter)?.1.clone());
            let badges = self.badges.iter().filter(|(warning, _)| warnings.contains(warning));
            let content = content.filter(|_| !warnings.contains(&Warning::NoSignal));
            let scene = layout.tile(Reading {
                picture: content.map(|content| shrink(content, layout.picture_size(), &mut tile.picture)),
                label: tile.label.clone(),
                tally: tile.tally.unwrap_or(tally),
                badges: badges.map(|(_, badge)| badge.clone()).collect(),
                peaks_db: tile.meter.levels(2).peak_db,
                time_left: time_left.chars().filter_map(drawn).collect(),
            });
            Content::Routed(Routed::following(&mut tile.whole, scene, layout.tile_raster()))
        });
        Routed::following(&mut self.shown, layout.wall(tiles), layout.raster);
    }

    pub(crate) fn peek(&self) -> Option<Content<P>> {
        self.shown.clone().map(Content::Routed)
    }

    pub(crate) fn status(&self) -> SourceStatus {
        let fault = |tile: &Tile<P>| Some(format!("tile {:?}: {}", tile.name, tile.player.status().error?));
        SourceStatus {
            state: LayerState::Playing,
            error: self.tiles.iter().find_map(fault),
            ..SourceStatus::default()
        }
    }
}

impl<P: Clone + PartialEq> Tile<P> {
    fn play(&mut self, playing: &Playing) -> Vec<Option<Content<P>>> {
        let mut sound = playing.tick.silence();
        let contents = self.player.tick(playing, &mut sound);
        self.meter.add(&sound, playing.tick.audio_channels());
        self.silent_for = if is_silent(&sound) { self.silent_for + playing.tick.length } else { Span::ZERO };
        contents
    }

    fn signals(&self, alarm_after: Span) -> Signals {
        let is_playing = self.player.status().state == LayerState::Playing;
        match &self.player {
            Player::Route(route) if is_playing => route.signals(),
            Player::Feed(feed) => {
                let silence = (self.silent_for >= alarm_after).then_some(Warning::Alarm(Alarm::Silence));
                let warning = if is_playing { silence } else { Some(Warning::NoSignal) };
                Signals { tally: feed.tally(), warnings: Vec::from_iter(warning), time_left: None }
            }
            _ => Signals::lost(),
        }
    }
}

/// Another channel is mixed at the size that it is shown at.
fn shrink<P: Clone + PartialEq>(
    content: Content<P>,
    size: [u32; 2],
    latest: &mut Option<Routed<P>>,
) -> Content<P> {
    let Content::Routed(Routed(routed)) = &content else { return content };
    let (scene, raster) = &**routed;
    let small = raster.fitted(size);
    Content::Routed(Routed::following(latest, scene.clone().resized(raster, &small), small))
}
