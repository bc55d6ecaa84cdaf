//! Exact sweeps that pass through thin things.

use glam::{FloatExt, Vec3A};

use super::obstacles::{Contact, Intruder, Obstacles};
use super::thin_cache::ThinCache;
use crate::geometry::RayHit;

const SHORTEST_SWEEP: f32 = 1e-4;
/// The sine of an angle. A contact that grazes an edge would otherwise send a sweep back without limit.
const SHALLOWEST_APPROACH: f32 = 0.1;
/// How far off a surface a sphere is taken to be clear of it, or sure to be in it, in metres.
const CONTACT_MARGIN: f32 = 0.01;
/// Contacts are sought with a sphere this much larger, since a cast may stop where they only touch.
const SLACK: f32 = 0.003;
const SHORTFALL: f32 = 0.03;
/// A thicket that takes more than this is as good as a wall.
const MOST_STEPS: usize = 96;
const MOST_THIN_HITS: usize = 8;
const MOST_FACES: usize = 8;
const MOST_PUSHES: usize = 4;
/// The sine of its angle.
const NARROWEST_WEDGE: f32 = 0.25;
const SLIDE_MARGIN: f32 = 0.002;

/// The obstacles for one step of the camera.
pub struct World<'a> {
    obstacles: &'a mut dyn Obstacles,
    thin_cache: &'a mut ThinCache,
    /// A point that is known to be in something thin. A cast from there might ignore the whole mesh.
    tangled_at: Option<Vec3A>,
    /// Whether the last sweep met anything thin.
    pub met_thin: bool,
}

/// What a sphere is touching on its way.
#[derive(Default)]
struct Touch {
    /// How many metres too far it has gone, if it is in something wide.
    overshoot: Option<f32>,
    is_in_thin: bool,
}

impl<'a> World<'a> {
    pub fn new(obstacles: &'a mut dyn Obstacles, thin_cache: &'a mut ThinCache) -> Self {
        Self { obstacles, thin_cache, tangled_at: None, met_thin: false }
    }

    /// Calls `act` with only that one of the frame's `passing` groups in the world.
    pub fn among(&mut self, group: usize, act: impl FnOnce(&mut Self)) {
        self.obstacles.single_out(Some(group));
        act(self);
        self.obstacles.single_out(None);
    }

    pub fn intruder(&mut self, from: Vec3A, to: Vec3A) -> Option<Intruder> {
        self.obstacles.intruder(from, to)
    }

    /// Whether a sphere is in anything at all, thin or wide. From within a trimesh pole no face is met,
    /// so rays also look for one on both sides, along `way`.
    pub fn overlaps(&mut self, centre: Vec3A, radius: f32, way: Vec3A) -> bool {
        let reach = way * self.thin_cache.width() * 1.5;
        self.obstacles.overlaps(centre, radius)
            || [reach, -reach].into_iter().all(|reach| self.obstacles.ray(centre + reach, centre).is_some())
    }

    /// Whether a point is within a trimesh, `reach` or less from a face on both sides. Such faces are met
    /// on the way in, and not on the way out.
    pub fn is_enclosed(&mut self, point: Vec3A, reach: Vec3A) -> bool {
        [point + reach, point - reach].into_iter().all(|end| {
            let next =
                self.obstacles.ray(point, end).map(|next| next.position.move_towards(point, CONTACT_MARGIN));
            // The next body may be sunk into the trimesh, and so come before its face.
            self.obstacles.ray(next.unwrap_or(end), point).is_some()
                || (next.is_some() && self.faces_met(end, point) > self.faces_met(point, end))
        })
    }

    fn faces_met(&mut self, mut from: Vec3A, to: Vec3A) -> usize {
        let hits = std::iter::from_fn(|| {
            from = self.obstacles.ray(from, to)?.position.move_towards(to, CONTACT_MARGIN);
            Some(())
        });
        hits.take(MOST_FACES).count()
    }

    /// The share of `motion` that a ray travels freely.
    pub fn ray(&mut self, from: Vec3A, motion: Vec3A) -> f32 {
        self.wall_ahead(from, motion).map_or(1.0, |wall| wall.position.distance(from) / motion.length())
    }

    /// The move that frees a sphere from the wide body that it is deepest in, if it is in any.
    pub fn escape(&mut self, centre: Vec3A, radius: f32) -> Option<Vec3A> {
        let mut contacts = self.obstacles.contacts(centre, radius);
        let count = contacts.len();
        contacts.retain(|contact| !self.is_thin(contact));
        if contacts.len() < count {
            self.tangled_at = Some(centre);
        }
        way_out_of(&contacts)
    }

    /// Pushes a sphere out of whatever it is in, thin or wide, so that it rolls round a pole.
    pub fn slide(&mut self, mut centre: Vec3A, radius: f32) -> Option<Vec3A> {
        for _ in 0..MOST_PUSHES {
            let push =
                way_out_of(&self.obstacles.contacts(centre, radius + SLIDE_MARGIN)).unwrap_or_default();
            centre += push;
            if push.length() < SLIDE_MARGIN * 0.5 {
                return Some(centre);
            }
        }
        None
    }

    pub fn thin_width(&self) -> f32 {
        self.thin_cache.width()
    }

    /// Whether a sweep would go all the way. A ray often shows that it would not, and costs far less.
    pub fn is_clear(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> bool {
        motion.length() <= SHORTEST_SWEEP
            || (self.wall_ahead(from, motion).is_none()
                && self.sweep_within(from, motion, radius, 1.0) >= 1.0)
    }

    /// The share of `motion` that a sphere travels freely.
    pub fn sweep(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> f32 {
        self.met_thin = self.tangled_at == Some(from);
        if motion.length() <= SHORTEST_SWEEP {
            return 1.0;
        }
        let Some(wall) = self.wall_ahead(from, motion) else {
            return self.sweep_within(from, motion, radius, 1.0);
        };
        self.stop_at_wall(from, motion, radius, wall).unwrap_or_else(|| {
            // Godot Physics sometimes sweeps right into a very large box. Its rays do not.
            let limit = (wall.position.distance(from) - radius * 0.5) / motion.length();
            self.sweep_within(from, motion, radius, limit.max(0.0))
        })
    }

    fn wall_ahead(&mut self, mut from: Vec3A, motion: Vec3A) -> Option<RayHit> {
        let to = from + motion;
        for _ in 0..MOST_THIN_HITS {
            let hit = self.obstacles.ray(from, to)?;
            if !self.thin_cache.is_thin(hit, self.obstacles) {
                return Some(hit);
            }
            self.met_thin = true;
            from = hit.position.move_towards(to, CONTACT_MARGIN);
        }
        None
    }

    /// The share at which a sphere touches the flat surface that is straight ahead of it, if it meets
    /// nothing sooner. A cast that hits costs four times as much as one that does not.
    fn stop_at_wall(&mut self, from: Vec3A, motion: Vec3A, radius: f32, wall: RayHit) -> Option<f32> {
        let (gap, closing) = ((from - wall.position).dot(wall.normal) - radius, -motion.dot(wall.normal));
        if gap < 0.0 || closing < SHALLOWEST_APPROACH * motion.length() || self.tangled_at == Some(from) {
            return None;
        }
        let (clear, sunk) = ((gap - CONTACT_MARGIN) / closing, (gap + CONTACT_MARGIN) / closing);
        if clear > 0.0 && self.obstacles.cast(from, motion * clear, radius).is_some() {
            return None;
        }
        let overshoot = self.touch(from, motion, sunk, radius).overshoot?;
        Some((sunk - overshoot / motion.length()).max(0.0))
    }

    /// Casts between thin things, and steps through them: a pole cannot be left out of a cast, since
    /// it may be of one mesh with a wall.
    fn sweep_within(&mut self, from: Vec3A, motion: Vec3A, radius: f32, limit: f32) -> f32 {
        let length = motion.length();
        let (mut start, mut is_stepping) = (0.0, self.tangled_at == Some(from));
        for _ in 0..MOST_STEPS {
            let (free, tried) = if is_stepping {
                (start, start + radius / length)
            } else {
                match self.obstacles.cast(from + motion * start, motion * (1.0 - start), radius) {
                    Some((free, blocked)) => (start.lerp(1.0, free), start.lerp(1.0, blocked)),
                    None if limit >= 1.0 => return 1.0,
                    None => (limit, limit),
                }
            };
            let tried = tried.min(limit);
            let mut touch = self.touch(from, motion, tried, radius);
            if !is_stepping && touch.overshoot.is_none() && !touch.is_in_thin {
                touch.is_in_thin = self.is_near_nothing_wide(from + motion * tried, radius);
            }
            if let Some(overshoot) = touch.overshoot {
                return (tried - overshoot / length).max(0.0);
            } else if !is_stepping && !touch.is_in_thin {
                return free.min(limit);
            } else if tried >= limit {
                return limit;
            }
            (start, is_stepping) = (tried, touch.is_in_thin);
        }
        start
    }

    /// Godot Physics halves a motion only eight times, and lets a sphere sink centimetres into a
    /// large box. Both would show as jitter. Its contacts are exact.
    fn touch(&mut self, from: Vec3A, motion: Vec3A, share: f32, radius: f32) -> Touch {
        let (mut touch, way, centre) = (Touch::default(), motion.normalize(), from + motion * share);
        for contact in self.obstacles.contacts(centre, radius + SLACK) {
            let (depth, approach) = (contact.depth - SLACK, -contact.normal.dot(way));
            if self.is_thin(&contact) || (approach < 0.0 && self.has_come_through(from, centre, &contact)) {
                (touch.is_in_thin, self.met_thin) = (true, true);
            } else if depth > 0.0 && (approach > 0.0 || depth > CONTACT_MARGIN) {
                let overshoot = depth / approach.max(SHALLOWEST_APPROACH);
                touch.overshoot = Some(touch.overshoot.map_or(overshoot, |most| most.max(overshoot)));
            }
        }
        touch
    }

    /// Whether a sphere has passed the back of a trimesh, and touches its front. Godot Physics stops a cast at
    /// such a back, where its rays and contacts find nothing, and Jolt does not.
    fn has_come_through(&mut self, from: Vec3A, centre: Vec3A, contact: &Contact) -> bool {
        (from - contact.point).dot(contact.normal) < 0.0
            && self.obstacles.ray(centre, from).is_some()
            && self.obstacles.ray(from, centre).is_none()
    }

    /// Godot Physics may stop a cast a centimetre or two short of a round pole, or well wide of one.
    fn is_near_nothing_wide(&mut self, centre: Vec3A, radius: f32) -> bool {
        let contacts = self.obstacles.contacts(centre, radius + SHORTFALL);
        if contacts.is_empty() {
            return !self.obstacles.overlaps(centre, radius + SHORTFALL);
        }
        let is_near_thin = contacts.iter().all(|contact| self.is_thin(contact));
        self.met_thin |= is_near_thin;
        is_near_thin
    }

    fn is_thin(&mut self, contact: &Contact) -> bool {
        self.thin_cache.is_thin(RayHit { position: contact.point, normal: contact.normal }, self.obstacles)
    }
}

fn way_out_of(contacts: &[Contact]) -> Option<Vec3A> {
    let deepest = contacts.iter().max_by(|a, b| a.depth.total_cmp(&b.depth))?;
    let push = deepest.normal * deepest.depth;
    // In a wedge, pushes from each side in turn would only creep toward its mouth.
    let along_the_face = contacts.iter().filter_map(|other| {
        let (left, way) =
            (other.depth - push.dot(other.normal), other.normal.reject_from_normalized(deepest.normal));
        let is_wedged = other.normal.dot(deepest.normal) < 0.0 && way.length() > NARROWEST_WEDGE;
        (left > 0.0 && is_wedged).then(|| way * (left / way.length_squared()))
    });
    Some(push + along_the_face.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default())
}
