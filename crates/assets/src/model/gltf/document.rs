//! A glTF file with its buffers. Every index and range is checked where it is used.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::prelude::{Engine, BASE64_STANDARD};
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{buffer, Image, Index, Root};

use crate::model::source::ImageFile;
use crate::read_file;

/// Extensions that change only how a modern renderer shades, or that are understood here.
const HARMLESS: [&str; 4] =
    ["KHR_materials_", "KHR_lights_", "KHR_texture_transform", "KHR_mesh_quantization"];

pub(super) struct Document {
    pub root: Root,
    /// The other files that it names.
    pub files: Vec<PathBuf>,
    folder: PathBuf,
    /// How many elements its accessors have given, counting each time that one is read.
    pub elements_read: Cell<u64>,
    buffers: Vec<Rc<[u8]>>,
    fetched: HashMap<PathBuf, Rc<[u8]>>,
    images: HashMap<Index<Image>, ImageFile>,
}

impl Document {
    /// Parses `bytes`, which came from `path`, and reads the buffers that they name.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let (root, mut blob) = super::container::parse(bytes)?;
        let harmless = |name: &&String| HARMLESS.iter().any(|start| name.starts_with(start));
        if let Some(name) = root.extensions_required.iter().find(|name| !harmless(name)) {
            return Err(format!(
                "it needs the extension {name}; export it without compression, with PNG or JPEG \
                 textures"
            ));
        }
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let (files, elements_read, buffers, fetched, images) = Default::default();
        let mut document = Self { root, files, folder, elements_read, buffers, fetched, images };
        for buffer in document.root.buffers.clone() {
            let bytes = match &buffer.uri {
                Some(uri) => document.fetch(uri)?,
                None => blob.take().unwrap_or_default().into(),
            };
            document.buffers.push(bytes);
        }
        Ok(document)
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, String>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| {
            let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
            damaged(format!("there is no {} {index}", kind.to_lowercase()))
        })
    }

    pub fn view(&self, index: Index<buffer::View>) -> Result<&[u8], String> {
        let view = self.get(index)?;
        let start = view.byte_offset.unwrap_or_default().0 as usize;
        (self.buffers.get(view.buffer.value()))
            .and_then(|buffer| buffer.get(start..)?.get(..view.byte_length.0 as usize))
            .ok_or_else(|| damaged(format!("buffer view {index} runs past its buffer")))
    }

    /// A PNG or JPEG file, which is read only once.
    pub fn image(&mut self, index: Index<Image>) -> Result<ImageFile, String> {
        if let Some(known) = self.images.get(&index) {
            return Ok(known.clone());
        }
        let image = self.get(index)?;
        let bytes = match (image.buffer_view, image.uri.clone()) {
            (Some(view), _) => self.view(view)?.into(),
            (None, Some(uri)) => self.fetch(&uri)?,
            (None, None) => return Err(damaged(format!("image {index} has no data"))),
        };
        let file = ImageFile { name: format!("image {index}"), bytes, extension: String::new() };
        Ok(self.images.entry(index).or_insert(file).clone())
    }

    fn fetch(&mut self, uri: &str) -> Result<Rc<[u8]>, String> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, text) = data.split_once(";base64,").unwrap_or(("", data));
            let bytes = BASE64_STANDARD.decode(text).map(Rc::from);
            return bytes.map_err(|_| damaged("a data URI is not base64"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let path = self.folder.join(name.replace('\\', "/"));
        // A device or a pipe could be read for ever.
        if !path.is_file() {
            return Err(format!(
                "it needs the file {}, which is not there; copy that too, or export one .glb",
                path.display()
            ));
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if !self.fetched.contains_key(&real) {
            let bytes = read_file(&path).map_err(|error| error.to_string())?;
            self.fetched.insert(real.clone(), bytes.into());
            self.files.push(path);
        }
        Ok(self.fetched[&real].clone())
    }
}

/// The message for a file that breaks the specification.
pub(super) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("{cause}; the file is damaged, so export it again")
}

/// The value of a field that has a fixed set of them.
pub(super) fn known<T: Copy>(value: &Checked<T>, field: &str) -> Result<T, String> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(damaged(format!("a {field} is not one that glTF defines"))),
    }
}
