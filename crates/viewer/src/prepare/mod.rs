//! On the host: from a file to the source of a [`Subject`](crate::Subject).

mod art;
mod data;
mod font;
mod map;
mod measure;
mod model;
mod picture;
mod sound;

use std::path::{Path, PathBuf};

use clutch_assets::model::Kind;
use clutch_assets::{Error, Generated, Result};

use data::Data;

/// An asset that is converted for the viewer.
#[derive(Debug, Default)]
pub struct Prepared {
    /// The packet space that a frame of it needs.
    pub packet_bytes: usize,
    /// What was lost or left out.
    pub notes: Vec<String>,
    /// Every file and folder that it was made from.
    pub sources: Vec<PathBuf>,
    /// The name and the bytes of a file that it needs on the disc, if it is a long recording.
    pub disc_file: Option<(String, Vec<u8>)>,
    /// An expression for the subject, in which `DATA` names the data.
    value: String,
    data: Data,
}

impl Prepared {
    /// Converts the file at `path`, or the art in that folder. Its data and two frames of packets
    /// may take `ram` bytes.
    pub fn open(path: &Path, ram: usize) -> Result<Self> {
        let prepared = match Kind::of_file(path) {
            Some(_) => model::prepare(path),
            None if clutch_assets::map::is_map(path) => map::prepare(path, ram),
            None if clutch_assets::sound::Format::of_file(path).is_some() => sound::prepare(path),
            None if clutch_assets::font::is_font(path) => font::prepare(path),
            None => art::prepare(path, ram),
        };
        let prepared = prepared.map_err(|error| error.in_file(path))?;
        check_room(prepared.ram_bytes(), ram).map_err(|error| error.in_file(path))?;
        Ok(prepared)
    }

    /// The RAM that its data and its packets take.
    pub fn ram_bytes(&self) -> usize {
        self.data.bytes() + 2 * self.packet_bytes
    }

    /// Writes its data to `folder`, and returns the source of `SUBJECT` and `PACKET_BYTES` for a
    /// file `STEM.rs` there.
    pub fn save(self, folder: &Path, stem: &str) -> Result<Generated> {
        let Self { packet_bytes, notes, sources, value, data, .. } = self;
        let file = format!("{stem}.bin");
        let statics = data.save(folder, &file)?;
        let text = format!(
            "{statics}
pub const SUBJECT: &dyn clutch_viewer::Subject = &{value};
#[allow(dead_code)]
pub const PACKET_BYTES: usize = {packet_bytes};
"
        );
        Ok(Generated { text, sources, notes })
    }
}

fn check_room(bytes: usize, ram: usize) -> Result<()> {
    if bytes <= ram {
        return Ok(());
    }
    let cause =
        format!("showing it takes {bytes} bytes or more, and the console's RAM has room for {ram}");
    Err(Error::new(cause).help("choose something smaller"))
}

/// A file's name in the letters that the console's font has.
fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn printable(text: &str) -> String {
    deunicode::deunicode(text).replace(|letter: char| letter.is_ascii_control(), " ")
}

/// "1 frame" or "2 frames".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
