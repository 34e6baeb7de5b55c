//! The keys of a manifest's `[[model]]` entry.

use std::path::PathBuf;

use clutch_core::model::ObjectList;
use clutch_core::tim::Mode;
use glam::DVec3;
use serde::Deserialize;

use super::shape::sides::drop_hidden_backs;
use super::shape::METRE;
use super::sheets::Wishes;
use super::source::{Face, Painted, Source};

/// A model to prepare at build time.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// A glTF, GLB, OBJ or TMD file.
    pub file: PathBuf,
    /// The name of its constants. The default is the file's stem.
    pub name: Option<String>,
    /// For glTF and OBJ, model units in a metre.
    pub scale: Option<f64>,
    /// In place of `scale`: how many of the game's metres tall it is to be.
    pub height: Option<f64>,
    /// For a TMD, its TIMs. The default is those in its folder that it reads.
    pub textures: Option<Vec<PathBuf>>,
    /// Rows to reserve beneath each palette, which a TMD's polygons may name too.
    pub spare_rows: Option<u16>,
    /// The mesh, from 0, for model id 1, for id 2, and so on.
    pub objects: Option<Vec<u16>>,
    /// The model id of the first mesh, of the second, and so on.
    pub ids: Option<Vec<u16>>,
    /// For glTF, the default is every animation, under its own name.
    pub actions: Option<Vec<ActionSettings>>,
    /// The actions that play once. The others loop.
    #[serde(default)]
    pub once: Vec<String>,
    /// Whether to add one mesh for each frame of each action.
    #[serde(default)]
    pub bake: bool,
    /// Whether to make collision data. The default is to, if it has no animation.
    pub collision: Option<bool>,
    /// The bits in a texel of each texture: 4, 8 or 16.
    pub texture_depth: Option<u8>,
    /// The most texels along a side of each texture.
    pub texture_size: Option<u16>,
    /// Whether a sheet of swatches becomes the colours of faces. The default is yes, unless there are `spare_rows`.
    pub swatches: Option<bool>,
    /// Which sides of faces show. The default is those that the file asks for and that can be seen.
    pub sides: Option<Sides>,
    /// The most triangles, and then the most for each simpler version.
    pub triangles: Option<Budget>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Sides {
    Front,
    Both,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a number of triangles, or a list of such numbers")]
pub enum Budget {
    One(u32),
    Several(Vec<u32>),
}

impl Budget {
    /// The most triangles at each level of detail.
    pub fn counts(&self) -> &[u32] {
        match self {
            Self::One(count) => std::slice::from_ref(count),
            Self::Several(counts) => counts,
        }
    }
}

impl Settings {
    pub fn object_list(&self) -> ObjectList<'_> {
        match (&self.objects, &self.ids) {
            (Some(meshes), _) => ObjectList::Meshes(meshes),
            (None, Some(ids)) => ObjectList::Ids(ids),
            (None, None) => ObjectList::InOrder,
        }
    }

    /// Refuses keys that do not go with each other, or with the kind of file.
    pub(super) fn check(&self, is_tmd: bool) -> crate::Result<()> {
        let imported = [
            ("scale", self.scale.is_some()),
            ("height", self.height.is_some()),
            ("texture_depth", self.texture_depth.is_some()),
            ("texture_size", self.texture_size.is_some()),
            ("swatches", self.swatches.is_some()),
            ("sides", self.sides.is_some()),
            ("triangles", self.triangles.is_some()),
        ];
        let cause = if self.objects.is_some() && self.ids.is_some() {
            "`objects` and `ids` are two forms of one list".into()
        } else if self.scale.is_some() && self.height.is_some() {
            "`scale` and `height` both set its size".into()
        } else if !is_tmd && self.textures.is_some() {
            "`textures` is for a TMD, since a glTF or an OBJ names its own".into()
        } else if let Some((key, _)) = imported.iter().find(|&&(_, is_set)| is_set && is_tmd) {
            format!("`{key}` is for a glTF or an OBJ, since a TMD is drawn as it is")
        } else {
            return Ok(());
        };
        Err(crate::Error::new(cause).help("remove that key"))
    }

    /// The units in a metre of `source`, if `scale` or `height` sets them.
    pub(super) fn scale_for(&self, source: &Source) -> Result<Option<f64>, String> {
        let Some(height) = self.height else { return Ok(self.scale) };
        match height * METRE / source.rest_height() {
            _ if height <= 0.0 || height.is_nan() => Err("`height` must be above 0".into()),
            scale if scale.is_normal() => Ok(Some(scale)),
            _ => Err("it is flat, so `height` cannot size it; set `scale`".into()),
        }
    }

    /// Frames that the manifest names are counted from time zero, as a modeller counts them.
    pub(super) fn starts_at_first_key(&self) -> bool {
        self.actions.iter().flatten().all(|action| action.frames.is_none())
    }

    pub(super) fn wishes(&self) -> Result<Wishes, String> {
        let mode = |bits| {
            Mode::ALL[..3]
                .iter()
                .copied()
                .find(|mode| mode.bits() == bits)
                .ok_or(format!("`texture_depth` is 4, 8 or 16, not {bits}"))
        };
        let side = |size: u16| {
            (1..=256)
                .contains(&size)
                .then_some(size.into())
                .ok_or(format!("`texture_size` is 1 to 256, not {size}"))
        };
        Ok(Wishes {
            mode: self.texture_depth.map(mode).transpose()?,
            side: self.texture_size.map(side).transpose()?,
        })
    }

    /// What share of a model's `total` triangles each level of detail keeps. There are none without a budget.
    pub(super) fn triangle_shares(&self, total: usize) -> Result<Vec<f64>, String> {
        let Some(counts) = self.triangles.as_ref().map(Budget::counts) else {
            return Ok(Vec::new());
        };
        if !(1..=8).contains(&counts.len())
            || counts.contains(&0)
            || !counts.is_sorted_by(|a, b| a > b)
        {
            return Err(
                "`triangles` is a number above 0, or a list of up to eight that fall".into()
            );
        }
        Ok(counts.iter().map(|&count| f64::from(count) / total as f64).collect())
    }

    /// Decides which of `faces` show their backs. See [`drop_hidden_backs`] for the rest.
    pub(super) fn choose_sides(&self, faces: &mut [Face], images: &[Painted], occupants: &[DVec3]) {
        match self.sides {
            Some(sides) => {
                faces.iter_mut().for_each(|face| face.surface.double_sided = sides == Sides::Both)
            }
            None => drop_hidden_backs(faces, |face| face.is_opaque(images), occupants),
        }
    }

    /// Every path, for the manifest to make relative to itself.
    pub fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let actions = self.actions.iter_mut().flatten();
        let tods = actions.flat_map(|action| action.file.iter_mut().chain(&mut action.after));
        tods.chain(self.textures.iter_mut().flatten()).chain([&mut self.file])
    }
}

/// One named action.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionSettings {
    pub name: String,
    /// A TOD to play.
    pub file: Option<PathBuf>,
    /// The glTF animation to play, if it is not called `name`.
    pub animation: Option<String>,
    /// The first and the last frame to play, counted from 0.
    pub frames: Option<[u32; 2]>,
    /// A TOD that sets the parts up, for a `file` that only moves them.
    pub after: Option<PathBuf>,
}
