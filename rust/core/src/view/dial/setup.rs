//! What the engine says of one dial, and all that it shows besides markers.

use glam::{Vec2, Vec3};

use super::compass::Compass;
use super::face::{Letter, Theme};
use super::radar::Radar;
use super::ring::Ring;
use super::viewer_pose::ViewerPose;
use crate::draw::{BLIP_ORDER, Mesh, Pass, RING_ORDER};
use crate::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Compass(Compass),
    Radar(Radar),
    Ring(Ring),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub face: Face,
    pub size: Vec2,
    pub icon_scale: f32,
}

impl Setup {
    pub fn radar(&self) -> Option<Radar> {
        if let Face::Radar(radar) = self.face { Some(radar) } else { None }
    }

    /// A ring grows with its arrows, or they would no longer fit its curve.
    pub fn for_marker_scale(mut self, scale: f32) -> Self {
        if let Face::Ring(ring) = &mut self.face {
            ring.radius *= scale;
        }
        self
    }

    pub fn draw_order(&self) -> &'static [Pass] {
        if let Face::Ring(_) = self.face { RING_ORDER } else { BLIP_ORDER }
    }

    /// What a theme's panel covers, in place of the backdrop.
    pub fn panel(&self) -> Rect {
        if let Face::Compass(_) = self.face {
            Compass::strip(self.size)
        } else {
            Rect::new(Vec2::ZERO, self.size)
        }
    }

    /// What stays as it is when the player turns.
    pub fn backdrop(&self, theme: &Theme, mesh: &mut Mesh) {
        match self.face {
            Face::Compass(_) => Compass::backdrop(self.size, theme, mesh),
            Face::Radar(radar) => radar.backdrop(self.size, theme, mesh),
            Face::Ring(ring) => ring.backdrop(self.size, theme, mesh),
        }
    }

    /// What turns.
    pub fn decorate(&self, viewer_pose: &ViewerPose, theme: &Theme, mesh: &mut Mesh) {
        match self.face {
            Face::Compass(compass) => compass.decorate(self.size, viewer_pose, theme, mesh),
            Face::Radar(radar) => radar.decorate(self.size, viewer_pose, theme, mesh),
            Face::Ring(_) => {}
        }
    }

    /// Places that show what it does, for a player at the origin who faces -Z.
    pub fn samples(&self) -> [Vec3; 3] {
        let (turn, reach, height) = match self.face {
            Face::Compass(compass) => (compass.span * 0.4, 40.0, 0.0),
            Face::Radar(radar) => (2.6, radar.world_radius, radar.height_threshold * 1.5),
            Face::Ring(_) => (2.2, 1.0, 0.0),
        };
        [(0.2, 0.6, 0.0), (-0.6, 0.5, height), (1.4, 1.5, 0.0)]
            .map(|(aside, away, y)| (Vec3::NEG_Z.rotate_y(-aside * turn) * away * reach).with_y(y))
    }

    /// North, east, south and west.
    pub fn letters(&self, viewer_pose: &ViewerPose, theme: &Theme) -> [Option<Letter>; 4] {
        match self.face {
            Face::Compass(compass) => compass.letters(self.size, viewer_pose),
            Face::Radar(radar) => [Some(radar.letter(self.size, viewer_pose, theme)), None, None, None],
            Face::Ring(_) => [None; 4],
        }
    }
}
