//! Splits a line into tokens, and writes them again.

use lamina_model::settings::StreamUrl;

#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    pub text: String,
    /// The line from this token on, as it was sent.
    pub rest: &'a str,
}

pub fn split(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start_matches(' '));
    while !rest.is_empty() {
        let (text, length) = first(rest);
        tokens.push(Token { text, rest });
        rest = rest[length..].trim_start_matches(' ');
    }
    tokens
}

/// With how many bytes it took.
fn first(line: &str) -> (String, usize) {
    let (mut text, mut letters) = (String::new(), line.chars());
    let (mut is_quoted, mut depth) = (false, 0usize);
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => text.extend(letters.next().and_then(unescaped)),
            '"' if depth == 0 && is_quoted => break,
            '"' => {
                is_quoted = !is_quoted;
                text.extend((depth > 0).then_some('"'));
            }
            ' ' if depth == 0 && !is_quoted => break,
            '(' if !is_quoted => {
                depth += 1;
                text.push(letter);
            }
            ')' if depth > 0 && !is_quoted => {
                depth -= 1;
                text.push(letter);
                if depth == 0 {
                    break;
                }
            }
            _ => text.push(letter),
        }
    }
    (text, line.len() - letters.as_str().len())
}

fn unescaped(letter: char) -> Option<char> {
    match letter {
        'n' => Some('\n'),
        // casparcg-connection escapes dollar signs too.
        '\\' | '"' | '$' => Some(letter),
        _ => None,
    }
}

/// Always in quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// The line that splits into these.
pub fn join<T: AsRef<str>>(tokens: impl IntoIterator<Item = T>) -> String {
    let write = |token: T| match token.as_ref() {
        text if text.is_empty() || text.contains([' ', '"', '\\', '\n', '(']) => quoted(text),
        text => text.into(),
    };
    Vec::from_iter(tokens.into_iter().map(write)).join(" ")
}

/// Without stream keys, passphrases and lock phrases, for a log or a reply.
pub fn masked(line: &str) -> String {
    let mut tokens = Vec::from_iter(split(line).into_iter().map(|token| token.text));
    let lock = tokens.iter().take(3).position(|token| token.eq_ignore_ascii_case("LOCK"));
    let mut has_secrets = false;
    for (index, token) in tokens.iter_mut().enumerate() {
        if lock.is_some_and(|lock| index > lock + 2) {
            (*token, has_secrets) = ("***".into(), true);
        } else if token.contains("://") && !token.to_ascii_lowercase().starts_with("route://") {
            *token = StreamUrl::try_from(token.clone()).map_or("***".into(), |url| url.to_string());
            has_secrets = true;
        }
    }
    if has_secrets { join(tokens) } else { line.into() }
}
