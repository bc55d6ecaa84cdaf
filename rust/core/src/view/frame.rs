use glam::{Vec2, Vec3A};

use crate::geometry::{Rect, View};

/// What the engine says of one update.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// With none, nothing is shown.
    pub view: Option<View>,
    pub size: Vec2,
    pub distance_origin: Vec3A,
    pub edge_margin: f32,
    pub marker_scale: f32,
    pub keep_out: &'a [Rect],
    /// 0: all.
    pub max_shown: usize,
    pub delta: f32,
}
