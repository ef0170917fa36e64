//! A standby has the active server's tokens and its key for signed URLs, in place of its own.

use std::collections::BTreeMap;

use lamina_pair::SharedTokens;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::tokens::{Token, Tokens, hash};

/// For the standby's own token that the other server calls it with, if that has another of the same name.
const PEER: &str = "pair-peer";

#[derive(Serialize, Deserialize)]
struct Exported {
    signing_key: String,
    tokens: BTreeMap<String, Token>,
    /// Of the token that the active server calls the standby with. The pair would part if that were removed.
    peer_sha256: Option<String>,
}

impl SharedTokens for Tokens {
    fn export(&self, peer_token: Option<&str>) -> Value {
        let own = self.read();
        json!(Exported {
            signing_key: own.signing_key.clone(),
            tokens: own.tokens.clone(),
            peer_sha256: peer_token.map(hash),
        })
    }

    fn adopt(&self, exported: Value) -> anyhow::Result<()> {
        let (Exported { signing_key, mut tokens, peer_sha256 }, own) =
            (serde_json::from_value(exported)?, self.read());
        let is_peers = |token: &Token| Some(&token.sha256) == peer_sha256.as_ref();
        if let Some((name, token)) = own.tokens.iter().find(|(_, token)| is_peers(token))
            && !tokens.values().any(is_peers)
        {
            let name = if tokens.contains_key(name) { PEER } else { name };
            tokens.insert(name.into(), token.clone());
        }
        if (&signing_key, &tokens) == (&own.signing_key, &own.tokens) {
            return Ok(());
        }
        let is_gone = |token: &Token| tokens.values().all(|kept| kept.sha256 != token.sha256);
        let removed =
            Vec::from_iter(own.tokens.iter().filter(|(_, token)| is_gone(token)).map(|(name, _)| name));
        self.change_contents(|contents| (contents.signing_key, contents.tokens) = (signing_key, tokens))?;
        tracing::info!(?removed, "this standby now has the active server's tokens");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::access::Rights;

    #[test]
    fn servers_that_call_each_other_with_their_own_admins_still_can_after_a_switch() {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [main, backup] = folders.each_ref().map(|folder| Tokens::open(folder.path()).unwrap());
        let secrets = [&main, &backup].map(|tokens| tokens.make("admin", Rights::ALL).unwrap());
        backup.make("stale", Rights::ALL).unwrap();
        backup.adopt(main.export(Some(&secrets[1]))).unwrap();
        main.adopt(backup.export(Some(&secrets[0]))).unwrap();
        for tokens in [main, backup] {
            let hashes = Vec::from_iter(tokens.read().tokens.values().map(|token| token.sha256.clone()));
            assert_eq!(hashes, secrets.each_ref().map(|secret| hash(secret)));
        }
    }
}
