//! Models and animations: glTF to TMD and TOD.
