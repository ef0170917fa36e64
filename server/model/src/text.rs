//! The one place where the bytes of a file that somebody has saved become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// As a top-level domain: where the bytes could be either of two legacy encodings, they are Windows-1252.
const WESTERN: &[u8] = b"uk";

/// The library tells the encoding, and a byte-order mark overrides it. Every line of the text ends in `\n` alone.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_damaged) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err(
            "the file is not plain text; save it as UTF-8, and a workbook such as .xlsx as CSV (UTF-8)"
                .into(),
        );
    } else if is_damaged {
        return Err(format!(
            "the file has bytes that are not valid {}; save it again as UTF-8",
            encoding.name()
        ));
    }
    Ok(text.trim_matches(['\u{feff}', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn western_text_is_read_however_little_of_it_there_is() {
        for word in
            ["Café", "Größe", "£5", "År", "Niño", "São João", "Smørrebrød", "20°", "è", "Þór", "½", "ÉTÉ"]
        {
            let line = format!("start,title\n18:00,{word}\n");
            let bytes = Vec::from_iter(line.chars().map(|letter| letter as u8));
            assert_eq!(decode(&bytes), Ok(line));
        }
        assert_eq!(decode(b"D\xe9j\xe0 l\x92\xe9t\xe9 \x96 5 \x80").unwrap(), "Déjà l’été – 5 €");
    }

    #[test]
    fn a_mark_says_the_encoding_and_what_is_not_text_names_the_cause() {
        let wide = Vec::from_iter("\u{feff}é\r\n字\r".encode_utf16().flat_map(u16::to_be_bytes));
        assert_eq!(decode(&wide).unwrap(), "é\n字\n");
        assert!(decode(b"\xef\xbb\xbfCaf\xe9").unwrap_err().contains("not valid UTF-8"));
        assert!(decode(b"PK\x03\x04\0\0").unwrap_err().contains("workbook"));
    }
}
