//! The log on standard error: text or JSON, with repeats summarized, and the secrets of any URL masked.

use std::collections::HashMap;
use std::fmt::{Debug, Write};
use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use lamina_model::settings::mask_urls;
use parking_lot::Mutex;
use serde_json::{Map, Value};
use tracing::field::Field;
use tracing::span::{Attributes, Id};
use tracing::{Event, Level, Subscriber};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::fmt::format::{JsonFields, Writer};
use tracing_subscriber::fmt::{FmtContext, FormatEvent};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Registry, fmt, reload};

use crate::settings::LogFormat;

const SUMMARY_EVERY: Duration = Duration::from_secs(60);
const SHOWN_REPEATS: u64 = 3;
/// Beyond this many different lines, further ones count as repeats of each other.
const MOST_KINDS: usize = 1000;
const QUEUED_LINES: usize = 4096;

static LEVEL: OnceLock<reload::Handle<EnvFilter, Registry>> = OnceLock::new();

/// For the commands that are not the server.
pub fn start_plain() {
    let filter = EnvFilter::try_from_env("LAMINA_LOG").unwrap_or_else(|_| "info".into());
    let log = fmt().with_env_filter(filter).with_target(false);
    log.with_writer(|| Masked(io::stderr())).with_ansi(io::stderr().is_terminal()).init();
}

/// Dropping it writes what is still queued.
pub struct Log {
    repeats: Repeats,
    _writer: WorkerGuard,
}

/// A thread of its own writes the lines, so a log that nobody reads holds no channel up.
pub fn start(level: &str, format: LogFormat) -> Log {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(QUEUED_LINES)
        .thread_name("log")
        .finish(Masked(io::stderr()));
    let lines = fmt::layer().with_target(false).with_writer(writer);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => {
            lines.json().flatten_event(true).with_span_list(false).map_event_format(Flat).boxed()
        }
    };
    let ((filter, handle), repeats) = (reload::Layer::new(EnvFilter::new(level)), Repeats::default());
    Registry::default().with(filter).with(repeats.clone()).with(lines).init();
    LEVEL.get_or_init(|| handle);
    std::panic::set_hook(Box::new(|panic| {
        let (thread, place) = (thread::current(), panic.location().map(ToString::to_string));
        tracing::error!(thread = thread.name(), place, cause = panic.payload_as_str(), "a thread panicked");
    }));
    let counted = repeats.clone();
    lamina_common::repeat("log summary", SUMMARY_EVERY, move || counted.summarize());
    Log { repeats, _writer: guard }
}

pub fn set_level(level: &str) {
    // It fails only if the log has gone.
    let _ = LEVEL.get().map(|handle| handle.reload(level));
}

/// The most that any part of the program logs, like `info`.
pub fn level() -> String {
    tracing::level_filters::LevelFilter::current().to_string().to_lowercase()
}

impl Drop for Log {
    fn drop(&mut self) {
        self.repeats.summarize();
    }
}

/// It is given whole lines.
struct Masked<W>(W);

impl<W: io::Write> io::Write for Masked<W> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write_all(mask_urls(&String::from_utf8_lossy(line)).as_bytes()).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// JSON with the fields of a line's span, such as `channel`, beside its own, where other lines have them.
struct Flat<F>(F);

impl<S, F> FormatEvent<S, JsonFields> for Flat<F>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    F: FormatEvent<S, JsonFields>,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, JsonFields>,
        mut to: Writer<'_>,
        event: &Event<'_>,
    ) -> std::fmt::Result {
        let mut nested = String::new();
        self.0.format_event(context, Writer::new(&mut nested), event)?;
        let mut line: Map<String, Value> = serde_json::from_str(&nested).map_err(|_| std::fmt::Error)?;
        if let Some(Value::Object(span)) = line.shift_remove("span") {
            line.extend(span.into_iter().filter(|(field, _)| field != "name"));
        }
        writeln!(to, "{}", Value::Object(line))
    }
}

/// How often each warning and error has come since the last summary.
#[derive(Clone, Default)]
struct Repeats(Arc<Mutex<HashMap<String, u64>>>);

impl Repeats {
    fn is_shown(&self, line: String) -> bool {
        let mut counts = self.0.lock();
        let has_room = counts.len() < MOST_KINDS || counts.contains_key(&line);
        let count = counts.entry(if has_room { line } else { "other warnings".into() }).or_default();
        *count += 1;
        *count <= SHOWN_REPEATS
    }

    fn take_unshown(&self) -> Vec<(String, u64)> {
        let counts = std::mem::take(&mut *self.0.lock());
        counts
            .into_iter()
            .filter(|&(_, count)| count > SHOWN_REPEATS)
            .map(|(line, count)| (line, count - SHOWN_REPEATS))
            .collect()
    }

    fn summarize(&self) {
        for (line, more_times) in self.take_unshown() {
            tracing::warn!(target: "summary", more_times, "repeated: {line}");
        }
    }
}

/// A span's fields, since the same words about another resource are no repeat.
struct Names(String);

fn write_to(line: &mut String) -> impl FnMut(&Field, &dyn Debug) {
    |field, value| {
        let _ = if field.name() == "message" {
            write!(line, "{value:?}")
        } else {
            write!(line, " {field}={value:?}")
        };
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Repeats {
    fn on_new_span(&self, fields: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        let mut names = String::new();
        fields.record(&mut write_to(&mut names));
        context.span(id).into_iter().for_each(|span| span.extensions_mut().insert(Names(names.clone())));
    }

    fn event_enabled(&self, event: &Event<'_>, context: Context<'_, S>) -> bool {
        if *event.metadata().level() > Level::WARN || event.metadata().target() == "summary" {
            return true;
        }
        let mut line = String::new();
        event.record(&mut write_to(&mut line));
        if let Some(span) = context.event_span(event) {
            line.extend(span.extensions().get().map(|Names(names)| names.as_str()));
        }
        self.is_shown(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_shown_or_counted() {
        let repeats = Repeats::default();
        assert_eq!((0..10).filter(|_| repeats.is_shown("down".into())).count(), 3);
        assert!(repeats.is_shown("up".into()));
        assert_eq!(repeats.take_unshown(), [("down".into(), 7)]);
        assert_eq!((0..2000).filter(|number| repeats.is_shown(number.to_string())).count(), 1003);
        assert_eq!(repeats.take_unshown(), [("other warnings".into(), 997)]);
    }
}
