//! The mesh renderer's inner loops, which work from the scratchpad.
//!
//! Their assembly keeps the rules of [`gte`](crate::hw::gte).

#![allow(unsafe_code)]

/// Gives a function a place among the inner ones, which the linker sorts by name. Those that run
/// together then take about 4 KiB, and so seldom push each other out of the instruction cache.
///
/// | Places | Run together for |
/// |---|---|
/// | `a1` to `a5` | Copies of a mesh |
/// | `a2` to `a8` | Instances and parts |
/// | `a9` | Scale or several lights; it displaces `a2` and `a3` |
/// | `b1`, `b2` | Other loops, which displace `a4` |
/// | `c` | Each piece of a subdivided face |
/// | `d` | Each piece of a clipped one |
macro_rules! hot {
    ($place:ident: $function:item) => {
        #[allow(unsafe_code)]
        #[cfg_attr(target_os = "psx", link_section = concat!(".text.clutch_hot.", stringify!($place)))]
        #[inline(never)]
        $function
    };
}
pub(crate) use hot;

mod blocks;
mod careful;
mod ink;
mod packet;
mod plain;
mod shade;
mod sorter;
mod vertices;
mod walk;

pub use careful::warps;
pub use ink::Ink;
pub use sorter::{Desk, Sorter, LAYERS};
pub use vertices::{Flags, Projected, Vertex, Workspace};
