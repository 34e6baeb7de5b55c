//! Memory cards: what `clutch inspect` says of one, and the title and icon of a save.

pub(crate) mod icon;
pub(crate) mod title;

use std::path::Path;

use clutch_core::card::{block_on, unpack, CardError, Container, Label, Volume};
use clutch_core::card::{BLOCKS, CARD_BYTES, SECTOR_BYTES};
use serde_json::{json, Value};

use crate::{extension, read_file, start_of, Error, Result};

const EXTENSIONS: [&str; 6] = ["mcr", "mcd", "gme", "mcs", "vmp", "mc"];

/// Whether the file is named as a memory card or a single save, or starts as a card. It may be missing.
pub fn is_card(path: &Path) -> bool {
    let starts_as_one = |bytes: Vec<u8>| match Container::of(&bytes) {
        Some(Container::Raw) => bytes.starts_with(b"MC") && bytes.len() == CARD_BYTES,
        Some(Container::SingleSave) | None => false,
        Some(_) => true,
    };
    EXTENSIONS.contains(&&*extension(path)) || starts_as_one(start_of(path, 2 * CARD_BYTES as u64))
}

/// The 128 KiB of the card in a file of any kind. A single save goes on an empty card.
pub fn open(path: &Path) -> Result<(Container, Box<[u8; CARD_BYTES]>)> {
    let mut card = Box::new([0; CARD_BYTES]);
    let container = unpack(&read_file(path)?, &mut card);
    let refuse = |cause| Error::new(cause).in_file(path).help("export or copy it again");
    Ok((container.map_err(refuse)?, card))
}

/// The card in `input` as a plain image for `output`, unless that would replace other saves.
pub fn convert(input: &Path, output: &Path) -> Result<Box<[u8; CARD_BYTES]>> {
    let (_, card) = open(input)?;
    #[allow(clippy::disallowed_methods, reason = "the file is read in order to be replaced")]
    let old = output.is_file().then(|| std::fs::read(output).ok()).flatten().unwrap_or_default();
    let mut kept = Box::new([0; CARD_BYTES]);
    if unpack(&old, &mut kept).is_ok() && kept != card {
        let list = block_on(Volume::of_image(&mut kept).list());
        if list.is_ok_and(|directory| directory.files().next().is_some()) {
            let error = Error::new("this memory card holds saves, which would be lost");
            return Err(error.in_file(output).help("choose another name, or delete the card"));
        }
    }
    Ok(card)
}

/// The card's files and blocks in use, and each file's name, title and blocks. An unformatted or
/// damaged card is an error.
pub fn describe(path: &Path) -> Result<Value> {
    let (container, mut card) = open(path)?;
    let mut volume = Volume::of_image(&mut card);
    let directory = block_on(volume.list()).map_err(|error| {
        let error = match volume.directory().flaw() {
            Some(flaw) => Error::new(format!("this memory card is damaged: {flaw}"))
                .help("rescue its saves with a card editor"),
            None => Error::new(error).at_offset(0),
        };
        error.in_file(path)
    })?;
    let mut describe = |file: clutch_core::card::File| {
        let mut start = [0; SECTOR_BYTES];
        let _ = block_on(volume.read_at(file.name(), 0, &mut start));
        let (title, icon_frames) = Label::title_of(&start).unwrap_or_default();
        let mut facts = json!({
            "name": file.name().to_string(),
            "title": title::decode(title),
            "blocks": file.blocks(),
            "icon_frames": icon_frames,
        });
        match block_on(volume.load(file.name(), &mut [])) {
            Ok(stored) => {
                facts["version"] = json!(stored.version);
                facts["bytes"] = json!(stored.length);
            }
            // Other games' files come here too, since they have no copy that Clutch knows.
            Err(CardError::DamagedSave) => {}
            Err(error) => facts["error"] = json!(error.message()),
        }
        facts
    };
    let saves: Vec<_> = directory.files().map(&mut describe).collect();
    Ok(json!({
        "kind": "card",
        "format": container.name(),
        "files": saves.len(),
        "blocks": BLOCKS - directory.free_blocks(),
        "free_blocks": directory.free_blocks(),
        "saves": saves,
    }))
}
