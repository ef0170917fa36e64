//! Names a resource in each line that is logged about it: on this thread while the result is kept, and on the threads that
//! it starts meanwhile. They have the level of errors, so that no level leaves the names out.

use lamina_engine::Tap;
use tracing::error_span;
use tracing::span::EnteredSpan;

pub(crate) fn channel(channel: &str) -> EnteredSpan {
    error_span!(parent: None, "in", channel).entered()
}

pub(crate) fn output(channel: &str, output: &str) -> EnteredSpan {
    error_span!(parent: None, "in", channel, output).entered()
}

pub(crate) fn layer(channel: &str, place: Tap) -> EnteredSpan {
    let layer = match place {
        Tap::Layer(number) | Tap::Cue(number) | Tap::Next(number) => Some(number),
        Tap::Channel => None,
    };
    error_span!(parent: None, "in", channel, layer).entered()
}
