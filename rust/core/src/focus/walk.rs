//! The way that the player last walked, as seen from where they have been.

use glam::Vec3A;

/// In metres. Less is a sway, and more in one step is a teleport.
const SHORTEST_STEP: f32 = 0.05;
const LONGEST_STEP: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Walk {
    last_position: Option<Vec3A>,
    heading: Vec3A,
}

impl Walk {
    /// Returns a unit vector, or zero until they have moved.
    pub fn track(&mut self, position: Vec3A, up: Vec3A) -> Vec3A {
        let step = (position - *self.last_position.get_or_insert(position)).reject_from_normalized(up);
        if (SHORTEST_STEP..LONGEST_STEP).contains(&step.length()) {
            self.heading = step.normalize();
        }
        if step.length() >= SHORTEST_STEP || !step.is_finite() {
            self.last_position = Some(position);
        }
        self.heading
    }
}
