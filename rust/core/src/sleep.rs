//! When a hidden layer may skip its updates.

/// In real seconds. It is updated this often anyway, to drop the markers of freed targets.
const LONGEST_SLEEP: f32 = 1.0;
/// And for this long after a script has asked, or a listener has been found.
const WAKEFUL_TIME: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub struct Sleep {
    missed_time: f32,
    awake_for: f32,
    /// For going round the markers in search of a listener.
    cursor: usize,
}

impl Sleep {
    /// Returns whether it sleeps through `delta` seconds. `has_listener` looks at a few markers from a cursor on, and moves
    /// that past those that have no listener.
    pub fn step(&mut self, delta: f32, has_listener: impl FnOnce(&mut usize) -> bool) -> bool {
        if has_listener(&mut self.cursor) {
            self.stay_awake();
        }
        self.awake_for = (self.awake_for - delta).max(0.0);
        let sleeps = self.awake_for == 0.0 && self.missed_time < LONGEST_SLEEP;
        self.missed_time += if sleeps { delta } else { 0.0 };
        sleeps
    }

    pub fn stay_awake(&mut self) {
        self.awake_for = WAKEFUL_TIME;
    }

    /// For an update, whose fades then catch up.
    pub fn take_missed_time(&mut self) -> f32 {
        std::mem::take(&mut self.missed_time)
    }
}
