//! A model as it goes into an executable or a level.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use clutch_core::model::mesh::layout::SortPoint;
use clutch_core::model::tod::MAX_OBJECTS;
use clutch_core::model::{
    Action, MeshBuilder, Meshes, ModelError, ObjectList, Pose, PoseClip, Repeat, Skeleton, Tod,
    Transform,
};
use clutch_core::model::{Face, Vec3};

use super::motion::Keys;
use super::Texture;
use crate::Error;

/// The console's whole RAM, in words.
pub(super) const MOST_WORDS: usize = (2 << 20) / 4;

/// A model as it goes into an executable.
#[derive(Clone, Debug, Default)]
pub struct Compiled {
    /// For [`Meshes::embedded`]: its own meshes, and then any baked frames.
    pub words: Vec<u32>,
    /// What its faces read.
    pub textures: Vec<Texture>,
    /// Its actions.
    pub clips: Vec<Clip>,
    /// One frame with every joint at rest, for a glTF or an OBJ that has named nodes.
    pub rest: Option<Clip>,
    /// The mesh for the first frame of each clip, if they are baked.
    pub baked: Vec<usize>,
    /// Its named nodes, with their ids in a pose.
    pub parts: Vec<(String, u16)>,
    /// Its empty nodes, if it has no animation.
    pub markers: Vec<(String, Transform)>,
    /// For a glTF or an OBJ with no animation, its triangles as they were before any was cut for drawing.
    pub surfaces: Vec<[[i16; 3]; 3]>,
    /// Model units in a metre, unless it is a TMD.
    pub scale: Option<f64>,
    /// Every file that went into it.
    pub sources: Vec<PathBuf>,
    /// What was lost in converting it.
    pub notes: Vec<String>,
}

/// An action that owns its data, which has been checked.
#[derive(Clone, Debug)]
pub struct Clip {
    /// The name that its file or the manifest gave it.
    pub name: String,
    /// What it plays.
    pub data: ClipData,
    /// The frames that it plays.
    pub frames: Range<u32>,
    /// Whether it loops.
    pub repeat: Repeat,
}

/// What a [`Clip`] plays.
#[derive(Clone, Debug)]
pub enum ClipData {
    /// A skeleton and its keys.
    Keys(Keys),
    /// A TOD that is played in place, and the one that it continues from.
    Tod(Vec<u8>, Option<Vec<u8>>),
}

impl Clip {
    /// A loop of the first `frames` of `keys`.
    pub(super) fn of_keys(name: &str, keys: Keys, frames: u32) -> Self {
        Self {
            name: name.into(),
            data: ClipData::Keys(keys),
            frames: 0..frames,
            repeat: Repeat::Loop,
        }
    }

    /// The same, as the console plays it.
    pub fn action(&self) -> Action<'_> {
        self.whole_action().span(self.frames.clone())
    }

    /// As [`Self::action`], with every frame of its data.
    pub(super) fn whole_action(&self) -> Action<'_> {
        match &self.data {
            ClipData::Keys(keys) => Action::of_clip(
                &self.name,
                PoseClip::embedded(Skeleton::embedded(&keys.skeleton), &keys.clip),
                self.repeat,
            ),
            ClipData::Tod(tod, setup) => {
                let action = Action::new(&self.name, Tod::embedded(tod), self.repeat);
                setup.as_ref().map_or(action, |setup| action.after(Tod::embedded(setup)))
            }
        }
    }

    /// The RAM that it takes, but for the skeleton or the TOD that it shares.
    pub fn bytes(&self) -> usize {
        match &self.data {
            ClipData::Keys(keys) => 4 * keys.clip.len(),
            ClipData::Tod(tod, _) => tod.len(),
        }
    }

    /// The size of the smallest pose that plays it.
    fn joints(&self) -> usize {
        match &self.data {
            ClipData::Keys(keys) => Skeleton::embedded(&keys.skeleton).joints(),
            ClipData::Tod(tod, setup) => {
                let packets = setup
                    .iter()
                    .chain([tod])
                    .flat_map(|tod| Tod::embedded(tod).frames())
                    .flat_map(|frame| frame.packets());
                packets.map(|packet| packet.object).collect::<HashSet<_>>().len().min(MAX_OBJECTS)
            }
        }
    }
}

impl Compiled {
    /// Its meshes, as the console draws them.
    pub fn meshes(&self) -> Meshes<'_> {
        Meshes::embedded(&self.words)
    }

    /// The size of the smallest pose that plays all of its actions.
    pub fn joints(&self) -> usize {
        self.clips.iter().chain(&self.rest).map(Clip::joints).max().unwrap_or(0)
    }

    /// Each face that shows at a frame of an action, or else with no pose.
    pub fn faces(&self, moment: Option<(&Action, u32)>) -> crate::Result<Vec<PlacedFace>> {
        let (mut pose, meshes) = (Box::new(Pose::<MAX_OBJECTS>::new()), self.meshes());
        let mut shown: Vec<_> = meshes.iter().map(|mesh| (mesh, Transform::IDENTITY)).collect();
        if let Some((action, frame)) = moment {
            pose.seek(action, frame).map_err(Error::new)?;
            let parts = pose.parts().filter(|part| part.is_drawn());
            shown = parts
                .filter_map(|part| {
                    Some((meshes.get(ObjectList::InOrder.mesh(part.model_id)?)?, part.transform))
                })
                .collect();
        }
        let faces = shown.iter().flat_map(|(mesh, transform)| {
            mesh.sorted_faces(pose.parts().as_slice(), 0).map(|(face, sort)| {
                let points = face
                    .used_corners()
                    .iter()
                    .map(|corner| *transform * Vec3::from(corner.position))
                    .collect();
                PlacedFace { face, sort, points, transform: *transform }
            })
        });
        Ok(faces.collect())
    }

    /// What [`Self::faces`] gives at up to `most` moments, which are spread over all of its actions.
    pub fn poses(&self, most: usize) -> impl Iterator<Item = crate::Result<Vec<PlacedFace>>> + '_ {
        let each = (most / self.clips.len().max(1)).max(2) as u32;
        let moments = self.clips.iter().flat_map(move |clip| {
            let last = clip.action().length() - 1;
            let count = each.min(last + 1);
            (0..count).map(move |step| {
                Some((
                    clip,
                    (u64::from(step) * u64::from(last) / u64::from(count - 1).max(1)) as u32,
                ))
            })
        });
        let moments = moments.chain(self.clips.is_empty().then_some(None));
        moments.map(|moment| {
            self.faces(
                moment
                    .map(|(clip, frame)| (clip.action(), frame))
                    .as_ref()
                    .map(|(action, frame)| (action, *frame)),
            )
        })
    }
}

/// A face of a posed model.
#[derive(Clone, Debug)]
pub struct PlacedFace {
    /// The face, in the space of its part.
    pub face: Face,
    /// The point that it is sorted by.
    pub sort: SortPoint,
    /// Where its corners are in the model.
    pub points: Vec<Vec3>,
    /// Where its part is.
    pub transform: Transform,
}

/// The words of the meshes that `add` adds.
pub(super) fn build(
    add: impl FnOnce(&mut MeshBuilder) -> std::result::Result<(), ModelError>,
) -> std::result::Result<Vec<u32>, ModelError> {
    let mut storage = vec![0; MOST_WORDS];
    let mut builder = MeshBuilder::new(&mut storage);
    add(&mut builder)?;
    Ok(builder.finish()?.words().to_vec())
}

pub(super) fn explain(error: ModelError) -> Error {
    match error {
        ModelError::StorageFull => Error::new("its meshes are larger than the console's RAM")
            .help("simplify the model, or bake fewer frames"),
        ModelError::MissingMesh(_) => {
            Error::new(error).help("list each id's mesh in `objects`, or each mesh's id in `ids`")
        }
        ModelError::NotTmd => Error::new(error).help("give a TMD, or export it as glTF (.glb)"),
        ModelError::Truncated(_) => Error::new(error).help("copy it again"),
        _ => Error::new(error),
    }
}
