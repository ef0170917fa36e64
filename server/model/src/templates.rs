//! What is known of a template without running it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TemplateReport {
    /// For an `html` source.
    pub path: String,
    #[serde(flatten)]
    pub facts: TemplateFacts,
    /// Why it cannot be used.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct TemplateFacts {
    pub kind: TemplateKind,
    pub name: Option<String>,
    pub description: Option<String>,
    /// A JSON Schema of its data.
    #[schema(value_type = Option<Object>)]
    pub schema: Option<Map<String, Value>>,
    /// What an OGraf graphic can be told to `invoke`.
    pub actions: Vec<CustomAction>,
    /// How many an OGraf graphic says that it has; −1 if that varies.
    pub steps: Option<i32>,
}

/// `html` is a CasparCG template, or any other page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TemplateKind {
    #[default]
    Html,
    Ograf,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct CustomAction {
    pub id: String,
    pub name: Option<String>,
    /// A JSON Schema of its payload.
    #[schema(value_type = Option<Object>)]
    pub schema: Option<Map<String, Value>>,
}
