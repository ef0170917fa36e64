//! What all handlers share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use lamina_common::watch_client;
use lamina_control::Station;
use lamina_model::Error;
use lamina_pair::Pair;
use parking_lot::RwLock;
use tokio::sync::Semaphore;

use super::Problem;
use super::meters::MeterFeed;
use super::peers::Peers;
use crate::access::Access;
use crate::settings::Rules;

/// Of tokio's 512 for blocking calls. Enough that a slow snapshot holds up no preview.
const PICTURE_THREADS: usize = 64;
/// A client that leaves after waiting this long has timed out, and does not expect its change to land.
const GIVEN_UP_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct App(Arc<AppState>);

// Left to itself, the compiler proves these anew for each handler, through every type of the station. That takes a minute.
// SAFETY: the constant below has it prove them once.
#[allow(unsafe_code)]
unsafe impl Send for App {}
// SAFETY: likewise.
#[allow(unsafe_code)]
unsafe impl Sync for App {}
const _: fn(&App) -> &(dyn Send + Sync) = |App(state)| state;

struct AppState {
    access: Access,
    rules: RwLock<Arc<Rules>>,
    station: OnceLock<Arc<Station>>,
    pair: OnceLock<Arc<Pair>>,
    is_ready: AtomicBool,
    /// Each client of a stream holds a copy.
    seats: Arc<()>,
    picture_threads: Arc<Semaphore>,
    meters: MeterFeed,
    peers: Peers,
}

impl App {
    pub fn new(access: Access, rules: Rules, webrtc_listen: std::net::SocketAddr) -> Self {
        Self(Arc::new(AppState {
            access,
            rules: Arc::new(rules).into(),
            station: OnceLock::new(),
            pair: OnceLock::new(),
            is_ready: false.into(),
            seats: Arc::default(),
            picture_threads: Semaphore::new(PICTURE_THREADS).into(),
            meters: MeterFeed::default(),
            peers: Peers::new(webrtc_listen),
        }))
    }

    pub fn access(&self) -> &Access {
        &self.0.access
    }

    pub fn rules(&self) -> Arc<Rules> {
        self.0.rules.read().clone()
    }

    pub fn set_rules(&self, rules: Rules) {
        *self.0.rules.write() = rules.into();
    }

    pub fn install(&self, station: Station) -> &Arc<Station> {
        self.0.station.get_or_init(|| station.into())
    }

    pub fn station(&self) -> Option<&Station> {
        self.0.station.get().map(Arc::as_ref)
    }

    pub fn join_pair(&self, pair: Arc<Pair>) {
        self.0.pair.get_or_init(|| pair);
    }

    pub fn pair(&self) -> Option<&Arc<Pair>> {
        self.0.pair.get()
    }

    /// Where changes to channels and tokens are to go, if not to this server, and why.
    pub fn standby_refusal(&self) -> Option<(&str, String)> {
        self.pair()?.refusal()
    }

    pub fn set_ready(&self) {
        self.0.is_ready.store(true, Ordering::Release);
    }

    /// What is wrong with the first channel that has stopped and has not come back at once. It never waits.
    pub fn fault(&self) -> Option<String> {
        self.station()?.fault()
    }

    pub(super) fn meters(&self) -> &MeterFeed {
        &self.0.meters
    }

    pub(super) fn peers(&self) -> &Peers {
        &self.0.peers
    }

    pub(super) fn clients(&self) -> usize {
        Arc::strong_count(&self.0.seats) - 1
    }

    pub(super) fn seat_client(&self) -> Result<Arc<()>, Problem> {
        let (seat, most) = (self.0.seats.clone(), self.rules().max_clients);
        if self.clients() > most as usize {
            return Err(Problem::new(
                StatusCode::TOO_MANY_REQUESTS,
                format!(
                    "max_clients is {most}, and that many are watching; close one, or raise that setting"
                ),
            ));
        }
        Ok(seat)
    }

    pub(super) fn check_not_stopping(&self) -> Result<(), Problem> {
        if self.station().is_some_and(Station::is_stopping) {
            let reason = "the server is stopping; try again once it has started";
            return Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, reason));
        }
        Ok(())
    }

    pub(super) fn ready(&self) -> Result<&Station, Problem> {
        self.check_not_stopping()?;
        self.station().filter(|_| self.0.is_ready.load(Ordering::Acquire)).ok_or_else(|| {
            Problem::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server is starting; try again once /readyz answers 200",
            )
        })
    }

    /// The station's calls block, so they get a thread of their own. If its client times out, a change
    /// that is still being prepared never lands.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Station) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Problem> {
        let (app, has_gone) = (self.clone(), Arc::<AtomicBool>::default());
        let _while_the_client_waits = CancelIfSlow(has_gone.clone(), Instant::now());
        let watched = move || {
            watch_client(Some(has_gone));
            let outcome = app.ready().and_then(|station| Ok(call(station)?));
            watch_client(None);
            outcome
        };
        let outcome = tokio::task::spawn_blocking(watched).await;
        outcome.unwrap_or_else(|_| {
            Err(Error::Internal("the request failed; the server's log says why".into()).into())
        })
    }

    /// Pictures are drawn in turn, so those who wait for one must not take the threads that a take needs.
    pub(super) async fn draw(
        &self,
        call: impl FnOnce(&Station) -> Result<Vec<u8>, Error> + Send + 'static,
    ) -> Result<Vec<u8>, Problem> {
        let permit = self.0.picture_threads.clone().acquire_owned().await;
        self.run(move |station| {
            let _kept_even_if_the_client_goes = permit;
            call(station)
        })
        .await
    }
}

/// It is dropped when the client goes away. One that only sends and leaves still gets its change.
struct CancelIfSlow(Arc<AtomicBool>, Instant);

impl Drop for CancelIfSlow {
    fn drop(&mut self) {
        self.0.fetch_or(self.1.elapsed() > GIVEN_UP_AFTER, Ordering::Relaxed);
    }
}
