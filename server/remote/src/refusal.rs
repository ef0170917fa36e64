//! Quotes what a server says. It may quote the request in turn, in any encoding, so each word that has a part of a secret
//! in it is masked.

use lamina_model::settings::mask_urls;
use percent_encoding::percent_decode_str;
use roxmltree::Document;
use ureq::http::StatusCode;

use crate::s3;

const MOST_LETTERS: usize = 200;
/// A shorter part of a secret is found in too many words.
const SHORTEST_PART: usize = 4;

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric())
}

/// One short line of printable text.
pub(crate) fn without_secrets(text: &str, secrets: &[String]) -> String {
    let decoded = secrets.iter().map(|secret| percent_decode_str(secret).decode_utf8_lossy().into_owned());
    let secrets = Vec::from_iter(secrets.iter().cloned().chain(decoded).filter(|secret| !secret.is_empty()));
    let reveals = |word: &str, secret: &String| {
        parts(word).any(|part| part == secret)
            || parts(secret).chain([&**secret]).any(|part| part.len() >= SHORTEST_PART && word.contains(part))
    };
    let is_secret =
        |word: &str| word.contains("X-Amz-") || secrets.iter().any(|secret| reveals(word, secret));
    let is_printable = |letter: char| letter.is_alphanumeric() || letter.is_ascii_graphic();
    let text = mask_urls(text);
    let words = text.split(|letter| !is_printable(letter)).filter(|word| !word.is_empty());
    let line =
        Vec::from_iter(words.take(MOST_LETTERS).map(|word| if is_secret(word) { "***" } else { word }))
            .join(" ");
    match line.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// The rest of such a document may quote the request's signature.
fn s3_words(reply: &str) -> Option<String> {
    let document = Document::parse(reply).ok()?;
    let [code, message] = ["Code", "Message"].map(|name| s3::field(document.root_element(), name));
    Some(format!("{}: {}", code?, message.unwrap_or_default()))
}

/// A stock page has the status as its title and again as its heading, in words of its own. That is left out.
fn page_words(page: &str, status: StatusCode) -> String {
    let (head, body) = page.split_once("</head>").unwrap_or(("", page));
    let title = head.split_once("<title>").and_then(|(_, rest)| rest.split('<').next());
    let stock = title.filter(|title| title.starts_with(status.as_str()));
    let texts = body.split('<').map(|tag| tag.split_once('>').map_or(tag, |(_, text)| text));
    Vec::from_iter(texts.filter(|&text| Some(text) != stock && Some(text) != status.canonical_reason()))
        .join(" ")
}

pub(crate) fn describe(method: &str, status: StatusCode, reply: &str, secrets: &[String]) -> String {
    let words = match reply.trim_start().starts_with('<') {
        true => s3_words(reply).unwrap_or_else(|| page_words(reply, status)),
        false => reply.into(),
    };
    let words = without_secrets(words.trim_start().trim_start_matches(&status.to_string()), secrets);
    format!("the origin answers {method} with {status}{}{words}", if words.is_empty() { "" } else { ": " })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_quoted_briefly_and_without_secrets() {
        let secrets = ["open%26sesame".to_owned(), "pw".into()];
        let quoted = |reply: &str| describe("PUT", StatusCode::FORBIDDEN, reply, &secrets);
        for (reply, words) in [
            ("", ""),
            ("<html><head><title>x</title></head><h1>403 Forbidden</h1><hr>nginx</html>", ": nginx"),
            ("<head><title>403 Keep Out</title></head><h1>403 Keep Out</h1><hr>nginx", ": nginx"),
            ("<head><title>403 Forbidden</title></head><h1>Forbidden</h1><p>Ask us.</p>", ": Ask us."),
            ("<Error><Code>Denied</Code><Message>No.</Message><Key>k</Key></Error>", ": Denied: No."),
            ("bad\u{1b}\r\n\u{202e}key open&amp;sesame for me:pw, upward", ": bad key *** for *** upward"),
            ("/a?X-Amz-Signature=1f has expired", ": *** has expired"),
        ] {
            assert_eq!(quoted(reply), format!("the origin answers PUT with 403 Forbidden{words}"));
        }
        assert!(quoted(&"é".repeat(5000)).chars().count() < 250);
    }
}
