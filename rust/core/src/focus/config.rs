use super::scope::Scope;

/// The picker's properties of the same names. The defaults are part of the scene format.
#[derive(Clone, Debug)]
pub struct Config {
    pub max_angle: f32,
    pub max_distance: f32,
    pub distance_weight: f32,
    pub switch_margin: f32,
    pub lock_distance: f32,
    pub lock_grace_time: f32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            // acos(0.9), written out so that every platform has the same default.
            max_angle: 0.451_026_8,
            max_distance: 4.0,
            distance_weight: 0.0,
            switch_margin: 1f32.to_radians(),
            lock_distance: 0.0,
            lock_grace_time: 1.0,
        }
    }
}

impl Config {
    pub fn focus_scope(&self) -> Scope {
        Scope { reach: self.reach(), max_angle: self.max_angle }
    }

    pub fn lock_scope(&self) -> Scope {
        Scope { reach: self.lock_reach(), max_angle: self.max_angle }
    }

    /// Cycling goes by the picture, and not by the cone.
    pub fn cycle_scope(&self) -> Scope {
        Scope { reach: self.lock_reach(), max_angle: std::f32::consts::FRAC_PI_2 }
    }

    fn reach(&self) -> f32 {
        if self.max_distance > 0.0 { self.max_distance } else { f32::INFINITY }
    }

    pub fn lock_reach(&self) -> f32 {
        if self.lock_distance > 0.0 { self.lock_distance } else { self.reach() }
    }
}
