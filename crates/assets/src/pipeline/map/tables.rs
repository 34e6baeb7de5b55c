//! The objects, tiles and levels of maps, as constants of their types.

use super::schema::{Field, Type};
use super::types::{braced, catalogs, Fields, Types};
use crate::map::catalog::{Object, Properties, Shape, Value};
use crate::pipeline::codegen::{array, constant};
use crate::pipeline::unit::Unit;

impl Types {
    /// The objects, tiles and levels of each map among `units`, where `map` names the module.
    pub fn tables(&self, units: &[Unit]) -> String {
        let mut source = String::new();
        for (unit, catalog) in catalogs(units) {
            let mut add = |suffix: &str, doc: &str, type_name: &str, value: String| {
                source += &constant(doc, &format!("{}_{suffix}", unit.name), type_name, &value);
            };
            let objects = Vec::from_iter(catalog.objects.iter().map(|object| self.object(object)));
            add(
                "OBJECTS",
                "The objects of all its levels.",
                "&[clutch::map::Object<map::Kind>]",
                format!("&{}", array(&objects)),
            );
            let tiles = catalog.tiles.iter().map(|tile| {
                let own = [
                    format!("number: {}", tile.number),
                    format!("class: map::TileClass::{}", self.tile_classes[&tile.class]),
                ];
                braced(
                    "map::Tile",
                    &[&own[..], &self.values(&self.tile, &tile.properties)].concat(),
                )
            });
            let (cells, tiles) = (&catalog.tile_of_cell, array(&Vec::from_iter(tiles)));
            let value =
                format!("clutch::map::TileTable {{ of_cell: &{cells:?}, tiles: &{tiles} }}");
            add(
                "TILES",
                "What each of its cells holds. A cell indexes it.",
                "clutch::map::TileTable<map::Tile>",
                value,
            );
            let levels = catalog.levels.iter().map(|it| {
                let own = [format!(
                    "name: {:?}, at: {}, size: {}",
                    it.name,
                    pair(&it.at),
                    pair(&it.size)
                )];
                braced(
                    "map::Level",
                    &[&own[..], &self.values(&self.level, &it.properties)].concat(),
                )
            });
            add(
                "LEVELS",
                "What is known of each of its levels.",
                "&[map::Level]",
                format!("&{}", array(&Vec::from_iter(levels))),
            );
        }
        source
    }

    fn object(&self, object: &Object) -> String {
        let Object { name, angle, layer, cell, .. } = object;
        let (variant, fields) = &self.classes[&object.class];
        let kind =
            braced(&format!("map::Kind::{variant}"), &self.values(fields, &object.properties));
        let points = |points: &[[i32; 2]]| Vec::from_iter(points.iter().map(pair)).join(", ");
        let shape = match &object.shape {
            Shape::Polygon(corners) => format!("Polygon(&[{}])", points(corners)),
            Shape::Polyline(corners) => format!("Polyline(&[{}])", points(corners)),
            other => format!("{other:?}"),
        };
        let (at, size, slot) = (pair(&object.at), pair(&object.size), object.slot.unwrap_or(0));
        format!(
            "clutch::map::Object {{ kind: {kind}, name: {name:?}, at: {at}, size: {size}, \
             angle: clutch::math::Angle::from_raw({angle}), shape: clutch::map::Shape::{shape}, \
             layer: {layer}, cell: clutch::map::Cell({cell}), slot: {slot} }}"
        )
    }

    fn values(&self, fields: &Fields, properties: &Properties) -> Vec<String> {
        let value = |name: &String| properties.get(name).unwrap_or(&Value::Null);
        fields
            .iter()
            .map(|(name, own, field)| format!("{own}: {}", self.literal(field, value(name))))
            .collect()
    }

    fn literal(&self, field: &Field, value: &Value) -> String {
        let list = |of: &Field, items: &[Value]| {
            format!(
                "&[{}]",
                Vec::from_iter(items.iter().map(|item| self.literal(of, item))).join(", ")
            )
        };
        let text = match (&field.of, value) {
            (_, Value::Null) if field.is_optional => return "None".into(),
            (Type::List(of), Value::List(items)) => list(of, items),
            (Type::List(of), Value::Null) => list(of, &[]),
            (Type::List(of), item) => list(of, std::slice::from_ref(item)),
            (Type::Bool, Value::Null) => "false".into(),
            (Type::Text, _) => format!("{:?}", as_text(value)),
            (Type::Fixed, Value::Int(whole)) => format!("clutch::math::Fixed::int({whole})"),
            (_, Value::Fixed(raw)) => format!("clutch::math::Fixed::from_raw({raw})"),
            (_, Value::Color([red, green, blue])) => {
                format!("clutch::Rgb::new({red}, {green}, {blue})")
            }
            (_, Value::Enum(name, value)) => {
                format!("map::{}::{}", self.enums[name].0, self.enums[name].1[value])
            }
            (_, Value::Object(index)) => format!("{index:?}"),
            (_, Value::Null) => "None".into(),
            _ => as_text(value),
        };
        if field.is_optional {
            format!("Some({text})")
        } else {
            text
        }
    }
}

fn pair([x, y]: &[i32; 2]) -> String {
    format!("({x}, {y})")
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null | Value::Object(None) | Value::List(_) => String::new(),
        Value::Bool(it) => it.to_string(),
        Value::Int(it) => it.to_string(),
        Value::Fixed(raw) => clutch_core::math::Fixed::from_raw(*raw).to_string(),
        Value::Text(text) | Value::Enum(_, text) => text.clone(),
        Value::Color([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        Value::Point(at) => pair(at),
        Value::Object(Some(index)) => index.to_string(),
    }
}
