//! glTF conversion and the manifest's models, checked against values worked out here.

mod downloads;
mod faults;
mod imports;
mod levels;
mod manifest;
mod motion;
mod obj;
mod rebuilding;
mod scene;
mod skinning;
mod skins;
mod sorting;
mod surfaces;
