//! How much a game takes of each of the console's memories.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::{fmt, fs};

use clutch_core::exe::{HEADER_BYTES, RAM_BYTES};
use clutch_disc::Disc;
use clutch_files::at;
use serde::Deserialize;

use crate::elf::Symbols;
use crate::messages::handed_over;
use crate::Error;

/// Names a JSON file in which the asset pipeline has listed a manifest's [`Usage`]s.
const VARIABLE: &str = "CLUTCH_USAGE";
const KERNEL_BYTES: usize = 64 << 10;
/// How many of the largest items are shown.
const SHOWN: usize = 4;

/// What is in one of the console's memories. It is displayed as a total and the largest items.
#[derive(Clone, Debug, Deserialize)]
pub struct Usage {
    /// Which memory it is, such as `RAM`.
    pub title: String,
    /// The bytes that it has for a game.
    pub capacity: u64,
    /// The name of each thing in it, and its bytes.
    pub items: Vec<(String, u64)>,
}

impl Usage {
    /// The bytes of all the items.
    pub fn total(&self) -> u64 {
        self.items.iter().map(|&(_, bytes)| bytes).sum()
    }

    /// The code as a whole, and each static. The stack gets whatever they leave.
    pub(crate) fn of_ram(symbols: &Symbols, exe: &[u8]) -> Self {
        let span = |start, end| {
            let address = |name| symbols.named(name).map_or(0, |symbol| symbol.address);
            address(start)..address(end)
        };
        let (data, zeroed) = (span("__data_start", "__data_end"), span("__bss_start", "__bss_end"));
        // The compiler's own constants have names that start with a dollar or a dot.
        let mut statics: Vec<_> =
            symbols.0.iter().filter(|it| it.size > 0 && !it.name.starts_with(['$', '.'])).collect();
        statics.retain(|it| data.contains(&it.address) || zeroed.contains(&it.address));
        statics.sort_by_key(|it| it.address);
        statics.dedup_by_key(|it| it.address);
        let mut owners = BTreeMap::<String, u64>::new();
        for it in statics {
            *owners.entry(owner(&it.name).into()).or_default() += u64::from(it.size);
        }
        let mut items = Vec::from_iter(owners);

        let named: u64 = items.iter().map(|&(_, bytes)| bytes).sum();
        let code = span("__text_start", "__text_end").len() as u64;
        let all = (exe.len().saturating_sub(HEADER_BYTES) + zeroed.len()) as u64;
        items.push(("code".into(), code));
        items.push(("strings and small tables".into(), all.saturating_sub(code + named)));
        let capacity = (RAM_BYTES - KERNEL_BYTES) as u64;
        Self { title: "RAM, before the stack".into(), capacity, items }
    }

    /// Those that build scripts have listed, by the `messages` of their build.
    pub(crate) fn of_manifests(messages: &[u8]) -> Result<Vec<Self>, Error> {
        let mut all = Vec::new();
        for path in handed_over(messages, VARIABLE) {
            let json = fs::read(&path).map_err(at(&path))?;
            all.extend(serde_json::from_slice::<Vec<Self>>(&json).map_err(at(&path))?);
        }
        all.sort_by_cached_key(|usage| (!usage.title.starts_with("VRAM"), usage.title.clone()));
        Ok(all)
    }

    pub(crate) fn of_disc(disc: &Disc) -> Self {
        Self { title: "Disc".into(), capacity: Disc::CAPACITY, items: disc.files() }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (total, capacity) = (self.total(), self.capacity);
        let percent = 100.0 * total as f64 / capacity as f64;
        write!(f, "{}: {} of {} ({percent:.0}%)", self.title, size(total), size(capacity))?;
        let mut items: Vec<_> = self.items.iter().filter(|&&(_, bytes)| bytes > 0).collect();
        items.sort_by_key(|&&(_, bytes)| Reverse(bytes));
        items
            .iter()
            .take(SHOWN)
            .try_for_each(|(name, bytes)| write!(f, "\n{:>12}  {name}", size(*bytes)))
    }
}

/// What a game's author would call the static with this path. The parts of one asset get one name.
fn owner(path: &str) -> &str {
    if path.contains("packet_space") || path.ends_with("::PACKET_SPACE") {
        return "packet space";
    } else if path.starts_with("clutch::disc::") {
        return "the disc drive's buffers";
    } else if path.starts_with("clutch::") || path.starts_with("__clutch_") {
        return "Clutch's own tables";
    }
    // The pipeline keeps an asset's bytes inside its constant, or beside it as `NAME_data_N`.
    let is_constant = |name: &str| !name.contains(|letter: char| letter.is_lowercase());
    match path.rsplit_once("::") {
        Some((outer, _)) if outer.rsplit("::").next().is_some_and(is_constant) => outer,
        _ => path
            .split_once("_data_")
            .filter(|(_, end)| end.parse::<u32>().is_ok())
            .map_or(path, |it| it.0),
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        ..10_240 => format!("{bytes} B"),
        10_240..10_485_760 => format!("{:.0} KiB", bytes as f64 / 1024.0),
        _ => format!("{:.0} MiB", bytes as f64 / 1_048_576.0),
    }
}

#[test]
fn a_static_is_named_after_its_owner() {
    for (path, name) in [
        ("game::assets::LEVEL_data_7428", "game::assets::LEVEL"),
        ("game::assets::LEVEL_COLLISION::WORDS", "game::assets::LEVEL_COLLISION"),
        ("game::load_data_file::BUFFER", "game::load_data_file::BUFFER"),
        ("game::main::PACKET_SPACE", "packet space"),
        ("clutch::disc::driver::Driver::new::BUFFER", "the disc drive's buffers"),
    ] {
        assert_eq!(owner(path), name);
    }
}
