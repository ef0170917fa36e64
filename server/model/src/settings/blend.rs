use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

macro_rules! modes {
    ($($mode:ident)*) => {
        /// How a layer's color meets what is under it. Alpha always adds up as for `normal`, Porter-Duff over.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum Blend {
            $($mode,)*
        }

        impl Blend {
            pub const ALL: &[Self] = &[$(Self::$mode,)*];
        }
    };
}

modes! {
    Normal Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference Exclusion
    Hue Saturation Color Luminosity
    Add Subtract Average Negation LinearDodge LinearBurn LinearLight VividLight PinLight HardMix
    Reflect Glow Phoenix
}

/// Stores, exports and active servers of the first release may have `contrast`, which was drawn as `hue`.
pub fn upgrade_blends(json: &str) -> Cow<'_, str> {
    const OLD: &str = r#""blend":"contrast""#;
    if json.contains(OLD) { json.replace(OLD, r#""blend":"hue""#).into() } else { json.into() }
}

/// The same, once it has been parsed.
pub(super) fn upgrade_blends_in(value: &mut Value) {
    if let Some(blend) = value.get_mut("blend").filter(|blend| **blend == "contrast") {
        *blend = "hue".into();
    }
    match value {
        Value::Object(fields) => fields.values_mut().for_each(upgrade_blends_in),
        Value::Array(items) => items.iter_mut().for_each(upgrade_blends_in),
        _ => {}
    }
}
