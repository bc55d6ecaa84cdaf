use glam::{Vec2, Vec3A};

use crate::geometry::{Level, Rect, View};

/// What the engine says of one update.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// With none, nothing is shown.
    pub view: Option<View>,
    pub size: Vec2,
    pub distance_origin: Vec3A,
    /// Where the player stands, which tells what is on another floor.
    pub feet: Vec3A,
    /// The axes of world offsets, and of the dials.
    pub level: Level,
    pub edge_margin: f32,
    pub marker_scale: f32,
    pub keep_out: &'a [Rect],
    /// 0: all.
    pub max_shown: usize,
    /// Whether every marker is to fade out, as for a cutscene.
    pub is_hidden: bool,
    pub delta: f32,
}
