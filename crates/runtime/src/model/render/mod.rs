//! The mesh renderer's inner loops, which work from the scratchpad.
//!
//! Their assembly keeps the rules of [`gte`](crate::hw::gte).

#![allow(unsafe_code)]

/// Gives a function a place among the inner ones, so that those which run together lie within 4 KiB
/// and seldom push each other out of the instruction cache.
macro_rules! hot {
    ($place:ident: $function:item) => {
        #[allow(unsafe_code)]
        #[cfg_attr(target_os = "psx", link_section = concat!(".text.clutch_hot.", link_order!($place)))]
        #[inline(never)]
        $function
    };
}

/// The places of [`hot!`], which the linker sorts by these names.
#[cfg(target_os = "psx")]
#[rustfmt::skip]
macro_rules! link_order {
    // Copies of a mesh run from `copies` to `entry`.
    (copies) => { "10" };
    // Instances and parts run from here to `parts`.
    (textured_quads) => { "11" };
    (binding) => { "12" };
    (boxes) => { "13" };
    (entry) => { "14" };
    (single) => { "15" };
    (instances) => { "16" };
    (parts) => { "17" };
    // This lies 4 KiB after `textured_quads` and `binding`, and so takes their place in the cache.
    (scaled_entry) => { "18" };
    // These two take the place of `boxes` in the same way.
    (quads) => { "20" };
    (fogged_quads) => { "21" };
    // A level in fog runs from `careful_quads` to `indexed_clusters`, and a skin from there to
    // `plain_triangles`.
    (careful_faces) => { "50" };
    (careful_quads) => { "51" };
    (flagging) => { "52" };
    (rigid_groups) => { "53" };
    (indexed_clusters) => { "54" };
    (skin_groups) => { "55" };
    (plain_triangles) => { "56" };
    (plain_faces) => { "57" };
    (judging) => { "58" };
    // Each of these runs by itself, for the pieces of one face.
    (subdivision) => { "30" };
    (clipping) => { "40" };
}

mod blocks;
mod careful;
mod context;
mod indexed;
mod packet;
mod plain;
mod project;
mod scratchpad;
mod settings;
mod shade;
mod shades;
mod sorter;
mod vertices;
mod walk;

pub use careful::warps;
pub use context::{Context, LAYERS};
pub use settings::Settings;
pub use sorter::Sorter;
pub use vertices::{Flags, Projected, Vertex, Workspace};
