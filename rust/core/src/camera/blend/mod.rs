//! Eases the picture between the rig's own and another camera's.

mod pose;

use glam::{FloatExt, Quat, Vec3A};

pub use self::pose::Pose;
use self::pose::Swivel;
use super::path::Path;
use super::world::World;
use crate::easing::{Progress, decay, smoothstep, unabsorbed};

/// A camera that has gone farther than this while the blend stood still is eased to afresh. In metres, radians
/// and shares of its field of view.
const LARGEST_SKIP: f32 = 0.1;
const COASTING_HALF_LIFE: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Own,
    Other,
}

/// Of the picture, in a second: how far it moves beside the rig's own, and how it turns.
#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    velocity: Vec3A,
    spin: Vec3A,
}

#[derive(Clone, Copy, Debug)]
enum Start {
    /// Whichever of the two cameras it does not end at.
    Live,
    /// A picture that was neither camera's. It goes along with the rig's own by the share that it had of that,
    /// and coasts on as it was moving, so that the picture does not stop dead.
    Still { pose: Pose, own_share: f32, motion: Motion },
}

#[derive(Clone, Debug)]
pub struct Blend {
    pub destination: Destination,
    /// Whether time has passed that the blend had no part in.
    pub has_stood_still: bool,
    start: Start,
    duration: f32,
    progress: Progress,
    /// As they were last seen.
    own: Option<Pose>,
    other: Pose,
    swivel: Swivel,
    bow: Option<Vec3A>,
    /// From the path to the camera.
    dodge: Vec3A,
    picture: Option<Pose>,
    /// The picture before that, carried along with the rig's own, and the seconds between the two.
    earlier: Option<(Pose, f32)>,
}

impl Blend {
    pub fn new(destination: Destination, other: Pose, duration: f32) -> Self {
        Self {
            destination,
            has_stood_still: false,
            start: Start::Live,
            duration,
            progress: Progress::START,
            own: None,
            other,
            swivel: Swivel::default(),
            bow: None,
            dodge: Vec3A::ZERO,
            picture: None,
            earlier: None,
        }
    }

    /// Starts from a picture that the rig has no part in.
    pub fn starting_at(self, pose: Pose) -> Self {
        Self {
            start: Start::Still { pose, own_share: 0.0, motion: Motion::default() },
            picture: Some(pose),
            ..self
        }
    }

    /// Starts from the picture that another blend has got to.
    pub fn following(self, last: &Self) -> Self {
        let Some(pose) = last.picture else { return self };
        let start = Start::Still { pose, own_share: last.own_share(), motion: Motion::default() };
        Self { start, own: last.own, picture: Some(pose), ..self }
    }

    /// The same, and it keeps that picture's speed.
    pub fn interrupting(self, last: &Self) -> Self {
        let mut blend = self.following(last);
        let earlier =
            last.earlier.filter(|&(_, delta)| delta > 1e-4 && !last.is_over() && !last.has_stood_still);
        if let (Start::Still { pose, motion, .. }, Some((earlier, delta))) = (&mut blend.start, earlier) {
            let turn = pose.rotation * earlier.rotation.inverse();
            let spin = Vec3A::from(turn.xyz()) * (2.0 * turn.w.signum() / delta);
            *motion = Motion { velocity: (pose.position - earlier.position) / delta, spin };
        }
        blend
    }

    pub fn is_over(&self) -> bool {
        self.progress.is_over()
    }

    /// The other camera, as it was last seen.
    pub fn other(&self) -> Pose {
        self.other
    }

    pub fn finish(&mut self) {
        self.duration = 0.0;
    }

    /// The rig's own picture is about to jump, and this one is not to.
    pub fn note_teleport(&mut self) {
        self.own = None;
        self.start_afresh(self.other);
    }

    /// How much of the picture is the rig's own.
    pub fn own_share(&self) -> f32 {
        let end = f32::from(self.destination == Destination::Own);
        let start = match self.start {
            Start::Live => 1.0 - end,
            Start::Still { own_share, .. } => own_share,
        };
        start.lerp(end, smoothstep(self.progress.share()))
    }

    pub fn widest_fov(&self) -> f32 {
        self.other.fov.max(self.picture.map_or(0.0, |picture| picture.fov))
    }

    pub fn shift(&mut self, offset: Vec3A) {
        let start = if let Start::Still { pose, .. } = &mut self.start { Some(pose) } else { None };
        for pose in
            [start, self.own.as_mut(), Some(&mut self.other), self.picture.as_mut()].into_iter().flatten()
        {
            pose.position += offset;
        }
    }

    /// Takes in both cameras, and moves on. With no `other`, that camera is gone.
    pub fn step(&mut self, own: Pose, other: Option<Pose>, delta: f32) {
        let has_stood_still = std::mem::take(&mut self.has_stood_still);

        match other {
            None if self.destination == Destination::Other => {
                *self = Self::new(
                    Destination::Own,
                    self.other,
                    self.duration * self.progress.share().max(1.0 - self.progress.share()),
                )
                .following(self)
            }
            Some(other) if has_stood_still && is_skip(&self.other, &other) => self.start_afresh(other),
            _ => {}
        }
        self.other = other.unwrap_or(self.other);
        let own_move = self.own.replace(own).map_or(Vec3A::ZERO, |last| own.position - last.position);
        self.earlier = self.picture.filter(|_| delta > 0.0).map(|picture| {
            (Pose { position: picture.position + own_move * self.own_share(), ..picture }, delta)
        });
        if let Start::Still { pose, own_share, motion } = &mut self.start {
            let time = delta * unabsorbed(COASTING_HALF_LIFE, delta);
            pose.position += own_move * *own_share + motion.velocity * time;
            pose.rotation = (Quat::from_scaled_axis((motion.spin * time).into()) * pose.rotation).normalize();
            let kept = decay(COASTING_HALF_LIFE, delta);
            *motion = Motion { velocity: motion.velocity * kept, spin: motion.spin * kept };
        }
        self.progress.advance(self.duration, delta);
    }

    /// Keeps a near plane of `radius` out of bodies.
    pub fn steer(&mut self, head: Vec3A, radius: f32, world: &mut World) {
        let Some([from, to]) = self.ends() else { return };
        let straight = Path { from: from.position, to: to.position, bow: Vec3A::ZERO };
        let bow = *self.bow.get_or_insert_with(|| straight.find_bow(head, from.up, radius, world));
        let (path, share) = (Path { bow, ..straight }, smoothstep(self.progress.share()));
        self.dodge = path.clear_place(share, radius, world) - path.at(share);
    }

    /// For an other camera that has moved since the step.
    pub fn see_other(&mut self, other: Pose) {
        self.other = other;
    }

    /// `horizon` is the rig's axes.
    pub fn picture(&mut self, horizon: Quat) -> Option<Pose> {
        let ([from, to], share) = (self.ends()?, smoothstep(self.progress.share()));
        let path = Path { from: from.position, to: to.position, bow: self.bow.unwrap_or_default() };
        let [first, last] = [from.rotation, to.rotation].map(|rotation| horizon.inverse() * rotation);
        let between = Pose {
            position: path.at(share) + self.dodge,
            rotation: horizon * self.swivel.between(first, last, share),
            fov: from.fov.lerp(to.fov, share),
            up: if from.up == to.up { to.up } else { from.up.lerp(to.up, share).normalize_or(to.up) },
        };
        Some(*self.picture.insert(if self.is_over() { to } else { between }))
    }

    /// From the picture as it is, in the time that is left. Near the end that is stretched, as it would be a lurch.
    fn start_afresh(&mut self, other: Pose) {
        let left = 1.0 - self.progress.share();
        let duration = self.duration * self.progress.share().clamp(left, left * 2.0);
        *self = Self::new(self.destination, other, duration).following(self);
    }

    fn ends(&self) -> Option<[Pose; 2]> {
        let own = self.own?;
        let (live, end) =
            if self.destination == Destination::Own { (self.other, own) } else { (own, self.other) };
        Some([if let Start::Still { pose, .. } = self.start { pose } else { live }, end])
    }
}

fn is_skip(from: &Pose, to: &Pose) -> bool {
    let turn = from.rotation.angle_between(to.rotation);
    from.position.distance(to.position).max(turn).max((to.fov / from.fov - 1.0).abs()) > LARGEST_SKIP
}
