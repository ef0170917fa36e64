//! Outputs to other equipment on the local network, which finds them by name.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::output::yes;
use super::{Check, Invalid};

/// With the machine's name, it must fit one label of DNS.
const MOST_NAME_BYTES: usize = 40;

/// Offers the channel as an OMT or NDI source, in 4:2:2 with 8 bits. Anyone on the network can receive it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StudioOutput {
    /// Receivers list it as `MACHINE (source_name)`. It has up to 40 bytes and no round brackets, and is unique on the server. A `PUT` may give it as `name`, which in a reply is the output's own.
    #[serde(alias = "name")]
    pub source_name: String,
    /// With false it sends nothing, and keeps its settings.
    #[serde(default = "yes")]
    pub enabled: bool,
    /// Sends the channel's transparency too, for a mixer to key.
    #[serde(default)]
    pub alpha: bool,
    /// The bus that is its sound, with all its audio channels. By default it is `main`.
    pub bus: Option<String>,
    /// For OMT, where it waits for receivers, like `10.0.0.5:6400`. By default it is the first free port from 6400, on every interface.
    #[schema(value_type = Option<String>)]
    pub listen: Option<SocketAddr>,
}

impl Check for StudioOutput {
    fn check(&self) -> Result<(), Invalid> {
        let is_odd = |letter: char| letter.is_control() || "\\()".contains(letter);
        if self.source_name.trim().is_empty()
            || self.source_name.len() > MOST_NAME_BYTES
            || self.source_name.contains(is_odd)
        {
            return Err(Invalid::new(
                "source_name",
                format!("must be 1 to {MOST_NAME_BYTES} bytes, without round brackets or a backslash"),
            ));
        }
        Ok(())
    }
}
