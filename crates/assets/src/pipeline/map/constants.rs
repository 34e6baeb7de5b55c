//! The constants that name the parts of a map.

use std::collections::HashMap;

use super::names::Scope;
use crate::map::catalog::{Catalog, Object};
use crate::pipeline::unit::Extra;

/// Those of the map whose constant is `map`.
pub fn extras(map: &str, catalog: &Catalog) -> Vec<Extra> {
    let (mut extras, mut scope) = (Vec::new(), Scope::default());
    let mut add = |name: String, doc: &str, type_name: &str, value: String| {
        extras.push(Extra {
            suffix: scope.constant(&name),
            doc: doc.into(),
            type_name: type_name.into(),
            value,
        });
    };
    let doc = "How many cells a buffer needs, to make any of its levels editable.";
    add("cells".into(), doc, "usize", catalog.most_cells.to_string());
    for (number, name) in catalog.layers.iter().enumerate() {
        add(
            format!("layer {name}"),
            "The number of one of its layers.",
            "usize",
            number.to_string(),
        );
    }
    for (name, layers) in &catalog.groups {
        add(
            format!("group {name}"),
            "The layers of one of its groups.",
            "core::ops::Range<usize>",
            format!("{layers:?}"),
        );
    }
    for (number, level) in catalog.levels.iter().enumerate().filter(|_| catalog.levels.len() > 1) {
        add(
            format!("level {}", level.name),
            "The number of one of its levels.",
            "usize",
            number.to_string(),
        );
    }
    for (class, cell) in &catalog.classes {
        let value = format!("clutch::map::Cell({cell})");
        add(
            format!("cell {class}"),
            "A cell that holds a tile of this class.",
            "clutch::map::Cell",
            value,
        );
    }
    let mut counts = HashMap::new();
    catalog.objects.iter().for_each(|object| *counts.entry(name_of(object)).or_insert(0) += 1);
    for (number, name) in catalog.objects.iter().map(name_of).enumerate() {
        if !name.is_empty() && counts[name] == 1 {
            let (kind, value) =
                ("clutch::map::Object<map::Kind>", format!("{map}_OBJECTS[{number}]"));
            add(format!("object {name}"), "Its only object of this name.", kind, value);
        }
    }
    extras
}

fn name_of(object: &Object) -> &str {
    if object.name.is_empty() {
        &object.class
    } else {
        &object.name
    }
}
