//! How each kind of unit joins a level.
//!
//! A kind gives its data to the [`Layout`], and tells the [`Source`] how a loaded value is made of
//! `parts`, which is the runtime's `level::Parts`. In types, `'a` is the lifetime of the level's RAM.

use std::collections::BTreeMap;
use std::{iter, slice};

use clutch_core::level::Contents;

use super::layout::Layout;
use super::source::{Source, Value};
use crate::pipeline::art::{Art, Shape, Variants};
use crate::pipeline::codegen::{array, cell_map, constant, describe, extras, save_constant};
use crate::pipeline::data::{Data, Span};
use crate::pipeline::meshes::{texture_name, Model, ALL_ACTIONS, COLLISION};
use crate::pipeline::names::suffixed;
use crate::pipeline::unit::{Kind, Unit};
use crate::sound::Audio;

const TEXTURE: &str = "clutch::Texture";
const ACTION: &str = "clutch::model::Action<'a>";

struct Builder<'a> {
    layout: Layout,
    source: Source,
    /// The units that are yet to be added. A unit takes from here those that it holds.
    rest: slice::Iter<'a, Unit>,
    /// The textures of the models so far, by name, which later ones may share.
    model_textures: BTreeMap<&'a str, (&'a Unit, Value)>,
}

pub fn add_all(units: &[Unit]) -> (Layout, Source) {
    let mut level = Builder {
        layout: Layout::default(),
        source: Source::default(),
        rest: units.iter(),
        model_textures: BTreeMap::new(),
    };
    while let Some(unit) = level.rest.next() {
        match &unit.kind {
            Kind::Art(art) => {
                let value = level.art(art, &unit.data);
                level.add_unit(unit, value);
            }
            Kind::Font { art, table } => level.add_font(unit, art, *table),
            Kind::Model(model) => level.add_model(unit, model),
            // A game must be able to save whichever level is loaded.
            Kind::Save(save) => level.source.add_plain(&save_constant(unit, save)),
            #[cfg(feature = "map")]
            Kind::Map(levels) => level.add_map(unit, levels),
            Kind::Audio(audio) => level.add_audio(unit, audio),
        }
        level.source.add_plain(&extras(unit));
    }
    (level.layout, level.source)
}

impl<'a> Builder<'a> {
    /// Makes `value` the unit's constant, and has it freed with the level. It returns its field.
    fn add_unit(&mut self, unit: &Unit, value: Value) -> String {
        let field = self.source.add_field(&value);
        self.source.release(&field);
        self.source.add_key(&describe(unit), &unit.name, &value, &field);
        field
    }

    /// Takes the next unit, which must be art, for the present one to hold.
    fn held_art(&mut self) -> (&'a Unit, Value) {
        let unit = self.rest.next().expect("a unit's art follows it");
        let art = unit.art().expect("a unit's art follows it");
        self.source.add_plain(&extras(unit));
        (unit, self.art(art, &unit.data))
    }

    fn art(&mut self, art: &Art, data: &Data) -> Value {
        let mut block =
            |contents, home, cells| self.layout.add_block(contents, art.depth(), home, cells);
        let pieces = art.pieces.iter().map(|piece| {
            block(
                Contents::Texels(piece.width, piece.height),
                piece.home,
                data.cells(piece.cells).into(),
            )
        });
        let pieces: Vec<_> = pieces.collect();
        let rows = Contents::Palettes(art.palettes, art.spare_rows);
        let cluts = (art.palettes > 0).then(|| block(rows, art.clut_home, clut_rows(art, data)));
        let value = match art.shape {
            Shape::Single => {
                Value::new(TEXTURE, format!("parts.texture({}, {cluts:?})", pieces[0]))
            }
            Shape::Sheet => Value::new(
                format!("clutch::art::Textures<{}>", pieces.len()),
                format!("parts.textures(&{pieces:?}, {cluts:?})"),
            ),
            Shape::Picture(width, height) => {
                let mosaic = format!("parts.mosaic(({width}, {height}), &{pieces:?}, {cluts:?})");
                let cells = cell_map(art).map(|cells| format!(".with_cells({cells})"));
                Value::new("clutch::art::Mosaic", mosaic + &cells.unwrap_or_default())
            }
            Shape::Palettes => Value::new("clutch::art::Cluts", format!("parts.cluts({cluts:?})")),
        };
        Value { palette_room: art.clut_grid().colors(), ..value }
    }

    #[cfg(feature = "map")]
    fn add_map(&mut self, unit: &Unit, levels: &crate::pipeline::map_levels::Levels) {
        let held: Vec<_> = levels.sheets.iter().map(|_| self.held_art().1).collect();
        let sheets =
            |at: usize| held.get(at).map_or("parts.textures(&[], None)", |it| &it.expression);
        let (words, first, rest) = (self.layout.keep(&unit.data.0), sheets(0), sheets(1));
        let [a, b] = [0, 1].map(|at| levels.sheets.get(at).map_or(0, |&(_, count)| count));
        let map = format!(
            "clutch::map::Map::from_parts::<{a}, {b}>(parts.words({words:?}), {first}, {rest})"
        );
        let palette_room = held.first().map_or(0, |sheets| sheets.palette_room);
        self.add_unit(unit, Value { palette_room, ..Value::new("clutch::map::Map<'a>", map) });
    }

    /// Samples go in the level. The interrupt handler reads a module's score, so that stays in the
    /// executable, and streams and tracks are as they would be there.
    fn add_audio(&mut self, unit: &Unit, audio: &Audio) {
        let cells = &unit.data.0;
        let words = |range: std::ops::Range<usize>| {
            let are_samples = range.start == 0 && 4 * range.end == audio.ram_bytes();
            let kept = if are_samples { &[] } else { &cells[2 * range.start..2 * range.end] };
            format!("&{:?}", bytemuck::pod_collect_to_vec::<u16, u32>(kept))
        };
        let (type_name, whole) = audio.to_rust(&unit.name, unit.data_bytes(), words);
        let (bytes, loaded, method, rest) = match *audio {
            Audio::Wave { bytes, pitch } => (bytes, "Sample", "sample", pitch.to_string()),
            Audio::Module { bytes, .. } => (bytes, "Song", "song", whole),
            _ => {
                return self.source.add_plain(&constant(
                    &describe(unit),
                    &unit.name,
                    type_name,
                    &whole,
                ))
            }
        };
        let offset = 2 * self.layout.sound.store(&cells[..bytes / 2]).start;
        let expression = format!("sound.{method}({offset}, {bytes}, {rest})");
        let value = Value::new(format!("clutch::sound::{loaded}"), expression);
        let field = self.source.add_field(&value);
        self.source.add_key(&describe(unit), &unit.name, &value, &field);
        self.source.sound_memory = Some("clutch::sound::Bank");
    }

    fn add_font(&mut self, unit: &Unit, art: &Art, table: Span) {
        let (pages, table) = (self.art(art, &unit.data), self.layout.keep(unit.data.cells(table)));
        let type_name = format!("clutch::Typeface<'a, {}>", art.pieces.len());
        let expression =
            format!("clutch::Typeface::from_parts(parts.words({table:?}), {})", pages.expression);
        self.add_unit(unit, Value { type_name, expression, ..pages });
    }

    fn add_model(&mut self, unit: &Unit, model: &Model) {
        for (number, name) in model.textures.iter().enumerate() {
            if *name == texture_name(&unit.name, number) {
                let held = self.held_art();
                self.model_textures.insert(&held.0.name, held);
            }
        }
        let held: Vec<_> =
            model.textures.iter().map(|name| self.model_textures[&**name].clone()).collect();
        let textures: Vec<_> = held.iter().map(|(_, texture)| &*texture.expression).collect();
        let meshes = self.layout.keep(unit.data.cells(model.meshes));
        let objects = model.objects.to_rust();
        let value = Value::new(
            format!("clutch::model::Model<'a, [{TEXTURE}; {}]>", textures.len()),
            format!("parts.model({meshes:?}, {objects}, [{}])", textures.join(", ")),
        );
        let field = self.add_unit(unit, value);
        for (at, (own, texture)) in held.iter().enumerate() {
            let place = format!("{field}.textures()[{at}]");
            self.source.add_key(&describe(own), &texture_name(&unit.name, at), texture, &place);
        }
        if let Some(words) = model.collision.map(|span| self.layout.keep(unit.data.cells(span))) {
            let expression = format!("clutch::model::Collision::embedded(parts.words({words:?}))");
            let value = Value::new("clutch::model::Collision<'a>", expression);
            let field = self.source.add_field(&value);
            self.source.add_key("Its surfaces.", &suffixed(unit, COLLISION), &value, &field);
        }

        let mut kept = BTreeMap::new();
        let mut slice = |kind: &str, span| {
            let words = kept.entry(span).or_insert_with(|| self.layout.keep(unit.data.cells(span)));
            format!("parts.{kind}({words:?})")
        };
        let actions: Vec<_> =
            model.actions.iter().map(|action| action.to_rust(&mut slice)).collect();
        let all = Value::new(format!("[{ACTION}; {}]", actions.len()), array(&actions));
        let field = self.source.add_field(&all);
        for (at, (action, expression)) in model.actions.iter().zip(actions).enumerate() {
            let (name, value) = (suffixed(unit, &action.suffix), Value::new(ACTION, expression));
            self.source.add_key(&action.describe(), &name, &value, &format!("{field}[{at}]"));
        }
        let (name, slice) =
            (suffixed(unit, ALL_ACTIONS), Value { type_name: format!("[{ACTION}]"), ..all });
        self.source.add_key(
            "All of its actions.",
            &name,
            &slice,
            &format!("{field}[..{}]", model.listed),
        );
    }
}

/// The cells of its grid: each palette, its variants, and the palette again in each row that is left.
fn clut_rows(art: &Art, data: &Data) -> Vec<u16> {
    let (grid, entries) = (art.clut_grid(), usize::from(art.depth().entries()));
    let variants = match art.variants {
        Variants::Baked(span) => data.cells(span),
        _ => &[],
    };
    let (each, width) = (variants.len() / usize::from(art.palettes), usize::from(grid.size().0));
    let mut cells = vec![0; grid.colors()];
    for (number, palette) in data.cells(art.colors).chunks(entries).enumerate() {
        let beneath = variants[number * each..][..each].chunks(entries);
        let rows = iter::once(palette).chain(beneath).chain(iter::repeat(palette));
        let (x, top) = grid.offset(number as u16);
        for (y, row) in (top..=top + art.spare_rows).zip(rows) {
            cells[usize::from(y) * width + usize::from(x)..][..entries].copy_from_slice(row);
        }
    }
    cells
}
