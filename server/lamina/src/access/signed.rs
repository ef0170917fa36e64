//! URLs that carry their own permission, for players that cannot send a header.
//!
//! It is a prefix of the path and not a query, so that the files which a playlist names inherit it.

use aws_lc_rs::hmac;
use jiff::Timestamp;

use super::Caller;

pub const PREFIX: &str = "/signed/";

/// One for an HLS output's file is good for all its files, and one for WebRTC for the session that it begins.
fn scope(path: &str) -> &str {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["", "v1", "channels", _, "outputs", _, file] => &path[..path.len() - file.len()],
        ["", "v1", "whip", _, session]
        | ["", "v1", "channels", _, "whep", session]
        | ["", "v1", "channels", _, "guests", _, "links", _, session] => {
            &path[..path.len() - session.len() - 1]
        }
        _ => path,
    }
}

/// With the token's hash, so that it ends with the token.
fn message(caller: &Caller, path: &str, expires: i64) -> String {
    format!("{}\n{}\n{expires}\n{}", caller.name, caller.hash, scope(path))
}

fn key(text: &str) -> hmac::Key {
    hmac::Key::new(hmac::HMAC_SHA256, text.as_bytes())
}

pub fn sign(secret: &str, caller: &Caller, path: &str, expires: Timestamp) -> String {
    let signature = hmac::sign(&key(secret), message(caller, path, expires.as_second()).as_bytes());
    format!("{PREFIX}{}-{}-{}{path}", expires.as_second(), hex::encode(signature), caller.name)
}

/// What a signed URL allows.
pub struct Grant<'a> {
    pub signer: Caller,
    pub path: &'a str,
    pub expires: Timestamp,
}

pub fn verify<'a>(
    secret: &str,
    signed: &'a str,
    now: Timestamp,
    named: impl Fn(&str) -> Option<Caller>,
) -> Result<Grant<'a>, &'static str> {
    let check = || {
        let rest = signed.strip_prefix(PREFIX)?;
        let (grant, path) = rest.split_at(rest.find('/')?);
        let mut parts = grant.splitn(3, '-');
        let (expires, signature, caller) =
            (parts.next()?.parse().ok()?, hex::decode(parts.next()?).ok()?, named(parts.next()?)?);
        hmac::verify(&key(secret), message(&caller, path, expires).as_bytes(), &signature).ok()?;
        Some(Grant { signer: caller, path, expires: Timestamp::from_second(expires).ok()? })
    };
    let grant = check()
        .ok_or("the signature is not for this URL, or its token has been removed; sign the URL again")?;
    if now < grant.expires { Ok(grant) } else { Err("the signed URL has expired; sign it again") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::access::Rights;

    const HLS: &str = "/v1/channels/a/outputs/web/index.m3u8";

    fn caller(hash: &str) -> Caller {
        Caller { name: "front-desk".into(), rights: Rights::ALL, hash: hash.into() }
    }

    fn signed(path: &str) -> String {
        sign("key", &caller("1"), path, Timestamp::from_second(100).unwrap())
    }

    fn holds(url: &str, key: &str, hash: &str, now_s: i64) -> bool {
        verify(key, url, Timestamp::from_second(now_s).unwrap(), |name| {
            (name == "front-desk").then(|| caller(hash))
        })
        .is_ok()
    }

    #[test]
    fn it_holds_for_its_time_its_token_and_its_output() {
        let url = signed(HLS);
        assert!(holds(&url, "key", "1", 99) && holds(&url.replace("index.m3u8", "7.m4s"), "key", "1", 99));
        assert!(
            !holds(&url, "key", "1", 100) && !holds(&url, "key", "2", 99) && !holds(&url, "other", "1", 99)
        );
        for rest in ["", "/../../snapshot.png", "2/index.m3u8"] {
            assert!(!holds(&url.replace("/index.m3u8", rest), "key", "1", 99), "{rest}");
        }
    }

    #[test]
    fn no_changed_letter_passes() {
        let url = signed("/v1/channels/a/stream.ts");
        for (place, old) in url.char_indices() {
            for new in ['0', '1', 'f', '-', '/', 'é'].into_iter().filter(|&new| new != old) {
                let changed = format!("{}{new}{}", &url[..place], &url[place + 1..]);
                assert!(!holds(&changed, "key", "1", 0), "{changed}");
            }
        }
    }
}
