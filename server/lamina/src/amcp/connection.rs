//! One client's connection: its lines, its batches, and the order that its commands run in.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use lamina_amcp::command::{Command, Library, Query, Request};
use lamina_amcp::{Failure, Fault, Heading, parse};
use rustix::net::sockopt;

use super::client::{Client, Order};
use super::lanes::{Key, Lanes};
use super::lines::{Line, Lines};
use super::outbox::{self, Reply};

const READ_REPLIES_WITHIN: Duration = Duration::from_secs(10);
/// So that a client whose machine has gone lets go of its locks.
const PROBE_AFTER: Duration = Duration::from_secs(15);
const MOST_IN_BATCH: usize = 512;
const MOST_BATCH_BYTES: usize = 16 << 20;
/// Replies that wait behind a slow one are kept in memory.
const MOST_UNANSWERED: usize = 1024;

struct Connection<'scope, 'env> {
    client: &'env Client,
    replies: SyncSender<Reply>,
    lanes: Lanes<'scope, 'env>,
    /// The next for a reply with no id.
    turn: u64,
    /// Each such reply that has not been written holds a copy.
    unanswered: Arc<()>,
    /// With `BEGIN`'s id.
    batch: Option<(Option<String>, Vec<Order>)>,
}

pub fn converse(client: &Client, stream: &TcpStream) {
    // Each only makes things better.
    let _ = (stream.set_nodelay(true), stream.set_write_timeout(Some(READ_REPLIES_WITHIN)));
    let _ = sockopt::set_socket_keepalive(stream, true)
        .and(sockopt::set_tcp_keepidle(stream, PROBE_AFTER))
        .and(sockopt::set_tcp_keepintvl(stream, PROBE_AFTER / 3));
    let mut reader = BufReader::new(stream);
    // How TLS and RTMP begin.
    if reader.fill_buf().is_ok_and(|start| matches!(start.first(), Some(0x16 | 0x03))) {
        return turn_away(client);
    }
    thread::scope(|scope| {
        let (replies, to_write) = sync_channel(outbox::QUEUE);
        let write =
            move || outbox::write(client.shared.station(), client.shared.app.pair(), to_write, stream);
        let Ok(writer) = thread::Builder::new().name("amcp replies".into()).spawn_scoped(scope, write) else {
            return;
        };
        let mut connection = Connection {
            client,
            replies,
            lanes: Lanes::new(scope),
            turn: 0,
            unanswered: Arc::default(),
            batch: None,
        };
        for line in Lines::new(reader).take_while(|_| !writer.is_finished()) {
            if !client.is_allowed() || !connection.take(line) {
                break;
            }
        }
    });
}

/// A web page can make a browser send a request here, and its body would be taken for commands.
fn is_another_protocol(line: &str) -> bool {
    let mut words = line.rsplit(' ');
    words.next().is_some_and(|last| last.starts_with("HTTP/1.") || last.starts_with("RTSP/1."))
        && words.count() == 2
}

fn turn_away(client: &Client) {
    tracing::warn!(client = %client.address, "what came to the AMCP port is another protocol, so it was disconnected");
}

impl<'env> Connection<'_, 'env> {
    /// False if the connection is to close.
    fn take(&mut self, Line { text, flaw }: Line) -> bool {
        // The end of a line that is too long cannot be seen.
        if is_another_protocol(&text)
            || (flaw.is_some() && text.split(' ').nth(1).is_some_and(|path| path.starts_with('/')))
        {
            turn_away(self.client);
            return false;
        }
        let (heading, request) = match (parse(&text), flaw) {
            (parsed, Some(flaw)) => {
                (parsed.unzip().0.unwrap_or_default(), Err(Fault::NotUnderstood.because(flaw)))
            }
            (Some(parsed), None) => parsed,
            (None, None) => return true,
        };
        let out_of_place = |reason| Fault::NotUnderstood.because(reason);
        match (request, &mut self.batch) {
            (Err(failure), _) => self.refuse(&heading, &text, &failure),
            (Ok(Request::Bye), _) => return false,
            (Ok(Request::Ping(words)), _) => {
                self.say(&heading, heading.line(format!("PONG {words}").trim_end()))
            }
            (Ok(Request::Begin), None) => self.batch = Some((heading.id, Vec::new())),
            (Ok(Request::Begin), Some(_)) => {
                self.refuse(&heading, &text, &out_of_place("a batch has begun already"))
            }
            (Ok(Request::Commit | Request::Discard), None) => {
                self.refuse(&heading, &text, &out_of_place("no batch has begun"))
            }
            (Ok(Request::Discard), Some(_)) => self.batch = None,
            (Ok(Request::Commit), Some(_)) => self.commit(),
            (Ok(Request::Command(command)), Some((_, orders))) => {
                let bytes: usize = orders.iter().map(|order| order.line.len()).sum();
                if orders.len() < MOST_IN_BATCH && bytes < MOST_BATCH_BYTES {
                    orders.push(Order { heading, line: text, command });
                } else {
                    let reason =
                        format!("a batch holds {MOST_IN_BATCH} commands, or {} MiB", MOST_BATCH_BYTES >> 20);
                    self.refuse(&heading, &text, &Fault::Failed.because(reason));
                }
            }
            (Ok(Request::Command(command)), None) => self.dispatch(Order { heading, line: text, command }),
        }
        true
    }

    /// Takes the next place among the replies, and gives the way to fill it.
    fn slot(&mut self, heading: &Heading) -> impl FnOnce(Reply) + Send + use<> {
        if Arc::strong_count(&self.unanswered) > MOST_UNANSWERED {
            self.lanes.wait_for(|_| true);
        }
        let turn = heading.id.is_none().then_some(self.turn);
        self.turn += u64::from(turn.is_some());
        let (replies, ticket) = (self.replies.clone(), self.unanswered.clone());
        move |reply| drop(replies.send(Reply { turn, ticket, ..reply }))
    }

    fn say(&mut self, heading: &Heading, text: String) {
        self.slot(heading)(Reply::plain(text));
    }

    fn refuse(&mut self, heading: &Heading, line: &str, failure: &Failure) {
        self.say(heading, self.client.refusal(heading, line, failure));
    }

    fn dispatch(&mut self, order: Order) {
        self.lanes.leave_hung(|layer| order.command.replaces(layer));
        let opens_a_file = order.command.opens_a_file();
        let lane = match &order.command {
            Command::Layer(address, _) => Some((Key::Layer(*address), order.command.opens_a_page())),
            Command::Library(library) => {
                Some((Key::Library, !matches!(library, Library::MakeThumbnail(None))))
            }
            _ => None,
        };
        let channels = match &order.command {
            Command::Query(Query::Channel(channel, _)) | Command::Lock(channel, _) => Some(vec![*channel]),
            // A template that is waiting to load may name a dataset.
            Command::Data(_) if order.command.is_a_change() => None,
            command => command.changed_channels(),
        };
        let (client, send) = (self.client, self.slot(&order.heading));
        let job = move || client.carry_out(vec![order]).0.pop().map_or((), send);
        match lane {
            Some((key, _)) if opens_a_file => self.lanes.run_opening(key, job),
            Some((key, is_slow)) => self.lanes.run(key, is_slow, job),
            None => {
                self.wait_for_layers(channels.as_deref());
                job();
            }
        }
    }

    /// Of these channels, or of all.
    fn wait_for_layers(&mut self, channels: Option<&[u32]>) {
        self.lanes.wait_for(|key| {
            matches!(key, Key::Layer(address) if channels.is_none_or(|channels| channels.contains(&address.channel)))
        });
    }

    fn commit(&mut self) {
        let Some((id, orders)) = self.batch.take() else { return };
        orders.iter().for_each(|order| self.lanes.leave_hung(|layer| order.command.replaces(layer)));
        self.wait_for_layers(None);
        let headings = Vec::from_iter(orders.iter().map(|order| order.heading.clone()));
        let (replies, is_whole) = self.client.carry_out(orders);
        let is_stored = replies.iter().any(|reply| reply.is_stored);
        headings.iter().zip(replies).for_each(|(heading, reply)| self.slot(heading)(reply));
        let heading = Heading { id, name: "COMMIT".into() };
        let text = heading.line(if is_whole { "202 COMMIT OK" } else { "202 COMMIT PARTIAL" });
        self.slot(&heading)(Reply { is_stored, ..Reply::plain(text) });
    }
}
