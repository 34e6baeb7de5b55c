//! The keys that choose colours in a special way: `cell` and `cluts`, and `normals` and `green`.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use toml::Spanned;

use super::Context;
use crate::{CellOptions, Green, Result};

/// How an entry's palettes are chosen.
#[derive(Clone, Debug, Default)]
pub enum Coloring {
    #[default]
    Plain,
    Cells(CellOptions),
    /// With this normal map.
    Lit(PathBuf, Option<Green>),
}

/// The keys of one entry, as they were written.
pub struct Keys<'a> {
    pub cell: &'a Option<Spanned<u16>>,
    pub cluts: &'a Option<Spanned<u16>>,
    pub normals: &'a Option<Spanned<String>>,
    pub green: &'a Option<Spanned<Green>>,
    pub dither: bool,
    /// Other keys that are present, and that suit neither way.
    pub unfit: Vec<&'static str>,
    /// Those that do not suit cells, and those that do not suit lighting.
    pub unfit_for_cells: Vec<&'static str>,
    pub unfit_for_light: Vec<&'static str>,
}

pub fn coloring(keys: Keys, context: &Context) -> Result<Coloring> {
    let needs = |span: Range<usize>, key: &str| {
        Err(context
            .error(&span, format!("this goes with `{key}`"))
            .help(format!("give the entry `{key}`")))
    };
    let alone =
        |span: Range<usize>, key: &str, unfit: &[&str]| match keys.unfit.iter().chain(unfit).next()
        {
            Some(other) => Err(context
                .error(&span, format!("`{key}` does not go with {other}"))
                .help("leave one out")),
            None => Ok(()),
        };
    let within = |value: &Spanned<u16>, range: RangeInclusive<u16>| match range
        .contains(value.get_ref())
    {
        true => Ok(*value.get_ref()),
        false => Err(context
            .error(&value.span(), format!("this must be {} to {}", range.start(), range.end()))),
    };
    match (keys.cell, keys.cluts, keys.normals, keys.green) {
        (None, Some(cluts), ..) => needs(cluts.span(), "cell"),
        (.., None, Some(green)) => needs(green.span(), "normals"),
        (Some(cell), cluts, ..) => {
            alone(cell.span(), "cell", &keys.unfit_for_cells)?;
            let cluts =
                cluts.as_ref().map(|cluts| within(cluts, CellOptions::CLUTS)).transpose()?;
            let side = within(cell, CellOptions::SIDES)?;
            Ok(Coloring::Cells(CellOptions { side, cluts, dither: keys.dither }))
        }
        (None, None, Some(normals), green) => {
            alone(normals.span(), "normals", &keys.unfit_for_light)?;
            Ok(Coloring::Lit(
                context.path(normals.get_ref()),
                green.as_ref().map(|it| *it.get_ref()),
            ))
        }
        (None, None, None, None) => Ok(Coloring::Plain),
    }
}
