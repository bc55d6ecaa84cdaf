//! Tells a figure's body from what it swings or holds, and keeps a steady box round it.
//!
//! All is in the figure's own coordinates, with Y up.

use std::ops::Range;

use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::Aabb;
use super::trunk::volume_of;
use crate::easing::decay;

/// As shares of the largest part's volume. A part under the first is a blade or a staff, and one over the second is
/// body wherever it is.
const SLIGHT: f32 = 0.005;
const BULKY: f32 = 0.15;
/// A small part that is this many times as long as it is wide is held too.
const SLENDER: f32 = 5.0;
/// As shares of the largest part's size: how far a part may stray beside it, and still be body.
const STRAY: f32 = 0.35;
/// As shares of the body's size: a change that is followed at once, and one that is no change.
const CROUCH: f32 = 0.12;
const STILL: f32 = 0.01;
/// A rigged body's box stays over its feet, until it has sunk or strayed by so much of its height. It then goes along by degrees.
const SUNK: Range<f32> = 0.2..0.4;
const STRAYED: Range<f32> = 0.4..0.6;
const HALF_LIFE: f32 = 0.06;

/// How a part hangs on a skeleton.
#[derive(Clone, Copy, Debug)]
pub enum Rigging {
    /// It does not, so only its shape and its movement tell what it is.
    Loose,
    /// A trunk, a head or a hat, with its box in the rest pose.
    Spine(Aabb),
    /// A skinned mesh that does not stand upright: an arm beside a trunk, or else a whole beast.
    Limb,
    /// It is attached to a hand, or the like.
    Held,
}

/// A mesh or a shape of a figure.
#[derive(Clone, Copy, Debug)]
pub struct BodyPart {
    /// Differs between any two.
    pub id: i64,
    pub bounds: Aabb,
    /// Its own, which `bounds` overstates as it turns.
    pub volume: f32,
    /// Its length over its greatest width.
    pub slenderness: f32,
    pub rigging: Rigging,
}

impl BodyPart {
    /// `size` is along its own axes.
    pub fn new(id: i64, bounds: Aabb, size: Vec3A) -> Self {
        let middle = size.element_sum() - size.max_element() - size.min_element();
        let volume = volume_of(Aabb { centre: Vec3A::ZERO, half: size * 0.5 });
        Self {
            id,
            bounds,
            volume,
            slenderness: size.max_element() / middle.max(1e-6),
            rigging: Rigging::Loose,
        }
    }

    /// The same part on the spine. It is taken not to tilt, or a wide brim would raise its box.
    pub fn worn(self, rest: Aabb) -> Self {
        let rigging = if self.slenderness < SLENDER { Rigging::Spine(rest) } else { Rigging::Held };
        Self { bounds: Aabb { half: rest.half, ..self.bounds }, rigging, ..self }
    }

    fn rest(&self) -> Option<Aabb> {
        if let Rigging::Spine(rest) = self.rigging { Some(rest) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct BodyTracker {
    /// Where each loose part was first seen from the largest, in sizes of that: how far aside, and how far up.
    /// None once it has turned out to be held.
    places: Vec<(i64, Option<Vec2>)>,
    largest: Option<i64>,
    measured: Option<Aabb>,
    goal: Option<Aabb>,
    shown: Option<Aabb>,
    is_following: bool,
    times_still: u8,
}

impl BodyTracker {
    /// Returns which of the parts are body.
    pub fn measure(&mut self, parts: &[BodyPart]) -> Vec<bool> {
        let Some(core) = parts.iter().max_by(|a, b| a.volume.total_cmp(&b.volume)) else {
            *self = Self::default();
            return Vec::new();
        };
        let is_same_core = self.largest.replace(core.id) == Some(core.id);
        self.places.retain(|(id, _)| is_same_core && parts.iter().any(|part| part.id == *id));
        let spine_volume: f32 =
            parts.iter().filter(|part| part.rest().is_some()).map(|part| part.volume).sum();
        let is_body = Vec::from_iter(parts.iter().map(|part| match part.rigging {
            Rigging::Spine(_) => true,
            Rigging::Held if spine_volume > 0.0 => false,
            Rigging::Limb if part.volume < spine_volume => false,
            _ => self.is_body(part, core),
        }));
        let others = parts.iter().zip(&is_body).filter(|(part, is_body)| **is_body && part.rest().is_none());
        let body = others.map(|(part, _)| part.bounds).chain(box_of_spine(parts));
        let now = body.reduce(Aabb::union).filter(|bounds| bounds.is_finite());
        let (Some(now), Some(before), Some(goal)) =
            (now, std::mem::replace(&mut self.measured, now), self.goal)
        else {
            (self.goal, self.shown) = (now, now);
            return is_body;
        };
        let is_still = difference(now, before) < STILL;
        self.times_still = if is_still { self.times_still.saturating_add(1) } else { 0 };
        if self.is_following || self.times_still >= 3 || difference(now, goal) > CROUCH {
            (self.goal, self.is_following) = (Some(now), !is_still);
        }
        is_body
    }

    /// The next measurement is taken as it is, with no easing.
    pub fn restart(&mut self) {
        self.goal = None;
    }

    /// The box, `delta` seconds on. None if there is no body.
    pub fn step(&mut self, delta: f32) -> Option<Aabb> {
        let (goal, shown) = self.goal.zip(self.shown)?;
        let kept = if difference(goal, shown) > 1e-4 { decay(HALF_LIFE, delta) } else { 0.0 };
        let eased =
            Aabb { centre: goal.centre.lerp(shown.centre, kept), half: goal.half.lerp(shown.half, kept) };
        Some(*self.shown.insert(eased))
    }

    /// A part that is held once is held for good, or it would count again whenever it passed over the head.
    fn is_body(&mut self, part: &BodyPart, core: &BodyPart) -> bool {
        let (way, share) = (part.bounds.centre - core.bounds.centre, part.volume / core.volume);
        // The model may be turned or scaled inside its figure, and neither changes these.
        let size = core.volume.cbrt();
        let place = Vec2::new(way.xz().length(), way.y) / size;
        let index = self.places.iter().position(|known| known.0 == part.id).unwrap_or_else(|| {
            self.places.push((part.id, Some(place)));
            self.places.len() - 1
        });
        let is_over_core = way.xz().abs().cmple(core.bounds.half.xz()).all();
        let is_shaped_so = share >= BULKY || (is_over_core && share >= SLIGHT && part.slenderness < SLENDER);
        let stray = core.bounds.half.max_element() * 2.0 * STRAY / size;
        let first = &mut self.places[index].1;
        first
            .take_if(|first| !is_shaped_so || (place.x - first.x).abs() > stray || place.y - first.y > stray);
        first.is_some() || part.id == core.id
    }
}

/// An attack does not move it sideways, and a crouch only lowers its top. A fall takes it along.
fn box_of_spine(parts: &[BodyPart]) -> Option<Aabb> {
    let boxes = parts.iter().filter_map(|part| Some((part.rest()?, part.bounds)));
    let (rest, posed) = boxes.reduce(|a, b| (a.0.union(b.0), a.1.union(b.1)))?;
    let legs =
        parts.iter().filter(|part| matches!(part.rigging, Rigging::Limb)).map(|part| part.bounds.min().y);
    let feet = legs.fold(rest.min().y.min(posed.min().y), f32::min);
    let height = (rest.max().y - feet).max(1e-6);
    let share =
        |length: f32, of: Range<f32>| ((length / height - of.start) / (of.end - of.start)).clamp(0.0, 1.0);
    let along = share(rest.max().y - posed.max().y, SUNK)
        .max(share(rest.centre.xz().distance(posed.centre.xz()), STRAYED));
    let (low, high) = (rest.min().lerp(posed.min(), along), rest.max().lerp(posed.max(), along));
    Some(Aabb::between(low.with_y(feet), high.with_y(posed.max().y)))
}

/// As a share of the larger one's size.
fn difference(a: Aabb, b: Aabb) -> f32 {
    let moved = (a.min() - b.min()).abs().max((a.max() - b.max()).abs()).max_element();
    moved / (a.half.max(b.half).max_element() * 2.0).max(1e-6)
}
