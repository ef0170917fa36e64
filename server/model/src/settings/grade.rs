use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Check, Invalid, Parameter, UNIT};

/// Color correction, on signal values from 0 to 1, in the order of these fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Grade {
    pub levels: Levels,
    /// A factor.
    #[schema(minimum = 0, maximum = 10)]
    pub brightness: f64,
    /// A factor, about mid gray.
    #[schema(minimum = 0, maximum = 10)]
    pub contrast: f64,
    /// A factor; 0 is monochrome.
    #[schema(minimum = 0, maximum = 10)]
    pub saturation: f64,
    /// Turns red towards yellow.
    pub hue_deg: f64,
    pub lift: Offsets,
    pub gain: Factors,
    pub gamma: Factors,
    pub invert: bool,
    /// A `.cube` file below the media folder.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub lut_path: Option<String>,
    #[schema(minimum = 0, maximum = 1)]
    pub lut_amount: f64,
}

impl Default for Grade {
    fn default() -> Self {
        Self {
            levels: Levels::default(),
            brightness: 1.0,
            contrast: 1.0,
            saturation: 1.0,
            hue_deg: 0.0,
            lift: Offsets::default(),
            gain: Factors::default(),
            gamma: Factors::default(),
            invert: false,
            lut_path: None,
            lut_amount: 1.0,
        }
    }
}

const EXPONENT: (f64, f64) = (0.1, 10.0);

impl Grade {
    pub fn is_neutral(&self) -> bool {
        *self == Self { lut_amount: self.lut_amount, ..Self::default() }
    }

    pub(super) fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let (factor, offset) = ((0.0, 10.0), (-1.0, 1.0));
        vec![
            Parameter::number("grade.levels.input_black", &mut self.levels.input_black, UNIT),
            Parameter::number("grade.levels.input_white", &mut self.levels.input_white, UNIT),
            Parameter::number("grade.levels.gamma", &mut self.levels.gamma, EXPONENT),
            Parameter::number("grade.levels.output_black", &mut self.levels.output_black, UNIT),
            Parameter::number("grade.levels.output_white", &mut self.levels.output_white, UNIT),
            Parameter::number("grade.brightness", &mut self.brightness, factor),
            Parameter::number("grade.contrast", &mut self.contrast, factor),
            Parameter::number("grade.saturation", &mut self.saturation, factor),
            Parameter::number("grade.hue_deg", &mut self.hue_deg, (-1e9, 1e9)),
            Parameter::number("grade.lift.red", &mut self.lift.red, offset),
            Parameter::number("grade.lift.green", &mut self.lift.green, offset),
            Parameter::number("grade.lift.blue", &mut self.lift.blue, offset),
            Parameter::number("grade.gain.red", &mut self.gain.red, factor),
            Parameter::number("grade.gain.green", &mut self.gain.green, factor),
            Parameter::number("grade.gain.blue", &mut self.gain.blue, factor),
            Parameter::number("grade.gamma.red", &mut self.gamma.red, EXPONENT),
            Parameter::number("grade.gamma.green", &mut self.gamma.green, EXPONENT),
            Parameter::number("grade.gamma.blue", &mut self.gamma.blue, EXPONENT),
            Parameter::number("grade.lut_amount", &mut self.lut_amount, UNIT),
        ]
    }
}

impl Check for Grade {
    fn check(&self) -> Result<(), Invalid> {
        let Levels { input_black, input_white, .. } = self.levels;
        if input_black >= input_white {
            let reason = format!("{input_white} must be above input_black, {input_black}");
            return Err(Invalid::new("levels.input_white", reason));
        }
        Ok(())
    }
}

/// Stretches the input range to 0 to 1, bends it, and fits it to the output range. Each end is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Levels {
    pub input_black: f64,
    pub input_white: f64,
    /// Above 1 is brighter.
    #[schema(minimum = 0.1, maximum = 10)]
    pub gamma: f64,
    pub output_black: f64,
    pub output_white: f64,
}

impl Default for Levels {
    fn default() -> Self {
        Self { input_black: 0.0, input_white: 1.0, gamma: 1.0, output_black: 0.0, output_white: 1.0 }
    }
}

/// Where black goes, from −1 to 1. White stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Offsets {
    pub red: f64,
    pub green: f64,
    pub blue: f64,
}

/// Up to 10. Above 1 is brighter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Factors {
    pub red: f64,
    pub green: f64,
    pub blue: f64,
}

impl Default for Factors {
    fn default() -> Self {
        Self { red: 1.0, green: 1.0, blue: 1.0 }
    }
}
