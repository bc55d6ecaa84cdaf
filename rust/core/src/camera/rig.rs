use glam::{EulerRot, FloatExt, Mat3A, Quat, Vec2, Vec3A};

use super::heading::wrap;
use super::stage::arm::{Arm, Boom};
use super::stage::collision::{Collision, Line};
use super::stage::follow::Follow;
use super::stage::head::Head;
use super::stage::orientation::{Orientation, ResetEvent};
use super::stage::shake::Shake;
use super::world::{Obstacles, Verdicts, World};
use super::{Config, Frame, Intent, Shot};

/// The whole state of a shoulder camera.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub config: Config,
    pub intent: Intent,
    is_placed: bool,
    follow: Follow,
    head: Head,
    boom: Boom,
    orientation: Orientation,
    collision: Collision,
    shake: Shake,
    verdicts: Verdicts,
}

impl Rig {
    /// `by.x` turns right and `by.y` looks down.
    pub fn orbit(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            let angles = self.intent.angles(&self.config) - by;
            (self.intent.yaw, self.intent.pitch) = (wrap(angles.x), self.config.limit_pitch(angles.y));
            self.note_camera_input();
        }
    }

    /// An orbit that lasted the whole of the coming step, as a held stick's does.
    pub fn orbit_through_step(&mut self, by: Vec2) {
        self.orbit(by);
        self.orientation.is_steered |= by != Vec2::ZERO;
    }

    pub fn note_camera_input(&mut self) {
        self.orientation.note_camera_input();
    }

    /// The factor on look input, which follows the aim's easing.
    pub fn sensitivity(&self) -> f32 {
        1f32.lerp(self.config.aim_sensitivity_scale, self.boom.aim())
    }

    pub fn zoom(&mut self, metres: f32) {
        self.boom.zoom(metres, &mut self.intent, &self.config);
    }

    /// Shows the intent's distance as it stands.
    pub fn finish_zoom(&mut self) {
        self.boom.finish_zoom();
    }

    pub fn add_shake(&mut self, amount: f32) {
        self.shake.add(amount);
    }

    pub fn move_direction(&mut self, input: Vec2) -> Vec3A {
        self.orientation.movement.direction(input, self.intent.yaw)
    }

    pub fn reset_now(&mut self, facing: Option<Mat3A>) {
        self.orientation.reset_now(facing, &self.intent, &self.config);
    }

    pub fn is_resetting(&self) -> bool {
        self.orientation.reset.is_turning()
    }

    pub fn next_reset_event(&mut self) -> Option<ResetEvent> {
        self.orientation.reset.events.pop_front()
    }

    /// Lands a reset that is under way.
    pub fn finish_reset(&mut self, facing: Option<Mat3A>) {
        self.orientation.finish_reset(facing, &mut self.intent, &self.config);
    }

    /// Makes the next step finish all other easing.
    pub fn cut(&mut self) {
        self.is_placed = false;
    }

    pub fn is_cut_due(&self) -> bool {
        !self.is_placed
    }

    /// One update. With no `obstacles`, nothing is in the way.
    pub fn step(&mut self, frame: &Frame, obstacles: Option<&mut dyn Obstacles>) -> Shot {
        let Self { config, intent, follow, .. } = self;
        let is_cut = !std::mem::replace(&mut self.is_placed, true);
        let has_jumped = follow.step(frame, config, is_cut);
        if has_jumped || obstacles.is_none() {
            (self.head, self.collision, self.verdicts) = Default::default();
        }
        self.verdicts.begin_step(config.thin_obstacle_width, frame.delta);
        let mut world = obstacles.map(|obstacles| World::new(obstacles, &mut self.verdicts));

        intent.distance = config.limit_distance(intent.distance);
        let mut arm = self.boom.step(intent, config, frame.delta, is_cut);
        let height = config.pivot_height + config.aim_height_offset * self.boom.aim();
        arm.head = follow.target + Vec3A::Y * height;
        let mut room = world.as_mut().map(|world| {
            let (head, probe) = self.head.step(follow.target, height, config, frame, world);
            follow.keep_lag_clear(head, probe.with_skins(3.0), world);
            arm.head = head;
            (probe, world)
        });

        (arm.lag, self.orientation.velocity) = (follow.lag, follow.velocity);
        let lent = room.as_mut().map(|(probe, world)| (*probe, &mut **world));
        let view = self.orientation.step(&mut arm, intent, config, frame, has_jumped, lent);

        let steady = Line::new(Arm { lag: Vec3A::ZERO, ..arm }, frame.safe_tilt());
        let at_rest = steady.offset(self.collision.kept(&steady).with_z(f32::INFINITY));
        follow.keep_head_in_picture(at_rest, view, frame);
        let line = Line::new(Arm { lag: follow.lag, ..arm }, frame.safe_tilt());
        let position = match room {
            Some((probe, world)) => self.collision.step(&line, follow.velocity, probe, config, frame, world),
            None => arm.head + line.arm.offset(),
        };

        let shares = line.shares(self.collision.kept(&line));
        let pivot = arm.head + line.lag(shares.x) * shares.z;
        let nearness = config.fade_distance - position.distance(pivot);
        let shake = self.shake.step(config, frame.delta);
        Shot {
            position,
            rotation: Quat::from_euler(EulerRot::YXZ, view.x + shake.x, view.y + shake.y, shake.z),
            fov_scale: 1f32.lerp(config.aim_fov_scale, self.boom.aim()),
            pivot,
            target_fade: if nearness > 0.0 { nearness / config.fade_distance } else { 0.0 },
        }
    }
}
