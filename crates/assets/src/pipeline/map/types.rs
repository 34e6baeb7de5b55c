//! The module `map` of generated code, and the tables whose items have its types.
//!
//! Maps share their types, so that one function can spawn the objects of any of them.

use std::collections::BTreeMap;

use super::names::Scope;
use super::schema::{Field, Record, Type};
use crate::map::catalog::{Catalog, Object, Properties, Shape, Value};
use crate::pipeline::codegen::{array, constant};
use crate::pipeline::unit::{Kind, Unit};

const DERIVE: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq)]";
const TILE_FIELDS: [(&str, &str); 2] = [("number", "u32"), ("class", "TileClass")];
const LEVEL_FIELDS: [(&str, &str); 3] =
    [("name", "&'static str"), ("at", "(i32, i32)"), ("size", "(i32, i32)")];

/// For each name in the maps, its identifier.
type Identifiers = BTreeMap<String, String>;
/// The name of each property, its identifier and its type.
type Fields = Vec<(String, String, Field)>;

/// The types of some maps.
pub struct Types {
    /// The variant of `Kind` for each class.
    classes: BTreeMap<String, (String, Fields)>,
    tile_classes: Identifiers,
    tile: Fields,
    level: Fields,
    enums: BTreeMap<String, (String, Identifiers)>,
}

fn catalogs<'a>(
    units: impl IntoIterator<Item = &'a Unit>,
) -> impl Iterator<Item = (&'a Unit, &'a Catalog)> {
    units.into_iter().filter_map(|unit| match &unit.kind {
        Kind::Map(levels) => Some((unit, &levels.catalog)),
        _ => None,
    })
}

impl Types {
    /// Those of the maps among `units`, if there are any.
    pub fn of<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Option<Self> {
        let (mut classes, mut tile, mut level) =
            (BTreeMap::<&str, Record>::new(), Record::default(), Record::default());
        let (mut tile_classes, mut values) = (Vec::new(), Vec::new());
        for (_, Catalog { objects, tiles, levels, samples, .. }) in catalogs(units) {
            let objects = objects.iter().map(|it| (&it.class, &it.properties));
            for (class, properties) in
                objects.chain(samples.objects.iter().map(|(class, it)| (class, it)))
            {
                classes.entry(class).or_default().add(properties);
                values.extend(properties.values());
            }
            let levels = levels.iter().map(|it| &it.properties).chain(&samples.levels);
            levels.clone().for_each(|properties| level.add(properties));
            tiles.iter().for_each(|it| tile.add(&it.properties));
            tile_classes.extend(tiles.iter().map(|it| &*it.class));
            values.extend(
                levels.chain(tiles.iter().map(|it| &it.properties)).flat_map(|it| it.values()),
            );
            values.extend(&samples.enums);
        }
        let mut enums = BTreeMap::<&str, Vec<&str>>::new();
        while let Some(value) = values.pop() {
            match value {
                Value::Enum(name, value) => enums.entry(name).or_default().push(value),
                Value::List(items) => values.extend(items),
                _ => {}
            }
        }
        let (mut variants, mut types) =
            (Scope::default(), Scope::with(&["Kind", "Level", "Option", "Tile", "TileClass"]));
        let class = |(name, record): (&str, Record)| {
            (
                name.into(),
                (
                    variants.type_name(if name.is_empty() { "Other" } else { name }),
                    fields(&record, &[]),
                ),
            )
        };
        (!tile_classes.is_empty()).then(|| Self {
            classes: classes.into_iter().map(class).collect(),
            tile_classes: variants_of(tile_classes),
            tile: fields(&tile, &TILE_FIELDS),
            level: fields(&level, &LEVEL_FIELDS),
            enums: enums
                .into_iter()
                .map(|(name, all)| (name.into(), (types.type_name(name), variants_of(all))))
                .collect(),
        })
    }

    /// The items of the module.
    pub fn declarations(&self) -> String {
        let item = |doc: &str, head: &str, lines: Vec<String>| {
            let lines =
                lines.iter().map(|line| format!("    {line},\n")).collect::<Vec<_>>().concat();
            format!("#[doc = {doc:?}]\n#[allow(dead_code, missing_docs, non_camel_case_types, clippy::all)]\n{DERIVE}\npub {head} {{\n{lines}}}\n\n")
        };
        let declared = |fields: &Fields| {
            Vec::from_iter(
                fields.iter().map(|(_, name, it)| format!("{name}: {}", self.type_of(it))),
            )
        };
        let record = |own: &[(&str, &str)], fields| {
            let own = own.iter().map(|(name, of)| format!("{name}: {of}"));
            own.chain(declared(fields)).map(|line| format!("pub {line}")).collect()
        };
        let variants = self.classes.values().map(|(name, fields)| braced(name, &declared(fields)));
        let mut source =
            item("The class of an object, with its properties.", "enum Kind", variants.collect());
        source += &item("What is in a cell.", "struct Tile", record(&TILE_FIELDS, &self.tile));
        source += &item(
            "The class of a tile.",
            "enum TileClass",
            self.tile_classes.values().cloned().collect(),
        );
        source += &item(
            "A level's name, place in the world, size and properties.",
            "struct Level",
            record(&LEVEL_FIELDS, &self.level),
        );
        for (name, variants) in self.enums.values() {
            source += &item(
                "An enum of the maps.",
                &format!("enum {name}"),
                variants.values().cloned().collect(),
            );
        }
        source
    }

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

    fn type_of(&self, field: &Field) -> String {
        let name = match &field.of {
            Type::Unknown => "()",
            Type::Bool => "bool",
            Type::Int => "i32",
            Type::Fixed => "clutch::math::Fixed",
            Type::Text => "&'static str",
            Type::Color => "clutch::Rgb",
            Type::Point => "(i32, i32)",
            Type::Object => "Option<usize>",
            Type::Enum(name) => &self.enums[name].0,
            Type::List(items) => &format!("&'static [{}]", self.type_of(items)),
        };
        if field.is_optional {
            format!("Option<{name}>")
        } else {
            name.into()
        }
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

fn fields(record: &Record, own: &[(&str, &str)]) -> Fields {
    let mut scope = Scope::with(&Vec::from_iter(own.iter().map(|(name, _)| *name)));
    record.fields().map(|(name, field)| (name.into(), scope.field(name), field)).collect()
}

fn variants_of(mut names: Vec<&str>) -> Identifiers {
    names.sort_unstable();
    names.dedup();
    let mut scope = Scope::default();
    names
        .into_iter()
        .map(|name| (name.into(), scope.type_name(if name.is_empty() { "None" } else { name })))
        .collect()
}

fn braced(name: &str, fields: &[String]) -> String {
    if fields.is_empty() {
        name.into()
    } else {
        format!("{name} {{ {} }}", fields.join(", "))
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
