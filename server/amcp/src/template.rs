//! What `CG` and `CALL` give to a page.

use lamina_model::settings::Invoke;
use serde_json::{Map, Value};

/// Otherwise it names a dataset.
pub fn is_literal(data: &str) -> bool {
    data.trim_start().starts_with(['{', '<'])
}

/// For an OGraf graphic, which takes no text. What is neither JSON nor `<templateData>` stays text, to be refused.
pub fn as_object(data: String) -> Value {
    let from_xml = || {
        let xml = roxmltree::Document::parse(&data).ok()?;
        let fields = xml.root_element().children().filter_map(|component| {
            let value = component.children().find_map(|data| data.attribute("value"))?;
            Some((component.attribute("id")?.into(), value.into()))
        });
        Some(Map::from_iter(fields))
    };
    let fields = serde_json::from_str(&data).ok().or_else(|| crate::xml::is_shallow(&data).then(from_xml)?);
    fields.map_or(data.into(), Value::Object)
}

/// A function's name, a call whose arguments are JSON, or any other script.
pub fn invocation(script: &str) -> Invoke {
    let bare = script.trim().trim_end_matches(';');
    let (name, arguments) = bare.split_once('(').unwrap_or((bare, ")"));
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_$.-".contains(c));
    let arguments =
        arguments.strip_suffix(')').and_then(|list| serde_json::from_str(&format!("[{list}]")).ok());
    match arguments.filter(|_| is_name) {
        Some(args) => Invoke { name: name.into(), args, skip_animation: false },
        None => Invoke { name: "eval".into(), args: vec![script.into()], skip_animation: false },
    }
}
