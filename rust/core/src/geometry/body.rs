//! Tells a figure's body from what it swings or holds, and keeps a steady box round it.
//!
//! All is in the figure's own coordinates, with Y up.

use glam::{Vec3A, Vec3Swizzles};

use super::Aabb;

/// A bone is a limb's once it, or one above it, is farther from the spine than this share of the skeleton's height.
const SPINE_RADIUS: f32 = 0.14;
/// With less than this share of its bulk on the spine, a figure does not stand upright, and all of it is body.
const LEAST_TRUNK: f32 = 0.3;
/// Only so many of the trunk's bones are followed.
const KEY_BONES: usize = 6;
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
const HALF_LIFE: f32 = 0.06;

/// One bone, at rest.
#[derive(Clone, Copy, Debug)]
pub struct Bone {
    pub parent: Option<usize>,
    pub origin: Vec3A,
    /// Of the vertices that it moves.
    pub bounds: Option<Aabb>,
}

/// The bones that stand for a skinned mesh's body.
#[derive(Clone, Debug)]
pub struct Trunk {
    /// The highest and the bulkiest.
    pub bones: Vec<usize>,
    pub volume: f32,
    /// At rest, if it stands upright. An attack does not move it sideways, and a crouch only lowers its top.
    upright: Option<Aabb>,
}

impl Trunk {
    pub fn of(skeleton: &[Bone]) -> Option<Self> {
        let span = Aabb::around(skeleton.iter().map(|bone| bone.origin))?;
        let skinned = || skeleton.iter().enumerate().filter_map(|(index, bone)| Some((index, bone.bounds?)));
        let whole = skinned().map(|(_, bounds)| bounds).reduce(Aabb::union)?;
        let (spine, radius) = (skeleton[0].origin.xz(), span.union(whole).half.y * 2.0 * SPINE_RADIUS);
        let is_of_trunk = |&(index, bounds): &(usize, Aabb)| {
            let lineage =
                std::iter::successors(Some(index), |&bone| skeleton.get(bone)?.parent).take(skeleton.len());
            let mut places = lineage.filter_map(|bone| skeleton.get(bone)).map(|bone| bone.origin);
            places.all(|place| place.xz().distance(spine) <= radius)
                && bounds.centre.xz().distance(spine) <= radius * 1.5
        };
        let volume = skinned().map(|(_, bounds)| volume_of(bounds)).sum();
        let mut bones: Vec<_> = skinned().filter(is_of_trunk).collect();
        let is_upright =
            bones.iter().map(|&(_, bounds)| volume_of(bounds)).sum::<f32>() >= volume * LEAST_TRUNK;
        if !is_upright {
            bones = skinned().collect();
        }
        let rest = bones.iter().map(|&(_, bounds)| bounds).reduce(Aabb::union)?;
        let highest = bones.iter().max_by(|a, b| a.1.max().y.total_cmp(&b.1.max().y))?.0;
        bones.sort_by(|a, b| volume_of(b.1).total_cmp(&volume_of(a.1)));
        let others = bones.iter().map(|bone| bone.0).filter(|&bone| bone != highest);
        let count = if is_upright { KEY_BONES } else { KEY_BONES * 3 };
        let upright = is_upright.then(|| Aabb::between(rest.min().with_y(whole.min().y), rest.max()));
        Some(Self { bones: std::iter::once(highest).chain(others).take(count).collect(), volume, upright })
    }

    /// `posed` is the box round its bones as they are now.
    pub fn bounds(&self, posed: Aabb) -> Aabb {
        let Some(rest) = self.upright else { return posed };
        let (low, high) =
            (rest.min().with_y(rest.min().y.min(posed.min().y)), rest.max().with_y(posed.max().y));
        Aabb::between(low, high)
    }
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
}

impl BodyPart {
    /// `size` is along its own axes.
    pub fn new(id: i64, bounds: Aabb, size: Vec3A) -> Self {
        let middle = size.element_sum() - size.max_element() - size.min_element();
        let volume = volume_of(Aabb { centre: Vec3A::ZERO, half: size * 0.5 });
        Self { id, bounds, volume, slenderness: size.max_element() / middle.max(1e-6) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct BodyTracker {
    /// Where each part was first seen beside the largest. None once it has turned out to be held.
    places: Vec<(i64, Option<Vec3A>)>,
    measured: Option<Aabb>,
    goal: Option<Aabb>,
    shown: Option<Aabb>,
    is_following: bool,
    times_still: u8,
}

impl BodyTracker {
    /// Returns which of the parts are body.
    pub fn measure(&mut self, parts: &[BodyPart]) -> Vec<bool> {
        self.places.retain(|(id, _)| parts.iter().any(|part| part.id == *id));
        let core = parts.iter().max_by(|a, b| a.volume.total_cmp(&b.volume));
        let is_body = Vec::from_iter(
            core.iter()
                .flat_map(|&core| parts.iter().map(move |part| (part, core)))
                .map(|(part, core)| self.is_body(part, core)),
        );
        let body = parts.iter().zip(&is_body).filter(|(_, is_body)| **is_body).map(|(part, _)| part.bounds);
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
        let kept = if difference(goal, shown) > 1e-4 { (-delta / HALF_LIFE).exp2() } else { 0.0 };
        let eased =
            Aabb { centre: goal.centre.lerp(shown.centre, kept), half: goal.half.lerp(shown.half, kept) };
        Some(*self.shown.insert(eased))
    }

    /// A part that is held once is held for good, or it would count again whenever it passed over the head.
    fn is_body(&mut self, part: &BodyPart, core: &BodyPart) -> bool {
        let (place, share) = (part.bounds.centre - core.bounds.centre, part.volume / core.volume);
        let index = self.places.iter().position(|known| known.0 == part.id).unwrap_or_else(|| {
            self.places.push((part.id, Some(place)));
            self.places.len() - 1
        });
        let is_over_core = place.xz().abs().cmple(core.bounds.half.xz()).all();
        let is_shaped_so = share >= BULKY || (is_over_core && share >= SLIGHT && part.slenderness < SLENDER);
        let stray = core.bounds.half.max_element() * 2.0 * STRAY;
        let first = &mut self.places[index].1;
        first.take_if(|first| {
            !is_shaped_so || first.xz().distance(place.xz()) > stray || place.y - first.y > stray
        });
        first.is_some() || part.id == core.id
    }
}

/// A sprite has no volume, but one may still be bulkier than another.
fn volume_of(bounds: Aabb) -> f32 {
    (bounds.half * 2.0).max(Vec3A::splat(0.02)).element_product()
}

/// As a share of the larger one's size.
fn difference(a: Aabb, b: Aabb) -> f32 {
    let moved = (a.min() - b.min()).abs().max((a.max() - b.max()).abs()).max_element();
    moved / (a.half.max(b.half).max_element() * 2.0).max(1e-6)
}
