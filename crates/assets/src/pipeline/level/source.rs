//! Rust source for units whose data is on the disc.
//!
//! It has a type, `Level`, that holds all of them once they are loaded. Each has the constant that
//! it would have in the executable, which here is a key that indexes that type.

use std::collections::BTreeMap;

use clutch_core::level::Block;

use super::layout::Layout;
use crate::pipeline::codegen::{array, constant, home};

/// Something that a loaded level holds, as Rust source.
#[derive(Clone)]
pub struct Value {
    pub type_name: String,
    /// It may use `parts`, and borrow `sound`.
    pub expression: String,
    /// The colours of all its CLUTs, with their spare rows.
    pub palette_room: usize,
}

impl Value {
    pub fn new(type_name: impl Into<String>, expression: String) -> Self {
        Self { type_name: type_name.into(), expression, palette_room: 0 }
    }
}

/// The parts of the source that grow with each unit.
#[derive(Default)]
pub struct Source {
    /// The type that holds the level's sound RAM, if it has any.
    pub sound_memory: Option<&'static str>,
    fields: Vec<String>,
    values: String,
    releases: String,
    constants: String,
    /// For each type, the place within a `Level` of each thing that has it.
    places: BTreeMap<String, Vec<String>>,
}

impl Source {
    /// Gives `Level` a field that holds `value`, and returns its name.
    pub fn add_field(&mut self, value: &Value) -> String {
        let name = format!("field_{}", self.fields.len());
        self.fields.push(format!("\n    {name}: {},", value.type_name));
        self.values += &format!("\n                {name}: {},", value.expression);
        name
    }

    /// Has `field` freed with the level.
    pub fn release(&mut self, field: &str) {
        self.releases += &format!("\n            clutch::Release::release(self.{field}, vram);");
    }

    /// Adds a constant that gives `place`, which is a field or a part of one, and holds `value`.
    pub fn add_key(&mut self, doc: &str, name: &str, value: &Value, place: &str) {
        let Value { type_name, palette_room, .. } = value;
        let places = self.places.entry(type_name.into()).or_default();
        let value = format!("clutch::level::Key::new({}, {palette_room})", places.len());
        self.constants += &constant(doc, name, &key(type_name), &value);
        places.push(place.into());
    }

    /// Adds items that need none of the level's data.
    pub fn add_plain(&mut self, items: &str) {
        self.constants += items;
    }

    /// The whole source, for the file at `path` on the disc.
    pub fn finish(self, layout: &Layout, path: &str, checksum: u32, sectors: usize) -> String {
        let blocks: Vec<_> = layout.blocks.iter().map(|(own, _)| block(own)).collect();
        format!(
            include_str!("level.rs.in"),
            path = path,
            checksum = checksum,
            sectors = sectors,
            ram_words = layout.ram.0.len() / 2,
            sound_bytes = layout.sound.0.len() * 2,
            block_count = blocks.len(),
            blocks = array(&blocks),
            sound = self.sound_memory.unwrap_or("clutch::level::NoSound"),
            fields = self.fields.concat(),
            values = self.values,
            releases = self.releases,
            indexes =
                String::from_iter(self.places.iter().map(|(kind, places)| index(kind, places))),
            constants = self.constants,
        )
    }
}

fn block(&Block { number, contents, depth, home: at }: &Block) -> String {
    let (contents, home) = (format!("l::Contents::{contents:?}"), home(Some(at)));
    format!("l::Block {{ number: {number}, contents: {contents}, depth: a::Depth::{depth:?}, home: {home} }}")
}

fn key(type_name: &str) -> String {
    format!("clutch::level::Key<Level<'static>, {}>", type_name.replace("'a", "'static"))
}

fn index(type_name: &str, places: &[String]) -> String {
    let arm = |(number, place)| format!("\n                {number} => &self.{place},");
    let (key, arms) = (key(type_name), String::from_iter(places.iter().enumerate().map(arm)));
    format!(
        "
    impl<'a> core::ops::Index<{key}> for Level<'a> {{
        type Output = {type_name};

        #[inline]
        fn index(&self, key: {key}) -> &Self::Output {{
            match key.number() {{{arms}
                _ => unreachable!(),
            }}
        }}
    }}
"
    )
}
