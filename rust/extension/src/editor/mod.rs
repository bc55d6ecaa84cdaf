//! Gizmos, previews, Theme items, the Bake button and the size of new Controls. The plugin is built in, so there is nothing to enable.

mod gizmos;
#[cfg(debug_assertions)]
pub mod help;
mod map_baker;
mod marker_preview;
mod new_layers;
mod properties;
mod style_preview;
mod theme_items;

use godot::classes::{EditorInspectorPlugin, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use gizmos::SightlineGizmos;
use map_baker::SightlineMapInspector;
use properties::SightlineColorInspector;
use style_preview::SightlineStyleInspector;

use crate::binding::Connection;

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorPlugin)]
struct SightlinePlugin {
    base: Base<EditorPlugin>,
    parts: Option<(Gd<SightlineGizmos>, [Gd<EditorInspectorPlugin>; 3])>,
    new_layers: Option<Connection>,
    marker_preview: Option<Connection>,
}

#[godot_api]
impl IEditorPlugin for SightlinePlugin {
    fn enter_tree(&mut self) {
        let gizmos = SightlineGizmos::with_materials();
        let inspectors = [
            SightlineStyleInspector::new_gd().upcast(),
            SightlineColorInspector::new_gd().upcast(),
            SightlineMapInspector::new_gd().upcast(),
        ];
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        for inspector in &inspectors {
            self.base_mut().add_inspector_plugin(inspector);
        }
        self.parts = Some((gizmos, inspectors));
        self.new_layers = new_layers::watch();
        self.marker_preview = Some(marker_preview::start());
        theme_items::register();
    }

    fn exit_tree(&mut self) {
        (self.new_layers, self.marker_preview) = (None, None);
        if let Some((gizmos, inspectors)) = self.parts.take() {
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            for inspector in &inspectors {
                self.base_mut().remove_inspector_plugin(inspector);
            }
        }
    }
}
