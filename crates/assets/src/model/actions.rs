//! Gathers a model's named actions, from TOD files or from its glTF.

use std::path::PathBuf;

use clutch_core::model::tod::Change;
use clutch_core::model::{Repeat, Tod};

use super::compiled::{Clip, ClipData};
use super::settings::{ActionSettings, Settings};
use crate::{read_file, Error, Result};

/// The actions that `settings` ask for. Those of `imported` are loops. The files that are read are
/// added to `sources`.
pub(super) fn gather(
    settings: &Settings,
    imported: &[Clip],
    sources: &mut Vec<PathBuf>,
) -> Result<Vec<Clip>> {
    let from_gltf = |name: &str, clip: &Clip| {
        let repeat = repeat(settings, name);
        let frames = if repeat == Repeat::Loop {
            clip.frames.clone()
        } else {
            0..clip.whole_action().length()
        };
        Clip { name: name.into(), data: clip.data.clone(), frames, repeat }
    };
    let mut read = |path: &PathBuf| -> Result<Vec<u8>> {
        let bytes = read_file(path)?;
        Tod::parse(&bytes).map_err(|error| Error::new(error).in_file(path))?;
        sources.push(path.clone());
        Ok(bytes)
    };
    let listed = |ActionSettings { name, file, animation, frames, after }: &ActionSettings| {
        let mut clip = match (file, animation) {
            (Some(_), Some(_)) => {
                let cause = format!("action {name:?} has both `file` and `animation`");
                return Err(Error::new(cause).help("keep one"));
            }
            (Some(file), None) => {
                let (tod, repeat) = (read(file)?, repeat(settings, name));
                let frames = 0..Tod::embedded(&tod).length();
                Clip { name: name.clone(), data: ClipData::Tod(tod, None), frames, repeat }
            }
            (None, _) => {
                let wanted = animation.as_ref().unwrap_or(name);
                let exact = imported.iter().find(|action| action.name == *wanted);
                let found =
                    exact.or_else(|| imported.iter().find(|it| is_called(&it.name, wanted)));
                let names = imported.iter().map(|action| &action.name);
                from_gltf(name, found.ok_or_else(|| unknown("animation", wanted, names))?)
            }
        };
        if let ClipData::Tod(_, setup) = &mut clip.data {
            *setup = after.as_ref().map(&mut read).transpose()?;
        }
        if let Some([first, last]) = *frames {
            let length = clip.whole_action().length();
            if first > last || last >= length {
                return Err(Error::new(format!("action {name:?} has no frames {first} to {last}"))
                    .help(format!("they run from 0 to {}", length - 1)));
            }
            clip.frames = first..last + 1;
        }
        Ok(clip)
    };

    let clips: Vec<_> = match &settings.actions {
        Some(actions) => actions.iter().map(listed).collect::<Result<_>>()?,
        None => imported.iter().map(|action| from_gltf(&action.name, action)).collect(),
    };
    match settings.once.iter().find(|name| clips.iter().all(|clip| !is_called(&clip.name, name))) {
        Some(name) => Err(unknown("action", name, clips.iter().map(|clip| &clip.name))),
        None => Ok(clips),
    }
}

/// The model id of each mesh that `tod` gives to an object.
pub(super) fn model_ids(tod: Tod<'_>) -> impl Iterator<Item = u16> + '_ {
    tod.frames().flat_map(|frame| frame.packets()).filter_map(|packet| match packet.change {
        Change::Model(id @ 1..) => Some(id),
        _ => None,
    })
}

/// Blender puts the armature's name and a bar before each action that came from an FBX. A manifest may
/// leave those out.
fn is_called(action: &str, name: &str) -> bool {
    action.strip_suffix(name).is_some_and(|before| before.is_empty() || before.ends_with('|'))
}

fn repeat(settings: &Settings, name: &str) -> Repeat {
    if settings.once.iter().any(|once| is_called(name, once)) {
        Repeat::Once
    } else {
        Repeat::Loop
    }
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a String>) -> Error {
    let known: Vec<_> = known.collect();
    Error::new(format!("the model has no {kind} {name:?}")).help(match known[..] {
        [] => "give each action a TOD as its `file`".into(),
        _ => format!("use one of {known:?}"),
    })
}
