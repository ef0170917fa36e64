//! A file is named for what it holds: `a:50` is 50 frames, `a:50:24` is at 24 a second, and `a:50!20` breaks after 20.
//! Any other name is missing. A picture is its file's letter and its frame's number, and a sample is its own index.

use std::sync::Arc;

use jiff::Timestamp;
use lamina_model::playout::AsRun;
use lamina_model::scene::Content;
use lamina_model::settings::{FileSource, Items, PlaylistSource, Schedule, Source, parse};
use lamina_model::sound::{Sound, Speaker};
use lamina_model::time::{Rate, ReelTime, SourceTime, Span};
use serde_json::{Value, json};

use crate::player::Playing;
use crate::*;

pub type Picture = (char, i64);
pub const NOTHING: Picture = (' ', 0);

struct Tape {
    letter: char,
    rate: Rate,
    frames: i64,
    breaks_at: Option<i64>,
    next: i64,
    has_sound: bool,
    is_over: bool,
}

impl Supply<Picture> for Tape {
    fn poll(&mut self) -> Option<Supplied<Picture>> {
        if self.next == self.breaks_at.unwrap_or(self.frames) {
            let ending = self.breaks_at.map_or(Supplied::End, |_| Supplied::Failed("unreadable".into()));
            return (!std::mem::replace(&mut self.is_over, true)).then_some(ending);
        }
        let [start, end] = [self.next, self.next + 1].map(|frame| ReelTime::at(self.rate.span(frame)));
        let sound = self.has_sound.then(|| Sound {
            start: start.sample(),
            first_channel: 0,
            speakers: [Speaker::Mono].into(),
            samples: (start.sample()..end.sample()).map(|index| index as f32).collect(),
        });
        let (position, picture) = (SourceTime::at(start.since_zero()), Some((self.letter, self.next)));
        self.next += 1;
        Some(Supplied::Slice(Slice {
            start,
            end,
            position,
            picture,
            sounds: Vec::from_iter(sound),
            captions: Vec::new(),
        }))
    }
}

#[derive(Clone, Copy)]
struct Shelf {
    rate: Rate,
    has_sound: bool,
}

impl Shelf {
    fn tape(&self, file: &FileSource) -> Option<Tape> {
        let (name, breaks_at) =
            file.path.split_once('!').map_or((&*file.path, None), |(name, at)| (name, at.parse().ok()));
        let mut parts = name.split(':');
        let (letter, frames) = (parts.next()?.chars().next()?, parts.next()?.parse().ok()?);
        let rate = parts.next().map_or(self.rate, |rate| rate.parse().unwrap());
        Some(Tape { letter, rate, frames, breaks_at, next: 0, has_sound: self.has_sound, is_over: false })
    }

    fn player(&self, source: &Source, offset: Span) -> Result<Player<Picture>, String> {
        if let Some(settings) = source.playlist() {
            let mut order = RunningOrder::new(settings.clone(), settings.items.clone());
            order.go_on(None, offset, self, self.rate);
            let mut playlist = Playlist::new(order, Arc::new(*self), None);
            while !playlist.preroll(self.rate) {}
            return Ok(Player::Playlist(Box::new(playlist)));
        }
        let tape = self.tape(source.file().unwrap()).ok_or("there is no such file")?;
        let mut player = Player::Clip(Box::new(Clip::new(Box::new(tape))));
        player.shift(offset, source.file(), self.rate);
        Ok(player)
    }
}

impl Lengths for Shelf {
    fn of_file(&self, file: &FileSource) -> Length {
        self.tape(file).map_or(Length::Unknown, |tape| Length::Known(tape.rate.span(tape.frames)))
    }

    fn watched(&self, _: &str) -> Items {
        Items::default()
    }
}

impl Loader<Picture> for Shelf {
    fn open(&self, order: &Order) -> Ticket<Opened<Picture>> {
        let source = order.source.as_ref().unwrap();
        let transition = ReadyTransition { settings: order.transition.clone(), ..Default::default() };
        let ready = self.player(source, order.offset()).map(|player| (player, transition));
        let mut opened = Some(Opened { length: length_of(source, self, self.rate), ready });
        Box::new(move || opened.take())
    }

    fn measure(&self, job: Measuring) {
        job(self);
    }
}

pub fn file(path: &str) -> Value {
    json!({"type": "file", "path": path})
}

/// Frames `from..to` of each file.
pub fn pictures(stretches: &[(char, i64, i64)]) -> Vec<Picture> {
    stretches.iter().flat_map(|&(letter, from, to)| (from..to).map(move |frame| (letter, frame))).collect()
}

pub fn timetable(schedule: Value) -> Arc<Timetable> {
    Arc::new(Timetable::new(parse::<Schedule>(schedule).unwrap()))
}

pub struct Rig {
    pub player: Player<Picture>,
    shelf: Shelf,
    pub frame: u64,
    pub sound: Vec<f32>,
    /// The entries that are over.
    pub as_run: Vec<AsRun>,
    /// The frame of each secondary event, with the path of its first request.
    pub fired: Vec<(u64, String)>,
}

impl Rig {
    fn new(shelf: Shelf, player: Player<Picture>, frame: u64) -> Self {
        Self { player, shelf, frame, sound: Vec::new(), as_run: Vec::new(), fired: Vec::new() }
    }

    pub fn playlist(rate: &str, settings: Value) -> Self {
        let shelf = Shelf { rate: rate.parse().unwrap(), has_sound: true };
        let source = Source::Playlist(Box::new(parse::<PlaylistSource>(settings).unwrap()));
        Self::new(shelf, shelf.player(&source, Span::ZERO).unwrap(), 0)
    }

    /// With one sample a frame, which is what lets a month pass in seconds.
    pub fn schedule(rate: &str, epoch: Timestamp, frame: u64, schedule: Value) -> Self {
        let shelf = Shelf { rate: rate.parse().unwrap(), has_sound: false };
        let grid = Grid { origin: epoch.into(), rate: shelf.rate };
        let scheduler = Scheduler::new(timetable(schedule), Arc::new(shelf), grid, frame);
        Self::new(shelf, Player::Schedule(Box::new(scheduler)), frame)
    }

    pub fn scheduler(&mut self) -> &mut Scheduler<Picture> {
        let Player::Schedule(scheduler) = &mut self.player else { panic!("it has no schedule") };
        scheduler
    }

    pub fn opened(&self, path: &str) -> Box<Opened<Picture>> {
        let source = parse(file(path)).unwrap();
        let ready = self.shelf.player(&source, Span::ZERO).map(|player| (player, Default::default()));
        Box::new(Opened { length: length_of(&source, &self.shelf, self.shelf.rate), ready })
    }

    pub fn tick(&mut self) -> Picture {
        let (frame, rate) = (self.frame, self.shelf.rate);
        let samples = if self.shelf.has_sound {
            (rate.samples_before(frame + 1) - rate.samples_before(frame)) as usize
        } else {
            1
        };
        let first_sample = rate.samples_before(frame);
        let tick = Tick {
            frame,
            rate,
            epoch: None,
            origin: jiff::Timestamp::UNIX_EPOCH.into(),
            length: rate.span(1),
            fields: 1,
            first_sample,
            samples,
            audio_channels: 2,
            loudness_lufs: None,
        };
        let (playing, mut sound) = (Playing::plain(&tick), tick.silence());
        // As the manual clock waits. A file that has ended has nothing more to gather.
        (0..4).any(|_| self.player.gather(&playing));
        let shown = self.player.tick(&playing, &mut sound);
        self.sound.extend(sound.iter().step_by(2).filter(|_| self.shelf.has_sound));
        self.collect();
        self.frame += 1;
        if let Some(Content::Picture(picture)) = shown[0] { picture } else { NOTHING }
    }

    pub fn collect(&mut self) {
        let Player::Schedule(scheduler) = &mut self.player else { return };
        self.fired
            .extend(scheduler.take_fired().iter().map(|fired| (self.frame, fired.requests[0].path.clone())));
        for news in scheduler.take_news() {
            if let News::Ended(entry) | News::Missed(entry) = news {
                self.as_run.push(entry);
            }
        }
    }

    pub fn run(&mut self, frames: usize) -> Vec<Picture> {
        (0..frames).map(|_| self.tick()).collect()
    }
}
