use godot::classes::{Control, RenderingServer};
use godot::prelude::*;

/// Fades a Control and all that is under it. Only the server is told, so its `modulate` stays the game's.
#[derive(Default)]
pub struct Veil {
    /// False at first too, since an earlier veil may have been left on.
    is_lifted: bool,
}

impl Veil {
    /// For each update, since any write of the game's undoes it.
    pub fn show(&mut self, control: &Gd<Control>, opacity: f32) {
        let was_lifted = std::mem::replace(&mut self.is_lifted, opacity == 1.0);
        if !(was_lifted && self.is_lifted) {
            let color = control.get_modulate();
            RenderingServer::singleton()
                .canvas_item_set_modulate(control.get_canvas_item(), color.with_alpha(color.a * opacity));
        }
    }
}
