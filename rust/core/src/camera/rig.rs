use glam::{EulerRot, FloatExt, Quat, Vec2, Vec3A};

use super::easing::{Ease, progressed};
use super::heading::wrap;
use super::stage::collision::{Arm, Collision, Resolved};
use super::stage::follow::Follow;
use super::stage::orientation::lock_on;
use super::stage::orientation::movement::MovementFrame;
use super::stage::orientation::reset::{Bearings, Reset};
use super::stage::shake::Shake;
use super::{Config, Obstacles, ResetEvent};

/// What the engine says of one update.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub delta: f32,
    /// The time that the target's movement covers: see [`super::TargetClock`].
    pub target_delta: f32,
    /// With none, the camera orbits where the target last was.
    pub target: Option<Vec3A>,
    /// How far the target really went, if it is drawn less evenly than it moves.
    pub target_motion: Option<Vec3A>,
    pub facing: Option<f32>,
    pub lock_point: Option<Vec3A>,
    pub near_plane_radius: f32,
    pub half_height_angle: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub position: Vec3A,
    pub rotation: Quat,
    pub pivot: Vec3A,
    pub fov_scale: f32,
    pub target_fade: f32,
}

/// The whole state of a shoulder camera.
#[derive(Clone, Debug)]
pub struct Rig {
    pub config: Config,
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
    placed: bool,
    had_input: bool,
    follow: Follow,
    side: Ease,
    aiming_side: Ease,
    aim: Ease,
    /// The shown distance less `distance`, when the last zoom began.
    zoom_gap: f32,
    zoom_progress: f32,
    reset: Reset,
    movement: MovementFrame,
    collision: Collision,
    shake: Shake,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            config: Config::default(),
            yaw: 0.0,
            pitch: (-10f32).to_radians(),
            distance: 5.0,
            placed: false,
            had_input: false,
            follow: Follow::default(),
            side: Ease::default(),
            aiming_side: Ease::default(),
            aim: Ease::default(),
            zoom_gap: 0.0,
            zoom_progress: 1.0,
            reset: Reset::default(),
            movement: MovementFrame::default(),
            collision: Collision::default(),
            shake: Shake::default(),
        }
    }
}

impl Rig {
    /// `by.x` turns right and `by.y` looks down.
    pub fn orbit(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.yaw = wrap(self.yaw - by.x);
            self.pitch = self.config.limit_pitch(self.config.limit_pitch(self.pitch) - by.y);
            self.note_camera_input();
        }
    }

    /// An orbit that lasted the whole of the coming step, as a held stick's does.
    pub fn orbit_through_step(&mut self, by: Vec2) {
        self.orbit(by);
        self.had_input |= by != Vec2::ZERO;
    }

    pub fn note_camera_input(&mut self) {
        self.reset.interrupt();
        self.movement.player_turned_camera();
    }

    /// The factor on look input, which follows the aim's easing.
    pub fn sensitivity(&self) -> f32 {
        1f32.lerp(self.config.aim_sensitivity_scale, self.aim.value())
    }

    pub fn zoom(&mut self, metres: f32) {
        let shown = self.shown_distance();
        self.distance = self.config.limit_distance(self.config.limit_distance(self.distance) + metres);
        (self.zoom_gap, self.zoom_progress) = (shown - self.distance, 0.0);
    }

    /// Shows `distance` as it stands.
    pub fn finish_zoom(&mut self) {
        self.zoom_progress = 1.0;
    }

    pub fn add_shake(&mut self, amount: f32) {
        self.shake.add(amount);
    }

    pub fn move_direction(&mut self, input: Vec2) -> Vec3A {
        self.movement.direction(input, self.yaw)
    }

    pub fn reset_now(&mut self, facing: Option<f32>) {
        self.reset.request(self.angles(), self.bearings(facing), &self.config);
    }

    pub fn is_resetting(&self) -> bool {
        self.reset.is_turning()
    }

    pub fn next_reset_event(&mut self) -> Option<ResetEvent> {
        self.reset.events.pop_front()
    }

    /// Lands a reset that is under way.
    pub fn finish_reset(&mut self, facing: Option<f32>) {
        let landed = self.reset.finish(self.angles(), self.bearings(facing), &self.config);
        self.movement.camera_turned_itself(wrap(landed.x - self.yaw));
        (self.yaw, self.pitch) = landed.into();
    }

    /// Makes the next step finish all other easing.
    pub fn cut(&mut self) {
        self.placed = false;
    }

    pub fn is_cut_due(&self) -> bool {
        !self.placed
    }

    /// One update. With no `world`, nothing is in the way.
    pub fn step(&mut self, frame: &Frame, world: Option<&mut dyn Obstacles>) -> Pose {
        let is_cut = !std::mem::replace(&mut self.placed, true);
        self.follow_target(frame, is_cut);
        let mut arm = self.ease_arm(frame.delta, is_cut);
        self.turn(frame, &arm, is_cut);
        arm.angles = self.angles();
        let resolved = match world {
            Some(world) => {
                self.collision.resolve(&arm, frame.near_plane_radius, &self.config, frame.delta, world)
            }
            None => {
                self.collision = Collision::default();
                Resolved { pivot: arm.pivot(), camera: arm.camera(), lag: arm.lag }
            }
        };
        self.follow.lag = resolved.lag;

        let shake = self.shake.step(&self.config, frame.delta);
        let nearness = self.config.fade_distance - resolved.camera.distance(resolved.pivot);
        Pose {
            position: resolved.camera,
            rotation: Quat::from_euler(EulerRot::YXZ, self.yaw + shake.x, self.pitch + shake.y, shake.z),
            pivot: resolved.pivot,
            fov_scale: 1f32.lerp(self.config.aim_fov_scale, self.aim.value()),
            target_fade: if nearness > 0.0 { nearness / self.config.fade_distance } else { 0.0 },
        }
    }

    fn follow_target(&mut self, frame: &Frame, is_cut: bool) {
        let target = frame.target.unwrap_or(self.follow.target);
        if is_cut || self.config.is_teleport(self.follow.target.distance(target)) {
            self.follow = Follow::at(target);
            self.collision = Collision::default();
        } else {
            let moved = frame.target_motion.unwrap_or(target - self.follow.target);
            self.follow.step(target, moved, &self.config, frame.target_delta);
        }
    }

    fn turn(&mut self, frame: &Frame, arm: &Arm, is_cut: bool) {
        self.movement.step(frame.delta);
        let (before, bearings) = (self.angles(), self.bearings(frame.facing));
        let had_input = std::mem::take(&mut self.had_input);
        let after = if let Some(point) = frame.lock_point {
            self.note_camera_input();
            let offset = point - arm.pivot();
            let delta = if is_cut { f32::MAX } else { frame.delta };
            lock_on::turn_toward(before, offset, arm.sideways, frame.half_height_angle, delta)
        } else if had_input {
            before
        } else {
            let after = self.reset.step(before, bearings, &self.config, frame.delta);
            self.movement.camera_turned_itself(wrap(after.x - before.x));
            after
        };
        (self.yaw, self.pitch) = (after.x, self.config.limit_pitch(after.y));
    }

    fn ease_arm(&mut self, delta: f32, is_cut: bool) -> Arm {
        let config = &self.config;
        let ease = |ease: &mut Ease, goal: f32, duration: f32| {
            if is_cut {
                *ease = Ease::at(goal);
            }
            ease.step(goal, duration, delta)
        };
        let side = ease(&mut self.side, config.shoulder.side(), config.shoulder_swap_time);
        let aiming_side =
            ease(&mut self.aiming_side, config.shoulder.aiming_side(), config.shoulder_swap_time);
        let aim = ease(&mut self.aim, f32::from(config.aiming), config.aim_time);
        self.zoom_progress =
            if is_cut { 1.0 } else { progressed(self.zoom_progress, config.zoom_time, delta) };
        self.distance = config.limit_distance(self.distance);
        Arm {
            target: self.follow.target,
            height: config.pivot_height + config.aim_height_offset * aim,
            lag: self.follow.lag,
            sideways: (side * config.shoulder_offset).lerp(aiming_side * config.aim_shoulder_offset, aim),
            distance: self.boom_length(aim),
            angles: self.angles(),
        }
    }

    fn boom_length(&self, aim: f32) -> f32 {
        self.shown_distance().lerp(self.config.aim_distance, aim)
    }

    /// Zoom eases out only: easing in as well would stall it on every notch of the wheel.
    fn shown_distance(&self) -> f32 {
        self.config.limit_distance(self.distance + self.zoom_gap * (1.0 - self.zoom_progress).powi(2))
    }

    fn angles(&self) -> Vec2 {
        Vec2::new(self.yaw, self.config.limit_pitch(self.pitch))
    }

    fn bearings(&self, facing: Option<f32>) -> Bearings {
        Bearings { facing, velocity: self.follow.velocity }
    }
}
