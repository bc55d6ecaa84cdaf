//! Shows the markers of the selected Indicator3Ds in the editor's 3D views. Real layers draw them, outside
//! the scene, so nothing of them is saved.

use godot::classes::{Control, EditorInterface, RenderingServer, ThemeDb};
use godot::prelude::*;

use crate::binding::{Connection, NodeRef, Registry, Watch, run_postponed};
use crate::indicator_3d::Indicator3D;
use crate::marker::{Changes, IndicatorHandle, IndicatorStyle, Properties};
use crate::view::{EDITED_LAYERS, IndicatorLayer, fill_parent};

const VIEWS: i32 = 4;
/// Selecting a whole level must not slow the editor.
const MOST_SHOWN: usize = 64;

/// Updating only when the editor draws anyway lets it go on resting.
pub fn start() -> Connection {
    let mut preview = Preview::default();
    Connection::new(&RenderingServer::singleton(), "frame_pre_draw", move |_| {
        preview.refresh();
        run_postponed();
    })
}

#[derive(Default)]
struct Preview {
    /// One in each 3D view, while there is anything to show.
    layers: Vec<NodeRef<IndicatorLayer>>,
    markers: Vec<Shown>,
}

#[derive(Default)]
struct Shown {
    source: Option<Gd<IndicatorStyle>>,
    watch: Watch,
    style: Option<Gd<IndicatorStyle>>,
    /// One on each layer.
    handles: Vec<Gd<IndicatorHandle>>,
}

impl Preview {
    fn refresh(&mut self) {
        let selected =
            EditorInterface::singleton().get_selection().map(|selection| selection.get_selected_nodes());
        let selected = selected.unwrap_or_default();
        let nodes = selected.iter_shared().filter_map(|node| node.try_cast::<Indicator3D>().ok());
        let nodes: Vec<_> = nodes.filter(|node| node.is_inside_tree()).take(MOST_SHOWN).collect();
        let has_lost_one = self
            .markers
            .iter()
            .flat_map(|shown| &shown.handles)
            .any(|handle| !IndicatorHandle::link(handle).is_alive());
        if nodes.len() != self.markers.len() || has_lost_one {
            self.clear();
            self.markers.resize_with(nodes.len(), Shown::default);
            self.layers.extend((0..VIEWS).filter(|_| !nodes.is_empty()).filter_map(add_layer));
        }
        let scene_layer = EDITED_LAYERS.with(Registry::members).next();
        let default_style = scene_layer.as_ref().and_then(|layer| layer.bind().state.default_style.clone());
        for (shown, node) in self.markers.iter_mut().zip(&nodes) {
            shown.follow(node, default_style.as_ref(), &self.layers);
        }
        for layer in self.layers.iter_mut().filter_map(NodeRef::get_mut) {
            let scale = scene_layer.as_ref().map_or(1.0, |layer| layer.bind().get_marker_scale());
            IndicatorLayer::set_marker_scale(layer.clone(), scale);
            layer.call("advance", vslice![1.0]);
        }
    }

    fn clear(&mut self) {
        self.markers.clear();
        for mut holder in
            self.layers.drain(..).filter_map(|layer| layer.get()?.get_parent()?.try_cast::<Control>().ok())
        {
            holder.hide();
            holder.queue_free();
        }
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Shown {
    fn follow(
        &mut self,
        node: &Gd<Indicator3D>,
        default_style: Option<&Gd<IndicatorStyle>>,
        layers: &[NodeRef<IndicatorLayer>],
    ) {
        let own = node.bind().state.lock().properties.clone();
        let bounds_target = node.bind().measured();
        let source = own.style.clone().or(default_style.cloned());
        if self.watch.take_stale() | (source != self.source) {
            self.watch.on_change(&source);
            self.style = source.as_ref().map(|style| style.bind().always_shown());
            self.source = source;
        }
        let properties = Properties {
            target: NodeRef::to(&node.clone().upcast()),
            bounds_target,
            style: self.style.clone(),
            ..own
        };
        if self.handles.is_empty() {
            let layers = layers.iter().filter_map(NodeRef::get);
            self.handles.extend(
                layers.filter_map(|layer| IndicatorLayer::add(layer.clone(), "preview", properties.clone())),
            );
        }
        for record in self.handles.iter().map(IndicatorHandle::record) {
            let mut values = record.lock();
            let has_new_words = (&values.properties.text, &values.properties.target)
                != (&properties.text, &properties.target);
            let replaced = std::mem::replace(&mut values.properties, properties.clone());
            match has_new_words {
                true => IndicatorHandle::note_change(&mut values, Changes::all()),
                false => values.note(Changes::all()),
            }
            drop(values);
            drop(replaced);
        }
    }
}

/// With the game's theme, and not the editor's.
fn add_layer(view: i32) -> Option<NodeRef<IndicatorLayer>> {
    let mut viewport = EditorInterface::singleton().get_editor_viewport_3d_ex().idx(view).done()?;
    let (mut holder, mut layer) = (Control::new_alloc(), IndicatorLayer::new_alloc());
    fill_parent(&mut holder);
    holder.set_theme(ThemeDb::singleton().get_default_theme().as_ref());
    let scene_theme = EDITED_LAYERS.with(Registry::members).find_map(|layer| layer.get_theme());
    layer.set_theme(scene_theme.or(ThemeDb::singleton().get_project_theme()).as_ref());
    IndicatorLayer::set_auto_update(layer.clone(), false);
    holder.add_child(&layer);
    viewport.add_child(&holder);
    Some(NodeRef::to(&layer))
}
