//! Rewrites the generated schemas in the plain terms that generators of clients understand: whole objects in place of
//! `allOf`, and a name for each variant of a union.

use serde_json::{Map, Value, json};

use super::members;

const SCHEMAS: &str = "#/components/schemas/";

type Schemas = Map<String, Value>;

pub fn simplify(document: &mut Value) {
    let generated = document["components"]["schemas"].as_object().cloned().unwrap_or_default();
    let mut schemas = Schemas::new();
    for (name, schema) in &generated {
        let mut schema = whole(schema, &generated);
        schemas.extend(name_variants(name, &mut schema));
        schemas.insert(name.clone(), schema);
    }
    schemas.sort_keys();
    document["components"]["schemas"] = schemas.into();
    tidy(document);
    // Those that were only parts of others.
    loop {
        let (text, schemas) =
            (document.to_string(), document["components"]["schemas"].as_object_mut().expect("just set"));
        let count = schemas.len();
        schemas.retain(|name, _| text.contains(&format!("\"{SCHEMAS}{name}\"")));
        if schemas.len() == count {
            return;
        }
    }
}

fn list<'a>(schema: &'a Value, key: &str) -> &'a [Value] {
    schema[key].as_array().map_or(&[], Vec::as_slice)
}

fn whole(schema: &Value, all: &Schemas) -> Value {
    let mut schema = schema.clone();
    schema
        .get_mut("oneOf")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .for_each(|variant| *variant = whole(variant, all));
    let Some(Value::Array(parts)) = schema.as_object_mut().and_then(|fields| fields.shift_remove("allOf"))
    else {
        return schema;
    };
    let resolved = |part: &Value| {
        whole(part["$ref"].as_str().map_or(part, |target| &all[&target[SCHEMAS.len()..]]), all)
    };
    parts.iter().map(resolved).fold(schema, |sum, part| join(sum, &part))
}

/// Fields that are joined to a union go to each of its variants.
fn join(mut sum: Value, part: &Value) -> Value {
    let variants: Vec<_> = match (list(&sum, "oneOf"), list(part, "oneOf")) {
        ([], []) => Vec::new(),
        ([], variants) => variants.iter().map(|variant| join(variant.clone(), &sum)).collect(),
        (variants, _) => variants.iter().map(|variant| join(variant.clone(), part)).collect(),
    };
    let description = [&sum, part].into_iter().find_map(|schema| schema.get("description")).cloned();
    if variants.is_empty() {
        sum["type"] = "object".into();
        sum["required"] = [list(&sum, "required"), list(part, "required")].concat().into();
        for (name, field) in part["properties"].as_object().into_iter().flatten() {
            sum["properties"][name] = field.clone();
        }
    } else {
        sum = json!({"oneOf": variants});
    }
    description.into_iter().for_each(|description| sum["description"] = description);
    sum
}

/// The `color` of `Source` becomes `SourceColor`.
fn name_variants(union: &str, schema: &mut Value) -> Schemas {
    let tag = |variant: &Value| variant.pointer("/properties/type/enum/0")?.as_str().map(String::from);
    let Some(tags) = list(schema, "oneOf").iter().map(tag).collect::<Option<Vec<_>>>() else {
        return Schemas::new();
    };
    let mut named = Schemas::new();
    for (index, tag) in tags.into_iter().enumerate() {
        let name =
            tag.split('_').fold(union.to_owned(), |name, word| name + &word[..1].to_uppercase() + &word[1..]);
        let target = format!("{SCHEMAS}{name}");
        named.insert(name, std::mem::replace(&mut schema["oneOf"][index], json!({"$ref": target})));
        schema["discriminator"]["propertyName"] = "type".into();
        schema["discriminator"]["mapping"][tag] = target.into();
    }
    named
}

fn tidy(value: &mut Value) {
    // Maps by layer number are described with integer keys, which JSON does not have.
    if value.pointer("/propertyNames/type").is_some_and(|kind| kind == "integer") {
        value["propertyNames"] = json!({"type": "string", "pattern": "^[0-9]+$"});
    }
    if let Some(fields) = value.as_object_mut() {
        // An object's own fields have its defaults, and a generated client would send any that stood here.
        fields.retain(|key, value| {
            !(key == "default" && (value.is_object() || value.is_null())
                || key == "required" && *value == json!([]))
        });
    }
    members(value).for_each(|(_, member)| tidy(member));
    value.as_array_mut().into_iter().flatten().for_each(tidy);
}
