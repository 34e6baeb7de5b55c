//! The keys that cut sprites out of a sheet: `grid`, `margin`, `spacing` and `color_key`.

use serde::Deserialize;
use toml::Spanned;

use super::Context;
use crate::{ColorKey, Grid, Result};

#[derive(Deserialize)]
#[serde(untagged, expecting = "this takes a number of pixels, or [across, down]")]
pub enum Gap {
    Even(usize),
    Each([usize; 2]),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this takes a colour such as \"#ff00ff\", or an entry from 0 to 255")]
pub enum Key {
    Entry(u8),
    Text(String),
}

pub fn grid(
    cell: &Option<Spanned<Vec<usize>>>,
    gaps: [&Option<Spanned<Gap>>; 2],
    context: &Context,
) -> Result<Option<Grid>> {
    let Some(cell) = cell else {
        return gaps.into_iter().flatten().next().map_or(Ok(None), |gap| {
            Err(context.error(&gap.span(), "this is for a grid").help("give the entry a `grid`"))
        });
    };
    let [margin, spacing] = gaps.map(|gap| match gap.as_ref().map(Spanned::get_ref) {
        None => [0; 2],
        Some(&Gap::Even(pixels)) => [pixels; 2],
        Some(&Gap::Each(pixels)) => pixels,
    });
    Ok(Some(Grid { cell: context.array(cell, "[width, height]")?, margin, spacing }))
}

pub fn key(key: &Spanned<Key>, context: &Context) -> Result<ColorKey> {
    match key.get_ref() {
        Key::Entry(index) => Ok(ColorKey::Entry(*index)),
        Key::Text(text) => text.parse().map_err(|error| context.error(&key.span(), error)),
    }
}
