//! WebRTC sessions: an offer's answer, and how long the peer may stay.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse};
use lamina_control::Station;
use lamina_model::Error;
use lamina_model::settings::Invalid;
use lamina_outputs::WebViewer;
use lamina_webrtc::{Port, Program, ProgramSink, Session};
use parking_lot::Mutex;

use super::body::Chunks;
use super::gate::Admission;
use super::problem::Problem;
use super::{App, LongReply, header_text};

/// A browser's has under 10 kB.
const MOST_OFFER_BYTES: usize = 64 << 10;
const LOOK_EVERY: Duration = Duration::from_millis(250);

pub struct Peers {
    listen: SocketAddr,
    port: Mutex<Option<Arc<Port>>>,
    /// By their ids, which cannot be guessed.
    sessions: Mutex<HashMap<String, Session>>,
}

impl Peers {
    pub fn new(listen: SocketAddr) -> Self {
        Self { listen, port: Mutex::default(), sessions: Mutex::default() }
    }

    fn port(&self) -> Result<Arc<Port>, Error> {
        Ok(match &mut *self.port.lock() {
            Some(port) => port,
            none => none.insert(Port::open(self.listen)?),
        }
        .clone())
    }

    pub fn hang_up(&self, id: &str) -> Result<(), Error> {
        self.sessions
            .lock()
            .remove(id)
            .map(drop)
            .ok_or(Error::NotFound("there is no such session; it may have ended already".into()))
    }
}

/// What a peer watches.
pub struct Watched {
    pub channel: String,
    pub bus: Option<String>,
    pub height: u32,
}

struct Watching(WebViewer);

impl Program for Watching {
    fn ask_for_key_frame(&self) {
        self.0.ask_for_key_frame();
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }
}

/// A request whose body is an SDP offer.
pub struct Offer {
    app: App,
    sdp: String,
    admission: Admission,
    /// That in the request's URL, which reaches this server even through Docker's NAT.
    called: Option<IpAddr>,
}

impl FromRequest<App> for Offer {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let (head, body) = request.into_parts();
        let text_of = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
        if !text_of(header::CONTENT_TYPE)
            .is_some_and(|kind| kind.to_lowercase().starts_with("application/sdp"))
        {
            return Err(Problem::new(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "the body must be an SDP offer; send it with `Content-Type: application/sdp`",
            ));
        }
        let (mut chunks, mut bytes) =
            (Chunks::new(body, ("max_body_mb", app.rules().max_body_mb))?, Vec::new());
        while let Some(chunk) = chunks.next().await? {
            bytes.extend_from_slice(&chunk);
        }
        if bytes.len() > MOST_OFFER_BYTES {
            return Err(Invalid::new("", "the offer is over 64 kB, which no real one is").into());
        }
        let authority = text_of(header::HOST)
            .and_then(|host| host.parse::<Authority>().ok())
            .or(head.uri.authority().cloned());
        let called = authority.and_then(|authority| match authority.host() {
            "localhost" => Some(Ipv4Addr::LOCALHOST.into()),
            host => host.trim_matches(['[', ']']).parse().ok(),
        });
        let admission = head.extensions.get::<Admission>().expect("the gate has let it in").clone();
        Ok(Self { app: app.clone(), sdp: String::from_utf8_lossy(&bytes).into(), admission, called })
    }
}

impl Offer {
    /// The peer publishes under `name`, watches, or does both. It stays while its token or its link holds, and `may_stay`.
    pub async fn answer(
        self,
        name: Option<String>,
        watched: Option<Watched>,
        may_stay: impl Fn(&Station) -> bool + Send + 'static,
    ) -> LongReply {
        let Self { app, sdp, admission, called } = self;
        let (seat, port, rules) = (app.seat_client()?, app.peers().port()?, app.rules());
        let mut addresses = rules.webrtc_addresses.clone();
        if addresses.is_empty() {
            let own = port.address();
            addresses.extend(
                called
                    .filter(|ip| own.ip().is_unspecified() && (ip.is_ipv4() || own.is_ipv6()))
                    .map(|ip| SocketAddr::new(ip, own.port())),
            );
            addresses.extend(port.local_addresses());
        }
        let accept = move |station: &Station| {
            let channel = watched.as_ref().map(|watched| station.channel(&watched.channel)).transpose()?;
            let watch = channel.zip(watched).map(|(channel, Watched { bus, height, .. })| {
                move |sink: ProgramSink| {
                    let viewer =
                        channel.watch_live(bus.as_deref(), height, move |is_picture, time, bytes| {
                            sink.send(is_picture, time, bytes)
                        })?;
                    Ok(Box::new(Watching(viewer)) as Box<dyn Program>)
                }
            });
            Session::accept(&port, (&sdp, &addresses), name.as_deref(), watch)
        };
        let ((session, answer), id) = (app.run(accept).await?, crate::access::random());
        let location = header_text(&format!("{}/{id}", admission.path));
        app.peers().sessions.lock().insert(id.clone(), session);
        tokio::spawn(async move {
            let is_on = || app.peers().sessions.lock().get(&id).is_some_and(|session| !session.is_over());
            while is_on() && admission.holds(&app) && app.station().is_some_and(&may_stay) {
                tokio::time::sleep(LOOK_EVERY).await;
            }
            drop((app.peers().hang_up(&id), seat));
        });
        let links = rules.ice_servers.iter().map(|server| (header::LINK, header_text(&server.link_header())));
        let headers = [(header::CONTENT_TYPE, header_text("application/sdp")), (header::LOCATION, location)];
        Ok((StatusCode::CREATED, headers, AppendHeaders(links), answer).into_response())
    }
}
