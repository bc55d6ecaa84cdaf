//! One update of a layer: read, measure, place, draw, emit.

use godot::classes::Control;
use godot::prelude::*;
use sightline_core::view::Frame;
use sightline_core::view::dial::{Face, ViewerPose};

use super::audience::invite_nodes;
use super::class::IndicatorLayer;
use super::dials;
use super::state::LayerState;
use super::surroundings::Surroundings;
use crate::binding::drop_later;
use crate::marker::{Absent, SharedStore, Store, Viewer, emit_pending, read_targets, translate};
use crate::render::{Map, Painter, Surface, TextChanges, Widgets};
use crate::world::chase_camera;

/// In real seconds.
const CUTSCENE_FADE_TIME: f32 = 0.25;

/// The time that one update covers.
#[derive(Clone, Copy, Default)]
pub struct Elapsed {
    /// For fades and glides, which go on in slow motion and with time stopped.
    pub real: f32,
    /// For lifetimes.
    pub game: f32,
}

impl IndicatorLayer {
    pub(super) fn update(mut this: Gd<Self>, elapsed: Elapsed, absent: Absent) {
        if this.is_part_of_edited_scene() {
            return;
        }
        let (shared, control) = (Self::store(&this), this.clone().upcast());
        shared.borrow_mut().wake = None;
        let elapsed =
            Elapsed { real: elapsed.real + this.bind_mut().state.sleep.take_missed_time(), ..elapsed };
        Self::with_widgets(this, |this, widgets| {
            Painter::lend(&control, |painter| {
                // Each of these may run scripts, and those may free the layer.
                Self::follow_audience(this);
                let mut pass = Update { this, control: &control, shared: &shared, painter, widgets, absent };
                if pass.run(elapsed) == Some(true) {
                    // New widgets have turned out to be of another size than was allowed for.
                    pass.run(Elapsed::default());
                }
            });
        });
        emit_pending(&shared);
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
        let camera = this.bind().state.active_camera(&this);
        camera
            .and_then(|camera| chase_camera(camera.instance_id()))
            .inspect(|chase| chase.catch_late_changes());
        if !this.is_instance_valid() || !this.is_inside_tree() {
            return;
        }
        let (layer, shared) = (this.bind(), Self::store(&this));
        let state = &layer.state;
        Store::take_in_changes();
        let has_moved = state.read_surroundings(&this.clone().upcast()) != state.surroundings
            || shared.borrow().has_moves
            || shared.borrow().wake.is_some();
        drop(layer);
        let has_moved = has_moved || read_targets(&shared, &this, Absent::Hide, 0.0);
        if has_moved && this.is_instance_valid() {
            Self::update(this, Elapsed::default(), Absent::Hide);
        }
    }

    fn follow_audience(this: &mut Gd<Self>) {
        let (node, mut bound) = (this.clone(), this.bind_mut());
        let audience = bound.state.present_audience(&node);
        let is_new = std::mem::replace(&mut bound.state.audience, audience) != audience;
        drop(bound);
        invite_nodes(&node, is_new, false);
        if is_new {
            Self::emit_pending(&node);
        }
    }
}

struct Update<'a> {
    this: &'a mut Gd<IndicatorLayer>,
    control: &'a Gd<Control>,
    shared: &'a SharedStore,
    painter: &'a mut Painter,
    widgets: &'a mut Widgets,
    absent: Absent,
}

impl Update<'_> {
    /// Returns whether a widget's size came as a surprise. None if a script freed the layer.
    fn run(&mut self, elapsed: Elapsed) -> Option<bool> {
        self.read(elapsed.real)?;
        let layer = self.this.bind();
        let state = &layer.state;
        let dials = dials::of_layer(self.this, state.last_camera.get());
        let Surroundings { view, size, to_pixels, distance_origin, feet, level, keep_out, is_hdr, .. } =
            &state.surroundings;
        let frame = Frame {
            view: *view,
            size: *size,
            distance_origin: *distance_origin,
            feet: *feet,
            level: *level,
            edge_margin: state.edge_margin,
            marker_scale: state.marker_scale,
            keep_out,
            max_shown: state.max_shown as usize,
            is_hidden: state.is_hidden_by_cutscene(),
            delta: elapsed.real,
        };
        let is_paused = self.control.get_tree_or_null().is_some_and(|tree| tree.is_paused());
        let mut store = self.shared.borrow_mut();
        self.painter.measure(&mut store, self.widgets, &frame);
        dials::attach(&mut store, &dials, state.marker_scale);
        store.step(&frame, if is_paused { 0.0 } else { elapsed.game });
        let (world, snaps) = (state.audience.map(|audience| audience.world), state.snap_to_pixels);
        let views = Vec::from_iter(dials.iter().map(|dial| {
            let is_radar = matches!(dial.face, Face::Radar(_));
            let map = if is_radar { dial.ground.map(world, &state.surroundings) } else { Map::default() };
            (ViewerPose::of(&frame, dial.ground.centre()), map)
        }));
        let surface = Surface::new(self.control, *size, to_pixels, *is_hdr, snaps);
        let opacity = state.opacity;
        drop((store, layer));
        self.painter.veil.show(self.control, opacity);
        let has_surprise = self.painter.paint(self.shared, self.widgets, &surface);
        for (dial, (viewer_pose, map)) in dials.iter().zip(&views) {
            self.painter.paint_dial(&dial.control, self.shared, viewer_pose, map, snaps, opacity);
        }
        dials.into_iter().for_each(drop_later);
        Some(has_surprise)
    }

    /// Asks the engine all that the step needs. Each stage may run scripts.
    fn read(&mut self, delta: f32) -> Option<()> {
        let (control, shared) = (self.control, self.shared);
        let is_alive = || control.is_instance_valid().then_some(());
        is_alive()?;
        let mut layer = self.this.bind_mut();
        let changes = layer.state.take_in(control);
        let step = delta / CUTSCENE_FADE_TIME * if layer.state.is_hidden_by_cutscene() { -1.0 } else { 1.0 };
        layer.state.opacity = (layer.state.opacity + step).clamp(0.0, 1.0);
        let pixel_scale = layer.state.surroundings.pixel_scale();
        Store::take_in_changes();
        shared.borrow_mut().use_default_style(&layer.state.default_style);
        let Surroundings { view, size, distance_origin, level, .. } = layer.state.surroundings;
        shared.borrow_mut().level = level;
        shared.borrow_mut().viewer = Viewer { view, size, distance_origin };
        drop(layer);
        shared.borrow_mut().refresh_styles();
        self.painter.prepare(shared, control, self.widgets, pixel_scale, changes);
        translate(shared, control, changes.language);
        is_alive()?;
        read_targets(shared, control, self.absent, delta);
        shared.borrow_mut().follow_attention();
        is_alive()
    }
}

impl LayerState {
    fn take_in(&mut self, layer: &Gd<Control>) -> TextChanges {
        let surroundings = self.read_surroundings(layer);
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
        (self.surroundings, self.last_camera) = (surroundings, self.active_camera(layer).into());
        changes
    }
}
