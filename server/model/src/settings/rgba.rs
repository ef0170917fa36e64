use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// `#RRGGBB` or `#RRGGBBAA`, with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String", into = "String")]
#[schema(value_type = String, pattern = "^#([0-9a-fA-F]{2}){3,4}$", example = "#ff8000")]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// R′G′B′ and alpha, from 0 to 1.
    pub fn fractions(self) -> ([f64; 3], f64) {
        let [red, green, blue, alpha] = self.0.map(|code| f64::from(code) / 255.0);
        ([red, green, blue], alpha)
    }
}

impl TryFrom<String> for Rgba {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|hex| hex.bytes().all(|b| b.is_ascii_hexdigit()));
        match digits.map(|hex| (hex.len(), u32::from_str_radix(hex, 16))) {
            Some((6, Ok(rgb))) => Ok(Self((rgb << 8 | 0xff).to_be_bytes())),
            Some((8, Ok(rgba))) => Ok(Self(rgba.to_be_bytes())),
            _ => Err(format!("{text:?} is not a color; use #RRGGBB or #RRGGBBAA")),
        }
    }
}

impl From<Rgba> for String {
    fn from(Rgba(bytes): Rgba) -> Self {
        match u32::from_be_bytes(bytes) {
            rgba if rgba & 0xff == 0xff => format!("#{:06x}", rgba >> 8),
            rgba => format!("#{rgba:08x}"),
        }
    }
}
