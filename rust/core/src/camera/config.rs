use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shoulder {
    Right,
    Left,
    Center,
}

impl Shoulder {
    pub fn side(self) -> f32 {
        match self {
            Self::Right => 1.0,
            Self::Left => -1.0,
            Self::Center => 0.0,
        }
    }

    /// A centred camera aims over the right, or the player would hide the crosshair.
    pub fn aiming_side(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    pub fn swapped(self) -> Self {
        if self == Self::Right { Self::Left } else { Self::Right }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ResetMode {
    Off,
    Cardinal,
    BehindTarget,
    BehindMotion,
}

/// The tuning: the camera's properties of the same names. The defaults are part of the scene format.
#[derive(Clone, Debug)]
pub struct Config {
    pub pivot_height: f32,
    pub horizontal_half_life: f32,
    pub vertical_half_life: f32,
    pub max_follow_lag: f32,
    pub teleport_distance: f32,
    pub vertical_dead_zone: f32,
    pub look_ahead_time: f32,
    pub target_blend_time: f32,
    pub up_half_life: f32,

    pub shoulder_offset: f32,
    pub shoulder_swap_time: f32,

    pub min_pitch: f32,
    pub max_pitch: f32,
    pub min_distance: f32,
    pub max_distance: f32,
    pub zoom_time: f32,

    pub reset_mode: ResetMode,
    pub reset_delay: f32,
    pub reset_speed: f32,
    pub reset_heading_count: i32,
    pub reset_north: f32,
    pub reset_pitch_enabled: bool,
    pub reset_pitch: f32,
    pub facing_yaw_offset: f32,
    pub reset_min_speed: f32,
    pub slope_follow: f32,

    pub collision_radius: f32,
    pub collision_hold_time: f32,
    pub collision_recovery_time: f32,
    pub thin_obstacle_width: f32,
    pub fade_distance: f32,

    pub aim_distance: f32,
    pub aim_shoulder_offset: f32,
    pub aim_height_offset: f32,
    pub aim_fov_scale: f32,
    pub aim_time: f32,
    pub aim_sensitivity_scale: f32,
    pub aim_keeps_point: bool,
    pub kick_recovery_time: f32,
    pub aim_assist_angle: f32,
    pub aim_assist_slowdown: f32,
    pub aim_assist_pull: f32,
    pub lock_on_max_speed: f32,

    pub shake_angle: f32,
    pub shake_frequency: f32,
    pub shake_decay: f32,
    pub motion_scale: f32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            pivot_height: 1.5,
            horizontal_half_life: 0.0,
            vertical_half_life: 0.05,
            max_follow_lag: 2.0,
            teleport_distance: 10.0,
            vertical_dead_zone: 0.0,
            look_ahead_time: 0.0,
            target_blend_time: 0.0,
            up_half_life: 0.1,
            shoulder_offset: 0.8,
            shoulder_swap_time: 0.2,
            min_pitch: (-80f32).to_radians(),
            max_pitch: 60f32.to_radians(),
            min_distance: 1.5,
            max_distance: 12.0,
            zoom_time: 0.15,
            reset_mode: ResetMode::Cardinal,
            reset_delay: 2.0,
            reset_speed: 90f32.to_radians(),
            reset_heading_count: 4,
            reset_north: 0.0,
            reset_pitch_enabled: false,
            reset_pitch: (-10f32).to_radians(),
            facing_yaw_offset: 0.0,
            reset_min_speed: 0.5,
            slope_follow: 0.0,
            collision_radius: 0.2,
            collision_hold_time: 0.1,
            collision_recovery_time: 0.5,
            thin_obstacle_width: 0.25,
            fade_distance: 0.8,
            aim_distance: 2.0,
            aim_shoulder_offset: 0.6,
            aim_height_offset: 0.0,
            aim_fov_scale: 0.7,
            aim_time: 0.2,
            aim_sensitivity_scale: 0.6,
            aim_keeps_point: false,
            kick_recovery_time: 0.3,
            aim_assist_angle: 6f32.to_radians(),
            aim_assist_slowdown: 0.5,
            aim_assist_pull: 0.3,
            lock_on_max_speed: 0.0,
            shake_angle: 3f32.to_radians(),
            shake_frequency: 20.0,
            shake_decay: 1.5,
            motion_scale: 1.0,
        }
    }
}

impl Config {
    pub fn is_teleport(&self, step: f32) -> bool {
        self.teleport_distance > 0.0 && step > self.teleport_distance
    }

    pub fn limit_pitch(&self, pitch: f32) -> f32 {
        between(pitch, self.min_pitch, self.max_pitch)
    }

    pub fn limit_distance(&self, distance: f32) -> f32 {
        between(distance, self.min_distance, self.max_distance)
    }
}

/// Limits may be set in either order, so they may be the wrong way round.
pub(super) fn between(value: f32, a: f32, b: f32) -> f32 {
    value.clamp(a.min(b), a.max(b))
}
