//! A camera's capture of the mouse. A browser grants one late or never, and ends it by itself, so what is wanted
//! is kept apart from what is so. A capture that the game made is never undone.

/// In real seconds: how long a request may go unanswered.
const LONGEST_WAIT: f32 = 2.0;
/// The key that opens a menu also frees the mouse, and a menu may free it before it pauses. A capture that ended
/// this recently is taken to have ended for the menu.
const MENU_DELAY: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseRequest {
    Capture,
    Release,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Wish {
    #[default]
    Free,
    /// For so many seconds.
    JustFreed(f32),
    Captured,
    /// Free until play goes on.
    Suspended,
}

#[derive(Clone, Debug, Default)]
pub struct MouseCapture {
    wish: Wish,
    /// How long a request has gone unanswered.
    waited: Option<f32>,
    is_ours: bool,
}

impl MouseCapture {
    /// `is_captured` is the mouse's real state, here and below.
    pub fn capture(&mut self, is_captured: bool) -> Option<MouseRequest> {
        if is_captured {
            let is_ours = self.is_ours || self.waited.is_some();
            self.wish = if is_ours { Wish::Captured } else { Wish::Free };
            return None;
        }
        (self.wish, self.waited, self.is_ours) = (Wish::Captured, Some(0.0), false);
        Some(MouseRequest::Capture)
    }

    /// The player wants the mouse back.
    pub fn free(&mut self) {
        if self.wish == Wish::Captured {
            self.wish = Wish::JustFreed(0.0);
        }
    }

    /// Play has stopped, perhaps `for_menu`.
    pub fn suspend(&mut self, for_menu: bool) {
        if self.wish == Wish::Captured || (for_menu && matches!(self.wish, Wish::JustFreed(_))) {
            self.wish = Wish::Suspended;
        }
    }

    /// Whether the mouse is captured, or may be again with no click.
    pub fn is_wanted(&self) -> bool {
        self.wish != Wish::Free
    }

    pub fn is_suspended(&self) -> bool {
        self.wish == Wish::Suspended
    }

    /// The capture is to end, and not come back.
    pub fn give_up(&mut self) {
        self.wish = Wish::Free;
    }

    /// Whether [`Self::step`] has nothing to watch for.
    pub fn is_idle(&self) -> bool {
        matches!(self.wish, Wish::Free | Wish::Suspended) && self.waited.is_none() && !self.is_ours
    }

    /// For each frame, paused or not, and with no time after each change.
    pub fn step(&mut self, is_captured: bool, real_delta: f32) -> Option<MouseRequest> {
        if let Wish::JustFreed(time) = self.wish {
            self.wish = if time < MENU_DELAY { Wish::JustFreed(time + real_delta) } else { Wish::Free };
        }
        if let Some(waited) = self.waited {
            self.is_ours = is_captured;
            self.waited = Some(waited + real_delta).filter(|&waited| !is_captured && waited < LONGEST_WAIT);
            if self.waited.is_none() && !is_captured && self.wish == Wish::Captured {
                self.wish = Wish::Free;
            }
        }
        if self.is_ours && !is_captured {
            self.is_ours = false;
            self.free();
        }
        (self.wish != Wish::Captured && std::mem::take(&mut self.is_ours)).then_some(MouseRequest::Release)
    }
}
