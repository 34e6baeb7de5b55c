//! `clutch inspect`.

use std::io::{self, Write};
use std::path::PathBuf;

use clutch_assets::sound::{self, SoundFile};
use clutch_assets::{font, map, model, Format, Image, Pixels, Tag};
use serde_json::{json, Value};

const EXAMPLES: &str = "Examples:
  clutch inspect hero.tim
  clutch inspect robot.tmd --json";

/// What a reader looks for first. The other keys follow in alphabetical order.
const LEADING: [&str; 5] = ["kind", "format", "width", "height", "bpp"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An image, a palette, a map, a font, a memory card, a TMD, a TOD, a glTF, a sound or a module
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let facts = match model::Kind::of_file(&self.file) {
            _ if clutch_assets::card::is_card(&self.file) => {
                clutch_assets::card::describe(&self.file)?
            }
            Some(_) => model::describe(&self.file)?,
            None if map::is_map(&self.file) => map::describe(&self.file)?,
            None if sound::Format::of_file(&self.file).is_some() => SoundFile::open(&self.file)?
                .describe()
                .map_err(|error| error.in_file(&self.file))?,
            None if font::is_font(&self.file) => font::describe(&self.file)?,
            None => describe(&Image::open(&self.file)?),
        };
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{facts}")?);
        }
        let mut facts: Vec<_> = facts.as_object().into_iter().flatten().collect();
        facts.sort_by_key(|(key, _)| LEADING.iter().position(|it| it == key).unwrap_or(usize::MAX));
        let width = facts.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
        for (key, value) in facts {
            let mut key = key.replace('_', " ");
            for line in lines(value) {
                writeln!(out, "{:width$}  {line}", std::mem::take(&mut key))?;
            }
        }
        Ok(())
    }
}

/// A list of numbers takes one line, colours go eight to a line, and other items one.
fn lines(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) if items.iter().all(|item| plain(item).starts_with('#')) => {
            items.chunks(8).map(|row| plain(&row.into())).collect()
        }
        Value::Array(items) if !items.first().is_some_and(Value::is_number) => {
            items.iter().map(plain).collect()
        }
        Value::Object(pairs) => pairs.iter().map(|(k, v)| format!("{k}: {}", plain(v))).collect(),
        _ => vec![plain(value)],
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        Value::Object(_) => lines(value).join(", "),
        _ => value.to_string(),
    }
}

fn describe(image: &Image) -> Value {
    let mut facts = json!({ "format": image.format.name(), "notes": image.notes });
    let is_tim = image.format == Format::Tim;
    let has_pixels = !image.frames.is_empty();
    facts["kind"] = json!(match (is_tim, has_pixels) {
        (true, _) => "tim",
        (false, true) => "image",
        (false, false) => "palette",
    });
    if is_tim || has_pixels {
        facts["width"] = json!(image.width());
        facts["height"] = json!(image.height());
        facts["indexed"] = json!(matches!(image.pixels, Pixels::Indexed(_)));
        facts["palettes"] = json!(image.palettes.len());
        facts["colors_shown"] = json!(image.distinct_colors());
    }
    if let Some(palette) = image.palettes.first() {
        let hex = |color: &[u8; 4]| match u32::from_be_bytes(*color) {
            rgba if color[3] == 255 => format!("#{:06x}", rgba >> 8),
            rgba => format!("#{rgba:08x}"),
        };
        facts["colors"] = json!(palette.len());
        facts["palette"] = palette.iter().map(hex).collect();
    }
    if let Some(tim) = image.tim.filter(|_| is_tim) {
        facts["bpp"] = json!(tim.bits);
        facts["palettes"] = json!(tim.clut_size.1);
        facts["position"] = json!(tim.position);
        if !image.palettes.is_empty() {
            facts["clut_position"] = json!(tim.clut_position);
            facts["colors"] = json!(tim.clut_size.0);
        }
    }
    if matches!(image.format, Format::Gif | Format::Aseprite) {
        let tag = |it: &Tag| json!({ "name": it.name, "frames": it.frames, "loops": it.loops });
        facts["frames"] = json!(image.frames.len());
        facts["durations_ms"] = image.frames.iter().map(|frame| frame.millis).collect();
        facts["tags"] = image.tags.iter().map(tag).collect();
    }
    facts
}
