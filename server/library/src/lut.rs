//! Reads `.cube` files.

use std::fs;
use std::path::Path;

use lamina_model::lut::Lut;

/// Room for the largest table, at 40 bytes a line.
const MOST_LUT_BYTES: u64 = 100 << 20;

/// The error follows the file's name.
pub fn read_lut(real: &Path) -> Result<Lut<Vec<[f32; 3]>>, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let facts = fs::metadata(real).map_err(unreadable)?;
    if !facts.is_file() || facts.len() > MOST_LUT_BYTES {
        return Err(format!("is not a LUT; name a .cube file of at most {} MB", MOST_LUT_BYTES >> 20));
    }
    let bytes = fs::read(real).map_err(unreadable)?;
    if bytes.contains(&0) {
        return Err("is not a LUT; name a .cube file, saved as plain text (ASCII or UTF-8)".into());
    }
    // Only a title or a comment can be other than ASCII.
    Lut::parse(&String::from_utf8_lossy(&bytes)).map_err(|broken| format!("is a broken LUT: {broken}"))
}
