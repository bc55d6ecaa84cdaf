use glam::{Quat, Vec3A};

/// What one update of the camera comes to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    pub position: Vec3A,
    pub rotation: Quat,
    pub fov_scale: f32,
    pub pivot: Vec3A,
    pub target_fade: f32,
}
