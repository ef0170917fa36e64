//! Pushes an HLS output. Each round takes the playlists as they are then, uploads the segments in them that the origin
//! lacks, and then the playlists. Nothing is queued, so an outage of any length costs one window's uploads.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::ErrorKind;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use lamina_common::{contain, spawn};
use lamina_model::Error;
use lamina_model::settings::{FolderUrl, HlsOutput};
use lamina_model::status::OutputState;
use lamina_remote::{Content, Found, RemoteFolder};
use parking_lot::Mutex;

use super::at_once::at_once;
use super::backoff::Backoff;
use super::deleter::Deleter;
use super::ledger::{Ledger, Ledgers};
use super::progress::Progress;
use super::{Push, PushLease};
use crate::hls::publication::{Manifest, MediaFile, Publication};
use crate::hls::run::Run;
use crate::hls::serve::SEGMENT_CACHING;
use crate::permit::SendPermit;

const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// For its turn, its end, and deletions. A new segment wakes it at once.
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// What never changes is put again this often, since an origin may lose it, or expire it by its age.
const REFRESH_EVERY: Duration = Duration::from_secs(60);
/// A failure is an outage from this many in a row on.
const OUTAGE_FROM: u32 = 2;

pub(crate) fn start(
    (settings, url): (&HlsOutput, &FolderUrl),
    run: Arc<Run>,
    permit: Arc<SendPermit>,
    ledgers: Ledgers,
) -> Result<PushLease, Error> {
    let window = Duration::from_secs_f64(settings.segment_s * settings.window as f64);
    let lease = PushLease(Push::new(Progress::of_segments(window).into()));
    let (push, url) = (lease.0.clone(), url.clone());
    // A cache must not keep a playlist for more than half a segment.
    let playlist_caching = match (settings.segment_s / 2.0) as u32 {
        0 => "no-cache".into(),
        seconds => format!("public, max-age={seconds}"),
    };
    spawn("push", move || {
        let Some(ledger) = await_ledger(&push, &ledgers, &url) else { return };
        let (its_push, its_permit) = (push.clone(), permit.clone());
        let origin =
            RemoteFolder::new(url, PATIENCE, move || its_push.is_on() && its_permit.turn().is_some());
        let (sent, last_named, waiting_since) = Default::default();
        let mut pusher = Pusher {
            run,
            push,
            permit,
            origin: origin.into(),
            playlist_caching,
            ledger,
            sent,
            last_named,
            waiting_since,
            needs_survey: true,
            refreshed: Instant::now(),
            backoff: Backoff::up_to(LONGEST_PAUSE),
        };
        pusher.keep_pushing();
    })?;
    Ok(lease)
}

/// Until the output is on air, and the one that it replaces has made its last request.
fn await_ledger(push: &Push, ledgers: &Ledgers, url: &FolderUrl) -> Option<Ledger> {
    let mut since = Instant::now();
    while !push.has_ended() {
        if !push.is_on() {
            since = Instant::now();
        } else if let Some(ledger) = ledgers.open(url) {
            return Some(ledger);
        } else if since.elapsed() > 2 * PATIENCE {
            let error = "another output pushes to that folder; choose another";
            push.progress.set(OutputState::Connecting, Some(error.into()));
        }
        thread::sleep(LOOK_EVERY);
    }
    None
}

/// The segments and headers of a media playlist.
fn files_in(playlist: &str) -> impl Iterator<Item = &str> {
    playlist.lines().filter_map(|line| match line.strip_prefix('#') {
        Some(tag) => tag.strip_prefix("EXT-X-MAP:")?.split('"').nth(1),
        None => Some(line),
    })
}

fn is_header(file: &MediaFile) -> bool {
    file.name.ends_with(".mp4")
}

/// Whether Lamina gives such names. What another program has left in the folder is not deleted.
fn is_own(name: &str) -> bool {
    let is_run = |run: &str| run.len() > 10 && run.chars().all(|digit| digit.is_ascii_hexdigit());
    name.split_once('-').is_some_and(|(run, _)| is_run(run))
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.".contains(letter))
}

struct Pusher {
    run: Arc<Run>,
    push: Arc<Push>,
    permit: Arc<SendPermit>,
    origin: Arc<RemoteFolder>,
    playlist_caching: String,
    ledger: Ledger,
    /// The text of each manifest that the origin has.
    sent: HashMap<String, String>,
    /// What the origin's playlists name.
    last_named: HashSet<String>,
    waiting_since: Option<Timestamp>,
    /// What the origin has is not known: at the start, at a takeover, and after an outage.
    needs_survey: bool,
    refreshed: Instant,
    backoff: Backoff,
}

impl Pusher {
    fn keep_pushing(&mut self) {
        let (changes, mut deleter) = (self.run.changes(), Deleter::new());
        let (mut turn, mut is_due) = (None, true);
        while !self.push.has_ended() {
            if turn != self.permit.turn() {
                (turn, is_due, deleter) = (self.permit.turn(), true, Deleter::new());
                self.start_afresh();
            }
            if is_due && turn.is_none() {
                self.stand_by();
                is_due = false;
            } else if is_due && self.backoff.is_over() {
                let began = Timestamp::now();
                if self.try_round() {
                    is_due = changes.try_recv().is_ok();
                    self.waiting_since = is_due.then_some(began);
                    self.push.progress.set_waiting(0, self.waiting_since);
                }
            }
            // Until a round has succeeded, the origin's playlists may still name what has expired here.
            if !self.sent.is_empty() && self.backoff.failures == 0 {
                deleter.go_on(&mut self.ledger, &self.origin, &self.push.progress);
            }
            if !is_due || !self.backoff.is_over() {
                is_due |= changes.recv_timeout(LOOK_EVERY).is_ok();
            }
        }
    }

    /// The other server of the pair has been pushing, or will be.
    fn start_afresh(&mut self) {
        (self.needs_survey, self.waiting_since) = (true, None);
        self.ledger.doubt_all();
        self.sent.clear();
        self.backoff.reset();
        self.push.progress.set(OutputState::Connecting, None);
        self.push.progress.set_waiting(0, None);
        self.push.progress.set_delete_error(None);
    }

    fn stand_by(&mut self) {
        self.push.progress.set(OutputState::Standby, None);
        let media = self.run.publication().media;
        let segments = media.iter().filter(|file| !is_header(file));
        self.ledger.note_others(&Vec::from_iter(segments.map(|file| file.name.as_str())));
    }

    /// Says whether it has succeeded.
    fn try_round(&mut self) -> bool {
        let Err(error) = contain("push", || self.round()).flatten() else {
            self.backoff.reset();
            return true;
        };
        self.backoff.fail();
        if self.push.is_on() && self.permit.turn().is_some() {
            self.push.progress.count_failure(&error);
            if self.backoff.failures >= OUTAGE_FROM {
                self.push.progress.set(OutputState::Connecting, Some(error));
            }
            self.needs_survey |= self.backoff.failures == OUTAGE_FROM;
        }
        false
    }

    fn round(&mut self) -> Result<(), String> {
        let Publication { media, manifests } = self.run.publication();
        if manifests.is_empty() {
            return Ok(());
        }
        if self.refreshed.elapsed() > REFRESH_EVERY {
            self.refreshed = Instant::now();
            self.sent.clear();
            media
                .iter()
                .filter(|file| is_header(file))
                .for_each(|file| self.ledger.set_there(&file.name, false));
        }
        let listed = || media.iter().filter(|file| file.is_listed);
        let lacking = |ledger: &Ledger| Vec::from_iter(listed().filter(|file| !ledger.is_there(&file.name)));
        let since = *self.waiting_since.get_or_insert_with(Timestamp::now);
        self.push.progress.set_waiting(lacking(&self.ledger).len(), Some(since));
        if self.needs_survey {
            self.survey(&manifests, media.len());
        }
        let files = lacking(&self.ledger);
        let names =
            files.iter().map(|file| &*file.name).chain(manifests.iter().map(|manifest| &*manifest.name));
        self.ledger.add(names);
        let had_files = files.len() < listed().count() || !self.sent.is_empty();
        self.put_media(&files)?;
        self.check_folder(had_files)?;
        self.put_manifests(&manifests)?;
        self.check_folder(true)?;
        self.push.progress.set(OutputState::Running, None);
        if std::mem::take(&mut self.needs_survey) {
            self.ledger.take_over(&HashSet::new(), media.len());
        }

        if listed().any(|file| !self.last_named.contains(&file.name)) {
            // A player may just have read the playlists from before.
            let before =
                std::mem::replace(&mut self.last_named, listed().map(|file| file.name.clone()).collect());
            let kept =
                media.iter().map(|file| &file.name).chain(manifests.iter().map(|manifest| &manifest.name));
            let kept = HashSet::<&str>::from_iter(kept.chain(&before).map(String::as_str));
            self.ledger.expire_unless(|name| kept.contains(name));
        }
        Ok(())
    }

    /// If the folder had to be made again, what was in it is gone, whatever a playlist there says by now.
    fn check_folder(&mut self, had_files: bool) -> Result<(), String> {
        if self.origin.has_made_folder() && had_files {
            self.ledger.doubt_all();
            self.sent.clear();
            return Err("the origin has lost its folder".into());
        }
        Ok(())
    }

    /// Reads the origin's playlists. What they name is there, whichever server has put it.
    fn survey(&mut self, manifests: &[Manifest], kept: usize) {
        let playlists = Vec::from_iter(manifests.iter().filter(|manifest| manifest.text.contains("#EXTINF")));
        let found = Mutex::new(Vec::new());
        let read =
            |playlist: &&Manifest| self.origin.read_text(&playlist.name).map(|it| found.lock().push(it));
        // An origin that fails to give files may still take them, and then gets them all.
        if at_once(&playlists, |_, _| false, read).iter().any(|(_, outcome)| outcome.is_err()) {
            self.ledger.doubt_all();
            self.sent.clear();
            return;
        }
        let (found, mut listed) = (found.into_inner(), HashSet::new());
        for playlist in &found {
            match playlist {
                Found::Yes(text) => {
                    listed.extend(files_in(text).filter(|name| is_own(name)).map(String::from))
                }
                Found::No => self.ledger.doubt_all(),
                Found::Unknown => {}
            }
        }
        self.ledger.add(listed.iter().map(String::as_str));
        listed.iter().for_each(|name| self.ledger.set_there(name, true));
        self.ledger.take_over(&listed, kept);
        self.last_named.extend(listed);
        self.sent.clear();
        self.needs_survey = false;
    }

    fn put_media(&mut self, files: &[&MediaFile]) -> Result<(), String> {
        let put = |media: &&MediaFile| {
            let opened = File::open(&media.path).and_then(|file| Ok((file.metadata()?.len(), file)));
            let (size, file) = opened.map_err(|error| match error.kind() {
                ErrorKind::NotFound => {
                    "a segment expired before the origin had it; lower the bit rate, or raise window".into()
                }
                _ => format!("a segment cannot be read: {error}"),
            })?;
            let headers = [("content-type", media.content_type), ("cache-control", SEGMENT_CACHING)];
            self.origin.put(&media.name, Content::File(&file, 0..size), &headers)?;
            self.push.progress.count_file(size);
            Ok(())
        };
        let outcomes = at_once(files, |file, before| file.end > before.end, put);
        for (file, _) in outcomes.iter().filter(|(_, outcome)| outcome.is_ok()) {
            self.ledger.set_there(&file.name, true);
        }
        outcomes.into_iter().try_for_each(|(_, outcome)| outcome)
    }

    /// The last names the others.
    fn put_manifests(&mut self, manifests: &[Manifest]) -> Result<(), String> {
        let (others, last) = manifests.split_at(manifests.len() - 1);
        for step in [others, last] {
            let changed =
                Vec::from_iter(step.iter().filter(|new| self.sent.get(&new.name) != Some(&new.text)));
            let put = |manifest: &&Manifest| {
                let headers =
                    [("content-type", manifest.content_type), ("cache-control", &self.playlist_caching)];
                self.origin.put(&manifest.name, Content::Text(&manifest.text), &headers)
            };
            at_once(&changed, |_, _| false, put).into_iter().try_for_each(|(_, outcome)| outcome)?;
            self.sent.extend(changed.iter().map(|manifest| (manifest.name.clone(), manifest.text.clone())));
        }
        self.sent.retain(|name, _| manifests.iter().any(|manifest| manifest.name == *name));
        Ok(())
    }
}
