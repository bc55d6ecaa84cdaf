//! Draws the game's meshes differently. Only the RenderingServer is told, so the game's nodes never change.

pub mod highlight;
