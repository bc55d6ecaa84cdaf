use glam::{EulerRot, FloatExt, Quat, Vec3A};

use super::state::Rig;
use crate::camera::stage::arm::Arm;
use crate::camera::stage::collision::Line;
use crate::camera::world::{Obstacles, World};
use crate::camera::{Frame, Shot};

impl Rig {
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
