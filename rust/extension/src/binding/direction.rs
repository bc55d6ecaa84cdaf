use glam::Vec3A;
use godot::prelude::*;

use super::argument::given_as_it_is;
use super::{Stored, ToEngine, ToGlam, Value};

/// A Vector3 of which only the direction counts, so that zero is refused.
#[derive(Clone, Copy, Debug, Default, GodotConvert, Var, Export)]
#[godot(transparent)]
pub struct Direction(Vector3);

given_as_it_is!(Direction);

impl Value for Direction {
    fn fault(&self) -> Option<String> {
        let is_zero = !self.0.to_glam().abs().max_element().is_normal();
        self.0.fault().or_else(|| is_zero.then(|| "a vector of zero has no direction".into()))
    }
}

/// It is kept at unit length.
impl Stored<Direction> for Vec3A {
    fn read(&self) -> Direction {
        Direction(self.to_engine())
    }

    fn write(&mut self, direction: Direction) -> bool {
        let given = direction.0.to_glam();
        // Scaled first, since its length may be beyond single precision.
        let unit = (given / given.abs().max_element()).normalize();
        std::mem::replace(self, if unit.abs_diff_eq(given, 3e-7) { given } else { unit }) != *self
    }
}
