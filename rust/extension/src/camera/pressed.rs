use super::controls::Control;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Pad(i32),
    Key(i32),
    /// A mouse button or an InputEventAction.
    Other,
    /// `Input.action_press()`, which makes no event. On-screen sticks use it.
    Script,
}

/// How hard each control is pressed, by source, so that one pad's or key's release does not undo another's press.
#[derive(Default)]
pub struct PressedInputs {
    pressed: Vec<(Control, Source, f32)>,
}

impl PressedInputs {
    pub fn strength(&self, control: Control) -> f32 {
        self.pressed.iter().filter(|held| held.0 == control).map(|held| held.2).fold(0.0, f32::max)
    }

    pub fn strength_from(&self, control: Control, source: Source) -> f32 {
        self.pressed.iter().find(|held| (held.0, held.1) == (control, source)).map_or(0.0, |held| held.2)
    }

    pub fn pressed_by(&self, source: Source) -> Vec<Control> {
        self.pressed.iter().filter(|held| held.1 == source).map(|held| held.0).collect()
    }

    /// Returns whether the control is now down, if that has changed.
    pub fn set(&mut self, control: Control, source: Source, strength: f32) -> Option<bool> {
        let was_down = self.strength(control) > 0.0;
        self.pressed.retain(|held| (held.0, held.1) != (control, source));
        if strength > 0.0 {
            self.pressed.push((control, source, strength.min(1.0)));
        }
        let is_down = self.strength(control) > 0.0;
        (is_down != was_down).then_some(is_down)
    }
}
