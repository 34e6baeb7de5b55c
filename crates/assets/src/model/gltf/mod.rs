//! Reads glTF 2.0.

mod accessor;
mod animation;
mod container;
mod document;
mod material;
mod mesh;
mod nodes;
mod skin;

use std::path::Path;

use self::document::Document;
use super::source::Source;

/// Reads `bytes`, which came from `path`, and the files that they name. It leaves out the animations if the
/// model `is_still`.
pub fn read(path: &Path, bytes: &[u8], is_still: bool) -> Result<Source, String> {
    let mut document = Document::parse(path, bytes)?;
    let (nodes, indices) = nodes::walk(&document)?;
    let mut source = Source { nodes, ..Source::default() };
    if !is_still {
        source.animations =
            animation::read_all(&document, &source.nodes, &indices, &mut source.notes)?;
    }
    skin::add_meshes(&mut document, &indices, &mut source)?;
    source.files = document.files;
    Ok(source)
}
