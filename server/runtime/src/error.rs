use lamina_model::settings::Invalid;

/// Why a request was refused. Nothing has changed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    NotFound(String),
    /// Not now, though it might be in another state.
    #[error("{0}")]
    Conflict(Invalid),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn conflict(reason: impl std::fmt::Display) -> Self {
        Self::Conflict(Invalid::new("", reason))
    }

    /// For a request whose own target is what is lacking.
    pub(crate) fn into_not_found(self) -> Self {
        match self {
            Self::Conflict(reason) => Self::NotFound(reason.to_string()),
            other => other,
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

impl From<lamina_gpu::Error> for Error {
    fn from(error: lamina_gpu::Error) -> Self {
        Self::Internal(error.to_string())
    }
}
