//! Names the files that a glTF or an OBJ becomes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Import, Kind};
use crate::{extension, read_file, Error, Result};

/// The result of [`convert`], not yet written.
#[derive(Clone, Debug)]
pub struct Conversion {
    /// Each file and its contents, with the one that was asked for first.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What had to be changed to fit.
    pub notes: Vec<String>,
}

/// Converts the glTF or OBJ at `input`. `scale` is as for [`Import::open`].
///
/// If `output` is `NAME.tmd`, its textures go beside it as `NAME-tex0.tim` and so on, and its
/// animation as `NAME.tod`, or as `NAME-ANIMATION.tod` if there are several. If `output` is
/// `NAME.tod`, that holds the first animation, and only TODs are made.
pub fn convert(input: &Path, output: &Path, scale: Option<f64>) -> Result<Conversion> {
    let kind = extension(output);
    if !Kind::is_source(Kind::of(&read_file(input)?, &extension(input))) {
        let error = Error::new("only glTF and OBJ can be converted to a model or an animation");
        return Err(error.in_file(input).help("export a .glb, .gltf or .obj file"));
    } else if kind != "tmd" && kind != "tod" {
        let error = Error::new("a model converts only to TMD or TOD");
        return Err(error.in_file(output).help("end the output's name in .tmd or .tod"));
    }
    let import = Import::open(input, scale)?;
    let beside = |ending: String| {
        let mut name = output.file_stem().unwrap_or_default().to_owned();
        name.push(ending);
        output.with_file_name(name)
    };

    let mut files = Vec::new();
    if kind == "tod" {
        let first = import.actions.first().ok_or_else(|| {
            Error::new("it has more nodes than a TOD can hold").in_file(input).help("join some")
        })?;
        files.push((output.to_owned(), first.tod.clone()));
    } else {
        files.push((output.to_owned(), import.tmd));
        let tims = import.tims.into_iter().enumerate();
        files.extend(tims.map(|(number, tim)| (beside(format!("-tex{number}.tim")), tim)));
        if let (true, [only]) = (import.animated, &import.actions[..]) {
            files.push((beside(".tod".into()), only.tod.clone()));
        }
    }
    if import.actions.len() > 1 {
        let mut taken = HashSet::new();
        for action in import.actions {
            let name = unique_name(&action.name, &mut taken);
            files.push((beside(format!("-{name}.tod")), action.tod));
        }
    }
    Ok(Conversion { files, notes: import.notes })
}

/// A short lower-case form of `name` that is safe in a file name or an identifier, and is not yet
/// `taken`.
pub(crate) fn unique_name(name: &str, taken: &mut HashSet<String>) -> String {
    let plain = deunicode::deunicode(name).to_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut base = words.collect::<Vec<_>>().join("_");
    base.truncate(48);
    if base.is_empty() {
        base = "unnamed".into();
    }
    let mut name = base.clone();
    for number in 2.. {
        if taken.insert(name.clone()) {
            break;
        }
        name = format!("{base}_{number}");
    }
    name
}
