//! Shows markers as instances of a game's own Control scenes.
//!
//! Nearly every call here can run a script, so the store is borrowed only in between, and every
//! node is checked again before each use.

use glam::{Vec2, Vec4};
use godot::classes::Control;
use godot::classes::RenderingServer;
use godot::classes::control::MouseFilter;
use godot::prelude::*;
use sightline_core::indicator::{Key, Layout, PixelGrid};
use slotmap::SecondaryMap;

use crate::binding::{Hidden, NodeRef, ToEngine};
use crate::indicator::IndicatorHandle;
use crate::marker::store::SharedStore;
use crate::marker::style::resolved::WidgetFit;
use crate::render::widgets::pool::{Instance, Pools};
use crate::world::ffi;

/// Where one widget belongs in this update.
pub struct Placing {
    pub key: Key,
    pub scene: InstanceId,
    pub look: u32,
    pub priority: i32,
    /// The canvas item that puts it above or below drawn markers, by its priority.
    pub canvas_parent: Rid,
    pub position: Vec2,
    pub pivot: Vec2,
    pub scale: Vec2,
    pub color: Vec4,
    /// The size that the update allowed for.
    pub size: Vec2,
}

/// An instance that is showing a marker, and what was last written to it.
struct Bound {
    instance: Instance,
    handle: Gd<IndicatorHandle>,
    round: u64,
    /// Its place among the widgets, from the bottom.
    order: i32,
    canvas_parent: Rid,
    corner: Vec2,
    scale: Vec2,
    color: Vec4,
}

pub struct Widgets {
    holder: NodeRef<Control>,
    pools: Pools,
    bound: SecondaryMap<Key, Box<Bound>>,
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
            round: 0,
            is_tree_sorted: true,
        }
    }

    /// The engine gives a Control back to its own parent on entering the tree.
    pub fn forget_canvas_parents(&mut self) {
        self.bound.values_mut().for_each(|bound| bound.canvas_parent = Rid::Invalid);
    }

    /// Makes a first instance of each new scene, to learn its size and whether it is a Control.
    pub fn try_new_scenes(&mut self, shared: &SharedStore) {
        let mut store = shared.borrow_mut();
        let in_use = store
            .looks
            .iter_mut()
            .filter_map(|(slot, look)| Some((slot, look.copy.widget_scene.clone()?, look.widget_fit)));
        let in_use: Vec<_> = in_use.collect();
        drop(store);
        self.pools.note_use(in_use.iter().map(|(_, scene, _)| scene.instance_id()));
        for (slot, scene, _) in in_use.into_iter().filter(|&(.., fit)| fit == WidgetFit::Untried) {
            let fit = self.pools.open(&scene).map_or(WidgetFit::Broken, WidgetFit::Size);
            let store = &mut *shared.borrow_mut();
            if let Some(look) = store.looks.get_mut(slot as u32) {
                look.widget_fit = fit;
                store.field.styles[slot].has_widget = look.widget_scene().is_some();
            }
        }
    }

    /// `placings` are farthest first. Returns whether a widget that was just bound differs in size
    /// from what was allowed for.
    pub fn show(
        &mut self,
        shared: &SharedStore,
        mut placings: Vec<Placing>,
        grid: Option<&PixelGrid>,
    ) -> bool {
        if placings.is_empty() && self.bound.is_empty() {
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
            self.is_tree_sorted &= bound.order == order;
            let Some(size) = bound.place(placing, order, &mut server, grid) else { continue };
            order += 1;
            if size.distance_squared(placing.size) > 1e-4 {
                was_surprised |= is_new;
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
            store.handle_at(store.index_of(placing.key)?).cloned()
        };
        let Some(handle) = handle() else { return };
        let Some(instance) = self.pools.take(placing.scene, &self.holder) else { return };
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

impl Bound {
    /// Writes only what has changed. Returns the widget's size.
    fn place(
        &mut self,
        placing: &Placing,
        order: i32,
        server: &mut Gd<RenderingServer>,
        grid: Option<&PixelGrid>,
    ) -> Option<Vec2> {
        if self.instance.fit_contents() {
            self.corner = Vec2::NAN;
        }
        let Instance { root, canvas_item, pivot_offset, modulate, scale: own_scale, .. } = &mut self.instance;
        let size = ffi::size(root.maybe_freed()?)? * own_scale.abs();
        if std::mem::replace(&mut self.canvas_parent, placing.canvas_parent) != placing.canvas_parent {
            server.canvas_item_set_parent(*canvas_item, placing.canvas_parent);
        }
        if std::mem::replace(&mut self.order, order) != order {
            ffi::set_draw_index(server, *canvas_item, order);
        }
        let scale = placing.scale * *own_scale;
        if std::mem::replace(&mut self.scale, scale) != scale {
            root.get_mut()?.set_scale(scale.to_engine());
        }
        if std::mem::replace(&mut self.color, placing.color) != placing.color {
            root.get_mut()?.set_modulate((placing.color * *modulate).to_engine());
        }
        let corner = PixelGrid::snap(grid, placing.position - size * placing.scale * placing.pivot)
            - *pivot_offset * (1.0 - scale);
        if std::mem::replace(&mut self.corner, corner) != corner && corner.is_finite() {
            ffi::set_position(root.maybe_freed()?, corner)?;
        }
        size.is_finite().then_some(size)
    }
}

fn call_hook(widget: &NodeRef<Control>, hook: &str, handle: &Gd<IndicatorHandle>) {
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
    if let Some((entry, _)) = shared.borrow_mut().entry_mut(key) {
        entry.extras.get_or_insert_default().widget = widget;
    }
}

fn record_size(shared: &SharedStore, placing: &Placing, size: Vec2) {
    let field = &mut shared.borrow_mut().field;
    let Some(index) = field.index_of(placing.key).filter(|&index| field.markers[index].style == placing.look)
    else {
        return;
    };
    field.markers[index].extent = Layout::widget(&field.styles[placing.look as usize], size).extent;
    if let Some(entry) = &mut field.payloads[index] {
        entry.extras.get_or_insert_default().widget_size = Some((placing.scene, size));
    }
}
