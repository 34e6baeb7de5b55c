//! Reads an MTL.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::DVec3;

use super::lines::{statements, Statement};
use crate::color::to_srgb;
use crate::model::source::WHITE;
use crate::{read_file, Error, Result};

#[derive(Clone)]
pub struct Material {
    /// In sRGB, up to 255.
    pub color: DVec3,
    pub alpha: f64,
    /// The statement that names its image, with the MTL that holds that.
    pub image: Option<(PathBuf, usize, String)>,
}

impl Material {
    pub const PLAIN: Self = Self { color: WHITE, alpha: 1.0, image: None };

    /// The file of its image, if it names one.
    pub fn image_path(&self) -> Result<Option<PathBuf>> {
        let Some((library, line, text)) = &self.image else { return Ok(None) };
        // Options come before the name, which may have spaces, so each tail is tried in turn.
        let tails =
            text.char_indices().filter(|&(at, _)| at == 0 || text[..at].ends_with([' ', '\t']));
        let found = tails.take(32).find_map(|(at, _)| find(library, &text[at..]));
        let missing = || {
            let error = Error::new(format!("it needs the file {text:?}, which is not there"));
            error.in_file(library).at_line(*line).help("copy that beside it")
        };
        found.map(Some).ok_or_else(missing)
    }
}

/// The file that `owner` calls `name`. Names are often from another machine, so it may lie beside
/// `owner` instead, and in another case.
pub fn find(owner: &Path, name: &str) -> Option<PathBuf> {
    let folder = owner.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let path = folder.join(name.trim_matches('"').replace('\\', "/"));
    let wanted = path.file_name()?;
    let within = |folder: &Path| {
        let paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        paths
            .filter(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(wanted)))
            .min()
    };
    let found = if path.is_file() {
        Some(path.clone())
    } else {
        within(path.parent()?).or_else(|| within(folder))
    };
    found.filter(|path| path.is_file())
}

/// Adds the materials of the MTL at `path` to `materials`.
pub fn read(path: &Path, materials: &mut HashMap<String, Material>) -> Result<()> {
    let (mut name, mut is_linear) = (String::new(), false);
    let mut apply = |statement: Statement| {
        match &*statement.keyword {
            // Blender writes its own linear colours, and other tools the ones that they show.
            "#" => is_linear |= statement.rest.starts_with("Blender"),
            "newmtl" => name = statement.rest.clone(),
            _ => {}
        }
        let material = materials.entry(name.clone()).or_insert(Material::PLAIN);
        match &*statement.keyword {
            "kd" => {
                let levels = statement.numbers(1)?;
                let color = if levels.len() < 3 {
                    DVec3::splat(levels[0])
                } else {
                    DVec3::from_slice(&levels)
                };
                material.color = if is_linear {
                    color.map(|level| to_srgb(level).into())
                } else {
                    color * WHITE
                };
            }
            "d" => material.alpha = statement.numbers(1)?[0],
            "map_kd" if !statement.rest.is_empty() => {
                material.image = Some((path.into(), statement.line, statement.rest))
            }
            _ => {}
        }
        Ok(())
    };
    statements(&read_file(path)?)
        .into_iter()
        .try_for_each(&mut apply)
        .map_err(|error: Error| error.in_file(path))
}
