//! Finds the pictures of a numbered sequence.

use std::path::PathBuf;

use lamina_model::settings::Invalid;

use crate::folder::{Folder, refuse};

/// `first` and those after it, counting up the last number in its name until one is missing.
pub fn list_sequence(media: &Folder, first: &str) -> Result<Vec<PathBuf>, Invalid> {
    let name_starts = first.rfind('/').map_or(0, |slash| slash + 1);
    let stem_ends = first.rfind('.').filter(|&dot| dot > name_starts).unwrap_or(first.len());
    let before_tail = first[name_starts..stem_ends].trim_end_matches(|c: char| !c.is_ascii_digit());
    let before_number = before_tail.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &before_tail[before_number.len()..];
    let number: u32 = digits.parse().map_err(|_| {
        refuse(first, "has no number to count from; name the first picture, like `intro/0001.png`")
    })?;
    let (head, tail) =
        (&first[..name_starts + before_number.len()], &first[name_starts + before_tail.len()..]);
    let find = |number: u64| media.find(&format!("{head}{number:0width$}{tail}", width = digits.len())).ok();
    Ok((number.into()..).map_while(|number| find(number).filter(|path| path.is_file())).collect())
}
