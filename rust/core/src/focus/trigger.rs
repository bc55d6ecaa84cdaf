//! One way of an axis, used as a button. An axis sends an event at every tremble, and each counts as pressed.

#[derive(Clone, Copy, Debug, Default)]
pub struct Trigger {
    before: f32,
    now: f32,
    /// While it is down: the tilt at which it is up again.
    release_at: Option<f32>,
}

impl Trigger {
    /// One event may be told of twice.
    pub fn move_to(&mut self, tilt: f32) {
        if tilt != self.now {
            self.before = std::mem::replace(&mut self.now, tilt);
            self.release_at.take_if(|release_at| tilt <= *release_at);
        }
    }

    /// Whether its last move was a fresh press, for an action with this dead zone.
    pub fn is_fresh_press(&self, dead_zone: f32) -> bool {
        self.release_at.is_none() && self.now >= dead_zone && (self.before < dead_zone || self.before <= 0.0)
    }

    /// It is now down until it is half way back.
    pub fn press(&mut self, dead_zone: f32) {
        self.release_at = Some(dead_zone * 0.5);
    }

    pub fn is_down(&self) -> bool {
        self.release_at.is_some()
    }
}
