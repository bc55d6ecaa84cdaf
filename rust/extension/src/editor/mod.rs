//! Gizmos, the style preview and the size of new layers. The plugin is built in, so there is nothing to enable.

mod gizmos;
#[cfg(debug_assertions)]
pub mod help;
mod new_layers;
mod style_preview;

use godot::classes::{EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use gizmos::SightlineGizmos;
use style_preview::SightlineStyleInspector;

use crate::binding::Connection;

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorPlugin)]
struct SightlinePlugin {
    base: Base<EditorPlugin>,
    parts: Option<(Gd<SightlineGizmos>, Gd<SightlineStyleInspector>)>,
    new_layers: Option<Connection>,
}

#[godot_api]
impl IEditorPlugin for SightlinePlugin {
    fn enter_tree(&mut self) {
        let (gizmos, inspector) = (SightlineGizmos::with_materials(), SightlineStyleInspector::new_gd());
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.base_mut().add_inspector_plugin(&inspector);
        self.parts = Some((gizmos, inspector));
        self.new_layers = new_layers::watch();
    }

    fn exit_tree(&mut self) {
        self.new_layers = None;
        if let Some((gizmos, inspector)) = self.parts.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }
}
