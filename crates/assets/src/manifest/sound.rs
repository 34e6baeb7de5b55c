//! A manifest's `[[sound]]` and `[[music]]` tables.

use serde::Deserialize;
use toml::{Spanned, Value};

use super::entry::{Entry, Importer, Source};
use super::Context;
use crate::sound::{Purpose, Repeat, Settings};
use crate::Result;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    name: Option<String>,
    file: Option<String>,
    folder: Option<String>,
    rate: Option<u32>,
    volume: Option<f64>,
    #[serde(rename = "loop")]
    repeat: Option<Spanned<Value>>,
    track: Option<Spanned<u32>>,
}

pub fn entry(table: &Spanned<Table>, purpose: Purpose, context: &Context) -> Result<Entry> {
    let (span, table) = (table.span(), table.get_ref());
    let (source, stem) = match (&table.file, &table.folder) {
        (Some(file), None) => (Source::File(context.path(file)), Entry::stem(&context.path(file))),
        (None, Some(folder)) => (Source::Folder(context.path(folder)), String::new()),
        _ => {
            let error = context.error(&span, "this entry needs exactly one source");
            return Err(error.help("give it `file` or `folder`"));
        }
    };
    let purpose = match &table.track {
        None => purpose,
        Some(track) if purpose == Purpose::Effect || table.folder.is_some() => {
            return Err(context.error(&track.span(), "`track` is for one `file` under [[music]]"));
        }
        Some(track) => match *track.get_ref() {
            number @ 2..=99 => Purpose::Track(number as u8),
            _ => {
                let error = context.error(&track.span(), "audio tracks are numbered from 2 to 99");
                return Err(error.help("the first track holds the game"));
            }
        },
    };
    let repeat = table.repeat.as_ref().map(|value| {
        repeat(value.get_ref()).ok_or_else(|| {
            context
                .error(&value.span(), "this is not a loop")
                .help("write true, false, or [first, end] in samples of the file")
        })
    });
    let repeat = repeat.transpose()?.unwrap_or_default();
    let settings = Settings { purpose, rate: table.rate, volume: table.volume, repeat };
    settings.check().map_err(|error| error.at_line(context.line(&span)))?;
    let entry = Entry::new(table.name.clone().unwrap_or(stem), source);
    Ok(Entry { line: context.line(&span), importer: Importer::Sound(settings), ..entry })
}

fn repeat(value: &Value) -> Option<Repeat> {
    if let Some(loops) = value.as_bool() {
        return Some(if loops { Repeat::Always } else { Repeat::Never });
    }
    let [start, end] = &value.as_array()?[..] else { return None };
    let [start, end] = [start, end].map(|it| usize::try_from(it.as_integer()?).ok());
    Some(start?..end?).filter(|samples| !samples.is_empty()).map(Repeat::Between)
}
