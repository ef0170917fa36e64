//! A bare AMCP client.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::server::Server;

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn of(server: &Server) -> Self {
        let log = server.log();
        let address = log.split("AMCP on ").nth(1).and_then(|rest| rest.lines().next()).expect("AMCP is on");
        let socket = TcpStream::connect(address).expect("it listens");
        socket.set_read_timeout(Some(Duration::from_secs(120))).expect("a socket");
        Self(BufReader::new(socket))
    }

    pub fn socket(&self) -> &TcpStream {
        self.0.get_ref()
    }

    pub fn send(&self, line: &str) {
        self.socket().write_all(format!("{line}\r\n").as_bytes()).expect("sent");
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        while !line.ends_with("\r\n") {
            assert!(self.0.read_line(&mut line).expect("a reply") > 0, "the connection has closed");
        }
        line[..line.len() - 2].into()
    }

    pub fn is_closed(&mut self) -> bool {
        self.0
            .read(&mut [0])
            .map_or_else(|error| error.kind() == std::io::ErrorKind::ConnectionReset, |count| count == 0)
    }

    /// The reply's first line, and those that its code says will follow.
    pub fn ask(&mut self, line: &str) -> (String, Vec<String>) {
        self.send(line);
        let first = self.line();
        let more = match &first[..3] {
            "200" => std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty()).collect(),
            "201" | "400" => vec![self.line()],
            _ => Vec::new(),
        };
        (first, more)
    }

    #[track_caller]
    pub fn ok(&mut self, line: &str) {
        let (first, _) = self.ask(line);
        assert!(first.starts_with("202"), "{line:.100}: {first}");
    }

    #[track_caller]
    pub fn item(&mut self, line: &str) -> String {
        let (first, mut more) = self.ask(line);
        assert!(first.starts_with("201"), "{line}: {first}");
        more.remove(0)
    }
}
