use glam::{Vec2, Vec3A, Vec3Swizzles};

use crate::geometry::{Level, View};
use crate::view::frame::Frame;

/// The sines of 3° and 5°. So near the vertical, the least tilt would swing the camera's own heading
/// right round, and the top of its picture is what the player takes for ahead.
const STEEP: [f32; 2] = [0.052, 0.087];
const ORTHOGRAPHIC_HALF_ANGLE: f32 = 0.5;

/// Where the player stands and faces, in the axes of the ground. Level vectors are its x and z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewerPose {
    /// The middle of a radar.
    pub origin: Vec3A,
    /// From there to the player, if the middle is something else.
    pub player: Option<Vec2>,
    pub ahead: Vec2,
    /// Of the picture's width.
    pub half_angle: f32,
}

impl ViewerPose {
    pub fn of(frame: &Frame, centre: Option<Vec3A>) -> Self {
        Self::new(frame.view, &frame.level, frame.distance_origin, centre)
    }

    /// `player` and `centre` are in the world.
    pub fn new(view: Option<View>, level: &Level, player: Vec3A, centre: Option<Vec3A>) -> Self {
        let lens = view.map(|view| view.lens).filter(|lens| !lens.is_orthographic());
        Self {
            origin: level.to_level(centre.unwrap_or(player)),
            player: centre.map(|centre| level.to_level(player - centre).xz()),
            ahead: view.as_ref().map_or(Vec2::NEG_Y, |view| heading(view, level)),
            half_angle: lens.map_or(ORTHOGRAPHIC_HALF_ANGLE, |lens| lens.half_picture(1.0).x.atan()),
        }
    }
}

fn heading(view: &View, level: &Level) -> Vec2 {
    let [forward, up] = [view.forward(), view.axes().row(1)].map(|way| level.to_level(way));
    let of_picture = (up.xz() * -forward.y).normalize_or(Vec2::NEG_Y);
    let share = (forward.xz().length() - STEEP[0]) / (STEEP[1] - STEEP[0]);
    match share {
        1.0.. => forward.xz().normalize(),
        0.0.. => Vec2::from_angle(of_picture.angle_to(forward.xz()) * share).rotate(of_picture),
        _ => of_picture,
    }
}

/// The way that a yaw faces.
pub fn way_of(yaw: f32) -> Vec2 {
    -Vec2::from(yaw.sin_cos())
}

/// A level vector as a map shows it when `up` is at the top.
pub fn on_map(level: Vec2, up: Vec2) -> Vec2 {
    Vec2::new(level.dot(up.perp()), -level.dot(up))
}
