//! One update of a layer: read, step, draw, emit.

use glam::{Affine2, Vec2, Vec3A};
use godot::classes::Control;
use godot::prelude::*;
use sightline_core::geometry::{Rect, View};
use sightline_core::indicator::{Event, Frame, Layout, Marker, PixelGrid, Style};

use crate::binding::ToGlam;
use crate::camera::{Viewer, zoom_late_fov};
use crate::indicator::{Indicator3D, IndicatorLayer};
use crate::marker::entry::Entry;
use crate::marker::signals::{PendingSignal, announce};
use crate::marker::store::{SharedStore, Store};
use crate::marker::style::resolved::{ResolvedStyle, TextChanges, WidgetFit};
use crate::marker::targets::{Absent, read_targets};
use crate::render::widgets::placing::Widgets;
use crate::render::{Surface, paint};
use crate::view::layer::lifecycle::LayerState;
use crate::world::{Canvas, Poses, view_of};

/// In a larger crowd, targets are read a second time only while a tween or interpolation may move them.
const ALWAYS_READ_AGAIN: usize = 256;

/// All that an update reads from outside the markers themselves.
#[derive(Clone, Default, PartialEq)]
pub struct Surroundings {
    view: Option<View>,
    size: Vec2,
    to_pixels: Affine2,
    distance_origin: Vec3A,
    keep_out: Vec<Rect>,
    is_hdr: bool,
}

impl Surroundings {
    /// Physical pixels to one unit of the layer.
    fn pixel_scale(&self) -> f32 {
        self.to_pixels.matrix2.x_axis.length().max(self.to_pixels.matrix2.y_axis.length()).clamp(0.01, 100.0)
    }
}

/// The time that one update covers.
#[derive(Clone, Copy, Default)]
pub struct Elapsed {
    /// For fades and glides, which go on in slow motion and with time stopped.
    pub real: f32,
    /// For lifetimes.
    pub game: f32,
}

impl IndicatorLayer {
    pub(crate) fn update(this: Gd<Self>, elapsed: Elapsed, absent: Absent) {
        if this.is_part_of_edited_scene() {
            return;
        }
        let shared = this.bind().store();
        Self::with_widgets(this, |this, widgets| {
            // Each of these may run scripts, and those may free the layer.
            Self::invite_nodes(this);
            if Self::draw(this, &shared, widgets, elapsed, absent) {
                // New widgets have turned out to be of another size than was allowed for.
                Self::draw(this, &shared, widgets, Elapsed::default(), absent);
            }
        });
        announce(&shared);
    }

    /// Does nothing when called from a script that is itself being run by `act`.
    pub(crate) fn with_widgets(mut this: Gd<Self>, act: impl FnOnce(&mut Gd<Self>, &mut Widgets)) {
        let Some(mut widgets) = this.bind_mut().state.widgets.take() else { return };
        act(&mut this, &mut widgets);
        if this.is_instance_valid() {
            this.bind_mut().state.widgets = Some(widgets);
        }
    }

    /// Tweens, timers, deferred calls, RemoteTransform3D and physics interpolation move things after
    /// `_process`. If they have, this frame is laid out again just before it is drawn.
    pub(crate) fn catch_late_moves(this: Gd<Self>) {
        let camera = this.bind().active_camera();
        camera.inspect(zoom_late_fov);
        let layer = this.bind();
        let shared = layer.store();
        let has_moved = layer.read_surroundings() != layer.state.surroundings || shared.borrow().has_moves;
        let is_worth_reading =
            layer.state.expects_late_moves || shared.borrow().field.count() <= ALWAYS_READ_AGAIN;
        drop(layer);
        let has_moved = has_moved || (is_worth_reading && read_targets(&shared, &this, Absent::Hide));
        if has_moved && this.is_instance_valid() {
            Self::update(this, Elapsed::default(), Absent::Hide);
        }
    }

    fn invite_nodes(this: &mut Gd<Self>) {
        let audience = this.bind().audience();
        if std::mem::replace(&mut this.bind_mut().state.audience, audience) != audience {
            Indicator3D::reconsider_all(this);
            Self::announce(this);
        }
    }

    /// Returns whether a widget's size came as a surprise.
    fn draw(
        this: &mut Gd<Self>,
        shared: &SharedStore,
        widgets: &mut Widgets,
        elapsed: Elapsed,
        absent: Absent,
    ) -> bool {
        let Some(control) = Self::gather(this, shared, widgets, absent) else { return false };
        let layer = this.bind();
        let state = &layer.state;
        let Surroundings { view, size, to_pixels, distance_origin, keep_out, is_hdr } = &state.surroundings;
        let is_paused = control.get_tree_or_null().is_some_and(|tree| tree.is_paused());
        shared.borrow_mut().step(&Frame {
            view: *view,
            size: *size,
            distance_origin: *distance_origin,
            edge_margin: state.edge_margin,
            keep_out,
            max_shown: state.max_shown as usize,
            delta: elapsed.real,
            unpaused_delta: if is_paused { 0.0 } else { elapsed.game },
        });
        let surface = Surface {
            layer: &control,
            grid: PixelGrid::new(to_pixels).filter(|_| state.snap_to_pixels),
            pixel: state.surroundings.pixel_scale().recip(),
            is_hdr: *is_hdr,
        };
        drop(layer);
        let placings = paint(shared, &surface);
        widgets.show(shared, placings, surface.grid.as_ref())
    }

    /// Asks the engine all that the step needs. Each stage may run scripts. None if they free the layer.
    fn gather(
        this: &mut Gd<Self>,
        shared: &SharedStore,
        widgets: &mut Widgets,
        absent: Absent,
    ) -> Option<Gd<Control>> {
        let alive = |this: &Gd<Self>| this.is_instance_valid().then(|| this.clone().upcast::<Control>());
        let control = alive(this)?;
        let mut layer = this.bind_mut();
        let surroundings = layer.read_surroundings();
        layer.state.last_camera = layer.active_camera().into();
        let pixel_scale = surroundings.pixel_scale();
        let changes = layer.state.take_in(&control, surroundings);
        shared.borrow_mut().use_default_style(&layer.state.default_style);
        drop(layer);
        refresh_looks(shared, &control, pixel_scale, changes);
        widgets.try_new_scenes(shared);
        translate(shared, &control, changes.language);
        let control = alive(this)?;
        read_targets(shared, &control, absent);
        alive(this)
    }

    fn read_surroundings(&self) -> Surroundings {
        let Some(canvas) = Canvas::of(&self.to_gd().upcast()) else { return Surroundings::default() };
        let camera = self.active_camera();
        let view = camera.as_ref().and_then(|camera| view_of(camera, canvas.picture_of(camera)));
        let distance_origin = match self.state.distance_origin.in_tree() {
            Some(node) => Some(Poses::of_tree(node).position_of(node)),
            None => camera.and_then(|camera| Viewer::of(&camera)).map(|viewer| viewer.pivot),
        };
        let keep_out = self.state.keep_out.controls().filter_map(|control| {
            let control = control.in_tree().filter(|control| control.is_visible_in_tree())?;
            let (transform, size) = (canvas.transform_from(control)?, control.get_size().to_glam());
            let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
                .map(|corner| transform.transform_point2(corner * size));
            Rect::around(corners).filter(|rect| rect.size().is_finite())
        });
        Surroundings {
            view,
            size: canvas.size,
            to_pixels: canvas.to_pixels,
            distance_origin: distance_origin.or(view.map(|view| view.eye)).unwrap_or_default(),
            keep_out: keep_out.collect(),
            is_hdr: canvas.is_hdr(),
        }
    }
}

impl LayerState {
    fn take_in(&mut self, layer: &Gd<Control>, surroundings: Surroundings) -> TextChanges {
        let changes = TextChanges {
            fonts: self.font_watch.take_stale(),
            pixel_scale: surroundings.pixel_scale() != self.surroundings.pixel_scale(),
            ..std::mem::take(&mut self.text_changes)
        };
        if changes.fonts {
            self.font_watch.on(layer, "theme_changed");
            // The engine drops its glyphs when a resize changes their scale.
            layer.get_viewport().inspect(|viewport| self.font_watch.on(viewport, "size_changed"));
        }
        self.surroundings = surroundings;
        changes
    }
}

fn refresh_looks(shared: &SharedStore, layer: &Gd<Control>, pixel_scale: f32, changes: TextChanges) {
    let mut store = shared.borrow_mut();
    store.groups.sweep();
    store.looks.sweep();
    let mut looks = store.looks.check_out();
    drop(store);
    for (lease, look) in looks.iter_mut().take_while(|_| layer.is_instance_valid()) {
        if let Some(style) = look.refresh(layer, pixel_scale, changes) {
            shared.borrow_mut().field.styles[lease.slot() as usize] = style;
        }
    }
    shared.borrow_mut().looks.check_in(looks);
}

/// A Translation may be a script.
fn translate(shared: &SharedStore, layer: &Gd<Control>, is_new_language: bool) {
    let mut store = shared.borrow_mut();
    if !std::mem::take(&mut store.has_new_text) && !is_new_language {
        return;
    }
    let due = store.field.keys.iter().zip(&store.field.payloads).filter_map(|(&key, entry)| {
        let extras = entry.as_ref()?.extras.as_ref()?;
        let is_due = extras.auto_translate && (is_new_language || extras.translation.is_none());
        (is_due && !extras.text.is_empty()).then(|| (key, extras.text.clone()))
    });
    let due: Vec<_> = due.collect();
    drop(store);
    for (key, text) in due.into_iter().take_while(|_| layer.is_instance_valid()) {
        let translation = layer.atr(&text);
        if let Some((entry, marker)) = shared.borrow_mut().entry_mut(key)
            && let Some(extras) = entry.extras.as_mut().filter(|extras| extras.text == text)
        {
            (extras.translation, marker.needs_layout) = (Some(translation), true);
        }
    }
}

impl Store {
    fn step(&mut self, frame: &Frame) {
        self.has_moves = false;
        self.follow_style_changes();
        let looks = &self.looks;
        self.field.update(frame, |entry, marker, style, distance| match looks.get(marker.style) {
            Some(look) => lay_out(entry, marker, style, look, distance),
            None => Layout::default(),
        });
        for number in 0..self.field.events.len() {
            let (key, event) = self.field.events[number];
            let signal = match event {
                Event::Shown(shown) => PendingSignal::Shown(shown),
                Event::Clamped(clamped) => PendingSignal::Clamped(clamped),
                Event::Expired => {
                    self.remove(key);
                    continue;
                }
            };
            if let Some(handle) = self.field.index_of(key).and_then(|index| self.handle_at(index)) {
                self.pending_signals.push((key, handle.clone(), signal));
            }
        }
    }

    fn follow_style_changes(&mut self) {
        if !self.looks.iter_mut().any(|(_, look)| look.has_changed) {
            return;
        }
        for (marker, footprint) in self.field.markers.iter_mut().zip(&mut self.field.footprints) {
            if self.looks.get(marker.style).is_some_and(|look| look.has_changed) {
                marker.needs_layout = true;
                footprint.take_if(|_| !self.field.styles[marker.style as usize].needs_footprint());
            }
        }
    }
}

fn lay_out(entry: &mut Entry, marker: &Marker, style: &Style, look: &ResolvedStyle, distance: f32) -> Layout {
    if let (Some(scene), WidgetFit::Size(usual)) = (look.widget_scene(), look.widget_fit) {
        let own =
            entry.extras.get_or_insert_default().widget_size.filter(|&(of, _)| of == scene.instance_id());
        return Layout::widget(style, own.map_or(usual, |(_, size)| size));
    }
    if entry.extras.is_none() && !style.show_distance {
        return Layout::stack(style, None, None);
    }
    let extras = entry.extras.get_or_insert_default();
    let text = marker.needs_layout.then(|| extras.translation.as_ref().unwrap_or(&extras.text).clone());
    extras.captions.lay_out(text, style.show_distance.then_some(distance), style, look)
}
