use super::scope::Scope;
use crate::input::{Device, JOYPAD_ANY, obeys_pad};

/// The picker's properties of the same names. The defaults are part of the scene format.
#[derive(Clone, Debug)]
pub struct Config {
    pub max_angle: f32,
    pub max_distance: f32,
    pub distance_weight: f32,
    pub switch_margin: f32,
    pub lock_distance: f32,
    pub lock_grace_time: f32,
    pub lock_next_on_loss: bool,
    pub flick_enabled: bool,
    pub line_of_sight_enabled: bool,
    pub sight_rays_per_update: i32,
    pub hold_scale: f32,
    pub hint_distance: f32,
    pub joypad_device: i32,
    pub keyboard_enabled: bool,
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
            lock_next_on_loss: false,
            flick_enabled: false,
            line_of_sight_enabled: true,
            sight_rays_per_update: 128,
            hold_scale: 1.0,
            hint_distance: 0.0,
            joypad_device: JOYPAD_ANY,
            keyboard_enabled: true,
        }
    }
}

impl Config {
    /// What no device sent, such as a script's action, is always obeyed.
    pub fn obeys(&self, device: Option<Device>) -> bool {
        match device {
            Some(Device::Pad(pad)) => obeys_pad(self.joypad_device, pad),
            Some(_) => self.keyboard_enabled,
            None => true,
        }
    }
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
