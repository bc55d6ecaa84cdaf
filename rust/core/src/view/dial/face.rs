//! What each kind of dial is told, and what it answers.

use glam::{Vec2, Vec4};

use crate::lanes::{Floats, Mask, Vec2s, block};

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

block! {
    /// What a dial has made of four markers.
    pub struct Blips {
        pub position: Vec2s,
        pub excess: Floats,
        /// How far it has been moved along a compass, to make way.
        pub shift: Floats,
        /// On a radar, the way that the icon's top points.
        pub facing: Vec2s,
        pub cue: Vec2s,
        pub size: Floats,
        pub distance: Floats,
        pub fade: Floats,
        pub disc_fade: Floats,
        pub alpha: Floats,
        /// Whether it would be shown if the dial reached that far.
        pub wanted: Mask,
        pub shown: Mask,
        pub drawn: Mask,
        pub was_drawn: Mask,
        pub cued: Mask,
        /// Of several that wait at a compass's end, only the last has its cue drawn.
        pub draws_cue: Mask,
    }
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
