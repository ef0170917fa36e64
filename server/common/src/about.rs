//! Names a resource in each line that is logged about it: on this thread while the result is kept, and on the threads that
//! it starts meanwhile. They have the level of errors, so that no level leaves the names out.

use std::cell::RefCell;

use tracing::error_span;
use tracing::span::EnteredSpan;

thread_local! {
    static CHANNEL: RefCell<Option<String>> = const { RefCell::new(None) };
}

#[must_use]
pub struct About {
    _span: EnteredSpan,
    channel_before: Option<String>,
}

impl Drop for About {
    fn drop(&mut self) {
        CHANNEL.set(self.channel_before.take());
    }
}

pub(crate) fn enter(span: tracing::Span, channel: Option<String>) -> About {
    About { _span: span.entered(), channel_before: CHANNEL.replace(channel) }
}

pub(crate) fn current_channel() -> Option<String> {
    CHANNEL.with_borrow(Clone::clone)
}

pub fn channel(channel: &str) -> About {
    enter(error_span!(parent: None, "in", channel), Some(channel.into()))
}

pub fn output(channel: &str, output: &str) -> About {
    enter(error_span!(parent: None, "in", channel, output), Some(channel.into()))
}

pub fn layer(channel: &str, layer: Option<u32>) -> About {
    enter(error_span!(parent: None, "in", channel, layer), Some(channel.into()))
}
