//! What a picker asks of the world.

use glam::Vec3A;

use super::measure::Gaze;
use super::scope::Sieve;
use crate::geometry::{OrientedBox, Solid};

/// The engine's number for a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub i64);

/// A member of the picker's group, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub node: NodeId,
    pub bounds: OrientedBox,
}

#[derive(Clone, Copy, Debug)]
pub struct LockPoint {
    pub node: NodeId,
    pub position: Vec3A,
}

/// An interactable of the focused node: one line of its prompt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub node: NodeId,
    pub hold_time: f32,
    pub is_available: bool,
}

/// A line toward a candidate. Neither the player nor the candidate itself blocks it.
#[derive(Clone, Copy, Debug)]
pub struct SightLine<'a> {
    pub from: Vec3A,
    pub to: Vec3A,
    pub candidate: NodeId,
    /// The candidate's, if the line ends on its surface. Without them, it ends at a point that stands for the whole.
    pub bounds: Option<&'a OrientedBox>,
    /// Whether it goes through other characters too.
    pub passes_characters: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aiming {
    /// Along the gaze.
    Crosshair,
    /// The pointer is over the interface, or outside the picture.
    Nowhere,
    /// There is no aim, and the nearest thing wins.
    Nearest,
}

/// The camera and the player, at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub gaze: Gaze,
    pub aiming: Aiming,
    pub up: Vec3A,
    /// The way that the player last asked to walk, if the camera was told.
    pub walked: Option<Vec3A>,
}

/// Any of these may run a game's scripts, and so any node may be gone by the next call.
pub trait Scene {
    /// The members that get through `sieve`.
    fn bodies(&mut self, sieve: &Sieve) -> Vec<Body>;
    /// One member, wherever it is.
    fn body(&mut self, node: NodeId) -> Option<Body>;
    /// None if it cannot be picked: it is hidden, in another world, the player, or says that it is disabled.
    fn priority(&mut self, node: NodeId) -> Option<f64>;
    fn passes_filter(&mut self, node: NodeId) -> bool;
    /// The parts that its bounds were measured from. There are none if it is measured as a point.
    fn solids(&mut self, body: &Body) -> Vec<Solid>;
    /// Its real bounds and parts, however it is measured.
    fn shape(&mut self, body: &Body) -> Option<(OrientedBox, Vec<Solid>)>;
    fn is_clear(&mut self, line: SightLine) -> bool;
    fn lock_points(&mut self, node: NodeId) -> Vec<LockPoint>;
    fn offers(&mut self, node: NodeId) -> Vec<Offer>;
}
