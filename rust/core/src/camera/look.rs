//! From pointer, stick and finger movement to an orbit.

use glam::Vec2;

/// The camera's properties of the same names.
#[derive(Clone, Debug)]
pub struct LookConfig {
    pub mouse_sensitivity: f32,
    pub stick_speed: f32,
    pub stick_deadzone: f32,
    pub stick_exponent: f32,
    pub stick_acceleration_time: f32,
    pub invert_x: bool,
    pub invert_y: bool,
    pub look_y_scale: f32,
    pub zoom_step: f32,
}

impl Default for LookConfig {
    fn default() -> Self {
        Self {
            mouse_sensitivity: 0.002,
            stick_speed: 180f32.to_radians(),
            stick_deadzone: 0.15,
            stick_exponent: 2.0,
            stick_acceleration_time: 0.0,
            invert_x: false,
            invert_y: false,
            look_y_scale: 1.0,
            zoom_step: 0.5,
        }
    }
}

impl LookConfig {
    pub fn pointer_orbit(&self, pixels: Vec2) -> Vec2 {
        self.inverted(pixels * self.mouse_sensitivity)
    }

    /// The dead zone is round, and speed rises from zero at its rim, so diagonals are true.
    pub fn stick_orbit(&self, stick: Vec2, delta: f32) -> Vec2 {
        let tilt = (stick.length().min(1.0) - self.stick_deadzone) / (1.0 - self.stick_deadzone);
        if tilt > 0.0 {
            self.inverted(
                stick.normalize_or_zero() * tilt.powf(self.stick_exponent) * self.stick_speed * delta,
            )
        } else {
            Vec2::ZERO
        }
    }

    fn inverted(&self, orbit: Vec2) -> Vec2 {
        Vec2::new(
            if self.invert_x { -orbit.x } else { orbit.x },
            if self.invert_y { -orbit.y } else { orbit.y } * self.look_y_scale,
        )
    }
}

/// The speed that a stick has worked up to. It slows and stops at once.
#[derive(Clone, Debug, Default)]
pub struct Stick {
    velocity: Vec2,
}

impl Stick {
    /// The orbit over one step.
    pub fn step(&mut self, tilt: Vec2, look: &LookConfig, delta: f32) -> Vec2 {
        let full = look.stick_orbit(tilt, 1.0);
        let share = (self.velocity.dot(full) / full.length_squared().max(1e-12)).clamp(0.0, 1.0);
        let time = look.stick_acceleration_time;
        let rising_for = ((1.0 - share) * time).min(delta);
        let reached = if time > 0.0 { share + rising_for / time } else { 1.0 };
        self.velocity = full * reached;
        full * (share.midpoint(reached) * rising_for + reached * (delta - rising_for))
    }
}

/// The fingers that came down on the view, and not on the interface.
#[derive(Clone, Debug, Default)]
pub struct Touches {
    fingers: Vec<(i32, Vec2)>,
}

impl Touches {
    pub fn press(&mut self, finger: i32, position: Vec2) {
        self.release(finger);
        if self.fingers.len() < 2 {
            self.fingers.push((finger, position));
        }
    }

    pub fn release(&mut self, finger: i32) {
        self.fingers.retain(|&(index, _)| index != finger);
    }

    pub fn is_dragging(&self, finger: i32) -> bool {
        matches!(self.fingers[..], [(only, _)] if only == finger)
    }

    /// Returns the factor by which a pinch spread, or 1 if this is no pinch.
    pub fn drag(&mut self, finger: i32, position: Vec2) -> f32 {
        let before = self.spread();
        for held in self.fingers.iter_mut().filter(|held| held.0 == finger) {
            held.1 = position;
        }
        self.spread() / before
    }

    fn spread(&self) -> f32 {
        match self.fingers[..] {
            [(_, a), (_, b)] => a.distance(b).max(1.0),
            _ => 1.0,
        }
    }
}
