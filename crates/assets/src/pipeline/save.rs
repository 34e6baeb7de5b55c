//! The kind of unit that declares a save.

use std::path::Path;

use clutch_core::card::capacity;
use serde::{Deserialize, Serialize};

use super::data::{Data, Span};
use crate::card::icon::Icon;
use crate::manifest::SaveSettings;
use crate::spec::Spec;
use crate::{Image, Result};

/// A save's file: its name on the card, its size, and where its label lies in the unit's data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub id: String,
    pub blocks: usize,
    title: Span,
    palette: Span,
    icon: Span,
}

impl Save {
    /// Converts the icon at `path` into `data`, and returns notes on what it lost too.
    pub fn new(
        settings: &SaveSettings,
        path: &Path,
        palette: Option<&Path>,
        variant: Option<&Spec>,
        data: &mut Data,
    ) -> Result<(Self, Vec<String>)> {
        let palette = palette.map(Image::open_palette).transpose()?;
        let icon = Icon::new(Image::open(path)?, settings.frames.as_deref(), palette, variant)
            .map_err(|error| error.in_file(path))?;
        let save = Self {
            id: settings.id.clone(),
            blocks: settings.blocks,
            title: data.store_bytes(&settings.title),
            palette: data.store(bytemuck::cast_slice(&icon.palette)),
            icon: data.store_bytes(&icon.pixels),
        };
        Ok((save, crate::notes_on(path, &icon.notes)))
    }

    /// An expression of type `clutch::card::SaveFile`.
    pub fn to_rust(&self, data: &Data) -> String {
        let (id, blocks, bytes) =
            (self.id.as_bytes().escape_ascii(), self.blocks, capacity(self.blocks));
        let [title, icon] = [self.title, self.icon].map(|span| data.bytes(span).escape_ascii());
        let colors = data.cells(self.palette).iter().map(|word| format!("Color({word:#06x})"));
        let palette = colors.collect::<Vec<_>>().join(", ");
        format!(
            "{{
    use clutch::{{card as c, Color}};
    clutch::__require_saves!();
    static BUFFER: c::Buffer<{bytes}> = c::Buffer::new();
    let label = c::Label {{
        name: c::Name::new(b\"{id}\").unwrap(),
        blocks: {blocks},
        title: b\"{title}\",
        palette: [{palette}],
        icon: b\"{icon}\",
    }};
    c::SaveFile {{ label, buffer: || BUFFER.lend() }}
}}"
        )
    }
}
