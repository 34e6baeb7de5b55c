//! What a test asks the stage to draw. The host writes one of these into the console's RAM.

use bytemuck::{Pod, Zeroable};

/// The bytes that a job's files may take together.
pub const FILE_BYTES: usize = 512 * 1024;

/// Where a file starts and ends in the bytes that follow the job.
pub type Span = [u32; 2];

/// Colours are `0xRRGGBB`. Angles have 4096 to a turn, and scales 4096 as 1.0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    /// 256, 320 or 640. The stage waits until this is set.
    pub width: u32,
    /// X, Y, width and height, or zeros for the whole screen.
    pub viewport: [i32; 4],
    pub background: u32,
    pub eye: [i32; 3],
    pub target: [i32; 3],
    pub projection: u32,
    pub near: u32,
    pub far: u32,
    pub warp: u32,
    pub ambient: u32,
    /// A direction and a colour. Black ones are left out.
    pub lights: [[i32; 4]; 3],
    /// Near, far and colour, or zeros.
    pub fog: [u32; 3],
    /// VRAM that the textures must keep out of: X, Y, width and height.
    pub blocked: [u32; 4],
    /// How much packet space to use up first, in words.
    pub wasted: u32,
    pub tmd: Span,
    /// In place of a TMD and a TOD: the words of meshes, of a skeleton and of a clip.
    pub words: [Span; 3],
    pub tod: Span,
    pub tims: [Span; 16],
    /// The mesh for each model id, or zeros for the default order.
    pub objects: [u16; 8],
    pub instance_count: u32,
    pub instances: [Instance; 16],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub angles: [i32; 3],
    pub scale: [i32; 3],
    pub position: [i32; 3],
    pub tint: u32,
    /// The rows for no fog and complete fog, or -1 for those that the file names.
    pub rows: [i32; 2],
    /// If not 0, the texture whose CLUT it fades from, through the second of `rows`.
    pub recolor: u32,
    /// This and the next are -1 for none.
    pub layer: i32,
    pub blend: i32,
    pub bias: i32,
    pub unlit: u32,
    /// The TOD's frame, if there is a TOD.
    pub frame: u32,
    pub baked: u32,
}
