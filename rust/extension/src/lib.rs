//! Sightline's Godot classes.
//!
//! Each node reads the engine into plain values, steps `sightline_core`, writes the result, and
//! only then emits signals. One rule keeps a game's scripts from crashing it: no object is bound,
//! and no cell borrowed, while anything runs that could be a script.

mod binding;
mod camera;
#[cfg(feature = "editor")]
mod editor;
mod entry_point;
mod focus;
mod indicator_3d;
mod input;
mod map;
mod marker;
mod materials;
mod render;
mod view;
mod world;
