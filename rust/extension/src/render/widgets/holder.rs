//! Binds widgets to markers, and releases them.
//!
//! Nearly every call here can run a script, so the store is borrowed only in between, and every
//! node is checked again before each use.

use glam::{Vec2, Vec4};
use godot::classes::Control;
use godot::classes::RenderingServer;
use godot::classes::control::MouseFilter;
use godot::prelude::*;
use sightline_core::draw::{Layout, PixelGrid};
use sightline_core::marker::Key;
use slotmap::SecondaryMap;

use super::placing::{Bound, Placing};
use super::pool::Pools;
use crate::binding::{Hidden, NodeRef};
use crate::marker::SharedStore;
use crate::render::looks::{Looks, WidgetFit};

pub struct Widgets {
    holder: NodeRef<Control>,
    pools: Pools,
    bound: SecondaryMap<Key, Box<Bound>>,
    /// The size that each marker's widget last had, and the scene that this was of.
    sizes: SecondaryMap<Key, (InstanceId, Vec2)>,
    round: u64,
    is_tree_sorted: bool,
}

impl Widgets {
    /// The holder has no size, so that a widget's anchors do nothing.
    pub fn new(layer: &Gd<Control>) -> Self {
        let holder = Hidden::Widgets.under(layer.clone().upcast(), || {
            let mut holder = Control::new_alloc();
            holder.set_mouse_filter(MouseFilter::IGNORE);
            holder.upcast()
        });
        Self {
            holder: holder.try_cast().ok().into(),
            pools: Pools::default(),
            bound: SecondaryMap::new(),
            sizes: SecondaryMap::new(),
            round: 0,
            is_tree_sorted: true,
        }
    }

    /// For when the layer leaves the tree. The engine gives a Control back to its own parent as it enters again.
    pub fn note_exit(&mut self) {
        if let Some(holder) = self.holder.get_mut() {
            holder.request_ready();
        }
        self.bound.values_mut().for_each(|bound| bound.canvas_parent = Rid::Invalid);
    }

    /// Makes a first instance of each new scene, to learn its size and whether it is a Control.
    pub fn try_new_scenes(&mut self, looks: &mut Looks) {
        let in_use = looks
            .iter_mut()
            .filter_map(|(_, look)| look.resources.widget_scene.as_ref().map(Gd::instance_id));
        self.pools.note_use(in_use.collect::<Vec<_>>().into_iter());
        for (_, look) in looks.iter_mut().filter(|(_, look)| look.widget_fit == WidgetFit::Untried) {
            if let Some(scene) = &look.resources.widget_scene {
                look.widget_fit = self.pools.open(scene).map_or(WidgetFit::Broken, WidgetFit::Size);
            }
        }
    }

    pub fn size_of(&self, key: Key, scene: &Gd<PackedScene>) -> Option<Vec2> {
        self.sizes.get(key).filter(|(of, _)| *of == scene.instance_id_unchecked()).map(|&(_, size)| size)
    }

    /// `placings` are farthest first. Returns whether a widget that was just bound differs in size
    /// from what was allowed for.
    pub fn show(
        &mut self,
        shared: &SharedStore,
        mut placings: Vec<Placing>,
        looks: &mut Looks,
        grid: Option<&PixelGrid>,
    ) -> bool {
        if (placings.is_empty() && self.bound.is_empty()) || self.are_entering() {
            return false;
        }
        let mut has_new_children = self.release_all_but(&placings, shared);
        self.pin_holder();
        placings.sort_by_key(|placing| placing.priority);
        let (mut was_surprised, mut order, mut server) = (false, 0, RenderingServer::singleton());
        for placing in &placings {
            let is_new = !self.bound.contains_key(placing.key);
            if is_new {
                self.bind(placing, shared);
                has_new_children = true;
            }
            let Some(bound) = self.bound.get_mut(placing.key) else { continue };
            if bound.instance.filler.as_mut().is_some_and(|filler| filler.fill(shared, placing.key, looks)) {
                bound.instance.minimum_size_watch.invalidate();
            }
            self.is_tree_sorted &= bound.order == order;
            let Some(size) = bound.place(placing, order, &mut server, grid) else { continue };
            order += 1;
            if size.distance_squared(placing.size) > 1e-4 {
                was_surprised |= is_new;
                self.sizes.insert(placing.key, (placing.scene, size));
                record_size(shared, placing, size);
            }
        }
        // The engine is about to set every child's draw index from its place in the tree.
        if has_new_children {
            self.is_tree_sorted = false;
            self.sort_tree();
        }
        was_surprised
    }

    /// Clicks are offered in tree order, so that must be the draw order before one arrives. Moving
    /// children in every frame would cost as much as all the rest.
    pub fn sort_tree(&mut self) {
        if std::mem::replace(&mut self.is_tree_sorted, true) {
            return;
        }
        let mut in_order: Vec<_> = self.bound.values().collect();
        in_order.sort_by_key(|bound| bound.order);
        let mut index = 0;
        for bound in in_order {
            // A script may have taken a widget for its own.
            if let (Some(holder), Some(widget)) = (self.holder.get_mut(), bound.instance.root.get())
                && widget.get_parent() == Some(holder.clone().upcast())
                && index < holder.get_child_count()
            {
                holder.move_child(widget, index);
                index += 1;
            }
        }
    }

    /// While widgets come back into the tree, their scripts run and the holder takes no change.
    fn are_entering(&self) -> bool {
        !self.bound.is_empty() && self.holder.get().is_some_and(|holder| !holder.is_node_ready())
    }

    /// A right-to-left layout mirrors the holder to the layer's far side, and its children about it.
    fn pin_holder(&mut self) {
        if let Some(holder) = self.holder.get_mut().filter(|holder| holder.get_position() != Vector2::ZERO) {
            holder.set_position(Vector2::ZERO);
            self.bound.values_mut().for_each(|bound| bound.corner = Vec2::NAN);
        }
    }

    /// Returns whether it released any.
    fn release_all_but(&mut self, placings: &[Placing], shared: &SharedStore) -> bool {
        self.round += 1;
        for placing in placings {
            if let Some(bound) = self.bound.get_mut(placing.key)
                && bound.instance.scene == placing.scene
                && bound.instance.root.get().is_some()
            {
                bound.round = self.round;
            }
        }
        let unwanted: Vec<_> =
            self.bound.iter().filter(|(_, bound)| bound.round != self.round).map(|(key, _)| key).collect();
        for &key in &unwanted {
            let Some(Bound { instance, handle, .. }) = self.bound.remove(key).map(|bound| *bound) else {
                continue;
            };
            call_hook(&instance.root, "_indicator_unbound", &handle);
            record_widget(shared, key, NodeRef::default());
            self.pools.give_back(instance, &self.holder);
        }
        !unwanted.is_empty()
    }

    fn bind(&mut self, placing: &Placing, shared: &SharedStore) {
        let handle = || {
            let store = shared.borrow();
            store.owner_at(store.index_of(placing.key)?).map(|owner| owner.handle.clone())
        };
        let Some(handle) = handle() else { return };
        let Some(mut instance) = self.pools.take(placing.scene, &self.holder) else { return };
        if let Some(filler) = &mut instance.filler {
            filler.forget();
        }
        record_widget(shared, placing.key, instance.root.clone());
        call_hook(&instance.root, "_indicator_bound", &handle);
        instance.minimum_size_watch.invalidate();
        let unset = Vec2::NAN;
        let bound = Bound {
            instance,
            handle,
            round: self.round,
            order: -1,
            canvas_parent: Rid::Invalid,
            corner: unset,
            scale: unset,
            color: Vec4::NAN,
        };
        self.bound.insert(placing.key, Box::new(bound));
    }
}

fn call_hook(widget: &NodeRef<Control>, hook: &str, handle: &Gd<RefCounted>) {
    // In a style's preview, a script that is no tool lists its methods but cannot run them.
    let can_run = |widget: &Gd<Control>| widget.get_script().is_none_or(|script| script.can_instantiate());
    if let Some(widget) = widget.get().filter(|widget| widget.has_method(hook) && can_run(widget)) {
        _ = widget
            .clone()
            .try_call(hook, &[handle.to_variant()])
            .inspect_err(|fault| godot_error!("IndicatorStyle.widget_scene: {fault}"));
    }
}

fn record_widget(shared: &SharedStore, key: Key, widget: NodeRef<Control>) {
    if let Some((_, entry)) = shared.borrow_mut().entry_mut(key) {
        entry.extras.get_or_insert_default().widget = widget;
    }
}

fn record_size(shared: &SharedStore, placing: &Placing, size: Vec2) {
    let markers = &mut shared.borrow_mut().layer.markers;
    if let Some(index) =
        markers.index_of(placing.key).filter(|&index| markers.style_slot(index) == placing.style)
    {
        markers.set_shape(index, Layout::widget(markers.style_of(index), size), None);
    }
}
