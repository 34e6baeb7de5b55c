//! Fonts as the console's own table reads them back.

#![allow(clippy::disallowed_methods, reason = "these files are the tests' own")]

use std::fs;
use std::path::{Path, PathBuf};

use clutch_core::color::{Color, Rgb};
use clutch_core::halves::unpack;
use clutch_core::text::table::Table;
use clutch_core::text::{Glyph, Glyphs};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::{describe, Compiled, Settings};
use crate::{Converted, Image, Options, Rgba};

const PIXEL_FONT: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/text/assets/clutch-pixel.ttf");
/// From Debian's `fonts-dejavu-core`.
const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

fn settings(file: impl Into<PathBuf>) -> Settings {
    Settings { file: file.into(), ..Settings::default() }
}

fn glyph(font: &Compiled, letter: char) -> Glyph {
    let glyph = Table::new(&font.table).unwrap().0.find(letter.into());
    glyph
        .map(|it| Glyph { offset: it.offset + Table::ORIGIN, ..it })
        .unwrap_or_else(|| panic!("no {letter}"))
}

fn kerning(font: &Compiled, [first, second]: [char; 2]) -> i32 {
    Table::new(&font.table)
        .unwrap()
        .0
        .kerning(glyph(font, first).first_class, glyph(font, second).second_class)
}

/// A letter's rows, with `#` for solid pixels and `+` for half ones, and then its offset and advance.
fn picture(font: &Compiled, letter: char) -> String {
    let Glyph { texel, size, offset, advance, page, .. } = glyph(font, letter);
    let (texture, each) = (&font.textures[page as usize], font.depth.texels_per_cell());
    let sign = |x: i32, y: i32| {
        let at = ((texel >> 8) as i32 + y) * i32::from(texture.size.0) + (texel & 255) as i32 + x;
        let cell = texture.cells[at as usize / usize::from(each)]
            >> (at as u16 % each * font.depth.bits());
        match font.rows[0][usize::from(cell % font.depth.entries())] {
            Color::TRANSPARENT => '.',
            color if color.blends() && color != Color::BLACK => '+',
            _ => '#',
        }
    };
    let (width, height) = unpack(size);
    let rows = (0..height).map(|y| String::from_iter((0..width).map(|x| sign(x, y))) + " ");
    format!("{}at {offset:?} by {advance}", String::from_iter(rows))
}

fn write_png(path: &Path, width: usize, signs: &str, color: impl Fn(u8) -> Rgba) {
    let pixels: Vec<_> = signs.bytes().filter(|&sign| sign != b' ').map(color).collect();
    let image = Image::from_rgba(width, pixels.len() / width, pixels);
    fs::write(path, Converted::new(image, &Options::default()).unwrap().to_png().unwrap()).unwrap();
}

#[test]
fn a_pixel_font_finds_its_size_is_exact_at_its_multiples_and_kerns() {
    let font = Compiled::new(&settings(PIXEL_FONT)).unwrap();
    assert_eq!((font.size, font.notes.len()), (Some(8.0), 0));
    assert_eq!(picture(&font, 'r'), "#.#. ##.. #... #... #... at (0, 5) by 4");
    let pairs = [['T', 'o'], ['L', 'T'], ['r', '.'], ['o', 'T'], ['T', 'h']];
    assert_eq!(pairs.map(|pair| kerning(&font, pair)), [-1, -1, -1, 0, 0]);
    let doubled = Compiled::new(&Settings { size: Some(16.0), ..settings(PIXEL_FONT) }).unwrap();
    assert_eq!(
        (picture(&doubled, '.'), kerning(&doubled, ['T', 'o'])),
        ("## ## at (0, 18) by 4".into(), -2)
    );
    let uneven = Compiled::new(&Settings { size: Some(11.0), ..settings(PIXEL_FONT) }).unwrap();
    assert!(uneven.notes[0].ends_with("exact at multiples of 8"));
}

#[test]
fn a_smooth_font_has_whole_stems_soft_curves_and_any_script() {
    let own = Settings { size: Some(16.0), ranges: vec!['Α'..='я'], ..settings(DEJAVU) };
    let font = Compiled::new(&own).unwrap();
    // Its capitals are 1,493 units of 2,048 high, and T and o are kerned by -348.
    assert!(picture(&font, 'I').starts_with(&"#. ".repeat(12)), "{}", picture(&font, 'I'));
    assert_eq!(kerning(&font, ['T', 'o']), -3);
    assert!(picture(&font, 'Ж').contains('+') && font.characters.chars().count() > 250);
    font.characters.chars().for_each(|letter| assert!(glyph(&font, letter).advance < 24));
    assert!(Table::new(&font.table).unwrap().0.find('é'.into()).is_none());
    let sharp = Compiled::new(&Settings { is_sharp: true, ..own }).unwrap();
    assert!(!picture(&sharp, 'Ж').contains('+'));

    let mut old = fs::read(DEJAVU).unwrap();
    let tag = old.windows(4).position(|tag| tag == b"GPOS").unwrap();
    old[tag + 3] = b'Z';
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("old.ttf"), old).unwrap();
    let old = Settings {
        size: Some(16.0),
        characters: Some("To".into()),
        ..settings(folder.path().join("old.ttf"))
    };
    assert_eq!(kerning(&Compiled::new(&old).unwrap(), ['T', 'o']), -3, "from the kern table");
}

#[test]
fn it_holds_what_the_text_files_use_and_says_what_it_lacks() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("a.txt", "\u{FEFF}é\r\nčЖ".as_bytes());
    write("b.json", br#"["\u00f1", "\u{20AC}"]"#);
    write("c.txt", b"\xFF\xFE\xE0\0");
    write("d.png", b"\x89PNG\0\xE8");
    let own = Settings { text: vec![folder.path().into()], ..settings(PIXEL_FONT) };
    let font = Compiled::new(&own).unwrap();
    assert!(font.characters.ends_with("}~àéñč€"), "{}", font.characters);
    assert_eq!((picture(&font, 'č'), font.sources.len()), (picture(&font, 'c'), 6));
    assert!(font.notes[0].contains("lacks \"č\", which") && font.notes[1].ends_with("lacks \"Ж\""));
    write("e.txt", b"one\ncaf\xE9");
    assert!(Compiled::new(&own).unwrap_err().to_string().contains("e.txt:2: this is not UTF-8"));
    let digits = Compiled::new(&Settings { characters: Some("10".into()), ..settings(PIXEL_FONT) });
    assert_eq!(digits.unwrap().characters, " 01?");
}

const BMFONT: &str = "info face=\"A b\" size=-4 charset=\"\"\r\ncommon lineHeight=7 base=5\r\npage id=0 file=\"my page.png\"\r\n\
    char id=65 x=0 y=0 width=3 height=2 xoffset=1 yoffset=2 xadvance=5 page=0 chnl=15 letter=\"=\"\r\n\
    char id=128 x=3 y=0 width=1 height=2 xoffset=-1 yoffset=0 xadvance=2 page=0 chnl=15\r\n\
    kerning first=65 second=128 amount=-2\r\n";

fn binary_bmfont() -> Vec<u8> {
    let block = |kind: u8, shorts: &[i16], text: &str| {
        let length = (2 * shorts.len() + text.len()) as u32;
        [&[kind][..], &length.to_le_bytes(), bytemuck::cast_slice(shorts), text.as_bytes()].concat()
    };
    let chars = [65, 0, 0, 0, 3, 2, 1, 2, 5, 15 << 8, 128, 0, 3, 0, 1, 2, -1, 0, 2, 15 << 8];
    [
        b"BMF\x03".into(),
        block(1, &[-4, 0, 0, 0, 0, 0, 0], "A b\0"),
        block(2, &[7, 5, 4, 2, 1, 0, 0], "\0"),
        block(3, &[], "my page.png\0"),
        block(4, &chars, ""),
        block(5, &[65, 0, 128, 0, -2], ""),
    ]
    .concat()
}

#[test]
fn a_bmfont_reads_alike_in_each_form_and_from_alpha_or_greys() {
    let folder = TempDir::new().unwrap();
    let (file, page) = (folder.path().join("a.fnt"), folder.path().join("my page.png"));
    let tag = |line: &str| {
        let quote = |word: &str| match word.split_once('=') {
            Some((key, value)) if !value.starts_with('"') => format!("{key}='{value}'"),
            _ => word.into(),
        };
        format!("<{}/>", Vec::from_iter(line.split(' ').map(quote)).join(" "))
    };
    let xml = format!(
        "\u{FEFF}<?xml version=\"1.0\"?><font>{}</font>",
        String::from_iter(BMFONT.lines().map(tag))
    );
    let level = |sign| [0, 128, 255][b".+#".iter().position(|&it| it == sign).unwrap()];
    let alpha = |sign| [255, 255, 255, level(sign)];
    let grey = |sign| [level(sign), level(sign), level(sign), 255];
    for color in [&alpha as &dyn Fn(u8) -> Rgba, &grey] {
        write_png(&page, 4, "#+.# ..#. ....", color);
        for form in [BMFONT.into(), xml.clone().into_bytes(), binary_bmfont()] {
            fs::write(&file, form).unwrap();
            let font = Compiled::new(&settings(&file)).unwrap();
            assert_eq!(picture(&font, 'A'), "#+.. ..#. at (1, 2) by 5");
            assert_eq!(
                (picture(&font, '€'), kerning(&font, ['A', '€'])),
                ("#. at (-1, 0) by 2".into(), -2)
            );
            assert_eq!(describe(&file).unwrap()["name"], "A b");
        }
    }
    let refusal = |from, to| {
        fs::write(&file, BMFONT.replace(from, to)).unwrap();
        Compiled::new(&settings(&file)).unwrap_err().to_string()
    };
    assert!(refusal("x=3", "x=?").contains("a.fnt:5: `x` is \"?\""));
    assert!(refusal("x=3", "x=4").contains("a.fnt: character 128 is 1x2 at 4,0"));
    assert!(refusal("my page", "lost").contains("lost.png: No such file"));
}

#[test]
fn a_sheet_needs_only_its_characters_and_takes_any_colour() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("sheet.png");
    write_png(&file, 6, ".#.##. .#.... ...... ###...", |sign| {
        if sign == b'#' {
            [0, 0, 0, 255]
        } else {
            [255, 0, 255, 255]
        }
    });
    let own = Settings { characters: Some("\nAB\nÇ\n".into()), ..settings(&file) };
    let font = Compiled::new(&own).unwrap();
    assert_eq!(
        ['A', 'a', 'Ç'].map(|it| picture(&font, it))[1..],
        ["#. #. at (1, 0) by 3", "###. at (0, 1) by 3"]
    );
    let colors = vec![Rgb::hex(0xF80000), Rgb::hex(0x0080F8)];
    let font = Compiled::new(&Settings { is_proportional: true, colors, ..own.clone() }).unwrap();
    assert_eq!(picture(&font, 'A'), "#. #. at (0, 0) by 2");
    assert_eq!([font.rows[0][1], font.rows[1][1]], [Color::new(31, 0, 0), Color::new(0, 16, 31)]);
    let refusal = |settings| Compiled::new(&settings).unwrap_err().to_string();
    assert!(
        refusal(settings(&file)).contains("sheet.png: the size of this sheet's cells is not known")
    );
    assert!(
        refusal(Settings { size: Some(9.0), ..own }).contains("`size` is only for a TTF or OTF")
    );
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_font_converts_or_is_refused_by_name(
        form in 0..3_usize,
        changes in prop::collection::vec((any::<usize>(), any::<u8>()), 1..12),
    ) {
        let folder = TempDir::new().unwrap();
        write_png(&folder.path().join("my page.png"), 4, "#..# ..#.", |sign| [if sign == b'#' { 255 } else { 0 }; 4]);
        let mut bytes = [fs::read(PIXEL_FONT).unwrap(), BMFONT.into(), binary_bmfont()][form].clone();
        for (at, byte) in changes {
            let at = at % bytes.len().min(1500);
            bytes[at] = byte;
        }
        let file = folder.path().join(if form == 0 { "a.ttf" } else { "a.fnt" });
        fs::write(&file, bytes).unwrap();
        let result = Compiled::new(&Settings { characters: Some("ATo€é".into()), ..settings(file) });
        prop_assert!(result.err().is_none_or(|error| error.to_string().starts_with(&*folder.path().to_string_lossy())));
    }
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_fonts_are_exact_and_have_their_accents() {
    let folder = PathBuf::from(std::env::var_os("CLUTCH_IMPORTS").unwrap()).join("font");
    let open = |name: &str| Compiled::new(&settings(folder.join(name))).unwrap();
    let [ark, kenney, dejavu] =
        ["ark-pixel-10px.ttf", "kenney-mini-square.ttf", "dejavu.fnt"].map(open);
    assert_eq!([ark.size, kenney.size, dejavu.size], [10.0, 8.0, 16.0].map(Some));
    // These are the corners that fontTools lists for each A.
    assert_eq!(
        picture(&ark, 'A'),
        "..#... ..#... .#.#.. .#.#.. .###.. #...#. #...#. at (0, 5) by 6"
    );
    assert_eq!(picture(&kenney, 'A'), "#### #..# #### #..# #..# at (0, 3) by 5");
    for font in [ark, kenney, dejavu] {
        assert!(picture(&font, 'é') != picture(&font, 'e') && font.notes.is_empty());
        assert!("…’œ€".chars().all(|letter| glyph(&font, letter).size != 0));
    }
}
