//! A model, as a [`Showpiece`](crate::model::Showpiece).

use std::collections::HashMap;
use std::path::Path;

use clutch_assets::model::{Clip, ClipData, Compiled, Texture};
use clutch_assets::{Error, Result};
use clutch_core::color::Rgb;
use clutch_core::model::Face;

use super::measure::{area, Extent};
use super::{counted, name_of, printable, Data, Prepared};

/// The least and the most for a frame. The least is enough for six copies of a small model.
const PACKET_BYTES: [usize; 2] = [224 * 1024, 400 * 1024];
/// Most faces take less than the 52 bytes of the largest packet, and half face away.
const BYTES_A_FACE: usize = 32;

pub fn prepare(path: &Path) -> Result<Prepared> {
    let mut model = Compiled::open(path)?;
    // A model with a table of colours gets its looks from that.
    let is_indexed = model.meshes().iter().any(|mesh| mesh.indexed().is_some());
    let tint = if is_indexed { Rgb::WHITE } else { whiten(&mut model)? };
    let extent = Extent::of(&model)?;
    if extent.faces == 0 {
        return Err(Error::new("it has no faces to show"));
    }
    let needed = extent.faces * BYTES_A_FACE;
    if needed > PACKET_BYTES[1] {
        let faces = extent.faces;
        model.notes.push(format!("a frame may not have room for all of its {faces} faces"));
    }

    let mut data = Data::default();
    let textures: Vec<_> = model.textures.iter().map(|it| texture(it, &mut data)).collect();
    let actions: Vec<_> = model.clips.iter().map(|clip| action(clip, &mut data)).collect();
    let counts = [(extent.faces, "face"), (actions.len(), "action"), (textures.len(), "texture")];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let summary = counts.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ");
    let value = format!(
        "clutch_viewer::model::Showpiece::<{texture_count}, {joints}> {{
    name: {name:?},
    summary: {summary:?},
    meshes: clutch::model::Meshes::embedded({words}),
    textures: [{textures}],
    actions: &[{actions}],
    tint: clutch::{tint:?},
    faces: {faces},
    turning: clutch_viewer::model::{turning:?},
    still: clutch_viewer::model::{still:?},
}}",
        texture_count = textures.len(),
        joints = model.joints().max(1),
        name = name_of(path),
        words = data.words(&model.words),
        textures = textures.join(",\n"),
        actions = actions.join(",\n"),
        faces = extent.faces,
        turning = extent.turning(),
        still = extent.still(),
    );
    let notes = model.notes.iter().map(|note| format!("{}: {note}", path.display())).collect();
    let packet_bytes = needed.clamp(PACKET_BYTES[0], PACKET_BYTES[1]);
    Ok(Prepared { packet_bytes, notes, sources: model.sources, value, data, disc_file: None })
}

fn texture(texture: &Texture, data: &mut Data) -> String {
    data.art(texture.size, texture.source.depth, &texture.cells, &texture.palettes.concat())
}

fn action(clip: &Clip, data: &mut Data) -> String {
    // A caption has no room for the armature's name, which Blender may put before a bar.
    let name = printable(clip.name.rsplit('|').next().unwrap_or_default());
    let frames = &clip.frames;
    let repeat = "clutch::model::Repeat::Loop";
    let action = match &clip.data {
        ClipData::Keys(keys) => {
            let skeleton =
                format!("clutch::model::Skeleton::embedded({})", data.words(&keys.skeleton));
            format!(
                "of_clip({name:?}, clutch::model::PoseClip::embedded({skeleton}, {}), {repeat})",
                data.words(&keys.clip)
            )
        }
        ClipData::Tod(tod, _) => {
            format!("new({name:?}, clutch::model::Tod::embedded({}), {repeat})", data.file(tod))
        }
    };
    format!("clutch::model::Action::{action}.span({frames:?})")
}

/// Makes the colour that covers most of the model white, so that tints replace it, and returns it.
fn whiten(model: &mut Compiled) -> Result<Rgb> {
    let plain = |face: &Face| {
        let color = face.corners[0].color;
        let is_even = face.used_corners().iter().all(|corner| corner.color == color);
        (face.texture.is_none() && is_even).then_some(color)
    };
    let mut areas = HashMap::<Rgb, f64>::new();
    for face in model.meshes().iter().flat_map(|mesh| mesh.faces()) {
        if let Some(color) = plain(&face) {
            *areas.entry(color).or_default() += area(&face);
        }
    }
    let widest = areas.iter().max_by_key(|&(color, &area)| (area as u64, color.word()));
    let Some((&tint, _)) = widest.filter(|_| !areas.contains_key(&Rgb::WHITE)) else {
        return Ok(Rgb::WHITE);
    };
    model.map_faces(
        |face| if plain(&face) == Some(tint) { face.colored(Rgb::WHITE) } else { face },
    )?;
    Ok(tint)
}
