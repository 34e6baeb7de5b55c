//! The kind of unit that holds a map's levels.

use serde::{Deserialize, Serialize};

use crate::map::catalog::Catalog;
use crate::map::Summary;

/// What follows a map's name in the constants of its tables.
pub const TABLES: [&str; 3] = ["objects", "tiles", "levels"];

/// The kind of unit whose data is a map's words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Levels {
    /// The name of each unit of sheets that follows it, and how many sheets that has.
    pub sheets: Vec<(String, usize)>,
    pub summary: Summary,
    pub catalog: Catalog,
}
