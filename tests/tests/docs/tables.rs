//! The tables of fields and settings. Each follows a comment that says what it is of, and `make docs` writes it.
//!
//! | Comment | Rows |
//! |---|---|
//! | `settings` | Those of `lamina serve --help` |
//! | `fields of Layer: mute pan` | Just these, of a schema in `openapi.yaml` |
//! | `fields of Layer` | All that no other table names |
//! | `fields of Cue beyond Layer` | Those that the other schema lacks |

use std::{env, fs};

use lamina_model::settings::{ChannelDocument, parse};
use lamina_tests::server::{run, with};
use serde_json::{Map, Value, json};

use crate::{pages, root};

const END: &str = "<!-- end -->";

/// Schemas leave out many defaults, so these are what the server itself fills in.
fn defaults(schema: &str) -> Value {
    let filled = |document: Value, pointer| {
        json!(parse::<ChannelDocument>(document).unwrap()).pointer(pointer).unwrap().clone()
    };
    let source = |source| filled(json!({"layers": {"1": {"source": source}}}), "/layers/1/source");
    let output = |output| filled(json!({"outputs": {"a": output}}), "/outputs/a");
    match schema {
        "Layer" => filled(json!({"layers": {"1": {}}}), "/layers/1"),
        "Grade" => defaults("Layer")["grade"].clone(),
        "SourceFile" => source(json!({"type": "file", "path": "a"})),
        "SourceStream" => source(json!({"type": "stream", "url": "udp://:1"})),
        "SourceRoute" => source(json!({"type": "route", "channel": "a"})),
        "SourceReplay" => {
            with(source(json!({"type": "replay", "channel": "a", "back_s": 1})), json!({"back_s": null}))
        }
        "SourceText" => source(json!({"type": "text"})),
        "SourceGradient" => source(json!({"type": "gradient", "colors": ["#000000", "#ffffff"]})),
        "SourceHtml" => with(source(json!({"type": "html", "path": "a.html"})), json!({"path": null})),
        "OutputStream" => output(json!({"type": "stream", "url": "udp://a:1"})),
        "OutputFile" => output(json!({"type": "file", "path": "a.ts"})),
        "Secondary" => {
            let event = json!({"source": {"type": "bars"}, "secondary": [{"requests": [{"method": "DELETE", "path": "layers/1"}]}]});
            filled(json!({"schedule": {"events": [event]}}), "/schedule/events/0/secondary/0")
        }
        _ => Value::Null,
    }
}

struct Schemas(Value);

impl Schemas {
    /// Without the reference, or the choice of null, around it.
    fn resolved<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let choices = Vec::from_iter(
            schema["oneOf"].as_array().into_iter().flatten().filter(|it| it["type"] != "null"),
        );
        match (schema["$ref"].as_str(), &choices[..]) {
            (Some(reference), _) => &self.0[reference.rsplit('/').next().unwrap()],
            (_, [only]) => self.resolved(only),
            _ => schema,
        }
    }

    fn fields(&self, name: &str) -> &Map<String, Value> {
        self.0[name]["properties"].as_object().unwrap_or_else(|| panic!("there is no schema {name}"))
    }

    fn values(&self, field: &Value) -> String {
        let schema = self.resolved(field);
        match (schema["enum"].as_array(), schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
            // A long list has a table of its own.
            (Some(names), ..) if names.len() < 10 => Vec::from_iter(names.iter().map(code)).join(", "),
            (_, Some(least), Some(most)) => format!("{least} to {most}"),
            (_, None, Some(most)) => format!("Up to {most}"),
            _ => String::new(),
        }
    }

    fn meaning(&self, field: &Value) -> Option<String> {
        let choices = field["oneOf"].as_array().into_iter().flatten();
        let mut described = [field].into_iter().chain(choices).chain([self.resolved(field)]);
        Some(described.find_map(|schema| schema["description"].as_str())?.replace('\n', " "))
    }

    fn table(&self, name: &str, is_wanted: impl Fn(&str) -> bool) -> String {
        let is_report = name.ends_with("Status") || name.ends_with("Report") || name == "Meters";
        let (defaults, mut rows) = (defaults(name), Vec::new());
        for (key, field) in self.fields(name).iter().filter(|(key, _)| is_wanted(key)) {
            // It only says which schema this is.
            if key == "type" && field["enum"].is_array() {
                continue;
            }
            let is_required =
                self.0[name]["required"].as_array().is_some_and(|all| all.contains(&json!(key)));
            let default = match defaults.get(key).unwrap_or(&field["default"]) {
                _ if is_report => String::new(),
                _ if is_required => "Required".into(),
                // Such a one has a table of its own, or is explained in words.
                Value::Object(fields) if fields.len() > 5 || fields.values().any(Value::is_null) => {
                    String::new()
                }
                default => code(default),
            };
            let meaning = self.meaning(field).unwrap_or_else(|| panic!("{name}.{key} needs a doc comment"));
            rows.push([format!("`{key}`"), self.values(field), default, meaning]);
        }
        table(["Field", "Values", "Default", "Meaning"], &rows)
    }
}

fn code(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.is_empty() => String::new(),
        Value::String(text) => format!("`{text}`"),
        Value::Number(number) => number.as_f64().unwrap().to_string(),
        other => format!("`{}`", other.to_string().replace(".0,", ",").replace(".0}", "}")),
    }
}

/// Without the columns that would be empty.
fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
    let columns = Vec::from_iter((0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())));
    let line =
        |cells: [&str; N]| String::from_iter(columns.iter().map(|&at| format!("| {} ", cells[at]))) + "|\n";
    let rows = rows.iter().map(|row| line(row.each_ref().map(String::as_str)));
    line(headings) + &"|---".repeat(columns.len()) + "|\n" + &String::from_iter(rows)
}

fn settings() -> String {
    let (_, help) = run(root(), "serve --help");
    let row = |line: &str| {
        let (flag, words) =
            line.trim().strip_prefix("--").filter(|flag| !flag.starts_with("config"))?.split_once("  ")?;
        let words = words.split_once(" [env:")?.0.trim();
        let (meaning, default) = words.split_once(" [default: ").unwrap_or((words, ""));
        let name = format!("`{}`", flag.split(' ').next()?.replace('-', "_"));
        Some(
            [name, default.trim_end_matches(']').into(), meaning.into()]
                .map(|cell: String| cell.replace('*', "\\*")),
        )
    };
    let group = |group: &str| {
        let (heading, lines) = group.split_once(":\n")?;
        let rows = Vec::from_iter(lines.lines().filter_map(row));
        let heading = if heading == "Options" { "General" } else { heading };
        (!rows.is_empty())
            .then(|| format!("### {heading}\n\n{}", table(["Setting", "Default", "Meaning"], &rows)))
    };
    Vec::from_iter(help.split("\n\n").filter_map(group)).join("\n")
}

/// Each comment that begins a table, and where that table is.
fn tables_in(text: &str) -> Vec<(&str, std::ops::Range<usize>)> {
    let table = |(at, start): (usize, &str)| {
        let (comment, rest) =
            text[at + start.len()..].split_once(" -->\n").filter(|(comment, _)| *comment != "end")?;
        let from = text.len() - rest.len();
        let length = rest.find("<!-- ").filter(|&at| rest[at..].starts_with(END));
        Some((comment, from..from + length.unwrap_or_else(|| panic!("`{comment}` has no end"))))
    };
    text.match_indices("\n<!-- ").filter_map(table).collect()
}

#[test]
fn every_table_is_what_the_server_says() {
    let openapi: Value =
        yaml_serde::from_str(&fs::read_to_string(root().join("openapi.yaml")).unwrap()).unwrap();
    let schemas = Schemas(openapi["components"]["schemas"].clone());
    let pages = Vec::from_iter(pages().into_iter().map(|page| (fs::read_to_string(&page).unwrap(), page)));
    let comments =
        Vec::from_iter(pages.iter().flat_map(|(text, _)| tables_in(text)).map(|(comment, _)| comment));
    assert!(comments.contains(&"settings"));
    let names = |comment: &str, schema: &str, field: &str| {
        comment
            .strip_prefix(&format!("fields of {schema}: "))
            .is_some_and(|list| list.split(' ').any(|it| it == field))
    };
    let table = |comment: &str| match Vec::from_iter(comment.split([' ', ':']))[..] {
        ["settings"] => settings(),
        ["fields", "of", schema] => {
            schemas.table(schema, |field| !comments.iter().any(|it| names(it, schema, field)))
        }
        ["fields", "of", schema, "beyond", other] => {
            schemas.table(schema, |field| !schemas.fields(other).contains_key(field))
        }
        ["fields", "of", schema, ..] => schemas.table(schema, |field| names(comment, schema, field)),
        _ => panic!("no table is known for `{comment}`"),
    };
    for (text, page) in &pages {
        let mut current = text.clone();
        tables_in(text)
            .into_iter()
            .rev()
            .for_each(|(comment, place)| current.replace_range(place, &format!("\n{}\n", table(comment))));
        if env::var_os("LAMINA_WRITE_DOCS").is_some() {
            fs::write(page, current).unwrap();
        } else {
            assert!(current == *text, "{} is stale; run `make docs`", page.display());
        }
    }
}
