//! What each kind of dial is told, and what it answers.

use glam::{Vec2, Vec4};

use crate::lanes::{Floats, Mask, Vec2s};

/// Where four markers are from the player, in metres.
pub struct Sightings {
    /// As on a map: x to the right, and y toward the bottom.
    pub level: Vec2s,
    pub height: Floats,
    /// Which had a cue in the last update, and the way that it pointed.
    pub was_cued: Mask,
    pub last_cue: Vec2s,
}

pub struct Plots {
    /// Within the dial's range, even for a marker that is not.
    pub position: Vec2s,
    /// How many times that range it is away: over 1 is outside.
    pub excess: Floats,
    pub is_cued: Mask,
    /// A unit vector.
    pub cue: Vec2s,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Theme {
    pub background: Vec4,
    pub line: Vec4,
    pub accent: Vec4,
    pub font_size: f32,
    /// The margin of its panel, which a map stays within.
    pub margin: f32,
}

/// One of N, E, S and W.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letter {
    pub centre: Vec2,
    pub scale: f32,
}

pub fn faded(color: Vec4, alpha: f32) -> Vec4 {
    color.with_w(color.w * alpha)
}

/// Clockwise on the screen, for an outline.
pub fn circle(centre: Vec2, radius: f32, corners: usize) -> Vec<Vec2> {
    let step = Vec2::from_angle(std::f32::consts::TAU / corners as f32);
    let ways = std::iter::successors(Some(Vec2::X * radius), |&way| Some(step.rotate(way)));
    ways.take(corners).map(|way| centre + way).collect()
}
