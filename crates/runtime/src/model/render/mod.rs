//! The mesh renderer's inner loops, which work from the scratchpad.
//!
//! Their assembly keeps the rules of [`gte`](crate::hw::gte).

#![allow(unsafe_code)]

/// Gives a function a place among the inner ones, so that those which run together lie within 4 KiB
/// and seldom push each other out of the instruction cache.
///
/// Naming a section counts as `unsafe`, so this turns that lint off for the whole function. Outside this
/// folder, none may have an `unsafe` block for all that.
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
    // Small direct meshes run from `single` to `instances`, and some of what comes before that.
    (poses) => { "01" };
    (fogged_quads) => { "02" };
    (quads) => { "03" };
    // The linker script puts `Matrix::rotation` here.
    (parts) => { "10" };
    (copies) => { "11" };
    (single) => { "12" };
    (entry) => { "13" };
    (boxes) => { "14" };
    (textured_quads) => { "15" };
    (binding) => { "16" };
    (styles) => { "17" };
    (instances) => { "18" };
    // This runs by itself, for the pieces of one face.
    (clipping) => { "20" };
    // This lies 4 KiB after `textured_quads` and `binding`, and so takes their place in the cache.
    (any_entry) => { "21" };
    // This too runs by itself.
    (subdivision) => { "30" };
    // A level runs from `careful_quads` to `indexed_clusters`. `careful_triangles` lies 4 KiB after the
    // first, so that those two push out only each other. A skin runs from `indexed_clusters` on.
    (careful_faces) => { "48" };
    (flagging) => { "49" };
    (plain_smooth) => { "47" };
    (careful_quads) => { "50" };
    (rigid) => { "51" };
    (judging) => { "52" };
    (rigid_groups) => { "53" };
    (indexed_clusters) => { "54" };
    (careful_triangles) => { "55" };
    (skin_groups) => { "56" };
    (plain_triangles) => { "57" };
    (indexed) => { "58" };
    (plain_faces) => { "60" };
}

mod blocks;
mod careful;
mod context;
mod groups;
mod indexed;
mod packet;
mod plain;
mod posing;
mod project;
mod scan;
mod scratchpad;
mod settings;
mod shade;
mod sorter;
mod vertices;
mod walk;

pub use careful::warps;
pub use context::{Context, LAYERS};
pub use posing::Gte;
pub use settings::Settings;
pub use sorter::Sorter;
pub use vertices::{Flags, Projected, Vertex, Workspace, SIGNS};
