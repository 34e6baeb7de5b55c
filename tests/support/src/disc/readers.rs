//! Other people's readers: libcdio for the file system, and ecmlib for the sectors.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use ecmlib::{Encoder, Optimizations, SectorType};

pub const RAW_BYTES: usize = 2352;

/// The sectors of `track` whose sync, address, subheader, EDC or ECC ecmlib does not accept.
pub fn bad_sectors(track: &[u8]) -> Vec<u32> {
    let derivable = Optimizations::RemoveMSF | Optimizations::RemoveRedundantFlag;
    let is_good = |raw: &[u8], number: u32| {
        let checker = Encoder::new(derivable);
        let kind = checker.detect_sector_type(raw).expect("the track ends inside a sector");
        matches!(kind, SectorType::Mode2Xa1 | SectorType::Mode2Xa1Gap)
            && checker.check_optimizations(raw, number + 150, kind, derivable) == derivable
    };
    let sectors = track.chunks(RAW_BYTES).zip(0..);
    sectors.filter(|&(raw, number)| !is_good(raw, number)).map(|(_, number)| number).collect()
}

/// What `cd-info` prints about a disc.
pub fn cd_info(cue: &Path) -> String {
    let output = Command::new("cd-info")
        .args(["--no-device-info", "--no-cddb", "--iso9660", "--cue-file"])
        .arg(cue)
        .output()
        .expect("cd-info is missing: install libcdio-utils");
    let text = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && !text.concat().contains("WARN"), "{}", text.concat());
    text.concat()
}

/// Every file that `cd-info` lists, by its path in lower case, with the bytes where it says.
pub fn files(cue: &Path) -> BTreeMap<String, Vec<u8>> {
    let track = std::fs::read(cue.with_extension("bin")).unwrap();
    let (mut files, mut folder) = (BTreeMap::new(), String::new());
    for line in cd_info(cue).lines() {
        if let Some(path) = line.strip_prefix('/').and_then(|line| line.strip_suffix(':')) {
            folder = path.to_lowercase();
        } else if let Some((attributes, place)) = line.split_once("[LSN") {
            // Such as: ----1xrxrxr 0 0 [fn 00] [LSN     23]        68  Jan 01 2000 00:00:00  a.b
            if attributes.trim_start().starts_with("----1xrxrxr") {
                let words: Vec<_> = place.split([' ', ']']).filter(|w| !w.is_empty()).collect();
                let [sector, length] = [0, 1].map(|at| words[at].parse::<usize>().unwrap());
                let sectors = track[sector * RAW_BYTES..].chunks(RAW_BYTES);
                let data = sectors.flat_map(|raw| &raw[24..2072]).take(length).copied();
                files.insert(format!("{folder}{}", words[words.len() - 1]), data.collect());
            }
        }
    }
    files
}
