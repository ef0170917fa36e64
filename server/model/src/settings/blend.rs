use serde::{Deserialize, Serialize};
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
    Reflect Glow Phoenix Contrast
}
