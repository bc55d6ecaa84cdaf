//! What the crosshair is on, by the candidates' own surfaces and not by their boxes.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A};

use super::measure::Gaze;
use crate::geometry::{OrientedBox, Solid};

/// In metres. A poster may be flush with its wall, or a little within it.
const FLUSH: f32 = 0.01;
/// The share of `switch_margin` by which the aim may slip off the focus on to something else. Any more would be
/// stickiness that the player can see.
const SLIP_SHARE: f32 = 0.25;
const SLIP_RAYS: usize = 8;

/// How far along a ray it meets any of the solids.
pub fn entry(solids: &[Solid], (from, direction): (Vec3A, Vec3A)) -> Option<f32> {
    solids.iter().filter_map(|solid| solid.outer_ray_entry(from, direction)).reduce(f32::min)
}

/// Whether a thing that the aim meets at `point` is set into the larger one that it meets first.
pub fn is_set_into(inner: &OrientedBox, point: Vec3A, outer: &OrientedBox) -> bool {
    let diagonal = |bounds: &OrientedBox| bounds.frame.transform_vector3a(bounds.local.half).length();
    outer.nearest_to(point).distance(point) <= FLUSH && diagonal(inner) + FLUSH < diagonal(outer)
}

/// Whether the aim has only just slipped off the focus, which is `angle` away, on to a `rival`. The allowance is
/// less for a small rival, so that aiming at its middle always takes it.
pub fn has_only_slipped(
    gaze: &Gaze,
    (bounds, solids): (&OrientedBox, &[Solid]),
    angle: f32,
    rival: &OrientedBox,
    switch_margin: f32,
) -> bool {
    let slip = (switch_margin * SLIP_SHARE).min(gaze.angular_radius(rival) * 0.5);
    let mut around = (0..SLIP_RAYS).map(|ray| Vec2::from_angle(TAU * ray as f32 / SLIP_RAYS as f32) * slip);
    // The rays could all miss something tiny.
    angle < slip
        && (gaze.angular_radius(bounds) < slip * 2.0
            || around.any(|off| entry(solids, gaze.ray_off_by(off)).is_some()))
}
