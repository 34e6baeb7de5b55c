//! Opening a map, a tileset or a template, in either of Tiled's formats.

use std::path::Path;

use super::element::Element;
use super::json;
use crate::map::bitmap::parse_color;
use crate::map::document::beside;
use crate::map::pictures::{Pictures, Region};
use crate::{Error, Result};

/// The root of the file at `path`, which must be a `<name>`.
pub fn parse(bytes: &[u8], path: &Path, name: &str) -> Result<Element> {
    let (text, file) = (encoding_rs::UTF_8.decode(bytes).0, &path.into());
    let root = match text.trim_start().starts_with('{') {
        true => json::parse(&text, file),
        false => Element::from_xml(&text, file),
    };
    match root.map_err(|error| error.in_file(path))? {
        root if root.name == name => Ok(root),
        root => {
            Err(Error::new(format!("this holds a <{}>, not a <{name}>", root.name)).in_file(path))
        }
    }
}

/// The `<name>` in the file that `element` names by `attribute`.
pub fn open(
    element: &Element,
    attribute: &str,
    name: &str,
    pictures: &mut Pictures,
) -> Result<Element> {
    let path = beside(&element.file, element.word(attribute));
    let bytes =
        pictures.read(&path).map_err(|e| element.error(format!("cannot open its {name}: {e}")))?;
    parse(&bytes, &path, name)
}

/// The picture of an `<image>`.
pub fn open_image(image: &Element, pictures: &mut Pictures) -> Result<Region> {
    if image.word("source").is_empty() {
        return Err(
            image.locate(Error::new("this image has no file").help("choose one for it in Tiled"))
        );
    }
    let (path, key) = (beside(&image.file, image.word("source")), parse_color(image.word("trans")));
    pictures
        .open(&path, key)
        .map_err(|error| image.error(format!("cannot open its image: {error}")))
}
