//! A web server for remote files, and a bad way to it.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};

use crate::peers::web_with;

pub struct Origin {
    pub address: SocketAddr,
    /// Then it answers as a proxy may, with a page that says so.
    pub is_down: Arc<AtomicBool>,
    /// Of a file over a megabyte, nothing between this byte and its last 64 kB is sent.
    pub held_from: Arc<AtomicU64>,
}

impl Origin {
    /// Serves a folder by ranges. Each folder in it can be listed as a bucket is.
    pub fn start(root: PathBuf) -> Self {
        let (is_down, held_from) = (Arc::<AtomicBool>::default(), Arc::new(AtomicU64::new(u64::MAX)));
        let (down, held) = (is_down.clone(), held_from.clone());
        let address = web_with(move |head, client| {
            let target = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
            let path = root.join(target.split('?').next().unwrap_or_default().trim_matches('/'));
            match fs::read(&path) {
                _ if down.load(Ordering::Relaxed) => {
                    reply(client, "200 OK\r\nContent-Type: text/html", "<p>Back soon")
                }
                _ if target.contains("list-type=2") => reply(client, "200 OK", &listing(&path, target)?),
                Ok(bytes) => send(client, &head, (&path, &bytes), &held),
                Err(_) => reply(client, "404 Not Found", ""),
            }
        });
        Self { address, is_down, held_from }
    }
}

fn reply(client: &mut TcpStream, status: &str, body: &str) -> io::Result<()> {
    write!(client, "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

fn listing(bucket: &Path, target: &str) -> io::Result<String> {
    let prefix = target.split(['?', '&']).find_map(|pair| pair.strip_prefix("prefix="));
    let prefix = prefix.unwrap_or_default().replace("%2F", "/");
    let mut objects = String::new();
    for entry in fs::read_dir(bucket.join(&prefix))?.flatten() {
        let (key, size) = (format!("{prefix}{}", entry.file_name().display()), entry.metadata()?.len());
        objects += &format!(
            "<Contents><Key>{key}</Key><Size>{size}</Size><LastModified>2027-01-01T00:00:00Z</LastModified></Contents>"
        );
    }
    Ok(format!("<ListBucketResult>{objects}</ListBucketResult>"))
}

fn send(
    client: &mut TcpStream,
    head: &[String],
    (path, bytes): (&Path, &[u8]),
    held_from: &AtomicU64,
) -> io::Result<()> {
    let range =
        head.iter().find_map(|line| Some(line.to_lowercase().strip_prefix("range: bytes=")?.to_owned()));
    let (from, to) = range.as_deref().and_then(|range| range.split_once('-')).unwrap_or(("0", ""));
    let (size, version) =
        (bytes.len(), path.metadata()?.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default());
    let (from, to) = (from.parse().unwrap_or(0), to.parse().unwrap_or(size).min(size - 1));
    write!(
        client,
        "HTTP/1.1 206 Partial Content\r\nConnection: close\r\nETag: \"{version:?}\"\r\nContent-Range: bytes {from}-{to}/{size}\r\nContent-Length: {}\r\n\r\n",
        to + 1 - from
    )?;
    for (at, chunk) in (from..).step_by(4096).zip(bytes[from..=to].chunks(4096)) {
        while size > 1 << 20
            && (held_from.load(Ordering::Relaxed)..size as u64 - 65_536).contains(&(at as u64))
        {
            thread::sleep(Duration::from_millis(10));
        }
        client.write_all(chunk)?;
    }
    Ok(())
}

/// A proxy. Of ten requests, it refuses one, cuts one short, and holds one up.
pub struct Unreliable {
    pub address: SocketAddr,
    /// Of all requests, of those that it has made to fail, and of those that have got more of a file than its first byte.
    pub counts: Arc<[AtomicU64; 3]>,
}

impl Unreliable {
    pub fn before(server: SocketAddr) -> Self {
        let (turn, counts) = (Arc::<AtomicU64>::default(), Arc::<[AtomicU64; 3]>::default());
        let own = counts.clone();
        let address = web_with(move |mut head, client| {
            head.retain(|line| !line.to_lowercase().starts_with("connection:"));
            let (mut upstream, mut answer) = (TcpStream::connect(server)?, Vec::new());
            write!(upstream, "{}\r\nConnection: close\r\n\r\n", head.join("\r\n"))?;
            upstream.read_to_end(&mut answer)?;
            let turn = turn.fetch_add(1, Ordering::Relaxed) % 10;
            let fails = matches!(turn, 1 | 4);
            let is_transfer = head.iter().any(|line| line.starts_with("range:") && !line.ends_with("=0-0"));
            for (count, applies) in own.iter().zip([true, fails, is_transfer && !fails]) {
                count.fetch_add(applies.into(), Ordering::Relaxed);
            }
            match turn {
                1 => return reply(client, "503 Slow Down", ""),
                4 => answer.truncate(answer.len() * 2 / 3),
                7 => thread::sleep(Duration::from_millis(30)),
                _ => {}
            }
            client.write_all(&answer)
        });
        Self { address, counts }
    }
}
