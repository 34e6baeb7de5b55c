//! Calls whose order must not matter.

use clutch::art::PaletteSet;
use clutch::tim::Tim;
use clutch::{Clut, Color, Console, Depth, Effect, Error, Family, Palettes, Rect};

use crate::{art, assert_rows, inverted, Row, NEW, OLD};

/// `row` in the channel order of row `number`.
fn reordered(row: Row, number: usize) -> Row {
    let [red, green, blue] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][number];
    row.map(|color| {
        let channels = color.channels();
        Color::new(channels[red], channels[green], channels[blue])
    })
}

/// Unlike most effects, this gives other colours before a change of order than after it.
const FULL_RED: Effect = Effect::add(100, 0, 0);

fn reddened(row: Row) -> Row {
    row.map(|color| Color(color.0 | 31))
}

pub fn spare_rows_show_the_original(console: &mut Console) -> Result<(), Error> {
    let two = console.load(&PaletteSet::new(Depth::Four, [OLD, NEW].as_flattened()))?;
    assert_rows(console.gpu(), two.palette(0), |_| OLD);
    assert_rows(console.gpu(), two.palette(1), |_| NEW);

    let mut palettes = Palettes::<1, 96>::new();
    let palette = palettes.add(console, two.palette(0))?;
    palettes.set_colors(palette, 0, &NEW)?;
    palettes.upload(console);
    assert_rows(console.gpu(), two.palette(0), |_| NEW);
    console.free(two);

    // It has no CLUT, so it gets even greys, of which the first is a black that is drawn.
    let bare = console.load(&Tim::parse(include_bytes!("../../../fixtures/pixels.tim"))?)?;
    let levels = [0, 2, 4, 6, 8, 10, 12, 14, 17, 19, 21, 23, 25, 27, 29, 31];
    let mut greys = levels.map(|level| Color::new(level, level, level));
    greys[0] = Color::BLACK;
    assert!(bare.clut().spare_rows() == 5);
    assert_rows(console.gpu(), bare.clut(), |_| greys);
    console.free(bare);

    console.gpu().load_image(Rect::new(960, 300, 16, 1), &OLD)?;
    let adopted = console.vram().adopt_clut(960, 300, Depth::Four, 5)?;
    assert_rows(console.gpu(), adopted, |_| OLD);
    console.vram().free(adopted.family_rect());
    Ok(())
}

pub fn permuting_gives_the_same_looks_at_any_time(console: &mut Console) -> Result<(), Error> {
    #[derive(Clone, Copy, PartialEq)]
    enum Kind {
        Loaded,
        SecondOfTwo,
        ByPosition,
        Created,
    }
    for kind in [Kind::Loaded, Kind::SecondOfTwo, Kind::ByPosition, Kind::Created] {
        for moment in usize::from(kind == Kind::Created)..6 {
            let colors = [NEW, OLD];
            let colors = &colors[usize::from(kind != Kind::SecondOfTwo)..];
            let loaded = console.load(&PaletteSet::new(Depth::Four, colors.as_flattened()))?;
            let mut clut = loaded.palette(1);
            if kind == Kind::ByPosition {
                clut = Clut::new(clut.x(), clut.y(), Depth::Four, 5)?;
            }
            let mut step = 0..;
            let mut maybe_permute = |console: &mut Console, clut| match step.next() {
                Some(step) if step != moment => Ok(()),
                _ if moment % 2 == 0 => console.permute(clut).map(drop),
                _ => console.permute_all(&[clut]),
            };

            let mut palettes = Palettes::<1, 96>::new();
            maybe_permute(console, clut)?;
            let palette = match kind {
                Kind::Created => palettes.create(console.vram(), &OLD, 5)?,
                _ => palettes.add(console, clut)?,
            };
            let clut = if kind == Kind::Created { palette.clut() } else { clut };
            maybe_permute(console, clut)?;
            palettes.upload(console);
            maybe_permute(console, clut)?;
            palettes.set(palette, 0, FULL_RED);
            maybe_permute(console, clut)?;
            palettes.upload(console);
            maybe_permute(console, clut)?;
            palettes.set_colors(palette, 0, &NEW)?;
            palettes.upload(console);
            maybe_permute(console, clut)?;
            palettes.upload(console);
            assert_rows(console.gpu(), clut, |row| reddened(reordered(NEW, row)));

            palettes.clear(palette, 0);
            palettes.upload(console);
            assert_rows(console.gpu(), clut, |row| reordered(NEW, row));
            palettes.remove(console, palette);
            console.free(loaded);
        }
    }
    Ok(())
}

pub fn a_family_is_kept_when_written_after_add(console: &mut Console) -> Result<(), Error> {
    const NEGATIVE: Family = Family::new(&[&[Effect::invert()]]);
    let (texture, mut palettes) = (console.load(&art(&OLD))?, Palettes::<1, 96>::new());
    let palette = palettes.add(console, texture.clut())?;
    console.permute(texture.clut())?;
    NEGATIVE.write(console, texture.clut())?;
    palettes.set(palette, 0, FULL_RED);
    palettes.upload(console);
    let original = |row| if row == 1 { inverted(OLD) } else { reordered(OLD, row) };
    assert_rows(console.gpu(), texture.clut(), |row| reddened(original(row)));
    palettes.remove(console, palette);

    // An engine may hold just one of the rows that are written.
    let one = palettes.add(console, texture.clut().row(1))?;
    console.permute(texture.clut())?;
    palettes.upload(console);
    assert_rows(console.gpu(), one.clut(), |_| reordered(OLD, 1));
    console.free(texture);
    Ok(())
}

pub fn either_call_undoes_either_kind(console: &mut Console) -> Result<(), Error> {
    let (texture, mut palettes) = (console.load(&art(&OLD))?, Palettes::<2, 192>::new());
    let before = console.vram().used_bytes();
    for call in 0..3 {
        let added = palettes.add(console, texture.clut())?;
        let created = palettes.create(console.vram(), &NEW, 5)?;
        palettes.set(added, 0, Effect::invert());
        palettes.upload(console);
        for palette in [added, created] {
            match call {
                0 => palettes.destroy(console.vram(), palette),
                1 => palettes.remove(console, palette),
                _ => console.frame().present_after(|gpu| palettes.remove(gpu, palette)),
            }
        }
        assert!(console.vram().used_bytes() == before);
        assert!(console.vram().is_free(created.clut().family_rect()));
        assert_rows(console.gpu(), texture.clut(), |_| OLD);
    }
    console.permute(texture.clut())?;
    console.free(texture);
    Ok(())
}
