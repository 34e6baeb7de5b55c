//! glTF conversion and the manifest's models, checked against values worked out here.

mod faults;
mod manifest;
mod motion;
mod scene;
mod surfaces;
