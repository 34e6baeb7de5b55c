//! What holds for every file.

use clutch_assets::{write, Converted, Image, Manifest, Options};
use clutch_core::tim::Mode;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::files::*;

/// A well-formed TIM of any depth, whose colours are often the awkward ones.
fn any_tim() -> impl Strategy<Value = Vec<u8>> {
    let word = || prop_oneof![Just(0), Just(0x8000), Just(0x0400), any::<u16>(), 0..0x8000_u16];
    (0..4_u16, 0..3_usize, 1..4_usize).prop_flat_map(move |(mode, rows, height)| {
        let entries = [16, 256, 0, 0][usize::from(mode)];
        (vec(word(), entries * rows), vec(word(), 6 * height)).prop_map(move |(colors, cells)| {
            match colors.is_empty() {
                true => tim(mode, &[block(6, &cells)]),
                false => tim(mode | 8, &[block(entries, &colors), block(6, &cells)]),
            }
        })
    })
}

fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let files = vec![
        crate::animation::indexed_sprite(),
        bmp([3, 1], 4, &[RED, BLUE], &[0x10, 0x10, 0, 0]),
        crate::formats::tga(9, (8, 0), &[0; 6], &[0x81, 0, 1, 0, 1]),
        crate::adobe::aco(),
        crate::adobe::ase(),
        gif(&[gif::Frame::from_indexed_pixels(2, 1, [0, 3], Some(3))]),
        png(2, &[0, 1], &[RED, CLEAR]),
        b"JASC-PAL\n0100\n2\n1 2 3\n4 5 6 7\n".into(),
        b"GIMP Palette\nChannels: RGBA\n1 2 3 4 x\n".into(),
        b";\n80010203\n#010203".into(),
        b"RIFF\0\0\0\0PAL data\x08\0\0\0\0\x03\x01\0\x01\x02\x03\0".into(),
        b"version = 1\n[[art]]\nfile = 'a.png'\nvariants = ['fade:5']\ndepth = 4".into(),
    ];
    prop_oneof![1 => any_tim(), 6 => proptest::sample::select(files)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_tim_comes_back_byte_for_byte_even_through_a_png(file in any_tim()) {
        let art = plain(&file);
        prop_assert_eq!(&art.to_tim().unwrap(), &file);
        prop_assert_eq!(&plain(&art.to_png().unwrap()).to_tim().unwrap(), &file);
    }

    #[test]
    fn a_written_palette_reads_back(colors in vec(any::<[u8; 4]>(), 1..40), name in ".*") {
        for text in [write::jasc(&colors), write::gimp(&name, &colors)] {
            prop_assert_eq!(&Image::decode(text.as_bytes()).unwrap().palettes[0], &colors);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_converts(
        mut file in any_file(),
        damage in vec(any::<(prop::sample::Index, u8)>(), 0..3),
        end in proptest::option::of(any::<prop::sample::Index>()),
    ) {
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut file) = *byte);
        file.truncate(end.map_or(file.len(), |end| end.index(file.len())));
        let _ = Manifest::parse(&file, "assets.toml".as_ref());
        if let Ok(art) = Image::decode(&file).and_then(|it| Converted::new(it, &Options::default())) {
            let again = Image::decode(&art.to_tim().unwrap()).unwrap();
            prop_assert_eq!(again.height(), art.image.height());
            prop_assert_eq!(again.palettes.len(), art.palettes().len());
        }
    }

    #[test]
    fn each_pixel_takes_its_nearest_entry(pixels in vec(any::<[u8; 3]>(), 30..200)) {
        let pixels: Vec<_> = pixels.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        let options = Options { mode: Some(Mode::Four), ..Options::default() };
        let image = Image::from_rgba(pixels.len(), 1, pixels.clone());
        let image = Converted::new(image, &options).unwrap().image;
        prop_assert!(image.palettes[0].len() <= 16);
        for (pixel, chosen) in pixels.iter().zip(image.rgba().iter()) {
            let error = |entry: &[u8; 4]| -> u32 {
                (0..3).map(|at| u32::from(entry[at].abs_diff(pixel[at])).pow(2)).sum()
            };
            prop_assert_eq!(Some(error(chosen)), image.palettes[0].iter().map(error).min());
        }
    }
}
