use glam::{Affine3A, EulerRot, Mat3A, Quat, Vec2, Vec3, Vec3A};

use super::state::Rig;
use crate::camera::blend::Pose;
use crate::camera::heading::back;
use crate::camera::profile::Composition;
use crate::camera::stage::arm::Arm;
use crate::camera::stage::collision::ArmLine;
use crate::camera::stage::follow::Leeway;
use crate::camera::stage::handover::Handover;
use crate::camera::world::{Obstacles, Tilted, World};
use crate::camera::{CameraFrame, Config, Shot};

/// A smaller twist, in radians, is rounding.
const LEAST_TWIST: f32 = 1e-5;

/// How a step follows on from the last.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    None,
    NewTarget,
    Teleport,
    /// It ends the player's own easing too, which a teleport does not.
    Cut,
}

impl Change {
    fn is_jump(self) -> bool {
        matches!(self, Self::Teleport | Self::Cut)
    }
}

impl Rig {
    /// One update. With no `obstacles`, nothing is in the way.
    pub fn step(&mut self, frame: &CameraFrame, mut obstacles: Option<&mut dyn Obstacles>) -> Shot {
        let change = self.change(frame.target);
        (self.is_placed, self.has_new_target) = (true, false);
        let has_jumped = change.is_jump();
        if change != Change::None || obstacles.is_none() {
            (self.head, self.collision, self.thin_cache) = Default::default();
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
            Some(target) if self.config.is_teleport(self.follow.target.distance(target)) => Change::Teleport,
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
        // Collision must keep up with the player's turning, so it goes by the same clock.
        let real = &CameraFrame { delta: frame.real_delta.unwrap_or(frame.delta), ..*frame };
        let easing = |delta| if change == Change::Cut { f32::INFINITY } else { delta };
        let has_jumped = change.is_jump();
        self.intent.distance = self.config.limit_distance(self.intent.distance);
        self.intent.pitch = self.config.limit_pitch(self.intent.pitch);
        self.profiles.step(easing(frame.delta), has_jumped);
        let mut arm;
        (arm, self.composition) =
            self.boom.step(&self.intent, &self.config, &self.profiles, easing(real.delta));
        let config = &self.composition.applied_to(&self.config);
        if change != Change::None {
            let handover = Handover::new(&self.own_shot, self.follow.velocity, self.handover.as_ref());
            self.handover = (change == Change::NewTarget).then_some(handover);
        }
        self.follow.step(frame, config, self.leeway(&arm, frame), change != Change::None);

        let Self { follow, orientation, .. } = self;
        self.thin_cache.begin_step(config.thin_obstacle_width, real.delta);
        let mut world = obstacles.map(|obstacles| World::new(obstacles, &mut self.thin_cache));
        arm.head = self.head.place(follow.target, config.pivot_height);
        let mut room = world.as_mut().map(|world| {
            let (head, probe) = self.head.step(follow.target, config.pivot_height, config, real, world);
            follow.keep_lag_clear(head, probe.with_skins(3.0), world);
            arm.head = head;
            (probe, world)
        });

        (arm.lag, orientation.velocity) = (follow.lag(), follow.velocity);
        orientation.is_reset_suspended = self.composition.suspends_reset;
        let lent = room.as_mut().map(|(probe, world)| (*probe, &mut **world));
        let mut view = orientation.step(&mut arm, &mut self.intent, config, frame, has_jumped, lent);
        if config.aim_keeps_point && change == Change::None && frame.lock_point.is_none() {
            let steady = ArmLine::new(Arm { lag: Vec3A::ZERO, ..arm }, frame.safe_tilt());
            let (eye, height) = (steady.offset(self.collision.kept(&steady)), arm.head.y - follow.target.y);
            frame.aim_point.inspect(|&point| orientation.aim_keeper.hold(point - arm.head - arm.lag));
            let turn =
                orientation.aim_keeper.step(eye, height, view, self.boom.is_aim_shifting(), real.delta);
            let turn = orientation.turn_by_itself(turn, &mut self.intent, config);
            (view, arm.angles) = (view + turn, arm.angles + turn);
        } else {
            orientation.aim_keeper = Default::default();
        }

        let steady = ArmLine::new(Arm { lag: Vec3A::ZERO, ..arm }, frame.safe_tilt());
        let at_rest = steady.offset(self.collision.kept(&steady).with_z(f32::INFINITY));
        follow.keep_feet_in_picture(at_rest + arm.head - follow.target, view, frame);
        follow.keep_head_in_picture(at_rest, view, frame);
        let line = ArmLine::new(Arm { lag: follow.lag(), ..arm }, frame.safe_tilt());
        let pace = if real.delta > frame.delta { frame.delta / real.delta } else { 1.0 };
        let position = match room {
            Some((probe, world)) => {
                self.collision.step(&line, follow.velocity * pace, probe, config, real, world)
            }
            None => self.collision.place(&line),
        };
        orientation.assist.sight = (position - arm.head, -back(view.x, view.y));
        let shot =
            shot_from(position, view, &line, self.collision.kept(&line), follow.trail, &self.composition);
        let on_the_way = self
            .handover
            .as_mut()
            .map(|handover| handover.step(shot, config.target_blend_time, frame, world.as_mut()));
        self.handover.take_if(|handover| handover.is_over());
        self.own_shot = on_the_way.unwrap_or(shot);
        self.own_shot
    }

    /// Looking ahead would drag the crosshair off an aim, and carry the pivot past a locked enemy.
    fn leeway(&self, arm: &Arm, frame: &CameraFrame) -> Leeway {
        let Config { vertical_dead_zone, look_ahead_time, .. } = self.config;
        let at_ease = if frame.lock_point.is_some() { 0.0 } else { 1.0 - self.boom.aim() };
        Leeway {
            dead_zone: vertical_dead_zone * arm.third_person_share(),
            look_ahead_time: look_ahead_time * arm.third_person_share() * at_ease,
            up: self.horizon.rotation.inverse() * self.intent.up,
        }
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
        if let Some(obstacles) = obstacles {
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

fn shot_from(
    position: Vec3A,
    view: Vec2,
    line: &ArmLine,
    kept: Vec3A,
    trail: Vec3A,
    composition: &Composition,
) -> Shot {
    let shares = line.shares(kept);
    let lag_shares = Vec3A::new(shares.x, 1.0, shares.x) * shares.z;
    Shot {
        position,
        rotation: Quat::from_euler(EulerRot::YXZ, view.x, view.y, composition.roll),
        fov_scale: composition.fov_scale,
        pivot: line.arm.head + line.arm.lag * lag_shares,
        head: line.arm.head + trail * lag_shares,
        ..Shot::default()
    }
}
