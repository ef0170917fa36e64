//! How a pair reaches the server's tokens.

use serde_json::Value;

/// The server's stored tokens, in a form of their own.
pub trait SharedTokens: Send + Sync {
    /// For a standby that this server calls with `peer_token`.
    fn export(&self, peer_token: Option<&str>) -> Value;
    fn adopt(&self, exported: Value) -> anyhow::Result<()>;
}
