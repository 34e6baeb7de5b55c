//! Prepares a glTF or an OBJ for the console, as indexed meshes and clips.

mod animated;
mod instances;
mod meshes;
mod refine;
mod shaping;
mod still;

use super::compiled::Compiled;
use super::settings::Settings;
use super::shape::swatches;
use super::sheets;
use super::source::Source;

/// Everything but the files that it came from. Its clips are all of the source's, and loop.
pub fn import(mut source: Source, settings: &Settings) -> Result<Compiled, String> {
    let mut images = source.materials.paint()?;
    let mut faces: Vec<_> = source.meshes.iter_mut().flat_map(|mesh| &mut mesh.faces).collect();
    if settings.swatches.unwrap_or(settings.spare_rows.is_none()) {
        swatches::replace(&images, &mut faces);
    }
    sheets::drop_unused(&mut images, faces.into_iter());
    let mut model = Compiled { notes: std::mem::take(&mut source.notes), ..Compiled::default() };
    let maker = meshes::MeshMaker::new(&source, &images, settings, &mut model)?;
    match source.animations.is_empty() {
        true => still::prepare(&source, &maker, &mut model)?,
        false => animated::prepare(&source, &maker, &mut model)?,
    }
    if let Some(budget) = settings.triangles.as_ref().and_then(|it| it.counts().first().copied()) {
        let rest = model.rest.as_ref().map(|clip| clip.action());
        let faces = model.faces(rest.as_ref().map(|rest| (rest, 0))).unwrap_or_default();
        let count: usize = faces.iter().map(|face| face.points.len() - 2).sum();
        if count > budget as usize {
            model.notes.push(format!(
                "it has {count} triangles, counting backs and cuts, and cannot be brought down to {budget}"
            ));
        }
    }
    Ok(model)
}
