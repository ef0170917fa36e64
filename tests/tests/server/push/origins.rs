//! Servers that take files, and a way to them that can be cut.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use jiff::Timestamp;
use lamina_tests::server::{Process, until};

/// With WebDAV on `root/www`, for `me` with the password `open@sesame`. It makes no folder unasked.
pub fn nginx(root: &Path, port: u16) -> Process {
    let temporary =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|use_| format!("{use_}_temp_path tmp;"));
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
         http {{ {} log_format puts '$request_method $uri $status $content_type $http_cache_control'; access_log puts.log puts;
         server {{ listen 127.0.0.1:{port}; root www; dav_methods PUT DELETE MKCOL; auth_basic origin; auth_basic_user_file users; }} }}",
        temporary.concat()
    );
    fs::create_dir_all(root.join("www")).unwrap();
    fs::write(root.join("users"), "me:{PLAIN}open@sesame\n").unwrap();
    fs::write(root.join("nginx.conf"), config).unwrap();
    let mut command = Command::new("/usr/sbin/nginx");
    let process =
        Process(command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(root).spawn().unwrap());
    until("nginx", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    process
}

fn serve(each: impl Fn(TcpStream) -> io::Result<()> + Clone + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let each = each.clone();
            thread::spawn(move || each(client));
        }
    });
    address
}

/// The files that a playlist names.
pub fn named_in(playlist: &str) -> Vec<String> {
    let name = |line: &str| match line.starts_with('#') {
        true => Some(line.split_once("URI=\"")?.1.split('"').next()?.into()),
        false => (!line.is_empty()).then(|| line.into()),
    };
    playlist.lines().filter_map(name).collect()
}

#[derive(Default)]
pub struct Stored {
    pub files: BTreeMap<String, Vec<u8>>,
    modified: BTreeMap<String, Timestamp>,
    parts: BTreeMap<u32, Vec<u8>>,
    /// Files that a playlist has named while they were not there.
    pub missed: Vec<String>,
    pub refuses_deletes: bool,
}

impl Stored {
    fn answer(&mut self, method: &str, target: &str, body: Vec<u8>) -> (&'static str, Vec<u8>) {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let value = |name| {
            query
                .split('&')
                .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
                .find(|pair| pair.0 == name)
        };
        match (method, value("partNumber")) {
            ("PUT", Some((_, number))) => drop(self.parts.insert(number.parse().unwrap(), body)),
            ("PUT", None) => drop(self.files.insert(path.into(), body)),
            ("POST", _) if value("uploads").is_some() => {
                return ("200 OK", "<R><UploadId>a/b</UploadId></R>".into());
            }
            ("POST", _) => {
                let whole = Vec::from_iter(std::mem::take(&mut self.parts).into_values()).concat();
                self.files.insert(path.into(), whole);
            }
            ("DELETE", _) if self.refuses_deletes => {
                return ("403 Forbidden", format!("Not\nyours: {target}").into());
            }
            ("DELETE", _) => drop(self.files.remove(path)),
            _ => {
                return self
                    .files
                    .get(path)
                    .map_or(("404 Not Found", Vec::new()), |file| ("200 OK", file.clone()));
            }
        }
        self.modified.insert(path.into(), Timestamp::now());
        for (path, playlist) in self.files.iter().filter(|(path, _)| path.ends_with(".m3u8")) {
            let folder = path.rsplit_once('/').unwrap().0;
            let named = named_in(str::from_utf8(playlist).unwrap())
                .into_iter()
                .map(|name| format!("{folder}/{name}"));
            self.missed.extend(named.filter(|name| !self.files.contains_key(name)));
        }
        ("200 OK", Vec::new())
    }
}

/// As much of S3 as a push uses, in memory. It checks no signature, and so serves as a plain origin too.
pub fn store() -> (SocketAddr, Arc<Mutex<Stored>>) {
    let stored = Arc::<Mutex<Stored>>::default();
    let own = stored.clone();
    let address = serve(move |mut client| {
        let mut from = BufReader::new(client.try_clone()?);
        loop {
            let head =
                Vec::from_iter((&mut from).lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
            let Some((method, rest)) = head.first().and_then(|line| line.split_once(' ')) else {
                return Ok(());
            };
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length.unwrap_or(0)];
            from.read_exact(&mut body)?;
            let (target, mut stored) = (rest.split(' ').next().unwrap(), own.lock().unwrap());
            let (status, body) = stored.answer(method, target, body);
            let modified =
                stored.modified.get(target.split('?').next().unwrap()).copied().unwrap_or_default();
            drop(stored);
            let head = format!(
                "HTTP/1.1 {status}\r\nETag: \"1\"\r\nLast-Modified: {}\r\nContent-Length: {}\r\n\r\n",
                modified.strftime("%a, %d %b %Y %H:%M:%S GMT"),
                body.len()
            );
            client.write_all(&[head.as_bytes(), if method == "HEAD" { &[] } else { &body }].concat())?;
        }
    });
    (address, stored)
}

/// A proxy that lets so many more bytes through to its server, and then cuts every connection.
pub fn gate(server: SocketAddr) -> (SocketAddr, Arc<AtomicI64>) {
    let allowed = Arc::new(AtomicI64::new(i64::MAX));
    let left = allowed.clone();
    let address = serve(move |mut client| {
        let (mut upstream, mut buffer) = (TcpStream::connect(server)?, vec![0; 1 << 16]);
        let (mut answers, mut back) = (upstream.try_clone()?, client.try_clone()?);
        thread::spawn(move || io::copy(&mut answers, &mut back).and_then(|_| back.shutdown(Shutdown::Both)));
        while let count @ 1.. = client.read(&mut buffer)?
            && left.fetch_sub(count as i64, Ordering::Relaxed) > 0
        {
            upstream.write_all(&buffer[..count])?;
        }
        upstream.shutdown(Shutdown::Both).and(client.shutdown(Shutdown::Both))
    });
    (address, allowed)
}
