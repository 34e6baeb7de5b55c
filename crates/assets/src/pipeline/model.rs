//! A model as units: one for each of its textures, and one for its meshes and actions.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use clutch_core::model::mesh::MissingTextures;
use clutch_core::model::{ObjectList, Repeat};

use super::art::Art;
use super::cache::{cached, Cache};
use super::codegen::array;
use super::data::Span;
use super::meshes::{texture_name, Action, ActionData, Model, Objects, ALL_ACTIONS, COLLISION};
use super::names::identifier;
use super::unit::{Extra, Kind, Unit};
use crate::convert::check_rows;
use crate::manifest::Entry;
use crate::model::{collision_words, compile, unique_name, ClipData, Compiled, Settings, Texture};
use crate::{notes_on, Error, Result};

/// The units of a `[[model]]`. It is read only if `cache` lacks one of them.
pub fn units(entry: &Entry, settings: &Settings, cache: Option<&Cache>) -> Result<Vec<Unit>> {
    let model = OnceCell::new();
    let read = || compile(settings, MissingTextures::Refuse);
    let model = || model.get_or_init(read).as_ref().map_err(Error::clone);
    let name = identifier(&entry.name);
    let mut units =
        vec![cached(cache, entry, &name, &|| Ok(model_unit(&name, model()?, settings)))?];
    let Kind::Model(Model { textures, .. }) = units[0].kind.clone() else { return Ok(units) };
    for (number, name) in textures.into_iter().enumerate() {
        let make = || texture_unit(name.clone(), &model()?.textures[number], model()?);
        units.push(cached(cache, entry, &name, &make)?);
    }
    Ok(units)
}

/// Keeps one unit of each texture that several models have, and has them all name that.
pub fn share_textures(units: &mut Vec<Unit>) {
    let (mut firsts, mut renamed) = (HashMap::new(), HashMap::new());
    for (index, unit) in units.iter().enumerate() {
        let Kind::Model(model) = &unit.kind else { continue };
        for texture in &units[index + 1..][..model.textures.len()] {
            let shape =
                |art: &Art| (art.bits, art.palettes, art.spare_rows, Vec::from_iter(art.sizes()));
            let key = (texture.art().map(shape), &texture.data.0);
            let &mut (owner, first) = firsts.entry(key).or_insert((index, &texture.name));
            // Two textures of one model stay apart, since a TMD may give each its own CLUTs.
            renamed.extend((owner != index).then(|| (texture.name.clone(), first.clone())));
        }
    }
    units.retain(|unit| !renamed.contains_key(&unit.name));
    for unit in units {
        let Kind::Model(model) = &mut unit.kind else { continue };
        model
            .textures
            .iter_mut()
            .for_each(|name| *name = renamed.get(name).unwrap_or(name).clone());
    }
}

fn texture_unit(name: String, texture: &Texture, model: &Compiled) -> Result<Unit> {
    let (palettes, spare_rows) = (texture.palettes.len(), texture.source.spare_rows);
    check_rows(palettes, spare_rows.into()).map_err(|error| error.in_file(&model.sources[0]))?;
    let mut unit = Unit { sources: model.sources.clone(), ..Unit::named(name) };
    let mut art = Art { bits: texture.source.depth.bits(), spare_rows, ..Art::default() };
    art.add_palettes(&mut unit.data, &texture.palettes, &[]);
    art.add_piece(&mut unit.data, texture.size, &texture.cells);
    Ok(Unit { kind: Kind::Art(art), ..unit })
}

fn model_unit(name: &str, model: &Compiled, settings: &Settings) -> Unit {
    let mut unit = Unit { sources: model.sources.clone(), ..Unit::named(name.into()) };
    unit.notes = notes_on(&model.sources[0], &model.notes);
    let meshes = unit.data.store_bytes(bytemuck::cast_slice(&model.words));
    let objects = match settings.object_list() {
        ObjectList::InOrder => Objects::InOrder,
        ObjectList::Meshes(meshes) => Objects::Meshes(meshes.into()),
        ObjectList::Ids(ids) => Objects::Ids(ids.into()),
    };
    let textures = (0..model.textures.len()).map(|number| texture_name(name, number)).collect();
    let actions = add_actions(&mut unit, model);
    let wants_collision = settings.collision.unwrap_or(model.clips.is_empty());
    let collision = wants_collision.then(|| add_collision(&mut unit, model)).flatten();
    Unit {
        kind: Kind::Model(Model {
            meshes,
            objects,
            textures,
            actions,
            collision,
            listed: model.clips.len(),
        }),
        ..unit
    }
}

fn add_collision(unit: &mut Unit, model: &Compiled) -> Option<Span> {
    let words = collision_words(model).map_err(|cause| {
        unit.notes.push(format!("{}: {cause}, so it has none", model.sources[0].display()));
    });
    Some(unit.data.store(bytemuck::cast_slice(&words.ok()?)))
}

/// Stores each clip, skeleton and TOD once, and gives `unit` the constants that go with its nodes.
fn add_actions<'a>(unit: &mut Unit, model: &'a Compiled) -> Vec<Action> {
    // Names from a glTF may repeat, or be the suffix of another of the model's constants.
    let mut taken = HashSet::from([ALL_ACTIONS.into(), COLLISION.into()]);
    taken.extend((0..model.textures.len()).map(|number| format!("texture_{number}")));
    let (mut actions, mut stored) = (Vec::new(), HashMap::new());
    let mut store =
        |bytes: &'a [u8]| *stored.entry(bytes).or_insert_with(|| unit.data.store_bytes(bytes));
    for (number, clip) in model.clips.iter().chain(&model.rest).enumerate() {
        let suffix = unique_name(&clip.name, &mut taken);
        if let Some(first) = model.baked.get(number) {
            let suffix = unique_name(&format!("{suffix} mesh"), &mut taken);
            unit.extras.push(extra(
                &suffix,
                "The mesh of an action's first frame.",
                "usize",
                first,
            ));
        }
        actions.push(Action {
            name: clip.name.clone(),
            suffix,
            data: match &clip.data {
                ClipData::Keys(keys) => ActionData::Keys {
                    skeleton: store(bytemuck::cast_slice(&keys.skeleton)),
                    clip: store(bytemuck::cast_slice(&keys.clip)),
                },
                ClipData::Tod(tod, setup) => {
                    ActionData::Tod(store(tod), setup.as_deref().map(&mut store))
                }
            },
            frames: clip.frames.clone(),
            loops: clip.repeat == Repeat::Loop,
        });
    }
    for (part, id) in model.parts.iter().filter(|_| !actions.is_empty()) {
        let suffix = unique_name(&format!("part {part}"), &mut taken);
        unit.extras.push(extra(&suffix, "The id of one of its parts in a pose.", "u16", id));
    }
    if !actions.is_empty() {
        let suffix = unique_name("joints", &mut taken);
        unit.extras.push(extra(
            &suffix,
            "The size of a `Pose` for its actions.",
            "usize",
            model.joints(),
        ));
    }
    add_markers(unit, model, &mut taken);
    actions
}

fn add_markers(unit: &mut Unit, model: &Compiled, taken: &mut HashSet<String>) {
    let mut all = Vec::new();
    for (name, transform) in &model.markers {
        let value = format!("clutch::model::Transform::from_words(&{:?})", transform.to_words());
        all.push(format!("clutch::model::Marker {{ name: {name:?}, transform: {value} }}"));
        let suffix = unique_name(&format!("marker {name}"), taken);
        unit.extras.push(extra(
            &suffix,
            "The place of one of its empty nodes.",
            "clutch::model::Transform",
            value,
        ));
    }
    if !all.is_empty() {
        let (suffix, value) = (unique_name("markers", taken), format!("&{}", array(&all)));
        unit.extras.push(extra(
            &suffix,
            "All of its empty nodes.",
            "&[clutch::model::Marker<'static>]",
            value,
        ));
    }
}

fn extra(suffix: &str, doc: &str, type_name: &str, value: impl ToString) -> Extra {
    let (suffix, doc, type_name) = (suffix.into(), doc.into(), type_name.into());
    Extra { suffix, doc, type_name, value: value.to_string() }
}
