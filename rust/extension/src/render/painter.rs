//! Measures one layer's markers, and sends them to the canvas.

use godot::classes::Control;
use godot::prelude::*;
use sightline_core::draw::{DRAW_ORDER, DrawList, Layout};
use sightline_core::marker::Style;
use sightline_core::view::Frame;
use sightline_core::view::dial::ViewerPose;

use super::backgrounds::{Backgrounds, Backing};
use super::dial::{DialPainter, Map};
use super::item::Tiers;
use super::looks::{Looks, TextChanges, WidgetFit};
use super::node_cache::NodeCache;
use super::quads::Batches;
use super::surface::Surface;
use super::text::Labels;
use super::veil::Veil;
use super::widgets::{Placing, Widgets};
use crate::marker::{SharedStore, Store};

thread_local! {
    static PAINTERS: NodeCache<Painter> = const { NodeCache::new() };
}

pub struct Painter {
    /// First, so that the rest are orphans by the time that they are freed.
    tiers: Tiers,
    looks: Looks,
    list: DrawList,
    batches: Batches,
    backgrounds: Backgrounds,
    labels: Labels,
    pub veil: Veil,
}

impl Painter {
    /// Lends a layer's painter for one update, whose scripts may free the layer.
    pub fn lend(layer: &Gd<Control>, act: impl FnOnce(&mut Self)) {
        let id = layer.instance_id();
        let mut painter = PAINTERS.with(|painters| painters.take(id)).unwrap_or_else(|| {
            let (looks, list, backgrounds, labels, veil) = Default::default();
            let (tiers, batches) = (Tiers::new(layer.get_canvas_item()), Batches::new(DRAW_ORDER));
            Box::new(Self { tiers, looks, list, batches, backgrounds, labels, veil })
        });
        act(&mut painter);
        if layer.is_instance_valid() {
            PAINTERS.with(|painters| painters.give_back(id, painter));
        }
    }

    pub fn close(layer: InstanceId) {
        drop(PAINTERS.with(|painters| painters.take(layer)));
    }

    /// Follows changes to styles, fonts and widget scenes. It may run scripts.
    pub fn prepare(
        &mut self,
        shared: &SharedStore,
        layer: &Gd<Control>,
        widgets: &mut Widgets,
        pixel_scale: f32,
        changes: TextChanges,
    ) {
        self.looks.refresh(shared, layer, pixel_scale, changes);
        widgets.try_new_scenes(&mut self.looks);
        if !self.looks.iter_mut().any(|(_, look)| look.has_changed) {
            return;
        }
        let markers = &mut shared.borrow_mut().layer.markers;
        for (slot, look) in
            self.looks.iter_mut().filter(|(_, look)| look.has_changed && look.widget_fit == WidgetFit::Broken)
        {
            let has_widget = look.widget_scene().is_some();
            markers.set_style(slot, Style { has_widget, ..markers.styles()[slot as usize].clone() });
        }
        markers.invalidate_shapes(|slot| self.looks.get(slot).is_some_and(|look| look.has_changed));
        self.looks.iter_mut().for_each(|(_, look)| look.has_changed = false);
    }

    /// Gives a shape to each marker that needs one for this frame.
    pub fn measure(&mut self, store: &mut Store, widgets: &Widgets, frame: &Frame) {
        let layer = &mut store.layer;
        self.labels.forget_despawned(&layer.markers);
        for due in layer.screen.unmeasured(&layer.markers, frame) {
            let markers = &layer.markers;
            let (key, style) = (markers.keys()[due.index], markers.style_of(due.index));
            let Some(look) = self.looks.get_mut(markers.style_slot(due.index)) else { continue };
            let shape = if let (Some(scene), WidgetFit::Size(usual)) = (look.widget_scene(), look.widget_fit)
            {
                self.labels.drop_text(key);
                due.has_changed
                    .then(|| (Layout::widget(style, widgets.size_of(key, scene).unwrap_or(usual)), None))
            } else {
                let text = || layer.payloads[due.index].as_ref()?.extras.as_deref();
                self.labels.measure(key, due.has_changed.then(text), due.distance, style, &mut look.lettering)
            };
            let Some((full, bare)) = shape else { continue };
            layer.markers.set_shape(due.index, full, bare);
            if layer.markers.is_tip(due.index)
                && let Some(extras) =
                    layer.payloads[due.index].as_mut().and_then(|entry| entry.extras.as_mut())
            {
                let ends = self.labels.line_ends(key);
                extras.line_ends = ends.map(|end| (end - full.extent.min.y) / full.extent.size().y).collect();
            }
        }
    }

    /// It may run scripts. Returns whether a new widget differs in size from what was allowed for.
    pub fn paint(&mut self, shared: &SharedStore, widgets: &mut Widgets, surface: &Surface) -> bool {
        let store = shared.borrow();
        let (markers, screen) = (&store.layer.markers, &store.layer.screen);
        screen.draw(markers, &mut self.list);
        self.tiers.set_tint(surface.tint);
        self.batches.upload(&store, &self.list, surface, &mut self.tiers);
        self.labels.begin(markers, surface, &mut self.tiers);
        let (mut placings, mut backings) = (Vec::new(), Vec::new());
        for instance in self.list.overlays(markers) {
            let Some(look) = self.looks.get_mut(markers.style_slot(instance.index)) else { continue };
            let (tier, merged) =
                (self.tiers.of(markers.priority(instance.index)), screen.merged(instance.index));
            if let Some(scene) = look.widget_scene() {
                placings.push(Placing::new(markers, instance, scene, tier.widgets.0));
            } else if look.resources.background.is_some() {
                backings.extend(Backing::new(markers, &instance, tier.backgrounds.0, surface));
            }
            if look.widget_scene().is_none() || merged > 0 {
                self.labels.show(
                    markers,
                    &instance,
                    merged,
                    &mut look.lettering.typeface,
                    tier.text.0,
                    surface,
                );
            }
        }
        self.labels.finish();
        drop(store);
        // A texture or a material may be a script.
        self.batches.apply_textures(&self.looks, surface);
        self.backgrounds.show(&backings, &self.looks, surface);
        widgets.show(shared, placings, &mut self.looks, surface.grid.as_ref())
    }

    /// It may run scripts, and one may already have freed the dial.
    pub fn paint_dial(
        &mut self,
        dial: &Gd<Control>,
        shared: &SharedStore,
        viewer_pose: &ViewerPose,
        map: &Map,
        snaps: bool,
        opacity: f32,
    ) {
        DialPainter::lend(dial, snaps, |painter| {
            painter.veil.show(dial, opacity);
            painter.paint(dial, shared, &mut self.looks, viewer_pose, map)
        });
    }
}
