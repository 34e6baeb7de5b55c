//! The fields of entities and levels.

use std::collections::HashMap;

use glam::DVec2;
use serde_json::{json, Value as Json};

use super::json::{Definitions, Field, FieldDefinition};
use crate::map::bitmap::parse_color;
use crate::map::catalog::{Properties, Samples, Value};
use crate::map::document::check_place;
use crate::Result;

/// What the value of a field refers to.
pub struct Context<'a> {
    /// The index of the entity that has each id.
    pub ids: &'a HashMap<String, usize>,
    /// The grid that a point is a cell of.
    pub cell: f64,
    pub offset: DVec2,
}

impl Context<'_> {
    pub fn read(&self, fields: &[Field]) -> Result<Properties> {
        fields
            .iter()
            .map(|it| Ok((it.name.clone(), self.value(&it.name, &it.kind, &it.value)?)))
            .collect()
    }

    fn value(&self, name: &str, kind: &str, value: &Json) -> Result<Value> {
        let number = |value: &Json| value.as_f64().unwrap_or(0.0);
        let text = value.as_str().unwrap_or("");
        Ok(match (kind, value) {
            ("EntityRef", _) => {
                Value::Object(value["entityIid"].as_str().and_then(|id| self.ids.get(id)).copied())
            }
            (_, Json::Null) => Value::Null,
            (_, Json::Array(items)) => {
                let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
                Value::List(
                    items.iter().map(|item| self.value(name, kind, item)).collect::<Result<_>>()?,
                )
            }
            ("Int" | "Float", _) => Value::number(name, number(value), kind == "Int")?,
            ("Bool", _) => Value::Bool(value == true),
            ("Color", _) => {
                parse_color(text).map_or(Value::Null, |[r, g, b, _]| Value::Color([r, g, b]))
            }
            ("Point", _) => {
                let cell = DVec2::new(number(&value["cx"]), number(&value["cy"]));
                Value::Point(check_place(cell * self.cell + self.offset)?)
            }
            ("Tile", _) => {
                Value::Point(check_place(DVec2::new(number(&value["x"]), number(&value["y"])))?)
            }
            _ => match kind.split_once("Enum.") {
                Some((_, name)) => Value::Enum(name.into(), text.into()),
                None => Value::Text(text.into()),
            },
        })
    }
}

pub fn samples(definitions: &Definitions) -> Result<Samples> {
    let enums = || definitions.enums.iter().chain(&definitions.external_enums);
    let firsts: HashMap<_, _> =
        enums().filter_map(|it| Some((&*it.identifier, &it.values.first()?.id))).collect();
    let context = Context { ids: &HashMap::new(), cell: 0.0, offset: DVec2::ZERO };
    // One set of values has none that is null, and the other has each that may be.
    let both = |fields: &[FieldDefinition]| -> Result<[Properties; 2]> {
        let mut both = [Properties::new(), Properties::new()];
        for FieldDefinition { identifier: name, kind, can_be_null } in fields {
            let full = match kind.trim_end_matches('>').split_once("Enum.") {
                Some((_, name)) => json!(firsts.get(name)),
                None => json!("#000000"),
            };
            for (properties, is_null) in both.iter_mut().zip([false, *can_be_null]) {
                let item = if is_null { Json::Null } else { full.clone() };
                let value = if kind.starts_with("Array<") { json!([item]) } else { item };
                properties.insert(name.clone(), context.value(name, kind, &value)?);
            }
        }
        Ok(both)
    };
    let mut samples =
        Samples { levels: both(&definitions.level_fields)?.into(), ..Samples::default() };
    for entity in &definitions.entities {
        samples.objects.extend(both(&entity.field_defs)?.map(|it| (entity.identifier.clone(), it)));
    }
    for of in enums() {
        samples
            .enums
            .extend(of.values.iter().map(|it| Value::Enum(of.identifier.clone(), it.id.clone())));
    }
    Ok(samples)
}
