//! Finds the JSON of a `.gltf` or `.glb` file, and parses it.
//!
//! The `gltf` crate's validation and readers index with unchecked numbers, so only its types are
//! used.

use gltf::json::Root;
use gltf::Glb;
use serde_json::Value;

const GLB_HEADER_BYTES: usize = 12;
const OLD: &str = "it is glTF 1.0; export it as glTF 2.0";

/// The document, and the binary chunk of a GLB.
pub(super) fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), String> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    match *bytes {
        [b'g', b'l', b'T', b'F', 1, 0, 0, 0, ..] => Err(OLD.into()),
        [b'g', b'l', b'T', b'F', ..] => {
            check_length(bytes)?;
            let glb = Glb::from_slice(bytes).map_err(invalid)?;
            Ok((parse_json(&glb.json)?, glb.bin.map(Vec::from)))
        }
        _ => Ok((parse_json(bytes)?, None)),
    }
}

fn check_length(glb: &[u8]) -> Result<(), String> {
    let cut = |whole| format!("it is cut short at offset {} {whole}; copy it again", glb.len());
    let Some(&[.., a, b, c, d]) = glb.first_chunk::<GLB_HEADER_BYTES>() else {
        return Err(cut("inside its header".into()));
    };
    match u32::from_le_bytes([a, b, c, d]) as usize {
        // The parser would subtract the header from this length without a check.
        ..GLB_HEADER_BYTES => Err(invalid("its length is wrong")),
        length if length > glb.len() => Err(cut(format!("of {length}"))),
        _ => Ok(()),
    }
}

/// Both tries go through `Root::from_slice`, since each further parser of so large a type adds
/// seconds to a game's first build.
fn parse_json(text: &[u8]) -> Result<Root, String> {
    Root::from_slice(text).or_else(|error| {
        let mut json: Value = serde_json::from_slice(text).map_err(invalid)?;
        if json["nodes"].is_object() {
            return Err(OLD.into());
        }
        // The specification allows an empty scene, and a channel for something other than a node.
        for scene in items(&mut json, "scenes").filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
        for animation in items(&mut json, "animations") {
            if let Some(Value::Array(channels)) = animation.get_mut("channels") {
                channels.retain(|channel| !channel["target"]["node"].is_null());
            }
        }
        Root::from_slice(json.to_string().as_bytes()).map_err(|_| invalid(error))
    })
}

fn items<'a>(json: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    json.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn invalid(cause: impl std::fmt::Display) -> String {
    format!("not valid glTF 2.0 ({cause}); export it again")
}
