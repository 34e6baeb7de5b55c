//! Manifests whose data goes on the disc. The emulator's tests load what these write.

use std::fs;

use crate::files::*;
use crate::manifest::{folder, image, pack};

/// The data of a level's file, and the checksum that all its sectors share.
fn unpacked(file: &[u8]) -> (Vec<u8>, u32) {
    let mut data = Vec::new();
    for sector in file.chunks(2048) {
        assert_eq!((sector.len(), &sector[..4]), (2048, &file[..4]));
        let [stored, length] =
            [4, 6].map(|at| usize::from(sector[at]) + 256 * usize::from(sector[at + 1]));
        let cell = |pair: &[u8]| u16::from_le_bytes([pair[0], pair[1]]);
        let payload: Vec<_> = sector[8..][..2 * stored].chunks(2).map(cell).collect();
        assert!(length <= 4096 && length % 2 == 0);
        let mut cells = Vec::new();
        for group in payload.chunks(17).filter(|_| stored != length) {
            for (flag, &item) in group[1..].iter().enumerate() {
                if group[0] >> flag & 1 == 0 {
                    cells.push(item);
                    continue;
                }
                (0..item % 16 + 2)
                    .for_each(|_| cells.push(cells[cells.len() - 1 - usize::from(item / 16)]));
            }
        }
        data.extend(words(if stored == length { &payload } else { &cells[..length] }));
    }
    (data, u32::from_le_bytes(file[..4].try_into().unwrap()))
}

#[test]
fn the_file_holds_texels_and_every_clut_row_and_is_short_where_art_repeats() {
    let noise = |at: u32| (at.wrapping_mul(at).wrapping_mul(0x9E37_79B1) >> 24) as u8;
    let palette: Vec<_> =
        (0..=255).map(|entry| [8 + entry % 16 * 8, entry / 16 * 8, 0, 255]).collect();
    let row = words(&Vec::from_iter((0..256).map(|entry| 1 + entry % 16 + entry / 16 * 32)));
    let inverted =
        words(&Vec::from_iter((0..256).map(|entry| 0x7FFF ^ (1 + entry % 16 + entry / 16 * 32))));
    let mut checksums = Vec::new();
    // In each 64 pixels, so many are noise.
    for (noisy, sectors) in [(0, 9..=9), (40, 22..=27), (64, 33..=34)] {
        let indices: Vec<_> =
            (0..1 << 16).map(|at| if at % 64 < noisy { noise(at) } else { 7 }).collect();
        let folder = folder(&[("a.png", png(256, &indices, &palette))]);
        let keys = "file = 'a.png'\nvariants = ['invert']\nspare_rows = 2";
        let pack =
            pack(folder.path(), &format!("version = 1\ndisc = true\n[[art]]\n{keys}")).unwrap();
        let level = pack.level.unwrap();
        let (data, checksum) = unpacked(&level.bytes);
        assert!(data == [&indices[..], &row, &inverted, &row].concat());
        assert!(
            sectors.contains(&(level.bytes.len() / 2048)),
            "{noisy}: {}",
            level.bytes.len() / 2048
        );
        assert_eq!(level.name, "ASSETS.DAT");
        assert!(
            !level.source.contains("include_bytes")
                && level.source.contains("const A_INVERT: u16 = 1")
        );
        assert!(!checksums.contains(&checksum));
        checksums.push(checksum);
    }
}

#[test]
fn art_keeps_clear_of_the_manifests_that_it_is_beside() {
    let folder = folder(&[("a.png", image(256, 256, 17)), ("big.png", image(1024, 256, 17))]);
    let put = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let art = "[[art]]\nfile = 'a.png'";
    put("common.toml", &format!("version = 1\n{art}"));
    let rects = |top: &str| {
        let pack = pack(folder.path(), &format!("version = 1\n{top}\n{art}")).unwrap();
        let art = pack.units[0].art().unwrap();
        Vec::from_iter(art.texture_rects().chain([art.clut_rect()]))
    };
    let (alone, beside) = (rects(""), rects("beside = ['common.toml']"));
    assert!(alone.iter().all(|rect| !beside.iter().any(|other| other.overlaps(*rect))));

    let big = "[[art]]\nfile = 'big.png'";
    put("common.toml", &format!("version = 1\n{big}\n{art}"));
    let refusal = || {
        let manifest = format!("version = 1\nbeside = ['common.toml']\n{big}\n{art}");
        pack(folder.path(), &manifest).unwrap_err().to_string()
    };
    assert_says(&refusal(), &["does not fit in VRAM"]);
    put("common.toml", "version = 1\nbeside = ['./assets.toml']");
    assert_says(&refusal(), &["assets.toml:2", "common.toml:2", "name each other"]);
}
