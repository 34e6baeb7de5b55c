//! The module `map` of generated code.
//!
//! Maps share their types, so that one function can spawn the objects of any of them.

use std::collections::BTreeMap;

use super::names::Scope;
use super::schema::{Field, Record, Type};
use crate::map::catalog::{Catalog, Value};
use crate::pipeline::unit::{Kind, Unit};

const DERIVE: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq)]";
const TILE_FIELDS: [(&str, &str); 2] = [("number", "u32"), ("class", "TileClass")];
const LEVEL_FIELDS: [(&str, &str); 3] =
    [("name", "&'static str"), ("at", "(i32, i32)"), ("size", "(i32, i32)")];

/// For each name in the maps, its identifier.
type Identifiers = BTreeMap<String, String>;
/// The name of each property, its identifier and its type.
pub type Fields = Vec<(String, String, Field)>;

/// The types of some maps.
pub struct Types {
    /// The variant of `Kind` for each class.
    pub(super) classes: BTreeMap<String, (String, Fields)>,
    pub(super) tile_classes: Identifiers,
    pub(super) tile: Fields,
    pub(super) level: Fields,
    pub(super) enums: BTreeMap<String, (String, Identifiers)>,
}

pub fn catalogs<'a>(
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

pub fn braced(name: &str, fields: &[String]) -> String {
    if fields.is_empty() {
        name.into()
    } else {
        format!("{name} {{ {} }}", fields.join(", "))
    }
}
