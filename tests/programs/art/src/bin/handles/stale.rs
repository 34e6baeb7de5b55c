//! Handles that outlive their VRAM.

use clutch::art::PaletteSet;
use clutch::model::{Face, MeshBuilder, ModelArt, ObjectList};
use clutch::{Asset, Clut, Console, Depth, Effect, Error, Family, Gpu, Palette, Palettes};
use clutch::{Rect, Release, Time, Vram, VramError};

use crate::{art, assert_rows, inverted, NEW, OLD};

const FREED: Result<(), Error> = Err(Error::Vram(VramError::Freed));

/// Checks that every call which writes through `stale` fails, and leaves `owner` as it was.
#[track_caller]
fn assert_refused(gpu: &mut Gpu, stale: Clut, owner: Clut) {
    assert!(stale.id() == owner.id(), "the next owner is elsewhere");
    assert!(gpu.permute(stale).map(drop) == FREED);
    assert!(gpu.permute_all(&[owner, stale]) == FREED && gpu.permute_all(&[stale]) == FREED);
    assert!(Family::hues(3).write(gpu, stale).map_err(Error::from) == FREED);
    for clut in [stale, stale.looks()[2]] {
        let added = Palettes::<1, 96>::new().add(gpu, clut);
        assert!(added.map(drop).map_err(Error::from) == FREED);
    }
    assert_rows(gpu, owner, |_| NEW);
}

pub fn a_freed_palette_leaves_the_engine(console: &mut Console) -> Result<(), Error> {
    let mut palettes = Palettes::<1, 96>::new();
    let old = console.load(&art(&OLD))?;
    let palette = palettes.add(console, old.clut())?;
    palettes.upload(console);
    palettes.set(Palette::ALL, 0, Effect::invert());
    palettes.update(Time::ZERO);
    console.free(old);

    let new = console.load(&art(&NEW))?;
    assert!(new.clut().id() == palette.clut().id());
    console.frame().present_after(|gpu| palettes.upload(gpu));
    assert_rows(console.gpu(), new.clut(), |_| NEW);

    // Its room in the engine is free, and taking it out again harms nobody.
    palettes.add(console, new.clut())?;
    palettes.remove(console, palette);
    palettes.destroy(console.vram(), palette);
    palettes.upload(console);
    assert_rows(console.gpu(), new.clut(), |_| inverted(NEW));
    assert!(!console.vram().is_free(new.clut().rect()));
    console.free(new);
    Ok(())
}

pub fn a_freed_clut_is_refused(console: &mut Console) -> Result<(), Error> {
    let old = console.load(&art(&OLD))?;
    let from_art = old.clut();
    console.free(old);
    let by_hand = console.vram().allocate_clut(Depth::Four, 5)?;
    console.vram().free(by_hand.family_rect());
    let adopted = console.vram().adopt_clut(by_hand.x(), by_hand.y(), Depth::Four, 5)?;
    console.vram().free(adopted.family_rect());
    let mut palettes = Palettes::<1, 96>::new();
    let created = palettes.create(console.vram(), &OLD, 5)?;
    palettes.remove(console, created);

    let new = console.load(&art(&NEW))?;
    for stale in [from_art, by_hand, adopted, created.clut()] {
        assert_refused(console.gpu(), stale, new.clut());
    }
    console.free(new);
    Ok(())
}

pub fn a_freed_model_is_refused(console: &mut Console) -> Result<(), Error> {
    let mut storage = [0; 64];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add([Face::triangle([[0, 0, 0], [9, 0, 0], [0, 9, 0]])])?;
    let (meshes, objects) = (builder.finish()?, ObjectList::InOrder);
    let model = console.load(&ModelArt { meshes, objects, textures: [art(&OLD)] })?;
    let (stale, mut palettes) = (model.textures()[0].clut(), Palettes::<1, 96>::new());
    palettes.add(console, stale)?;
    console.free(model);

    let new = console.load(&art(&NEW))?;
    palettes.upload(console);
    assert_refused(console.gpu(), stale, new.clut());
    console.free(new);
    Ok(())
}

pub fn a_place_can_change_hands_often(console: &mut Console) -> Result<(), Error> {
    let first = console.vram().allocate_clut(Depth::Four, 5)?;
    console.vram().free(first.family_rect());
    for _ in 0..4100 {
        let next = console.vram().allocate_clut(Depth::Four, 5)?;
        assert!(next == first && console.permute(first).map(drop) == FREED);
        console.vram().free(next.family_rect());
    }
    Ok(())
}

pub fn the_count_of_cluts_has_a_named_limit(console: &mut Console) -> Result<(), Error> {
    let single = PaletteSet { spare_rows: 0, ..PaletteSet::new(Depth::Four, &OLD) };
    (0..1024).try_for_each(|_| console.load(&single).map(drop))?;
    let before = console.vram().used_bytes();
    assert!(console.load(&art(&NEW)).err() == Some(VramError::TooManyCluts.into()));
    assert!(console.vram().used_bytes() == before);
    console.vram().free(Rect::new(0, 496, 1024, 16));
    Ok(())
}

pub fn a_guest_is_as_safe(_: &mut Console) -> Result<(), Error> {
    let (mut gpu, mut vram) = (Gpu::new(), Vram::new());
    let mut palettes = Palettes::<1, 96>::new();
    for releases in [true, false] {
        let old = art(&OLD).load(&mut gpu, &mut vram)?;
        let stale = old.clut();
        palettes.add(&mut gpu, stale)?;
        match releases {
            true => old.release(&mut vram),
            false => vram = Vram::new(),
        }
        let new = art(&NEW).load(&mut gpu, &mut vram)?;
        palettes.upload(&mut Gpu::new());
        assert_refused(&mut gpu, stale, new.clut());
        new.release(&mut vram);
    }
    Ok(())
}
