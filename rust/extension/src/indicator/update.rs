//! One update of a layer: read, step, draw, emit.

use glam::{Affine2, Vec2, Vec3A};
use godot::classes::Control;
use godot::prelude::*;
use sightline_core::geometry::{Rect, View};
use sightline_core::indicator::{Event, Frame, Layout, Life, Marker, PixelGrid, Style};

use super::draw::Surface;
use super::entry::{Entry, Reading};
use super::layer_host::State;
use super::look::{Look, TextChanges, WidgetFit};
use super::news::{News, announce};
use super::store::{SharedStore, Store};
use super::widgets::Widgets;
use super::{Indicator3D, IndicatorLayer};
use crate::camera::Subject;
use crate::scene::{Canvas, Poses, quick, view_of};
use crate::support::ToGlam;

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
    pub(super) fn update(this: Gd<Self>, elapsed: Elapsed) {
        if this.is_part_of_edited_scene() {
            return;
        }
        let shared = this.bind().store();
        Self::with_widgets(this, |this, widgets| {
            // Each of these may run scripts, and those may free the layer.
            Self::invite_nodes(this);
            if Self::draw(this, &shared, widgets, elapsed) {
                // New widgets have turned out to be of another size than was allowed for.
                Self::draw(this, &shared, widgets, Elapsed::default());
            }
        });
        announce(&shared);
    }

    /// Does nothing when called from a script that is itself being run by `act`.
    pub(super) fn with_widgets(mut this: Gd<Self>, act: impl FnOnce(&mut Gd<Self>, &mut Widgets)) {
        let Some(mut widgets) = this.bind_mut().state.widgets.take() else { return };
        act(&mut this, &mut widgets);
        if this.is_instance_valid() {
            this.bind_mut().state.widgets = Some(widgets);
        }
    }

    /// Tweens, timers, deferred calls, RemoteTransform3D and physics interpolation move things after
    /// `_process`. If they have, this frame is laid out again just before it is drawn.
    pub(super) fn catch_late_moves(this: Gd<Self>) {
        let layer = this.bind();
        let has_moved = layer.read_surroundings() != layer.state.surroundings || {
            let mut store = layer.state.store.borrow_mut();
            let is_worth_reading = layer.state.expects_late_moves || store.field.count() <= ALWAYS_READ_AGAIN;
            store.has_moves || (is_worth_reading && store.read_targets(&this))
        };
        drop(layer);
        if has_moved {
            Self::update(this, Elapsed::default());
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
    fn draw(this: &mut Gd<Self>, shared: &SharedStore, widgets: &mut Widgets, elapsed: Elapsed) -> bool {
        if !this.is_instance_valid() {
            return false;
        }
        let control: Gd<Control> = this.clone().upcast();
        let surroundings = this.bind().read_surroundings();
        this.bind_mut().state.refresh_looks(&control, surroundings);
        widgets.try_new_scenes(shared);
        if !this.is_instance_valid() {
            return false;
        }

        let layer = this.bind();
        let state = &layer.state;
        let Surroundings { view, size, to_pixels, distance_origin, keep_out } = &state.surroundings;
        let is_paused = control.get_tree_or_null().is_some_and(|tree| tree.is_paused());
        let frame = Frame {
            view: *view,
            size: *size,
            distance_origin: *distance_origin,
            edge_margin: state.edge_margin,
            keep_out,
            max_shown: state.max_shown as usize,
            delta: elapsed.real,
            unpaused_delta: if is_paused { 0.0 } else { elapsed.game },
        };
        let surface =
            Surface { layer: &control, grid: PixelGrid::new(to_pixels).filter(|_| state.snap_to_pixels) };
        let mut store = shared.borrow_mut();
        store.step(&frame, &control);
        let placings = store.paint(&surface);
        drop(store);
        drop(layer);
        widgets.show(shared, placings, surface.grid.as_ref())
    }

    fn read_surroundings(&self) -> Surroundings {
        let Some(canvas) = Canvas::of(&self.to_gd().upcast()) else { return Surroundings::default() };
        let camera = self.active_camera();
        let view = camera.as_ref().and_then(|camera| view_of(camera, canvas.picture_of(camera)));
        let distance_origin = match self.state.distance_origin.in_tree() {
            Some(node) => Some(Poses::of_tree(node).position_of(node)),
            None => camera.and_then(|camera| Subject::of(&camera)).map(|subject| subject.pivot),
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
        }
    }
}

impl State {
    fn refresh_looks(&mut self, layer: &Gd<Control>, surroundings: Surroundings) {
        let pixel_scale = surroundings.pixel_scale();
        let changes = TextChanges {
            fonts: self.font_watch.take_stale(),
            pixel_scale: pixel_scale != self.surroundings.pixel_scale(),
            ..std::mem::take(&mut self.text_changes)
        };
        if changes.fonts {
            self.font_watch.on(layer, "theme_changed");
            // The engine drops its glyphs when a resize changes their scale.
            layer.get_viewport().inspect(|viewport| self.font_watch.on(viewport, "size_changed"));
        }
        self.surroundings = surroundings;

        let store = &mut *self.store.borrow_mut();
        store.use_default_style(&self.default_style);
        store.groups.sweep();
        store.looks.sweep();
        for (slot, look) in store.looks.iter_mut() {
            look.refresh(&mut store.field.styles[slot], layer, pixel_scale, changes);
        }
    }
}

impl Store {
    /// Returns whether any target has changed since it was last read.
    pub(super) fn read_targets(&mut self, layer: &Node) -> bool {
        if !std::mem::take(&mut self.has_targets) {
            return false;
        }
        self.reader.begin_update(layer);
        let (mut has_changed, mut orphans) = (false, Vec::new());
        let field = &mut self.field;
        for (number, entries) in field.payloads.chunks_mut(quick::BATCH).enumerate() {
            let presences =
                quick::presences(entries.iter().map(|entry| entry.as_ref()?.target.maybe_freed()));
            for (index, (entry, presence)) in (number * quick::BATCH..).zip(entries.iter_mut().zip(presences))
            {
                let Some(entry) = entry.as_mut().filter(|entry| entry.target.id().is_some()) else {
                    continue;
                };
                self.has_targets = true;
                let (marker, footprint) = (&mut field.markers[index], &mut field.footprints[index]);
                match entry.read(
                    presence,
                    marker,
                    footprint,
                    &field.styles[marker.style as usize],
                    &mut self.reader,
                ) {
                    Reading::Same => {}
                    Reading::Changed => has_changed = true,
                    Reading::Freed if marker.life == Life::Alive => orphans.push(field.keys[index]),
                    Reading::Freed => {}
                }
            }
        }
        has_changed |= !orphans.is_empty();
        orphans.into_iter().for_each(|key| self.remove(key));
        has_changed
    }

    fn step(&mut self, frame: &Frame, layer: &Gd<Control>) {
        self.has_moves = false;
        self.follow_style_changes();
        self.read_targets(layer);
        let looks = &self.looks;
        self.field.update(frame, |entry, marker, style, distance| match looks.get(marker.style) {
            Some(look) => lay_out(entry, marker, style, look, distance, layer),
            None => Layout::default(),
        });
        for number in 0..self.field.events.len() {
            let (key, event) = self.field.events[number];
            let news = match event {
                Event::Shown(shown) => News::Shown(shown),
                Event::Clamped(clamped) => News::Clamped(clamped),
                Event::Expired => {
                    self.remove(key);
                    continue;
                }
            };
            if let Some(handle) = self.field.index_of(key).and_then(|index| self.handle_at(index)) {
                self.news.push_back((key, handle.clone(), news));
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

fn lay_out(
    entry: &mut Entry,
    marker: &Marker,
    style: &Style,
    look: &Look,
    distance: f32,
    layer: &Gd<Control>,
) -> Layout {
    if let (Some(scene), WidgetFit::Size(usual)) = (look.widget_scene(), look.widget_fit) {
        let own =
            entry.extras.get_or_insert_default().widget_size.filter(|&(of, _)| of == scene.instance_id());
        return Layout::widget(style, own.map_or(usual, |(_, size)| size));
    }
    if entry.extras.is_none() && !style.show_distance {
        return Layout::stack(style, None, None);
    }
    let extras = entry.extras.get_or_insert_default();
    let text = marker
        .needs_layout
        .then(|| if extras.is_translated { extras.text.clone() } else { layer.atr(&extras.text) });
    extras.captions.lay_out(text, style.show_distance.then_some(distance), style, look)
}
