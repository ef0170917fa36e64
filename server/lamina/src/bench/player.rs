//! Follows one rendition of Low-Latency HLS as hls.js does: a blocking reload for each part, and then that part.

use std::net::SocketAddr;
use std::ops::Range;

use anyhow::Context;
use axum::body::{Body, to_bytes};
use axum::http::{Method, Request, header};
use futures_util::TryStreamExt;
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use jiff::{SignedDuration, Timestamp};
use tokio::net::TcpStream;
use tokio::time::Instant;

pub struct Connection {
    sender: http1::SendRequest<Body>,
    host: String,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> anyhow::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let (sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self { sender, host: address.to_string() })
    }

    async fn send(&mut self, method: Method, path: &str, body: Body) -> anyhow::Result<Body> {
        let request =
            Request::builder().method(method).uri(path).header(header::HOST, &self.host).body(body)?;
        self.sender.ready().await?;
        let reply = self.sender.send_request(request).await?;
        let (status, body) = (reply.status(), Body::new(reply.into_body()));
        if !status.is_success() {
            anyhow::bail!("{path} got {status}: {}", text_of(body).await?);
        }
        Ok(body)
    }

    pub async fn put(&mut self, path: &str, json: String) -> anyhow::Result<String> {
        text_of(self.send(Method::PUT, path, json.into()).await?).await
    }

    pub async fn text(&mut self, path: &str) -> anyhow::Result<String> {
        text_of(self.send(Method::GET, path, Body::empty()).await?).await
    }

    /// Reads it all, and keeps nothing.
    async fn size(&mut self, path: &str) -> anyhow::Result<usize> {
        let chunks = self.send(Method::GET, path, Body::empty()).await?.into_data_stream();
        Ok(chunks.try_fold(0, |size, chunk| std::future::ready(Ok(size + chunk.len()))).await?)
    }
}

async fn text_of(body: Body) -> anyhow::Result<String> {
    Ok(String::from_utf8(to_bytes(body, usize::MAX).await?.into())?)
}

#[derive(Default)]
pub struct Tally {
    pub bytes: usize,
    /// For each part, from the time of its end until it had come.
    pub delays_ms: Vec<u64>,
}

struct Part<'a> {
    /// Its segment's number, and its own in that.
    place: (u64, u64),
    uri: &'a str,
    end: Timestamp,
}

fn parts(playlist: &str) -> Option<Vec<Part<'_>>> {
    let (mut parts, mut place, mut end) = (Vec::new(), (0, 0), Timestamp::UNIX_EPOCH);
    for line in playlist.lines() {
        if let Some(rest) = line.strip_prefix("#EXT-X-PART:DURATION=") {
            let (duration, rest) = rest.split_once(",URI=\"")?;
            end += SignedDuration::try_from_secs_f64(duration.parse().ok()?).ok()?;
            parts.push(Part { place, uri: rest.split('"').next()?, end });
            place.1 += 1;
        } else if let Some(date) = line.strip_prefix("#EXT-X-PROGRAM-DATE-TIME:") {
            end = date.parse().ok()?;
        } else if let Some(sequence) = line.strip_prefix("#EXT-X-MEDIA-SEQUENCE:") {
            place.0 = sequence.parse().ok()?;
        } else if !line.starts_with('#') {
            place = (place.0 + 1, 0);
        }
    }
    Some(parts)
}

/// From now until the end of the `run`, within which it counts.
pub async fn follow(
    address: SocketAddr,
    folder: &str,
    playlist: &str,
    run: Range<Instant>,
) -> anyhow::Result<Tally> {
    let (mut connection, mut tally) = (Connection::open(address).await?, Tally::default());
    let text = connection.text(&format!("{folder}/{playlist}")).await?;
    let mut last =
        parts(&text).and_then(|parts| Some(parts.last()?.place)).context("a playlist has no parts")?;
    while Instant::now() < run.end {
        let text = connection
            .text(&format!("{folder}/{playlist}?_HLS_msn={}&_HLS_part={}", last.0, last.1 + 1))
            .await?;
        let parts = parts(&text).context("a playlist cannot be read")?;
        let known = parts
            .iter()
            .position(|part| part.place == last)
            .context("it fell behind the playlist's parts")?;
        for part in &parts[known + 1..] {
            let bytes = connection.size(&format!("{folder}/{}", part.uri)).await?;
            last = part.place;
            if run.contains(&Instant::now()) {
                tally.bytes += bytes;
                tally.delays_ms.push(Timestamp::now().duration_since(part.end).as_millis().max(0) as u64);
            }
        }
    }
    Ok(tally)
}
