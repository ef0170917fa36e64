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
    let parsed = json.contains(r#""blend":"contrast""#).then(|| serde_json::from_str(json).ok());
    let Some(mut value) = parsed.flatten() else { return json.into() };
    upgrade_blends_in("", &mut value);
    value.to_string().into()
}

/// The same for a field that has been parsed. What is for a template is its own, and stays as it is.
pub(super) fn upgrade_blends_in(field: &str, value: &mut Value) {
    let is_by_channel_name = matches!(field, "channels" | "declared");
    match value {
        Value::String(blend) if field == "blend" && blend == "contrast" => *blend = "hue".into(),
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(field, _)| is_by_channel_name || !matches!(field.as_str(), "data" | "args"))
            .for_each(|(field, value)| upgrade_blends_in(field, value)),
        Value::Array(items) => items.iter_mut().for_each(|item| upgrade_blends_in("", item)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_layers_blend_is_upgraded_and_a_templates_data_is_not() {
        let own = json!({"blend": "contrast"});
        let state = |blend| {
            let layer = json!({"blend": blend, "source": {"type": "html", "data": own}});
            let requests = json!([{"body": {"blend": blend}}, {"body": {"args": [own]}}]);
            json!({"channels": {"data": {"layers": {"1": layer}}}, "batches": [{"requests": requests}]})
        };
        assert_eq!(upgrade_blends(&state("contrast").to_string()), state("hue").to_string());
    }
}
