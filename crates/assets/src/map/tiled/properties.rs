//! Custom properties.

use std::collections::HashMap;

use super::element::Element;
use crate::map::bitmap::parse_color;
use crate::map::catalog::{Properties, Value};
use crate::Result;

/// The index of the object that has each id.
pub type Ids = HashMap<u32, usize>;

/// The properties of `owner`. The members of a class are named after it: `loot gold`.
pub fn read(owner: &Element, ids: &Ids) -> Result<Properties> {
    let mut properties = Properties::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = property.word("name");
        if property.word("type") == "class" {
            let members = read(property, ids)?.into_iter();
            properties.extend(members.map(|(member, value)| (format!("{name} {member}"), value)));
        } else {
            properties.insert(name.into(), value(property, name, ids)?);
        }
    }
    Ok(properties)
}

fn value(property: &Element, name: &str, ids: &Ids) -> Result<Value> {
    let text = property.attribute("value").unwrap_or(&property.text);
    let number = || {
        let number = if text.is_empty() { Ok(0.0) } else { text.trim().parse::<f64>() };
        number
            .map_err(|_| property.error(format!("the property {name:?} is {text:?}, not a number")))
    };
    Ok(match (property.word("type"), property.word("propertytype")) {
        ("bool", _) => Value::Bool(matches!(text, "true" | "1")),
        (kind @ ("int" | "float"), _) => {
            Value::number(name, number()?, kind == "int").map_err(|error| property.locate(error))?
        }
        ("color", _) => {
            parse_color(text).map_or(Value::Null, |[r, g, b, _]| Value::Color([r, g, b]))
        }
        ("object", _) => Value::Object(ids.get(&(number()? as u32)).copied()),
        ("list", _) => {
            Value::List(property.all("item").map(|it| value(it, name, ids)).collect::<Result<_>>()?)
        }
        (_, "") => Value::Text(text.into()),
        // An enum that allows several values lists them between commas.
        (_, kind) => {
            let values = text.split(',').filter(|value| !value.is_empty());
            let mut values =
                Vec::from_iter(values.map(|value| Value::Enum(kind.into(), value.into())));
            if values.len() == 1 {
                values.remove(0)
            } else {
                Value::List(values)
            }
        }
    })
}
