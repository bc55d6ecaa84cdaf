use glam::{Mat3A, Vec3A};

/// The axes of the ground under the player: Y is up and -Z is north. On level ground they are the world's.
///
/// North is the level way that is nearest the world's -Z. So a planet has two poles, and north
/// at any place on it does not depend on the way there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level(Option<Mat3A>);

impl Level {
    /// `up` is of unit length.
    pub fn of(up: Vec3A) -> Self {
        Self((up != Vec3A::Y).then(|| {
            // At a pole, as if the player had walked straight there from the top.
            let east = up.cross(Vec3A::Z).try_normalize().unwrap_or(Vec3A::X);
            Mat3A::from_cols(east, up, east.cross(up))
        }))
    }

    /// None if they are the world's.
    #[inline]
    pub fn axes(&self) -> Option<Mat3A> {
        self.0
    }

    pub fn to_world(&self, vector: Vec3A) -> Vec3A {
        self.0.map_or(vector, |axes| axes * vector)
    }

    pub fn to_level(&self, vector: Vec3A) -> Vec3A {
        self.0.map_or(vector, |axes| axes.transpose() * vector)
    }
}
