//! Finds the data schema in a page, with no browser.

/// The type of the script element that holds a page's schema, by the Graphics Data Definition.
const SCHEMA_TYPE: &str = "application/json+gdd";

/// Its `src`, and its content.
pub(super) fn schema_element(page: &str) -> Option<(Option<&str>, &str)> {
    let at = page.find(SCHEMA_TYPE)?;
    let (start, end) = (page[..at].rfind('<')?, at + page[at..].find('>')?);
    let (tag, rest) = (&page[start..end], &page[end + 1..]);
    let link = tag.split_once("src=").and_then(|(_, value)| value.split(['"', '\'']).nth(1));
    tag.to_lowercase()
        .starts_with("<script")
        .then(|| (link, rest.split("</script").next().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schema_is_found_in_or_beside_its_page_and_no_page_makes_that_panic() {
        let page = "<p>é</p><SCRIPT src='a.json' type=\"application/json+gdd\">{}</script>";
        assert_eq!(schema_element(page), Some((Some("a.json"), "{}")));
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            if let Some((_, content)) =
                schema_element(&String::from_iter(page.chars().filter(|_| random.u8(..30) > 0)))
            {
                assert!(!content.contains("</script"));
            }
        }
    }
}
