use glam::{Mat3A, Vec2, Vec3A};

use super::blend::Pose;

/// The share of the half picture within which the head, and a locked target, are kept.
const SAFE_SHARE: f32 = 0.75;
/// The ground itself, for a player who is riding over it, and the nearest traffic.
pub const MOST_PASSING: usize = 2;

/// What the camera is locked on.
#[derive(Clone, Copy, Debug)]
pub struct LockTarget {
    /// Differs between any two.
    pub id: i64,
    /// The place to look at, which an animation may move.
    pub point: Vec3A,
    /// The origin of the body that it is on, which no animation moves.
    pub body: Vec3A,
}

impl LockTarget {
    /// A place that is no part of a body.
    pub fn at(point: Vec3A) -> Self {
        Self { id: 0, point, body: point }
    }
}

/// What the engine says of one update.
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraFrame {
    pub delta: f32,
    /// In slow motion, the time that the player's controls go by, if that is not `delta`.
    pub real_delta: Option<f32>,
    /// Whether only a menu's changes are being shown. Profiles then go by real time too.
    pub is_paused: bool,
    /// The time that the target's movement covers: see [`super::TargetClock`].
    pub target_delta: f32,
    /// With none, the camera orbits where the target last was.
    pub target: Option<Vec3A>,
    /// How far the target really went, if it is drawn less evenly than it moves.
    pub target_motion: Option<Vec3A>,
    /// The part of its movement that is due to the floor under it, such as a deck.
    pub carried: Vec3A,
    /// The velocity of each group of nearby bodies that does not go along with that floor.
    pub passing: [Option<Vec3A>; MOST_PASSING],
    /// The axes of the node that the two Behind modes go by.
    pub facing: Option<Mat3A>,
    pub lock: Option<LockTarget>,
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
            carried: by * self.carried,
            passing: self.passing.map(turn),
            lock: self.lock.map(|lock| LockTarget { point: by * lock.point, body: by * lock.body, ..lock }),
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
