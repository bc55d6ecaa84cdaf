use glam::{Mat3A, Vec2, Vec3A};

use super::blend::Pose;

/// The share of the half picture within which the head, and a locked target, are kept.
const SAFE_SHARE: f32 = 0.75;

/// What the engine says of one update.
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraFrame {
    pub delta: f32,
    /// In slow motion, the time that the player's controls go by, if that is not `delta`.
    pub real_delta: Option<f32>,
    /// The time that the target's movement covers: see [`super::TargetClock`].
    pub target_delta: f32,
    /// With none, the camera orbits where the target last was.
    pub target: Option<Vec3A>,
    /// How far the target really went, if it is drawn less evenly than it moves.
    pub target_motion: Option<Vec3A>,
    /// The axes of the node that the two Behind modes go by.
    pub facing: Option<Mat3A>,
    pub lock_point: Option<Vec3A>,
    pub assist_point: Option<Vec3A>,
    /// What the crosshair is on, when [`super::Rig::needs_aim_point`].
    pub aim_point: Option<Vec3A>,
    /// The camera that a blend is from or to, unless it is gone.
    pub other_camera: Option<Pose>,
    /// The game's own field of view, in degrees.
    pub fov: f32,
    pub near_plane_radius: f32,
    /// The tangents of half the picture's width and height.
    pub half_picture: Vec2,
}

impl CameraFrame {
    /// With the target, and all that the rig turns toward, in other axes.
    pub fn turned(&self, by: Mat3A) -> Self {
        let turn = |vector: Option<Vec3A>| vector.map(|vector| by * vector);
        Self {
            target: turn(self.target),
            target_motion: turn(self.target_motion),
            facing: self.facing.map(|axes| by * axes),
            lock_point: turn(self.lock_point),
            assist_point: turn(self.assist_point),
            aim_point: turn(self.aim_point),
            ..*self
        }
    }

    /// The same tangents, for the part of the picture that is well inside it.
    pub fn safe_picture(&self) -> Vec2 {
        self.half_picture * SAFE_SHARE
    }

    /// How far above or below the view's axis a thing may be, and still be well in the picture.
    pub fn safe_tilt(&self) -> f32 {
        self.safe_picture().y.atan()
    }
}
