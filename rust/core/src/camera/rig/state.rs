use glam::{Affine3A, Mat3A, Quat, Vec2, Vec3A};

use crate::camera::blend::{Blend, Destination, Pose};
use crate::camera::heading::{back, wrap, yaw_of};
use crate::camera::horizon::Horizon;
use crate::camera::profile::Profiles;
use crate::camera::shake::Shake;
use crate::camera::stage::{ResetEvent, ResetHold, SharedState, Stages};
use crate::camera::world::ThinCache;
use crate::camera::{Config, Intent, Shot};

/// The longest that the physics world is waited for after the origin has shifted, in seconds.
const LONGEST_BLINDNESS: f32 = 0.1;

/// The whole state of a shoulder camera.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub config: Config,
    pub intent: Intent,
    pub profiles: Profiles,
    pub(super) is_placed: bool,
    pub(super) horizon: Horizon,
    pub(super) stages: Stages,
    /// In the horizon's axes.
    pub(super) shared: SharedState,
    pub(super) has_new_target: bool,

    pub(super) shake: Shake,
    pub(super) thin_cache: ThinCache,
    /// With what it knows of thin things, which is in the world's axes.
    pub(super) blend: Option<(Blend, ThinCache)>,
    /// For how much longer the obstacles may be where they were before the origin shifted.
    pub(super) blind_for: f32,

    pub(super) shot: Shot,
    walked: Option<Vec3A>,
}

impl Rig {
    /// Of the last step.
    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    /// `by.x` turns right and `by.y` looks down.
    pub fn orbit(&mut self, by: Vec2) {
        self.steer(by);
    }

    /// An orbit that lasted the whole of the coming step, as a held stick's does.
    pub fn orbit_through_step(&mut self, by: Vec2) {
        self.stages.orientation.steered = self.steer(by);
    }

    /// A stick is moving the player through the coming step, which lets aim assist pull.
    pub fn note_walking_stick(&mut self) {
        self.stages.orientation.assist.is_stick_in_use = true;
    }

    pub fn change_assist_target(&mut self) {
        self.stages.orientation.assist.forget();
    }

    /// The yaw or the pitch has been set. That is camera input, and no recoil is owed on it.
    pub fn note_angle_set(&mut self, axis: Vec2) {
        self.stages.orientation.kick.owed *= Vec2::ONE - axis;
        self.stages.orientation.note_camera_input(&mut self.shared);
    }

    /// Recoil, signed as [`Self::orbit`].
    pub fn add_kick(&mut self, by: Vec2) {
        let limits = self.limits();
        let turn = self.shared.turn_by_itself(-by, &mut self.intent, &limits);
        self.stages.orientation.kick.add(turn);
    }

    /// The factor on look input, which follows the easing of aim and profiles.
    pub fn sensitivity(&self) -> f32 {
        self.stages.boom.compose(&self.intent, &self.config, &self.profiles)[1].look_scale
    }

    /// The most that the coming step could make of a field of view, in degrees.
    pub fn widest_fov(&self, fov: f32) -> f32 {
        let own = fov * self.config.aim_fov_scale.max(1.0) * self.profiles.widest_fov_scale();
        self.blend.as_ref().map_or(own, |(blend, _)| own.max(blend.widest_fov()))
    }

    pub fn needs_aim_point(&self) -> bool {
        self.config.aim_keeps_point
            && self.blend.is_none()
            && self.stages.boom.is_aim_about_to_shift(&self.intent)
    }

    pub fn zoom(&mut self, metres: f32) {
        self.stages.boom.zoom(metres, &mut self.intent, &self.config);
    }

    /// Shows the intent's distance as it stands.
    pub fn finish_zoom(&mut self) {
        self.stages.boom.finish_zoom();
    }

    pub fn add_shake(&mut self, amount: f32) {
        self.shake.add(amount);
    }

    pub fn add_shake_at(&mut self, position: Vec3A, amount: f32, radius: f32) {
        let distance = position.distance(self.shot.pivot);
        if distance < radius {
            self.shake.add(amount * (1.0 - distance / radius));
        }
    }

    /// Level for the up that was asked for, which the picture may trail. Else a walker would leave the ground.
    pub fn move_direction(&mut self, input: Vec2) -> Vec3A {
        let direction = self.ground() * self.shared.movement.direction(input, self.intent.yaw);
        self.walked = direction.try_normalize().or(self.walked);
        direction
    }

    /// The last direction that was asked for, as a unit vector.
    pub fn walked(&self) -> Option<Vec3A> {
        self.walked
    }

    /// Has movement go by a fixed camera that is turned this way, or with None by the rig's own heading.
    pub fn set_fixed_view(&mut self, rotation: Option<Quat>) {
        /// The sine of the pitch beyond which ahead is the top of the picture.
        const STEEPEST: f32 = 0.9;
        let yaw = rotation.map(|rotation| self.horizon.rotation.inverse() * rotation).and_then(|rotation| {
            let forward = rotation * Vec3A::NEG_Z;
            yaw_of(if forward.y.abs() < STEEPEST { forward } else { Vec3A::Y.cross(rotation * Vec3A::X) })
        });
        self.shared.movement.set_fixed_yaw(yaw, self.intent.yaw);
    }

    pub fn hold_resets(&mut self, hold: ResetHold) {
        self.stages.orientation.reset.hold = hold;
    }

    /// The same axes, turned to the camera's heading.
    pub fn flat_axes(&self) -> Mat3A {
        Mat3A::from_quat(self.ground()) * Mat3A::from_rotation_y(self.shared.movement.yaw(self.intent.yaw))
    }

    /// What a saved yaw needs added, so that it means the same to a camera that came here by no way at all.
    pub fn twist(&self) -> f32 {
        self.horizon.twist()
    }

    pub fn reset_now(&mut self, facing: Option<Mat3A>) {
        let (facing, limits) = (self.in_own_axes(facing), self.limits());
        self.stages.orientation.reset_now(facing, &self.shared, &self.intent, &limits);
    }

    /// Eases to behind a node with these axes, and to the reset's pitch.
    pub fn recenter(&mut self, facing: Mat3A) {
        let goal = Vec2::new(self.yaw_behind(facing), self.limits().limit_pitch(self.config.reset_pitch));
        self.stages.orientation.recenter(goal);
    }

    /// The yaw that looks the way that a node with these axes faces. If that is straight up or down, the present one.
    pub fn yaw_behind(&self, facing: Mat3A) -> f32 {
        let heading = self.in_own_axes(Some(facing)).and_then(|axes| yaw_of(-axes.z_axis));
        heading.map_or(self.intent.yaw, |heading| wrap(heading + self.config.facing_yaw_offset))
    }

    pub fn is_resetting(&self) -> bool {
        self.stages.orientation.reset.is_turning()
    }

    pub fn next_reset_event(&mut self) -> Option<ResetEvent> {
        self.stages.orientation.reset.events.pop_front()
    }

    /// Lands a reset that is under way.
    pub fn finish_reset(&mut self, facing: Option<Mat3A>) {
        let (facing, limits) = (self.in_own_axes(facing), self.limits());
        self.stages.orientation.finish_reset(facing, &mut self.shared, &mut self.intent, &limits);
    }

    /// Makes the next step finish all other easing, but for a blend.
    pub fn cut(&mut self) {
        self.is_placed = false;
    }

    pub fn is_cut_due(&self) -> bool {
        !self.is_placed
    }

    pub fn change_target(&mut self) {
        self.has_new_target = true;
        self.is_placed &= self.config.target_blend_time > 0.0;
    }

    pub fn is_changing_target(&self) -> bool {
        self.has_new_target || self.stages.handover.is_under_way()
    }

    /// Starts from the picture of a blend that is under way, or else from `picture`, or else from the camera that it leaves.
    pub fn start_blend(&mut self, destination: Destination, other: Pose, time: f32, picture: Option<Pose>) {
        let blend = Blend::new(destination, other, time);
        let blend = match (&self.blend, picture) {
            (Some((last, _)), _) => blend.interrupting(last),
            (None, Some(picture)) => blend.starting_at(picture),
            (None, None) => blend,
        };
        self.blend = Some((blend, ThinCache::default()));
    }

    /// The arm's length as zoom, profiles and aiming have it, before any collision.
    pub fn asked_distance(&self) -> f32 {
        self.shared.composition.distance
    }

    /// The camera's own up direction, before any blend is mixed in.
    pub fn own_up(&self) -> Vec3A {
        self.horizon.rotation * Vec3A::Y
    }

    pub fn is_blending(&self) -> bool {
        self.blend.is_some()
    }

    /// Whether a blend is on its way to another camera.
    pub fn is_leaving(&self) -> bool {
        self.blend.as_ref().is_some_and(|(blend, _)| blend.destination == Destination::Other)
    }

    /// Whether a blend has got to its end. Until it is taken, the picture stays with the camera there.
    pub fn has_blend_arrived(&self) -> bool {
        self.blend.as_ref().is_some_and(|(blend, _)| blend.is_over())
    }

    /// Turns a blend back to the rig's own picture, from wherever it has got to.
    pub fn return_from_blend(&mut self, time: f32) {
        if let Some(other) = self.blend.as_ref().map(|(blend, _)| blend.other()) {
            self.start_blend(Destination::Own, other, time, None);
        }
    }

    /// Makes the next step a blend's last.
    pub fn finish_blend(&mut self) {
        if let Some((blend, _)) = &mut self.blend {
            blend.finish();
        }
    }

    /// Returns whether there was one.
    pub fn cancel_blend(&mut self) -> bool {
        self.blend.take().is_some()
    }

    /// Ends a blend that has arrived, and returns where.
    pub fn take_finished_blend(&mut self) -> Option<Destination> {
        self.blend.take_if(|(blend, _)| blend.is_over()).map(|(blend, _)| blend.destination)
    }

    /// The rig is about to miss some time, in which another camera may go on.
    pub fn note_pause(&mut self) {
        if let Some((blend, _)) = &mut self.blend {
            blend.has_stood_still = true;
        }
    }

    pub fn shift_origin(&mut self, offset: Vec3A) {
        self.carry(&Affine3A::from_translation((self.horizon.rotation.inverse() * offset).into()));
        if let Some((blend, thin_cache)) = &mut self.blend {
            blend.shift(offset);
            *thin_cache = ThinCache::default();
        }
        (self.shot, self.blind_for) = (self.shot.moved(offset), LONGEST_BLINDNESS);
    }

    /// Bodies are now where their nodes are.
    pub fn note_physics_tick(&mut self) {
        self.blind_for = 0.0;
    }

    /// Gives every place that the stages know its new coordinates.
    pub(super) fn carry(&mut self, by: &Affine3A) {
        let SharedState { target, shot, .. } = &mut self.shared;
        let before = std::mem::replace(target, by.transform_point3a(*target));
        *shot = shot.moved(by.transform_point3a(shot.pivot) - shot.pivot);
        self.thin_cache.carry(by);
        self.stages.for_each(|stage| stage.shift(by, *target - before));
    }

    /// The level way that it faces, in its own axes.
    pub(super) fn ahead(&self) -> Vec3A {
        -back(self.intent.yaw, 0.0)
    }

    pub(super) fn turn_north(&mut self, by: f32) {
        self.intent.yaw = wrap(self.intent.yaw + by);
        let SharedState { velocity, lag, .. } = &mut self.shared;
        for way in [velocity, &mut lag.trail, &mut lag.lead] {
            *way = Mat3A::from_rotation_y(by) * *way;
        }
        self.stages.for_each(|stage| stage.turn_north(by));
    }

    fn steer(&mut self, by: Vec2) -> Option<Vec2> {
        (by != Vec2::ZERO).then(|| {
            let turn = self.intent.turn(-by, &self.shared.composition.applied_to(&self.config));
            self.stages.orientation.kick.note_turn(turn);
            self.stages.orientation.note_camera_input(&mut self.shared);
            turn
        })
    }

    fn ground(&self) -> Quat {
        self.horizon.tilted_to(self.intent.up, self.ahead())
    }

    fn in_own_axes(&self, facing: Option<Mat3A>) -> Option<Mat3A> {
        facing.map(|axes| Mat3A::from_quat(self.horizon.rotation.inverse()) * axes)
    }

    pub(super) fn limits(&self) -> Config {
        self.shared.composition.applied_to(&self.config)
    }
}
