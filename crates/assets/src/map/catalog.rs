//! What a map holds besides art: the things that become constants.

use std::collections::BTreeMap;
use std::ops::Range;

use clutch_core::math::Fixed;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

pub type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i32),
    /// In 4096ths.
    Fixed(i32),
    Text(String),
    Color([u8; 3]),
    /// A pixel of the level.
    Point([i32; 2]),
    /// The index of one of the map's objects.
    Object(Option<usize>),
    /// The name of an enum, and of one of its values.
    Enum(String, String),
    List(Vec<Value>),
}

impl Value {
    /// About how much a copy of it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Enum(name, value) => name.len() + value.len(),
            Self::List(items) => items.iter().map(|item| 8 + item.bytes()).sum(),
            _ => 0,
        }
    }

    /// The property `name`, whose value is `number`.
    pub fn number(name: &str, number: f64, is_whole: bool) -> Result<Self> {
        let raw = (number * if is_whole { 1.0 } else { Fixed::ONE.raw().into() }).round();
        if !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&raw) {
            let kind = if is_whole { "an i32" } else { "a Fixed, which holds up to 524287" };
            return Err(Error::new(format!(
                "the property {name:?} is {number}, too large for {kind}"
            )));
        }
        Ok(if is_whole { Self::Int(raw as i32) } else { Self::Fixed(raw as i32) })
    }
}

/// An object or an entity. Its fields are those of [`clutch_core::map::Object`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Object {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub at: [i32; 2],
    pub size: [i32; 2],
    /// In 4096ths of a turn.
    pub angle: i32,
    pub shape: Shape,
    pub layer: usize,
    /// Which cell of its layer shows it, until the map is converted. Then which cell of its level.
    pub slot: Option<usize>,
    pub cell: u16,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Point,
    Polygon(Vec<[i32; 2]>),
    Polyline(Vec<[i32; 2]>),
    Text(String),
}

/// What a game can know of a tile, or of an IntGrid's value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    pub number: u32,
    pub class: String,
    pub is_solid: bool,
    pub properties: Properties,
}

/// What a game can know of a level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    /// Where it is in LDtk's world.
    pub at: [i32; 2],
    pub size: [i32; 2],
    pub properties: Properties,
}

/// What a project declares though no level may use it, so that the types do not change with each
/// edit. A declaration is given as values that it could have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Samples {
    pub objects: Vec<(String, Properties)>,
    pub levels: Vec<Properties>,
    pub enums: Vec<Value>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Catalog {
    pub levels: Vec<Level>,
    /// The name of each layer of the first level. The others have the same.
    pub layers: Vec<String>,
    pub groups: Vec<(String, Range<usize>)>,
    pub objects: Vec<Object>,
    pub tiles: Vec<Tile>,
    /// Which of `tiles` each value of a cell is.
    pub tile_of_cell: Vec<usize>,
    /// For each class of tile, the cell that most often has it.
    pub classes: BTreeMap<String, u16>,
    /// The most cells that a level has.
    pub most_cells: usize,
    pub samples: Samples,
}
