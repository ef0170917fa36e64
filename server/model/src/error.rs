//! How a request ends.

use crate::settings::Invalid;

/// Why a request was refused. Nothing has changed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    NotFound(String),
    /// Not now, though it might be in another state.
    #[error("{0}")]
    Conflict(Invalid),
    /// The resource is not as the client believes.
    #[error("{0}")]
    Changed(String),
    /// Its channel has stopped, and is being started again.
    #[error("{0}")]
    Unavailable(String),
    /// The disk cannot take what is being sent.
    #[error("{0}")]
    NoRoom(String),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub fn conflict(reason: impl std::fmt::Display) -> Self {
        Self::Conflict(Invalid::new("", reason))
    }

    /// For a request whose own target is what is lacking.
    pub fn into_not_found(self) -> Self {
        match self {
            Self::Conflict(reason) => Self::NotFound(reason.to_string()),
            other => other,
        }
    }

    /// For a file that a field other than `path` names.
    pub fn of_field(self, field: &str) -> Self {
        match self {
            Self::Invalid(invalid) => Invalid::new(field, invalid.reason).into(),
            other => other,
        }
    }

    /// The same fault, as seen from a batch.
    pub fn in_request(self, index: usize) -> Self {
        let request = format!("requests[{index}]");
        match self {
            Self::NotFound(reason) => Self::NotFound(format!("{request}: {reason}")),
            Self::Changed(reason) => Self::Changed(format!("{request}: {reason}")),
            Self::Invalid(ref invalid) | Self::Conflict(ref invalid) if invalid.field.is_empty() => {
                self.under(request)
            }
            other => other.under("body").under(request),
        }
    }

    /// The same fault, as seen from the object that holds `parent`.
    pub fn under(self, parent: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid(invalid) => Self::Invalid(invalid.under(parent)),
            Self::Conflict(invalid) => Self::Conflict(invalid.under(parent)),
            other => other,
        }
    }
}

/// The result of a `PUT`.
pub struct Put<T> {
    pub created: bool,
    pub report: T,
}
