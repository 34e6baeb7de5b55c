//! Reads an MTL.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clutch_core::color::Color;
use glam::{DVec3, DVec4};

use super::lines::{statements, Statement};
use crate::color::to_srgb;
use crate::model::source::{self, Alpha, ImageFile, Source, Surface, Wrap, WHITE};
use crate::{extension, read_file, Error, Result};

#[derive(Clone)]
pub struct Material {
    /// In sRGB, up to 255.
    pub color: DVec3,
    /// From `d`, or else from `Tr`.
    pub alpha: Option<f64>,
    /// The statement that names its image, with the MTL that holds that.
    pub image: Option<(PathBuf, usize, String)>,
}

/// What a material gives to its faces.
#[derive(Clone, Copy)]
pub struct Paint {
    pub color: DVec3,
    pub surface: Surface,
    pub is_invisible: bool,
}

impl Paint {
    /// The format has no word for sidedness, and modellers show both sides.
    pub const PLAIN: Self = Self {
        color: WHITE,
        surface: Surface { lit: true, double_sided: true, blended: false, texture: None },
        is_invisible: false,
    };
}

impl Material {
    pub const PLAIN: Self = Self { color: WHITE, alpha: None, image: None };

    /// Its paint. Any image is added to `source`.
    pub fn paint(&self, source: &mut Source) -> Result<Paint> {
        let opacity = self.alpha.unwrap_or(1.0);
        let level = Alpha::Blend.resolve(opacity);
        let (blended, mut paint) = (Color::is_translucent(level), Paint::PLAIN);
        paint.is_invisible = !blended && level <= 127;
        let Some(path) = self.image_path()? else {
            (paint.color, paint.surface.blended) = (self.color, blended);
            return Ok(paint);
        };
        let (name, extension) = (path.display().to_string(), extension(&path));
        let texture = source.materials.add(source::Material {
            image: ImageFile { name, bytes: read_file(&path)?.into(), extension },
            // The image takes the place of the material's colour, as it does in modellers.
            color: DVec4::ONE.with_w(opacity),
            alpha: if blended { Alpha::Blend } else { Alpha::CutBelow(0.5) },
            wrap: [Wrap::Repeat; 2],
        });
        paint.surface.texture = Some(texture.map_err(Error::new)?);
        if !source.files.contains(&path) {
            source.files.push(path);
        }
        Ok(paint)
    }

    /// The file of its image, if it names one.
    fn image_path(&self) -> Result<Option<PathBuf>> {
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
            "d" => material.alpha = Some(statement.numbers(1)?[0]),
            // Some tools write 1 here for a solid material, and none means it to be invisible.
            "tr" if material.alpha.is_none() => {
                material.alpha = Some(1.0 - statement.numbers(1)?[0]).filter(|&alpha| alpha > 0.0)
            }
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
