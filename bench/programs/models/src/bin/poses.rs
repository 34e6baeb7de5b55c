//! What it costs to check, play and bake an animation of 13 boxes, all of which turn every frame.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::report;
use clutch::model::{Action, MeshBuilder, ObjectList, Pose, Repeat, Tod, Vec3};
use clutch::{Console, Error, Static};
use models_bench::cuboid;

clutch::entry!(main);

const PARTS: u32 = 13;
const FRAMES: u32 = 31;
const FIRST_WORDS: u32 = 2 + PARTS * 8;
const LATER_WORDS: u32 = 2 + PARTS * 4;
const TOD_WORDS: usize = (2 + FIRST_WORDS + (FRAMES - 1) * LATER_WORDS) as usize;

static STORAGE: Static<[u32; 32 * 1024]> = Static::new([0; 32 * 1024]);

/// A chain of parts 50 units apart, each of which turns 3 degrees about Z in each frame.
fn chain() -> [u8; 4 * TOD_WORDS] {
    let packet = |id: u32, kind: u32, words: u32| id | kind << 16 | words << 24;
    let first = (1..=PARTS).flat_map(|id| {
        [packet(id, 2, 2), 1, packet(id, 3, 2), id - 1, packet(id, 0x81, 4), 50, 0, 0]
    });
    let later = (1..FRAMES).flat_map(|frame| {
        let turns = (1..=PARTS).flat_map(move |id| [packet(id, 0x31, 4), 0, 0, 3 * 4096]);
        [LATER_WORDS | PARTS << 16, frame].into_iter().chain(turns)
    });
    let words = [0x1_0050, FRAMES, FIRST_WORDS | (3 * PARTS) << 16, 0]
        .into_iter()
        .chain(first)
        .chain(later);
    let mut bytes = words.flat_map(u32::to_le_bytes);
    core::array::from_fn(|_| bytes.next().unwrap())
}

fn main() -> Result<(), Error> {
    let console = Console::take();
    let file = black_box(chain());

    let stopwatch = console.stopwatch();
    let action = Action::new("curl", Tod::parse(&file)?, Repeat::Once);
    report("tod_check", stopwatch.cycles() / (FRAMES * PARTS), "cycles/packet");

    let mut pose = Pose::<16>::new();
    pose.seek(&action, 0)?;
    let stopwatch = console.stopwatch();
    (1..FRAMES).try_for_each(|frame| pose.seek(&action, frame))?;
    report("pose_step", stopwatch.cycles() / ((FRAMES - 1) * PARTS), "cycles/part");
    // At right angles, every four links close a square.
    assert!(pose.part(13).map(|part| part.transform.position) == Some(Vec3::new(50, 0, 0)));

    let mut builder = MeshBuilder::new(STORAGE.take().unwrap());
    builder.add(cuboid([20; 3]))?;
    let (meshes, rest) = builder.finish_and_split()?;
    let mut builder = MeshBuilder::new(rest);
    let stopwatch = console.stopwatch();
    builder.add_action(meshes, ObjectList::InOrder, &action, &mut pose)?;
    report("pose_bake", stopwatch.cycles() / (FRAMES * PARTS), "cycles/part");
    let faces = builder.finish()?.iter().flat_map(|mesh| mesh.faces()).count();
    assert!(faces == (6 * FRAMES * PARTS) as usize);
    Ok(())
}
