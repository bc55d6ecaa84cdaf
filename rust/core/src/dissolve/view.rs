//! What is in the way of one camera.

use glam::{Affine3A, FloatExt, Vec3A, Vec4};

use crate::geometry::{Aabb, OrientedBox};

/// The share that goes of what hides the player. At the lens, all of it goes.
pub(super) const GHOST: f32 = 0.85;
/// In metres from the player's spine, and from the lens: scenery is gone within the first, and whole beyond the second.
pub(super) const WINDOW: [f32; 2] = [0.7, 1.4];
pub(super) const LENS: [f32; 2] = [0.6, 1.2];
/// The same, from the lens to a character.
const CROWDING: [f32; 2] = [0.3, 0.8];
/// With a shorter arm than this the camera is the player's eyes, and what is near it is what they are looking at.
const THIRD_PERSON: f32 = 1.5;
/// Someone this near a fighter is beside them, and not in front.
const ARMS_LENGTH: f32 = 0.4;
/// The `target_fade` at which the target is gone, which is before the camera is in its head.
const GONE_AT: f32 = 0.6;
/// What comes this near the line to a fighter's middle hides a part of them, in metres.
const HALF_WIDTH: f32 = 0.15;
/// In seconds: to dissolve, and to come back.
const EASE_TIMES: [f32; 2] = [0.12, 0.25];
/// As many as the shader has rows for.
pub const MOST_VIEWS: usize = 4;

/// What the shader is told of one camera.
pub type Rows = [Vec4; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// A character has one for all its parts, or its inside would show.
    Whole(f32),
    /// Scenery dissolves by the pixel: a tree's box is mostly air, and a forest may be one mesh.
    Window,
}

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub pose: Affine3A,
    pub feet: Vec3A,
    pub head: Vec3A,
    pub up: Vec3A,
    /// The point that the camera is locked on.
    pub enemy: Option<Vec3A>,
    /// The arm's length as it was asked for.
    pub distance: f32,
    /// Counts frames if they are blended with each other, and is otherwise 0. The dither then blurs to a tint.
    pub phase: u64,
}

impl View {
    /// How far the camera or anything else may move before what is near must be found again, in metres.
    pub const MARGIN: f32 = 0.6;

    /// Holds all that might be in the way.
    pub fn surroundings(&self) -> Aabb {
        let ends = [self.feet, self.head].into_iter().chain(self.enemy);
        let near = ends.fold(Aabb::point(self.eye()), |near, end| near.union(Aabb::point(end)));
        Aabb { half: near.half + WINDOW[1] + Self::MARGIN, ..near }
    }

    /// Whether any pixel of a piece of scenery might dissolve soon.
    pub fn might_open(&self, bounds: &OrientedBox) -> bool {
        let (middle, half_height) = (self.feet.midpoint(self.head), self.feet.distance(self.head) * 0.5);
        let steps = (self.eye().distance(middle) / Self::MARGIN).clamp(1.0, 64.0) as usize;
        (0..steps).map(|step| step as f32 / steps as f32).any(|share| {
            let (point, radius) = (self.eye().lerp(middle, share), share * (WINDOW[1] + half_height));
            bounds.nearest_to(point).distance(point) < radius.max(LENS[1]) + Self::MARGIN
        })
    }

    /// How much of a thing that goes as a whole is to be gone: for hiding a fighter, and for crowding the lens.
    pub fn in_the_way(&self, parts: impl Iterator<Item = OrientedBox>, is_enemy: bool) -> [f32; 2] {
        let spots = [0.3, 0.65, 1.0].map(|share| self.feet.lerp(self.head, share));
        let hides = |part: &OrientedBox, spot: Vec3A| {
            let (way, length) = (spot - self.eye()).normalize_and_length();
            let local = Aabb { half: part.local.half + HALF_WIDTH, ..part.local };
            OrientedBox { local, ..*part }
                .ray_entry(self.eye(), way)
                .is_some_and(|entry| entry < length - ARMS_LENGTH)
        };
        parts.fold([0.0; 2], |[hiding, crowding], part| {
            let is_hiding = !is_enemy && spots.into_iter().chain(self.enemy).any(|spot| hides(&part, spot));
            let gap = part.nearest_to(self.eye()).distance(self.eye()) / self.lens_scale();
            let nearness = f32::inverse_lerp(CROWDING[1], CROWDING[0], gap).min(1.0);
            [if is_hiding { GHOST } else { hiding }, crowding.max(nearness)]
        })
    }

    pub fn rows(&self, amount: Amount) -> Rows {
        /// The step by which that noise is moved between frames, in pixels.
        const NOISE_STEP: f32 = 5.588_238;
        let local = |point: Vec3A| self.pose.matrix3.transpose() * (point - self.eye());
        let (whole, window) = if let Amount::Whole(whole) = amount { (whole, 0.0) } else { (0.0, 1.0) };
        let head = self.head + self.up * (0.1 - (self.head - self.feet).dot(self.up)).max(0.0);
        [
            self.eye().extend(whole),
            self.pose.matrix3.z_axis.extend(window),
            local(self.feet).extend(self.lens_scale()),
            local(head).extend((self.phase % 64) as f32 * NOISE_STEP),
        ]
    }

    pub fn eye(&self) -> Vec3A {
        self.pose.translation
    }

    fn lens_scale(&self) -> f32 {
        (self.distance / THIRD_PERSON).clamp(0.1, 1.0)
    }
}

/// A character's amount `delta` seconds on, by [`View::in_the_way`]. The lens does not wait.
pub fn ease(amount: f32, [hiding, crowding]: [f32; 2], delta: f32) -> f32 {
    let [rise, fall] = EASE_TIMES.map(|time| delta / time);
    hiding.clamp(amount - fall, amount + rise).max(crowding).max(0.0)
}

/// The target's own amount. A vehicle in a first-person view that was asked for is a cockpit, and stays.
pub fn target_amount(target_fade: f32, is_character: bool, distance: f32, fade_distance: f32) -> f32 {
    if is_character || distance >= fade_distance { (target_fade / GONE_AT).min(1.0) } else { 0.0 }
}
