//! A PlayStation 1 runtime that gives one piece of art many looks.
