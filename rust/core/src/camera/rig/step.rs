use glam::{Affine3A, EulerRot, Mat3A, Quat, Vec2, Vec3, Vec3A};

use super::state::Rig;
use crate::camera::arm::Arm;
use crate::camera::blend::Pose;
use crate::camera::fit::WHOLE;
use crate::camera::stage::{Change, Work};
use crate::camera::world::{Obstacles, Probe, Tilted, World};
use crate::camera::{CameraFrame, Shot};

/// A smaller twist, in radians, is rounding.
const LEAST_TWIST: f32 = 1e-5;

impl Rig {
    /// One update. With no `obstacles`, nothing is in the way.
    pub fn step(&mut self, frame: &CameraFrame, mut obstacles: Option<&mut dyn Obstacles>) -> Shot {
        let change = self.change(frame.target);
        (self.is_placed, self.has_new_target) = (true, false);
        let has_jumped = change.is_jump();
        if change != Change::None || obstacles.is_none() {
            self.stages.for_each(|stage| stage.reset());
            (self.shared.room, self.thin_cache) = (WHOLE, Default::default());
        }
        if self.blind_for > 0.0 && change == Change::None {
            self.blind_for -= frame.real_delta.unwrap_or(frame.delta);
            obstacles = None;
        }
        self.tilt(if has_jumped { f32::INFINITY } else { frame.delta });

        let lent = obstacles.as_mut().map(|obstacles| &mut **obstacles as &mut dyn Obstacles);
        self.shot = if self.horizon.is_level() {
            self.compose(frame, change, lent)
        } else {
            let to_world = Mat3A::from_quat(self.horizon.rotation);
            let mut tilted = lent.map(|obstacles| Tilted { obstacles, to_world });
            let tilted = tilted.as_mut().map(|tilted| tilted as &mut dyn Obstacles);
            self.compose(&frame.turned(to_world.transpose()), change, tilted).turned(self.horizon.rotation)
        };
        let own_share = self.step_blend(frame, change, obstacles);

        let shot = &mut self.shot;
        let shake = self.shake.step(&self.config, frame.delta) * own_share;
        if shake != Vec3::ZERO {
            shot.shake = Quat::from_euler(EulerRot::YXZ, shake.x, shake.y, shake.z);
            shot.rotation *= shot.shake;
        }
        let nearness = self.config.fade_distance - shot.position.distance(shot.head);
        shot.target_fade = if nearness > 0.0 { nearness / self.config.fade_distance } else { 0.0 };
        *shot
    }

    /// Whether the coming step does not follow on from the last, with the target there.
    pub fn is_jump_due(&self, target: Option<Vec3A>) -> bool {
        self.change(target) != Change::None
    }

    fn change(&self, target: Option<Vec3A>) -> Change {
        match target.map(|target| self.horizon.rotation.inverse() * target) {
            _ if !self.is_placed => Change::Cut,
            _ if self.has_new_target => Change::NewTarget,
            Some(target) if self.config.is_teleport(self.shared.target.distance(target)) => Change::Teleport,
            _ => Change::None,
        }
    }

    /// The last shot, carried along with a target that has `moved` since, as far as there is room for a near plane
    /// of `radius`. Nothing is kept of this: the next step takes in the whole move.
    pub fn shot_after_late_move(
        &self,
        moved: Vec3A,
        radius: f32,
        obstacles: Option<&mut dyn Obstacles>,
    ) -> Shot {
        // An axis that is smoothed trails the target anyway.
        let (upright, config) = (moved.project_onto_normalized(self.shot.up), self.limits());
        let level_share = f32::from(config.horizontal_half_life == 0.0);
        let moved = (moved - upright) * level_share + upright * f32::from(config.vertical_half_life == 0.0);
        let blocked_at = obstacles
            .filter(|_| moved != Vec3A::ZERO)
            .and_then(|obstacles| obstacles.cast(self.shot.position, moved, radius));
        let position = self.shot.position + moved * blocked_at.map_or(1.0, |(free, _)| free);
        Shot { position, ..self.shot.moved(moved) }
    }

    /// Brings a blend's shot up to date with an other camera that has moved since the step.
    pub fn follow_other_camera(&mut self, other: Pose, fov: f32) {
        if let Some((blend, _)) = &mut self.blend {
            blend.see_other(other);
            self.show_blend(fov);
        }
    }

    fn tilt(&mut self, delta: f32) {
        let (before, ahead) = (self.horizon.rotation, self.ahead());
        let twist = self.horizon.step(self.intent.up, ahead, self.config.up_half_life, delta);
        if self.horizon.rotation != before {
            self.carry(&Affine3A::from_quat(self.horizon.rotation.inverse() * before));
        }
        if twist.abs() > LEAST_TWIST {
            self.turn_north(twist);
        }
    }

    /// The rig's own picture, with Y up.
    fn compose(
        &mut self,
        frame: &CameraFrame,
        change: Change,
        obstacles: Option<&mut dyn Obstacles>,
    ) -> Shot {
        let real_delta = frame.real_delta.unwrap_or(frame.delta);
        self.intent.distance = self.config.limit_distance(self.intent.distance);
        self.intent.pitch = self.config.limit_pitch(self.intent.pitch);
        let profile_delta = if frame.is_paused { real_delta } else { frame.delta };
        self.profiles
            .step(if change == Change::Cut { f32::INFINITY } else { profile_delta }, change.is_jump());
        self.thin_cache.begin_step(self.config.thin_obstacle_width, real_delta);
        let mut work = Work {
            frame,
            real_delta,
            change,
            up: self.horizon.rotation.inverse() * self.intent.up,
            intent: &mut self.intent,
            profiles: &self.profiles,
            config: self.config.clone(),
            last_velocity: self.shared.velocity,
            state: &mut self.shared,
            world: obstacles.map(|obstacles| World::new(obstacles, &mut self.thin_cache)),
            aim: 0.0,
            is_aim_shifting: false,
            arm: Arm::default(),
            settled_sideways: 0.0,
            longest_arm: f32::INFINITY,
            probe: Probe::default(),
            view: Vec2::ZERO,
            recoil: Vec2::ZERO,
            lock_aim: None,
            shot: Shot::default(),
        };
        self.stages.for_each(|stage| stage.step(&mut work));
        self.shared.shot = work.shot;
        self.shared.shot
    }

    /// Returns the share of the picture that is the rig's own.
    fn step_blend(
        &mut self,
        frame: &CameraFrame,
        change: Change,
        obstacles: Option<&mut dyn Obstacles>,
    ) -> f32 {
        let Some((blend, thin_cache)) = &mut self.blend else { return 1.0 };
        if change == Change::Teleport {
            blend.note_teleport();
        }
        let Shot { position, rotation, up, fov_scale, head, .. } = self.shot;
        blend.step(
            Pose { position, rotation, up, fov: frame.fov * fov_scale },
            frame.other_camera,
            frame.delta,
        );
        if let Some(obstacles) = obstacles.filter(|_| !blend.is_over()) {
            thin_cache.begin_step(self.config.thin_obstacle_width, frame.delta);
            blend.steer(head, frame.near_plane_radius, &mut World::new(obstacles, thin_cache));
        }
        let own_share = blend.own_share();
        self.show_blend(frame.fov);
        own_share
    }

    fn show_blend(&mut self, fov: f32) {
        if let Some(picture) = self.blend.as_mut().and_then(|(blend, _)| blend.picture(self.horizon.rotation))
        {
            let Pose { position, rotation, up, .. } = picture;
            let rotation = rotation * self.shot.shake;
            self.shot = Shot { position, rotation, up, fov_scale: picture.fov / fov, ..self.shot };
        }
    }
}
