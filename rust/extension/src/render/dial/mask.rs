//! Has a radar's Clip Children cut to its shape.
//!
//! The engine cuts to what a Control itself draws, and all of a radar is in canvas items under it.

use godot::classes::rendering_server::CanvasGroupMode;
use godot::classes::{Control, RenderingServer};
use godot::prelude::*;
use sightline_core::draw::Mesh;
use sightline_core::view::dial::Setup;

use crate::binding::Connection;
use crate::render::mesh::add_mesh;

#[derive(Default)]
pub struct Mask(Option<Connection>);

impl Mask {
    /// For a new setup. `pixel` is the width of a physical one.
    pub fn refresh(&mut self, control: &Gd<Control>, setup: &Setup, pixel: f32) {
        let on_draw = setup.radar().filter(|radar| radar.is_clipped).map(|radar| {
            let (item, mut mesh) = (control.get_canvas_item(), Mesh::default());
            mesh.clear(pixel);
            radar.mask(setup.size, &mut mesh);
            Connection::new(control, "draw", move |_| add_mesh(item, &mesh, None))
        });
        if std::mem::replace(&mut self.0, on_draw).is_some() || self.0.is_some() {
            control.clone().queue_redraw();
        }
    }

    /// For each update. With Clip and Draw, the mask itself would show.
    pub fn keep_unseen(&self, control: &Gd<Control>) {
        if self.0.is_some() {
            RenderingServer::singleton()
                .canvas_item_set_canvas_group_mode(control.get_canvas_item(), CanvasGroupMode::CLIP_ONLY);
        }
    }
}
