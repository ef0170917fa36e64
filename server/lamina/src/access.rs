//! Who may do what, and the record of what they did.

mod audit;
mod browsers;
mod replication;
mod rights;
mod signed;
mod tokens;

use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use jiff::Timestamp;
use subtle::ConstantTimeEq;

pub use self::audit::{Audit, Entry};
pub use self::browsers::{check_page, is_listed_origin, may_be_embedded};
pub use self::rights::{
    Rights, Role, changes_state, is_audited, is_peer, is_public, is_replicated, is_step, is_stream,
    shown_path,
};
pub use self::signed::PREFIX as SIGNED_PREFIX;
pub use self::tokens::{Token, Tokens, random};
use crate::settings::{Fixed, Rules};

/// Those that are settings, by names that no stored token can have.
fn of_settings(rules: &Rules) -> impl Iterator<Item = (&'static str, Role, &String)> {
    [
        ("setting:token", Role::Admin, &rules.token),
        ("setting:viewer_token", Role::Viewer, &rules.viewer_token),
    ]
    .into_iter()
    .filter_map(|(name, role, secret)| Some((name, role, secret.as_ref()?)))
}

/// Whom a request is from.
#[derive(Clone, Debug, PartialEq)]
pub struct Caller {
    /// Empty on a server with no token.
    pub name: String,
    pub rights: Rights,
    /// Tells a token from a later one of the same name.
    hash: String,
}

pub struct Access {
    pub tokens: Arc<Tokens>,
    pub audit: Audit,
    is_local: bool,
}

impl Access {
    pub fn open(fixed: &Fixed, rules: &Rules) -> anyhow::Result<Self> {
        let (tokens, is_local) = (Tokens::open(&fixed.data)?, fixed.listen.ip().to_canonical().is_loopback());
        let access = Self { tokens: tokens.into(), audit: Audit::open(&fixed.data)?, is_local };
        let has_admin = rules.token.is_some()
            || access.tokens.read().tokens.values().any(|token| token.rights == Rights::ALL);
        if rules.make_token && !rules.no_token && !has_admin {
            let secret = access.tokens.make("admin", Rights::ALL)?;
            // Not through the log, which is collected, and which a level could silence.
            println!("The admin's token, which is shown only this once: {secret}");
        }
        access.check_rules(rules)?;
        if !is_local && !access.has_token(rules) {
            tracing::warn!("there is no token, so anyone who can connect is an admin");
        }
        Ok(access)
    }

    pub fn check_rules(&self, rules: &Rules) -> anyhow::Result<()> {
        ensure!(
            self.has_token(rules) || self.is_open(rules),
            "listening beyond loopback needs a token; set LAMINA_TOKEN, start with --make-token, or let anyone in with --no-token"
        );
        Ok(())
    }

    pub fn has_token(&self, rules: &Rules) -> bool {
        of_settings(rules).next().is_some() || !self.tokens.read().tokens.is_empty()
    }

    /// Losing the tokens' file must not open a server to the network.
    pub fn is_open(&self, rules: &Rules) -> bool {
        !self.has_token(rules) && (self.is_local || rules.no_token)
    }

    pub fn named(&self, name: &str, rules: &Rules) -> Option<Caller> {
        let (rights, hash) = match name {
            "" => self.is_open(rules).then_some((Rights::ALL, String::new()))?,
            _ if let Some((_, role, secret)) = of_settings(rules).find(|(own, ..)| *own == name) => {
                (Rights { role, channels: None }, tokens::hash(secret))
            }
            _ => self
                .tokens
                .read()
                .tokens
                .get(name)
                .map(|token| (token.rights.clone(), token.sha256.clone()))?,
        };
        Some(Caller { name: name.into(), rights, hash })
    }

    pub fn bearer_of(&self, secret: &str, rules: &Rules) -> Option<Caller> {
        let (hash, stored) = (tokens::hash(secret), self.tokens.read());
        let set = Vec::from_iter(of_settings(rules).map(|(name, _, secret)| (name, tokens::hash(secret))));
        let all = stored.tokens.iter().map(|(name, token)| (name.as_str(), &token.sha256));
        let all = all.chain(set.iter().map(|(name, hash)| (*name, hash)));
        // Each is compared, and to its end, so that the time tells nothing.
        let name = all.fold(None, |found, (name, own)| {
            bool::from(own.as_bytes().ct_eq(hash.as_bytes())).then_some(name).or(found)
        });
        self.named(name?, rules).filter(|caller| caller.hash == hash)
    }

    /// Gives the path to use in place of `path`, and when it expires.
    pub fn sign(&self, caller: &Caller, path: &str, valid_for: Duration) -> (String, Timestamp) {
        let expires =
            Timestamp::from_second((Timestamp::now() + valid_for).as_second() + 1).expect("within ten years");
        (self.sign_until(caller, path, expires), expires)
    }

    pub fn sign_until(&self, caller: &Caller, path: &str, expires: Timestamp) -> String {
        signed::sign(&self.tokens.read().signing_key, caller, path, expires)
    }

    pub fn grant_of<'a>(&self, signed: &'a str, rules: &Rules) -> Result<signed::Grant<'a>, &'static str> {
        signed::verify(&self.tokens.read().signing_key, signed, Timestamp::now(), |name| {
            self.named(name, rules)
        })
    }
}
