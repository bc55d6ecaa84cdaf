//! Gizmos, previews, rows of the inspector, and setting up new nodes. The plugin is built in, so there is nothing to enable.

mod classes;
mod gizmos;
#[cfg(debug_assertions)]
pub mod help;
mod input_map;
mod labels;
mod map_baker;
mod marker_preview;
mod new_layers;
mod pivot;
mod properties;
mod style_preview;
mod theme_items;
mod unset_colors;

use godot::classes::{EditorInspectorPlugin, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use gizmos::SightlineGizmos;
use map_baker::SightlineMapInspector;
use properties::SightlinePropertyInspector;
use style_preview::SightlineStyleInspector;

use crate::binding::Connection;

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorPlugin)]
struct SightlinePlugin {
    base: Base<EditorPlugin>,
    parts: Option<(Gd<SightlineGizmos>, [Gd<EditorInspectorPlugin>; 3])>,
    connections: Vec<Connection>,
}

#[godot_api]
impl IEditorPlugin for SightlinePlugin {
    fn enter_tree(&mut self) {
        let gizmos = SightlineGizmos::with_materials();
        let inspectors = [
            SightlineStyleInspector::new_gd().upcast(),
            SightlinePropertyInspector::new_gd().upcast(),
            SightlineMapInspector::new_gd().upcast(),
        ];
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        for inspector in &inspectors {
            self.base_mut().add_inspector_plugin(inspector);
        }
        self.parts = Some((gizmos, inspectors));
        self.connections =
            vec![marker_preview::start(), input_map::watch(), pivot::watch(&self.base().get_tree())];
        self.connections.extend(new_layers::watch());
        theme_items::register();
    }

    fn exit_tree(&mut self) {
        self.connections.clear();
        if let Some((gizmos, inspectors)) = self.parts.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            for inspector in &inspectors {
                self.base_mut().remove_inspector_plugin(inspector);
            }
        }
    }
}
