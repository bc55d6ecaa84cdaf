use glam::Vec3A;

/// Of a critically damped spring, in radians a second. It is within a fiftieth of its goal after one second.
const STIFFNESS: f32 = 6.0;
const NEGLIGIBLE: f32 = 1e-4;

/// Moves the pivot ahead of the target. A spring, so that a sudden start or stop does not jerk the view.
#[derive(Clone, Debug, Default)]
pub struct Lead {
    pub speed: Vec3A,
}

impl Lead {
    pub fn step(&mut self, offset: &mut Vec3A, goal: Vec3A, delta: f32) {
        let gap = *offset - goal;
        if gap.length_squared().max(self.speed.length_squared()) < NEGLIGIBLE * NEGLIGIBLE {
            (*offset, self.speed) = (goal, Vec3A::ZERO);
            return;
        }
        let (swing, left) = ((self.speed + gap * STIFFNESS) * delta, (-STIFFNESS * delta).exp());
        *offset = goal + (gap + swing) * left;
        self.speed = (self.speed - swing * STIFFNESS) * left;
    }
}
