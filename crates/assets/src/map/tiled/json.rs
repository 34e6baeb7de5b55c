//! Tiled's JSON, as the elements that its XML would have.

use std::path::Path;
use std::rc::Rc;

use serde_json::Value;

use super::element::Element;
use crate::{Error, Result};

pub fn parse(text: &str, file: &Rc<Path>) -> Result<Element> {
    let root: Value = serde_json::from_str(text).map_err(Error::damaged_json)?;
    let name =
        root["type"].as_str().unwrap_or(if root["layers"].is_array() { "map" } else { "tileset" });
    Ok(element(name, &root, file))
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn element(name: &str, object: &Value, file: &Rc<Path>) -> Element {
    let mut own = Element::new(name, file);
    let each = |name: &str, list| Vec::from_iter(items(list).map(|item| element(name, item, file)));
    let holding = |name: &str, children| Element { children, ..Element::new(name, file) };
    let with = |name: &str, attributes: Vec<(&str, String)>| Element {
        attributes: attributes.into_iter().map(|(key, value)| (key.into(), value)).collect(),
        ..Element::new(name, file)
    };
    for (key, value) in object.as_object().into_iter().flatten() {
        let children = match (&**key, value) {
            ("layers", _) => {
                Vec::from_iter(items(value).map(|layer| match layer["type"].as_str() {
                    Some("tilelayer") | None => element("layer", layer, file),
                    Some(name) => element(name, layer, file),
                }))
            }
            ("tilesets", _) => each("tileset", value),
            ("tiles", _) => each("tile", value),
            ("objects", _) => each("object", value),
            ("animation", _) => vec![holding(key, each("frame", value))],
            ("properties", _) => {
                vec![holding(key, items(value).map(|it| property(it, file)).collect())]
            }
            ("data", _) if name == "chunk" => {
                own.text = cells(value);
                continue;
            }
            ("data" | "chunks", _) => {
                let encoding = object["encoding"].as_str().unwrap_or("csv").into();
                let compression = object["compression"].as_str().unwrap_or("").into();
                let data = with("data", vec![("encoding", encoding), ("compression", compression)]);
                match &**key {
                    "data" => vec![Element { text: cells(value), ..data }],
                    _ => vec![Element { children: each("chunk", value), ..data }],
                }
            }
            ("image", _) => {
                let key = object["transparentcolor"].as_str().map(|color| ("trans", color.into()));
                vec![with("image", [("source", plain(value))].into_iter().chain(key).collect())]
            }
            ("polygon" | "polyline", _) => {
                let points =
                    Vec::from_iter(items(value).map(|at| format!("{},{}", at["x"], at["y"])));
                vec![with(key, vec![("points", points.join(" "))])]
            }
            ("ellipse" | "capsule" | "point", Value::Bool(true)) => vec![Element::new(key, file)],
            ("text", Value::Object(_)) => {
                vec![Element { text: plain(&value["text"]), ..Element::new(key, file) }]
            }
            (_, Value::Object(_)) => vec![element(key, value, file)],
            (_, Value::Array(_) | Value::Null) => continue,
            // That of a layer or a map is its element's name, and no class.
            ("type", _) if !matches!(name, "object" | "tile") => continue,
            _ => {
                own.attributes.push((key.clone(), plain(value)));
                continue;
            }
        };
        own.children.extend(children);
    }
    own
}

fn cells(data: &Value) -> String {
    plain(data).trim_matches(['[', ']']).into()
}

fn property(object: &Value, file: &Rc<Path>) -> Element {
    let (mut own, value) = (Element::new("property", file), &object["value"]);
    // The members of a class come with no types.
    let kind = object["type"].as_str().unwrap_or(match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_i64() => "int",
        Value::Number(_) => "float",
        Value::Object(_) => "class",
        _ => "string",
    });
    let custom = object["propertytype"].as_str().unwrap_or("");
    let attributes =
        [("name", plain(&object["name"])), ("type", kind.into()), ("propertytype", custom.into())];
    own.attributes.extend(attributes.map(|(key, value)| (key.into(), value)));
    match value {
        Value::Object(members) => {
            let member = |(name, value)| {
                property(&serde_json::json!({ "name": name, "value": value }), file)
            };
            let children = members.iter().map(member).collect();
            own.children.push(Element { children, ..Element::new("properties", file) });
        }
        Value::Array(list) => own.children.extend(
            list.iter().map(|item| Element { name: "item".into(), ..property(item, file) }),
        ),
        _ => own.text = plain(value),
    }
    own
}
