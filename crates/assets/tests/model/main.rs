//! glTF conversion and the manifest's models, checked against values worked out here.

mod faults;
mod imports;
mod manifest;
mod motion;
mod scene;
mod skinning;
mod surfaces;
