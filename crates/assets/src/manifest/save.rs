//! A manifest's `[[save]]`.

use clutch_core::card::{Name, BLOCKS};
use serde::Deserialize;
use toml::Spanned;

use super::entry::{Entry, Importer, SaveSettings, Source};
use super::Context;
use crate::card::title;
use crate::spec::Spec;
use crate::Result;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveTable {
    name: Option<String>,
    id: Spanned<String>,
    title: Spanned<String>,
    icon: String,
    frames: Option<Vec<usize>>,
    palette: Option<String>,
    variant: Option<Spanned<String>>,
    blocks: Option<Spanned<usize>>,
}

/// The entries of all the tables, which must be for different files.
pub fn entries(tables: &[Spanned<SaveTable>], context: &Context) -> Result<Vec<Entry>> {
    let mut ids = std::collections::HashSet::new();
    let entry = |table: &Spanned<SaveTable>| {
        let id = &table.get_ref().id;
        match ids.insert(id.get_ref().clone()) {
            true => {
                Ok(Entry { line: context.line(&table.span()), ..entry(table.get_ref(), context)? })
            }
            false => {
                Err(context.error(&id.span(), "an earlier save has this id").help("change one"))
            }
        }
    };
    tables.iter().map(entry).collect()
}

fn entry(table: &SaveTable, context: &Context) -> Result<Entry> {
    let id = table.id.get_ref().clone();
    if !Name::new(id.as_bytes()).is_some_and(|name| name.is_plain()) {
        let cause = "an id has 1 to 20 printable ASCII characters, and none of * ? / \\ :";
        return Err(context
            .error(&table.id.span(), cause)
            .help("write one like BASLUS-00000MYGAME"));
    }
    let title = title::encode(table.title.get_ref())
        .map_err(|error| error.at_line(context.line(&table.title.span())))?;
    let blocks = match &table.blocks {
        None => 1,
        Some(blocks) if (1..=BLOCKS).contains(blocks.get_ref()) => *blocks.get_ref(),
        Some(blocks) => return Err(context.error(&blocks.span(), "a save takes 1 to 15 blocks")),
    };
    let variant = table.variant.as_ref().map(|text| match text.get_ref().parse::<Spec>() {
        Ok(spec) if spec.rows() == 1 => Ok(spec),
        Ok(spec) => Err(context
            .error(&text.span(), format!("an icon has one palette, and this makes {}", spec.rows()))
            .help("name one look, as in `hue:120`")),
        Err(error) => Err(context.error(&text.span(), error)),
    });
    let name = table.name.clone().unwrap_or_else(|| "save".into());
    let palette = table.palette.as_ref().map(|path| context.path(path));
    Ok(Entry {
        palette,
        variants: variant.into_iter().collect::<Result<_>>()?,
        importer: Importer::Save(SaveSettings { id, title, blocks, frames: table.frames.clone() }),
        ..Entry::new(name, Source::File(context.path(&table.icon)))
    })
}
