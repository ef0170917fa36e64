//! A file is named for what it holds: `a:50` is 50 frames, `a:50:24` is at 24 a second, and `a:50!20` breaks after 20.
//! Any other name is missing. A picture is its file's letter and its frame's number, and a sample is its own index.
//! A feed's pictures are `~` and the channel's frame, and a file `hung` never opens.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use lamina_model::marks::ScheduleMark;
use lamina_model::playout::{AsRun, Departure};
use lamina_model::scene::Content;
use lamina_model::scte35::Section;
use lamina_model::settings::{
    BreakNow, FileFacts, FileSource, Items, PlaylistSource, Schedule, Source, parse,
};
use lamina_model::sound::{Sound, Speaker};
use lamina_model::status::FeedStatus;
use lamina_model::time::{Rate, SourceTime, Span, TimelineTime};
use serde_json::{Value, json};

use crate::player::Playing;
use crate::*;

pub type Picture = (char, i64);
pub const NOTHING: Picture = (' ', 0);

struct TestFile {
    letter: char,
    rate: Rate,
    /// The frame at its in point.
    first: i64,
    frames: i64,
    breaks_at: Option<i64>,
    next: i64,
    has_sound: bool,
    is_over: bool,
    outside: Arc<Outside>,
}

impl Supply<Picture> for TestFile {
    fn poll(&mut self) -> Option<Supplied<Picture>> {
        if self.outside.slow_file.lock().unwrap().is_some_and(|slow| slow == (self.letter, self.next)) {
            return None;
        }
        if self.next == self.breaks_at.unwrap_or(self.frames) {
            let ending = self.breaks_at.map_or(Supplied::End, |_| Supplied::Failed("unreadable".into()));
            return (!std::mem::replace(&mut self.is_over, true)).then_some(ending);
        }
        let [start, end] = [self.next, self.next + 1].map(|frame| TimelineTime::at(self.rate.span(frame)));
        let sound = self.has_sound.then(|| Sound {
            start: start.sample(),
            first_channel: 0,
            track: None,
            speakers: [Speaker::Mono].into(),
            samples: (start.sample()..end.sample()).map(|index| index as f32).collect(),
        });
        let number = self.first + self.next;
        let (position, picture) = (SourceTime::at(self.rate.span(number)), Some((self.letter, number)));
        self.next += 1;
        Some(Supplied::Slice(Slice {
            start,
            end,
            position,
            picture,
            sounds: Vec::from_iter(sound),
            captions: Vec::new(),
            subtitles: Vec::new(),
        }))
    }

    fn expect_soon(&mut self) {
        self.outside.expected.lock().unwrap().entry(self.letter).or_insert(self.outside.frame.load(Relaxed));
    }
}

/// What a test can change outside the player.
#[derive(Default)]
pub struct Outside {
    frame: AtomicU64,
    pub feed_is_down: AtomicBool,
    /// No file opens, though their lengths are remembered.
    pub media_is_away: AtomicBool,
    /// How many frames it takes to open a source.
    pub slowness: AtomicU64,
    /// The file whose decoder has stopped, and at which of its frames.
    pub slow_file: Mutex<Option<Picture>>,
    /// By path.
    pub facts: Mutex<HashMap<String, Arc<FileFacts>>>,
    /// The frame on which each file was first told that its turn is near.
    pub expected: Mutex<HashMap<char, u64>>,
    /// What the feed is about to send, each for the frame that it comes in.
    pub cues: Mutex<Vec<Section>>,
    /// No frame passes while a playlist opens its first items, so they may fail but cannot be slow.
    is_prerolling: AtomicBool,
    pub flakiness: Mutex<Option<Flakiness>>,
}

/// One opening in ten takes three seconds, or fails. The next of that source does neither.
pub struct Flakiness {
    random: fastrand::Rng,
    spared: HashSet<String>,
    pub faults: usize,
}

impl Flakiness {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), spared: HashSet::new(), faults: 0 }
    }

    /// If it strikes, whether that is by failing.
    fn strikes(&mut self, name: String) -> Option<bool> {
        if self.spared.remove(&name) || self.random.u8(..10) > 0 {
            return None;
        }
        self.spared.insert(name);
        self.faults += 1;
        Some(self.random.bool())
    }
}

struct Sender {
    loader: TestLoader,
    /// The first picture, the next to be taken, and the next to come.
    pictures: Option<[i64; 3]>,
}

impl FeedSupply<Picture> for Sender {
    fn reception(&mut self) -> Reception {
        let (outside, time) = (&self.loader.outside, |frame| SourceTime::at(self.loader.rate.span(frame)));
        let now = outside.frame.load(Relaxed) as i64;
        if !outside.feed_is_down.load(Relaxed) {
            self.pictures.get_or_insert([now; 3])[2] = now + 1;
        }
        let received =
            self.pictures.map(|[from, _, to]| Received { from: time(from), to: time(to), is_pulled: false });
        Reception { received, ..Reception::default() }
    }

    fn next_picture(&mut self) -> Option<(SourceTime, Picture)> {
        let [_, next, _] = self.pictures.as_mut().filter(|[_, next, to]| next < to)?;
        *next += 1;
        Some((SourceTime::at(self.loader.rate.span(*next - 1)), ('~', *next - 1)))
    }

    fn next_sound(&mut self) -> Option<Sound> {
        None
    }

    fn next_cue(&mut self) -> Option<(Option<SourceTime>, Section)> {
        Some((None, self.loader.outside.cues.lock().unwrap().pop()?))
    }

    fn report(&self) -> FeedStatus {
        FeedStatus::default()
    }
}

#[derive(Clone)]
struct TestLoader {
    rate: Rate,
    has_sound: bool,
    outside: Arc<Outside>,
}

impl TestLoader {
    fn test_file(&self, file: &FileSource) -> Option<TestFile> {
        let (name, breaks_at) =
            file.path.split_once('!').map_or((&*file.path, None), |(name, at)| (name, at.parse().ok()));
        let mut parts = name.split(':');
        let (letter, frames) = (parts.next()?.chars().next()?, parts.next()?.parse().ok()?);
        let rate = parts.next().map_or(self.rate, |rate| rate.parse().unwrap());
        let (has_sound, outside) = (self.has_sound, self.outside.clone());
        Some(TestFile {
            letter,
            rate,
            first: 0,
            frames,
            breaks_at,
            next: 0,
            has_sound,
            is_over: false,
            outside,
        })
    }

    fn player(&self, source: &Source, offset: Span) -> Result<Player<Picture>, String> {
        if let Some(settings) = source.playlist() {
            let mut order = RunningOrder::new(settings.clone(), lineup(settings, self, self.rate));
            order.go_on(None, offset, self, self.rate);
            let mut playlist = Playlist::new(order, Arc::new(self.clone()), None);
            let slowness = self.outside.slowness.swap(0, Relaxed);
            self.outside.is_prerolling.store(true, Relaxed);
            while !playlist.preroll(self.rate) {}
            self.outside.is_prerolling.store(false, Relaxed);
            self.outside.slowness.store(slowness, Relaxed);
            return Ok(Player::Playlist(Box::new(playlist)));
        }
        if let Source::Stream(settings) = source {
            let fallback = settings.fallback.as_ref().map(|fallback| self.player(fallback, Span::ZERO));
            let error = fallback.as_ref().and_then(|opened| opened.as_ref().err().cloned());
            let sender = Sender { loader: self.clone(), pictures: None };
            let feed = Feed::new(Box::new(sender), settings.clone(), fallback.and_then(Result::ok));
            return Ok(Player::Feed(Box::new(feed.retrying_fallback(Arc::new(self.clone()), error))));
        }
        if let Source::Color(source) = source {
            return Ok(Player::Color(source.color));
        }
        let source = &*trimmed(source, self);
        let test_file =
            self.test_file(source.file().unwrap()).filter(|_| !self.outside.media_is_away.load(Relaxed));
        let (mut test_file, file) = (test_file.ok_or("there is no such file")?, source.file().unwrap());
        let frame_at = |seconds: f64| (seconds * test_file.rate.per_second()).round() as i64;
        let (first, end) = (frame_at(file.in_s), file.out_s.map_or(test_file.frames, frame_at));
        (test_file.first, test_file.frames) = (first, end.min(test_file.frames) - first);
        let mut player = Player::Clip(Box::new(Clip::new(Box::new(test_file))));
        player.shift(offset, source.file(), self.rate);
        Ok(player)
    }
}

impl Lengths for TestLoader {
    fn of_file(&self, file: &FileSource) -> Length {
        self.test_file(file)
            .map_or(Length::Unknown, |test_file| Length::Known(test_file.rate.span(test_file.frames)))
    }

    fn watched(&self, _: &str) -> Items {
        Items::default()
    }

    fn facts(&self, file: &FileSource) -> Option<Arc<FileFacts>> {
        self.outside.facts.lock().unwrap().get(&file.path).cloned()
    }
}

impl Loader<Picture> for TestLoader {
    fn open(&self, request: &LoadRequest, _: Span) -> Ticket<Opened<Picture>> {
        let source = request.source.as_ref().unwrap();
        let transition = ReadyTransition { settings: request.transition.clone(), ..Default::default() };
        let ready = self.player(source, request.offset()).map(|player| (player, transition));
        let fault = self.outside.flakiness.lock().unwrap().as_mut().and_then(|it| it.strikes(source.name()));
        let ready = if fault == Some(true) { Err("its server answers 503".into()) } else { ready };
        let title = source.file().and_then(|file| self.facts(file)?.name());
        let mut opened = Some(Opened { length: length_of(source, self, self.rate), title, ready });
        opened.take_if(|_| source.name() == "hung");
        let outside = self.outside.clone();
        let is_slow = fault == Some(false) && !outside.is_prerolling.load(Relaxed);
        let delay = if is_slow { 3 * self.rate.per_second() as u64 } else { 0 };
        let ready_at = outside.frame.load(Relaxed) + outside.slowness.load(Relaxed) + delay;
        Box::new(move || opened.take_if(|_| outside.frame.load(Relaxed) >= ready_at))
    }

    fn measure(&self, job: Measuring) {
        job(self);
    }
}

pub fn feed() -> Value {
    json!({"type": "stream", "url": "udp://127.0.0.1:9"})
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
    loader: TestLoader,
    pub frame: u64,
    pub sound: Vec<f32>,
    /// The entries that are over.
    pub as_run: Vec<AsRun>,
    /// The frame of each secondary event, with the path of its first request, after `late` or `left` if it is.
    pub fired: Vec<(u64, String)>,
}

impl Rig {
    fn new(loader: TestLoader, player: Player<Picture>, frame: u64) -> Self {
        Self { player, loader, frame, sound: Vec::new(), as_run: Vec::new(), fired: Vec::new() }
    }

    pub fn playlist(rate: &str, settings: Value) -> Self {
        let loader = TestLoader { rate: rate.parse().unwrap(), has_sound: true, outside: Arc::default() };
        let source = Source::Playlist(Box::new(parse::<PlaylistSource>(settings).unwrap()));
        Self::new(loader.clone(), loader.player(&source, Span::ZERO).unwrap(), 0)
    }

    /// With one sample a frame, which is what lets a month pass in seconds.
    pub fn schedule(rate: &str, epoch: Timestamp, frame: u64, schedule: Value) -> Self {
        Self::with_facts(rate, epoch, frame, schedule, json!({}))
    }

    /// `facts` is by path.
    pub fn with_facts(rate: &str, epoch: Timestamp, frame: u64, schedule: Value, facts: Value) -> Self {
        let facts = serde_json::from_value::<HashMap<String, FileFacts>>(facts).unwrap();
        let facts = Mutex::new(facts.into_iter().map(|(path, facts)| (path, facts.into())).collect());
        let outside = Arc::new(Outside { facts, ..Outside::default() });
        let loader = TestLoader { rate: rate.parse().unwrap(), has_sound: false, outside };
        let timetable = Arc::new(Timetable::new(parse(schedule).unwrap()).with_facts(&loader));
        let grid = Grid { origin: epoch.into(), rate: loader.rate };
        let scheduler = Scheduler::new(timetable, Arc::new(loader.clone()), grid, frame);
        Self::new(loader, Player::Schedule(Box::new(scheduler)), frame)
    }

    pub fn scheduler(&mut self) -> &mut Scheduler<Picture> {
        let Player::Schedule(scheduler) = &mut self.player else { panic!("it has no schedule") };
        scheduler
    }

    /// The count of held frames after a file has stopped for 3 frames past its 10th, and after `then` more frames.
    pub fn starve(&mut self, letter: char, then: usize) -> [Option<u64>; 2] {
        *self.outside().slow_file.lock().unwrap() = Some((letter, 10));
        while self.run(1) != [(letter, 9)] {}
        self.run(3);
        *self.outside().slow_file.lock().unwrap() = None;
        [0, then].map(|frames| {
            self.run(frames);
            self.player.status().starved_frames
        })
    }

    pub fn outside(&self) -> &Outside {
        &self.loader.outside
    }

    /// It is down for some frames, and comes back with only what a store would have.
    pub fn crash(&mut self, frames: u64) {
        let (schedule, grid) = ((*self.scheduler().timetable().schedule).clone(), self.scheduler().grid());
        let mark: ScheduleMark = serde_json::from_value(json!(self.scheduler().mark())).unwrap();
        self.collect();
        self.scheduler().stop(Departure::Interrupted);
        // The store has the entry on air, and none that was still to be made.
        for update in self.scheduler().take_updates() {
            if let ScheduleUpdate::Ended(entry) = update {
                self.as_run.push(entry);
            }
        }
        self.frame += frames;
        let timetable =
            Arc::new(Timetable::new(schedule).with_facts(&self.loader).with_fixed_starts(&mark.fixed_starts));
        self.player = Player::Schedule(Box::new(Scheduler::new(
            timetable,
            Arc::new(self.loader.clone()),
            grid,
            self.frame,
        )));
        self.resume(mark);
    }

    pub fn control(&mut self, control: Control<Picture>) {
        self.scheduler().control(control).unwrap();
    }

    /// The id of the event that a take would start.
    pub fn next(&mut self) -> Option<String> {
        let (event, _) = self.scheduler().next_to_take()??;
        Some(self.scheduler().timetable().schedule.events[event].id.clone())
    }

    pub fn resume(&mut self, mark: ScheduleMark) {
        let timetable = self.scheduler().timetable().clone();
        self.scheduler().resume(mark, timetable);
    }

    /// As a request does it.
    pub fn edit(&mut self, schedule: Value) {
        let (old, grid) = (self.scheduler().timetable().clone(), self.scheduler().grid());
        let on_air = self.scheduler().mark().event;
        let new = Timetable::new(parse(schedule).unwrap()).in_place_of(
            &old,
            (grid.time_of(self.frame), on_air.as_ref()),
            &self.loader,
            grid,
        );
        self.scheduler().replace(Arc::new(new));
    }

    /// The id of each event in the plan, with the frame that it starts on.
    pub fn plan(&mut self, until_frame: u64) -> Vec<(String, u64)> {
        let (timetable, grid) = (self.scheduler().timetable().clone(), self.scheduler().grid());
        let slots = timetable.slots(None, grid.origin - Span::millis(1), &self.loader, grid);
        let slots =
            slots.map(|slot| (timetable.schedule.events[slot.event].id.clone(), grid.frame_at(slot.start)));
        slots.take_while(|&(_, frame)| frame < until_frame).collect()
    }

    pub fn override_with(&mut self, path: &str) {
        let (settings, opened) = (parse(json!({"source": file(path)})).unwrap(), self.opened(path));
        self.scheduler().control(Control::Override(Box::new(settings), opened)).unwrap();
    }

    /// As a request does it, which opens the break before it asks.
    pub fn break_now(&mut self, settings: Value) -> Result<(), &'static str> {
        let (settings, loader) = (parse::<BreakNow>(settings).unwrap(), self.loader.clone());
        let length = settings.duration_s.map(Span::from_seconds);
        let source =
            self.scheduler().timetable().request_for_break(&settings.items, length, 1).source.unwrap();
        let ready = loader.player(&source, Span::ZERO).map(|player| (player, Default::default()));
        let opened = Opened { length: length_of(&source, &loader, loader.rate), title: None, ready };
        self.scheduler().control(Control::Break(settings.into(), 1, opened.into()))
    }

    pub fn lengths(&self) -> impl Lengths + use<> {
        self.loader.clone()
    }

    pub fn opened(&self, path: &str) -> Box<Opened<Picture>> {
        let source = parse(file(path)).unwrap();
        let ready = self.loader.player(&source, Span::ZERO).map(|player| (player, Default::default()));
        Box::new(Opened { length: length_of(&source, &self.loader, self.loader.rate), title: None, ready })
    }

    pub fn tick(&mut self) -> Picture {
        let (frame, rate) = (self.frame, self.loader.rate);
        self.loader.outside.frame.store(frame, Relaxed);
        let plain = Tick::plain(jiff::Timestamp::UNIX_EPOCH.into(), rate, frame);
        let tick = Tick {
            length: rate.span(1),
            samples: if self.loader.has_sound { plain.samples } else { 1 },
            ..plain
        };
        let (playing, mut sound) = (Playing::plain(&tick), tick.silence());
        // As the manual clock waits. A file that has ended has nothing more to gather.
        (0..4).any(|_| self.player.gather(&playing));
        let shown = self.player.tick(&playing, &mut sound);
        self.sound.extend(sound.iter().step_by(2).filter(|_| self.loader.has_sound));
        self.collect();
        self.frame += 1;
        if let Some(Content::Picture(picture)) = shown[0] { picture } else { NOTHING }
    }

    pub fn collect(&mut self) {
        let Player::Schedule(scheduler) = &mut self.player else { return };
        for fired in scheduler.take_fired() {
            let how = match fired {
                Fired::OnTime(_) => "",
                Fired::Late(_) => "late ",
                Fired::Left(_) => "left ",
            };
            self.fired.extend(
                fired.secondaries().iter().map(|it| (self.frame, format!("{how}{}", it.requests[0].path))),
            );
        }
        for update in scheduler.take_updates() {
            if let ScheduleUpdate::Ended(entry) | ScheduleUpdate::Missed(entry) = update {
                self.as_run.push(entry);
            }
        }
    }

    pub fn run(&mut self, frames: usize) -> Vec<Picture> {
        (0..frames).map(|_| self.tick()).collect()
    }
}
