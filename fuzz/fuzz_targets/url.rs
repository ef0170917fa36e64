//! Stream URLs, and the masking of their secrets.

#![no_main]

use lamina_model::settings::{Protocol, Source, StreamUrl, json_with_secrets, parse};
use libfuzzer_sys::fuzz_target;
use serde_json::json;

const MASK: &str = "***";

fuzz_target!(|text: &str| {
    let Ok(url) = StreamUrl::try_from(text.to_owned()) else { return };
    let shown = url.to_string();
    assert_eq!(json_with_secrets(&url), json!(text).to_string());
    assert_eq!((json!(url), format!("{url:?}")), (json!(shown), shown.clone()));
    url.scrub(text);

    // Read again, what is shown must have no secret left in any part that would be used to connect.
    let masked = StreamUrl::try_from(shown.clone()).unwrap_or_else(|error| panic!("{shown} {error}"));
    assert_eq!(masked.to_string(), shown);
    assert_eq!((masked.protocol(), masked.listens()), (url.protocol(), url.listens()), "{shown}");
    let address = masked.address();
    let options = ["passphrase", "streamid", "secret"].into_iter().filter_map(|name| masked.option(name));
    // Names are shown, and a `#` may cut one off from its value.
    let query = address.query().filter(|_| address.fragment().is_none());
    let tokens = query.into_iter().flat_map(|query| query.split('&'));
    let tokens = tokens.map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value));
    for secret in options.chain(tokens).chain(address.password()) {
        assert!(secret.is_empty() || secret == MASK, "{shown} shows {secret}");
    }
    // A listener's key is all that keeps other encoders out.
    if masked.protocol() == Protocol::Rtmp && masked.listens() {
        assert!(shown.split('?').next().unwrap().trim_end_matches('/').ends_with(MASK), "{shown}");
    }

    // A reply that is sent back unchanged keeps its secrets.
    let source = |url: &str| parse::<Source>(json!({"type": "stream", "url": url}));
    if let Ok(original) = source(text) {
        let mut returned = source(&shown).unwrap();
        returned.unmask(Some(&original)).unwrap();
        assert_eq!(returned, original);
    }
});
