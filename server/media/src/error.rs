use std::fmt::Display;

/// What went wrong, in words for an operator.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

pub(crate) trait Doing<T> {
    /// Says what failed. FFmpeg's codes are vague, so its last log line is added.
    fn doing(self, what: &str) -> Result<T, Error>;
}

impl<T> Doing<T> for Result<T, ffmpeg_next::Error> {
    fn doing(self, what: &str) -> Result<T, Error> {
        let logged = crate::log::take_last_error();
        self.map_err(|error| match (error, logged) {
            (ffmpeg_next::Error::Other { errno: libc::EIO }, line) => Error(format!(
                "{what}: {}",
                line.as_deref().unwrap_or("the disk or the connection has failed")
            )),
            (_, Some(line)) => Error(format!("{what}: {error} ({line})")),
            (_, None) => Error(format!("{what}: {error}")),
        })
    }
}

/// For calls that return a negative number on failure.
pub(crate) fn checked(code: i32) -> Result<i32, ffmpeg_next::Error> {
    if code < 0 { Err(code.into()) } else { Ok(code) }
}
