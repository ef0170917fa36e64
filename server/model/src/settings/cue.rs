use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::parse::raise;
use super::{Check, Fit, Invalid, Layer, Seek, Source, Transition, parse, take_field};

/// The source to put on air at the next take, and any layer settings to change with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub source: Source,
    pub transition: Transition,
    pub auto: bool,
    pub position_s: Option<f64>,
    /// The other fields of a layer that it names, checked and filled in.
    changes: Map<String, Value>,
}

/// The source to put on air at the next take. Any other field of a layer that it names is replaced along with
/// it, and the rest are kept.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a cue in the API's description")]
struct CueFields {
    #[serde(flatten)]
    layer: Layer,
    #[schema(required = false)]
    transition: Transition,
    /// Takes it without being asked, so that the transition is over as the clip on air ends.
    #[schema(required = false, default = false)]
    auto: bool,
    /// Where a file starts, if not at its `in_s`. A loop still goes back to that.
    #[schema(minimum = 0)]
    position_s: Option<f64>,
}

impl ToSchema for Cue {
    fn schemas(schemas: &mut Vec<(String, utoipa::openapi::RefOr<utoipa::openapi::Schema>)>) {
        CueFields::schemas(schemas);
    }
}

impl utoipa::PartialSchema for Cue {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        CueFields::schema()
    }
}

impl Cue {
    /// A cut to it, which changes nothing else.
    pub fn of(source: Source) -> Self {
        Self { source, transition: Transition::default(), auto: false, position_s: None, changes: Map::new() }
    }

    pub fn fitted(mut self, fit: Fit) -> Self {
        self.changes.insert("fit".into(), json!(fit));
        self
    }

    /// The layer as it is once this cue is taken.
    pub fn onto(&self, layer: &Layer) -> Layer {
        Layer { source: Some(self.source.clone()), ..self.look_on(layer) }
    }

    /// The same, without a source.
    pub fn look_on(&self, layer: &Layer) -> Layer {
        let mut layer = Layer { source: None, ..layer.clone() };
        if !self.changes.is_empty() {
            let mut fields = json!(layer);
            self.changes.iter().for_each(|(name, value)| fields[name] = value.clone());
            layer = serde_json::from_value(fields).expect("each field came from a layer");
        }
        layer
    }

    fn parse(mut fields: Map<String, Value>) -> Result<Self, Invalid> {
        let transition = take_field(&mut fields, "transition")?.unwrap_or_default();
        let auto = match fields.shift_remove("auto") {
            None => false,
            Some(auto) => auto.as_bool().ok_or(Invalid::new("auto", "expected true or false"))?,
        };
        let position = fields.shift_remove("position_s").filter(|position| !position.is_null());
        let position = position.map(|position| parse::<Seek>(json!({"position_s": position}))).transpose()?;
        let mut layer: Layer = parse(fields.clone().into())?;
        let source = layer.source.take().ok_or(Invalid::new("source", "missing; a cue needs one"))?;
        let position_s = position.map(|seek| seek.position_s);
        if position_s
            .is_some_and(|position_s| !matches!(&source, Source::File(file) if file.includes(position_s)))
        {
            return Err(Invalid::new("position_s", "needs a file, and must be between its in_s and out_s"));
        }
        let filled_in = json!(layer);
        fields.shift_remove("source");
        fields.iter_mut().for_each(|(name, value)| *value = filled_in[name].clone());
        Ok(Self { source, transition, auto, position_s, changes: fields })
    }
}

impl<'de> Deserialize<'de> for Cue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(Map::deserialize(deserializer)?).map_err(raise)
    }
}

impl Serialize for Cue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let own = [
            ("source", json!(self.source)),
            ("transition", json!(self.transition)),
            ("auto", json!(self.auto)),
        ];
        let position = self.position_s.map(|position_s| ("position_s", json!(position_s)));
        let own = own.iter().chain(&position).map(|(name, value)| (*name, value));
        serializer.collect_map(own.chain(self.changes.iter().map(|(name, value)| (name.as_str(), value))))
    }
}

/// It is checked as it is read.
impl Check for Cue {
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}
