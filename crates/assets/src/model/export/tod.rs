//! Writes TOD files.

use std::f64::consts::TAU;

use glam::{DVec3, EulerRot};

use crate::model::source::Placement;

/// A rotation's unit in the file is 1/4096 degree, and the console's is 1/4096 turn.
const FILE_UNITS_PER_STEP: i32 = 360;

const COORDINATE: u32 = 1;
const MODEL_ID: u32 = 2;
const PARENT: u32 = 3;
const CONTROL: u32 = 8;
/// A coordinate packet's flags for absolute rotation, scale and translation.
const ALL_ABSOLUTE: u32 = 0xE;

/// A part's place in its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Coordinate {
    /// About X, Y and Z, with 4096 to a turn. Z is applied first.
    pub rotation: [i32; 3],
    /// 4096 is 1.0.
    pub scale: [i16; 3],
    pub translation: [i32; 3],
}

impl Coordinate {
    /// The nearest to a place in the console's axes and units.
    pub fn of(Placement { scale, rotation, translation }: Placement) -> Self {
        let angles = DVec3::from(rotation.to_euler(EulerRot::XYZ));
        let whole = |vector: DVec3| vector.round().to_array();
        Self {
            rotation: whole(angles * (4096.0 / TAU)).map(|angle| angle as i32),
            scale: whole(scale * 4096.0).map(|scale| scale as i16),
            translation: whole(translation).map(|value| value as i32),
        }
    }
}

/// A node of the hierarchy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// An index into the list of parts.
    pub parent: Option<usize>,
    /// An index into the TMD's objects.
    pub object: Option<usize>,
}

/// A TOD that sets up `parts` and plays `frames`, each of which places every part and lasts
/// `sixtieths` of a second. Object ids and TMD ids count from 1.
pub(super) fn write_tod(parts: &[Part], frames: &[Vec<Coordinate>], sixtieths: u16) -> Vec<u8> {
    let mut words = vec![0x50 | u32::from(sixtieths) << 16, frames.len() as u32];
    for (number, frame) in frames.iter().enumerate() {
        let mut packets = Vec::new();
        for (index, (part, coordinate)) in parts.iter().zip(frame).enumerate() {
            let mut send = |kind: u32, flags: u32, data: &[u32]| {
                let header = id(index) | kind << 16 | flags << 20 | (1 + data.len() as u32) << 24;
                packets.push([&[header], data].concat());
            };
            if number == 0 {
                send(CONTROL, 0, &[]);
                if let Some(object) = part.object {
                    send(MODEL_ID, 0, &[id(object)]);
                }
                send(PARENT, 0, &[part.parent.map_or(0, id)]);
            }
            if number == 0 || frames[number - 1][index] != *coordinate {
                send(COORDINATE, ALL_ABSOLUTE, &encode(coordinate));
            }
        }
        let data = packets.concat();
        words.extend([(2 + data.len() as u32) | (packets.len() as u32) << 16, number as u32]);
        words.extend(data);
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn id(index: usize) -> u32 {
    index as u32 + 1
}

fn encode(coordinate: &Coordinate) -> Vec<u32> {
    let rotation = coordinate.rotation.map(|angle| (angle * FILE_UNITS_PER_STEP) as u32);
    let [x, y, z] = coordinate.scale.map(|scale| u32::from(scale as u16));
    [&rotation[..], &[x | y << 16, z], &coordinate.translation.map(|value| value as u32)].concat()
}
