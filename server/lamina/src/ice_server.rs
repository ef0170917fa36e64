//! A STUN or TURN server, for WebRTC peers to use. The server itself calls none.

use std::str::FromStr;

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct IceServer {
    /// Without the login.
    url: String,
    login: Option<(String, String)>,
}

impl FromStr for IceServer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let remedy = "write each like stun:stun.example:3478 or turn:user:password@turn.example:3478";
        let (scheme, rest) = text.trim().split_once(':').ok_or(remedy)?;
        let rest = rest.trim_start_matches("//");
        let (login, place) =
            rest.rsplit_once('@').map_or((None, rest), |(login, place)| (login.rsplit_once(':'), place));
        let fits_a_header = rest.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\<>".contains(&byte));
        match (scheme, login) {
            ("stun" | "stuns", None) | ("turn" | "turns", Some(_)) if fits_a_header && !place.is_empty() => {
                Ok(Self {
                    url: format!("{scheme}:{place}"),
                    login: login.map(|(user, password)| (user.into(), password.into())),
                })
            }
            _ => Err(remedy),
        }
    }
}

impl TryFrom<String> for IceServer {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl IceServer {
    /// As RFC 9725 has it.
    pub fn link_header(&self) -> String {
        let login = self
            .login
            .as_ref()
            .map(|(user, password)| format!("; username=\"{user}\"; credential=\"{password}\""));
        format!("<{}>; rel=\"ice-server\"{}", self.url, login.unwrap_or_default())
    }
}
