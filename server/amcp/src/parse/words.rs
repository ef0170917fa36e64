//! Reads a line's tokens one by one.

use std::collections::VecDeque;

use crate::tokens::{Token, split};
use crate::{Failure, Fault};

#[derive(Clone)]
pub(crate) struct Words<'a>(VecDeque<Token<'a>>);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(split(line).into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn peek(&self) -> Option<&str> {
        self.0.front().map(|token| &*token.text)
    }

    pub fn next_if(&mut self, is_it: impl FnOnce(&str) -> bool) -> Option<String> {
        self.0.pop_front_if(|token| is_it(&token.text)).map(|token| token.text)
    }

    pub fn has_next(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Takes it from the end.
    pub fn has_last(&mut self, keyword: &str) -> bool {
        self.0.pop_back_if(|token| token.text.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Nothing is passed over in silence.
    pub fn end(&self) -> Result<(), Failure> {
        self.peek().map_or(Ok(()), |word| Err(unexpected(word)))
    }

    pub fn text(&mut self, what: &str) -> Result<String, Failure> {
        self.next().ok_or_else(|| missing(what))
    }

    /// In upper case.
    pub fn keyword(&mut self, what: &str) -> Result<String, Failure> {
        self.text(what).map(|word| word.to_ascii_uppercase())
    }

    pub fn number(&mut self, what: &str) -> Result<f64, Failure> {
        number(&self.text(what)?, what)
    }

    pub fn count(&mut self, what: &str) -> Result<u32, Failure> {
        count(&self.text(what)?, what)
    }

    /// All that is left. Some clients put no quotes round a name or data, whatever is in it.
    pub fn rest(&mut self, what: &str) -> Result<String, Failure> {
        let first = self.0.pop_front().ok_or_else(|| missing(what))?;
        let is_one = first.rest.starts_with('"') || (self.is_empty() && !first.rest.starts_with(['{', '<']));
        self.0.retain(|_| is_one);
        Ok(if is_one { first.text } else { first.rest.trim_end_matches(' ').into() })
    }

    /// A name that may have spaces and no quotes, if what follows it can be told from it.
    pub fn name_before_data(&mut self) -> Result<String, Failure> {
        let first = self.text("a name")?;
        let more = self.0.iter().position(|token| token.rest.starts_with(['"', '{', '<'])).unwrap_or(0);
        Ok(Vec::from_iter([first].into_iter().chain(self.take(more))).join(" "))
    }
}

impl Iterator for Words<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.0.pop_front().map(|token| token.text)
    }
}

pub(crate) fn unexpected(word: &str) -> Failure {
    // It may hold a key.
    let word = if word.contains("://") { "a URL".into() } else { format!("`{word:.40}`") };
    Fault::Refused.because(format!("{word} means nothing here; leave it out"))
}

fn missing(what: &str) -> Failure {
    Fault::Missing.because(format!("{what} is missing"))
}

pub(crate) fn number(word: &str, what: &str) -> Result<f64, Failure> {
    let parsed = match word.to_ascii_lowercase().as_str() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        other => other.parse().ok().filter(|number: &f64| number.is_finite()),
    };
    parsed.ok_or_else(|| Fault::Failed.because(format!("{what} must be a number")))
}

/// Clients work frames out from milliseconds, so a fraction is rounded, and less than none is none.
pub(crate) fn count(word: &str, what: &str) -> Result<u32, Failure> {
    number(word, what).map(|number| number.round() as u32)
}
