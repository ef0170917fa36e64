//! Reads a client's lines, no longer and no faster than the limits.

use std::io::{self, BufRead, Read};
use std::thread;
use std::time::{Duration, Instant};

pub const LONGEST_LINE: usize = 1 << 20;
/// 2,000 lines a second.
const LINE_TIME: Duration = Duration::from_micros(500);
/// A client that has been quiet may send this long's worth at once.
const BURST: Duration = Duration::from_secs(1);
/// Enough for a request's id.
const KEPT_OF_A_LONG_LINE: usize = 200;

pub struct Line {
    pub text: String,
    /// Why it cannot be a command. Its text is then only for the reply.
    pub flaw: Option<&'static str>,
}

pub struct Lines<R> {
    reader: R,
    /// When the lines so far would have come at the steady rate.
    paid_until: Instant,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, paid_until: Instant::now() }
    }

    /// `None` at the end. Half a line is no command.
    fn read(&mut self) -> io::Result<Option<Line>> {
        let (mut bytes, mut is_too_long) = (Vec::new(), false);
        while !bytes.ends_with(b"\r\n") {
            if bytes.len() >= LONGEST_LINE + 2 {
                // The last may be the first half of the line's end.
                bytes.drain(KEPT_OF_A_LONG_LINE..bytes.len() - 1);
                is_too_long = true;
            }
            let room = LONGEST_LINE + 2 - bytes.len();
            if self.reader.by_ref().take(room as u64).read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
        }
        bytes.truncate(if is_too_long { KEPT_OF_A_LONG_LINE.min(bytes.len() - 2) } else { bytes.len() - 2 });
        let flaw = match str::from_utf8(&bytes) {
            _ if is_too_long => Some("the line is over 1 MiB"),
            Err(_) => Some("the line is not UTF-8"),
            Ok(_) => None,
        };
        Ok(Some(Line { text: String::from_utf8_lossy(&bytes).into(), flaw }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let line = self.read().ok()??;
        let now = Instant::now();
        // A long line counts as many, so that a flood of those is held back too.
        self.paid_until = self.paid_until.max(now) + LINE_TIME * (1 + line.text.len() as u32 / 2048);
        thread::sleep((self.paid_until - now).saturating_sub(BURST));
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_takes_none_with_it() {
        for extra in 0..4 {
            let sent = [&vec![b'x'; LONGEST_LINE + extra], &b"\r\na\nb\r\n\xff\r\nhalf"[..]].concat();
            let lines =
                Vec::from_iter(Lines::new(&sent[..]).map(|line| (line.text.len(), line.flaw.is_some())));
            let first = if extra == 0 { (LONGEST_LINE, false) } else { (KEPT_OF_A_LONG_LINE, true) };
            assert_eq!(lines, [first, (3, false), (3, true)]);
        }
    }
}
