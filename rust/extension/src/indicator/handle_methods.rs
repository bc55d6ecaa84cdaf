//! A handle's methods, as scripts see them, and its way into the store.

use godot::classes::Control;
use godot::prelude::*;
use sightline_core::indicator::Placement;

use super::IndicatorHandle;
use super::handle::{Link, State};
use super::news::announce;
use super::store::{SharedStore, Store};
use crate::support::{Assigned, Stored, ToEngine};

impl Link {
    /// Runs `act` with the marker's index. A removed marker gives the default.
    pub fn with<R: Default>(&self, act: impl FnOnce(&mut Store, usize) -> R) -> R {
        let Some(store) = self.store.upgrade() else { return R::default() };
        let Ok(mut store) = store.try_borrow_mut() else { return R::default() };
        store.index_of(self.key).map(|index| act(&mut store, index)).unwrap_or_default()
    }

    /// Returns the store, for the caller to announce it, unless the marker was gone already.
    pub fn remove(&self) -> Option<SharedStore> {
        self.with(|store, _| {
            store.remove(self.key);
            self.store.upgrade()
        })
    }

    fn placement<R: Default>(&self, read: impl FnOnce(&Placement) -> R) -> R {
        self.with(|store, index| read(&store.field.placements[index]))
    }
}

/// The lifetime, which counts down in the store.
impl Stored<f64> for Link {
    fn read(&self) -> f64 {
        self.with(|store, index| store.field.markers[index].lifetime.into())
    }

    fn write(&mut self, seconds: f64) -> bool {
        self.with(|store, index| store.field.markers[index].lifetime.write(seconds))
    }
}

impl Assigned for IndicatorHandle {
    fn assigned(mut this: Gd<Self>, property: &'static str, differs: bool) {
        let bound = this.bind();
        let State { properties, link } = &bound.state;
        let was_applied = differs
            && link.with(|store, index| {
                store.apply(index, properties, Some(property));
                true
            });
        drop(bound);
        if was_applied {
            this.emit_signal("changed", &[]);
        }
    }
}

#[godot_api(secondary)]
impl IndicatorHandle {
    /// Removes the marker. The handle is invalid at once, and its picture fades out.
    #[func(gd_self)]
    pub fn remove(this: Gd<Self>) {
        let link = this.bind().state.link.clone();
        link.remove().inspect(announce);
    }

    /// False once the marker is removed, or its layer freed.
    #[func]
    pub fn is_valid(&self) -> bool {
        self.state.link.with(|_, _| true)
    }

    /// Whether the last update decided to show it. A fade may still be running.
    #[func]
    fn is_shown(&self) -> bool {
        self.state.link.placement(|placement| placement.shown)
    }

    /// Whether its anchor is in front of the camera and inside the layer.
    #[func]
    fn is_on_screen(&self) -> bool {
        self.state.link.placement(|placement| placement.on_screen)
    }

    /// Whether it is held at the layer's edge.
    #[func]
    fn is_clamped(&self) -> bool {
        self.state.link.placement(|placement| placement.clamped)
    }

    /// Whether its anchor is on or behind the camera's plane.
    #[func]
    fn is_behind(&self) -> bool {
        self.state.link.placement(|placement| placement.behind)
    }

    /// Whether a body hides it, or it has yet to be tested. Needs [member IndicatorStyle.occlusion_enabled].
    #[func]
    fn is_occluded(&self) -> bool {
        self.state.link.placement(|placement| placement.occluded)
    }

    /// Where its pivot is in the layer, after clamping, offsets and displacement. It is not snapped to pixels.
    #[func]
    fn get_screen_position(&self) -> Vector2 {
        self.state.link.placement(|placement| placement.position.to_engine())
    }

    /// The rectangle of its icon, text, bar and distance, or of its widget.
    #[func]
    fn get_screen_rect(&self) -> Rect2 {
        self.state
            .link
            .with(|store, index| store.field.placements[index].rect(&store.field.markers[index]).to_engine())
    }

    /// The rectangle of the target's bounds in the layer. Empty unless a screen mode or the frame needs it.
    #[func]
    fn get_screen_box(&self) -> Rect2 {
        let rect = self.state.link.with(|store, index| store.field.footprints[index].as_ref()?.on_screen);
        rect.unwrap_or_default().to_engine()
    }

    /// The angle from the layer's centre toward the target, as [method Vector2.angle] gives it.
    #[func]
    fn get_arrow_angle(&self) -> f32 {
        self.state.link.placement(|placement| placement.toward.to_angle())
    }

    /// The metres from [member IndicatorLayer.distance_origin] to the target's origin.
    #[func]
    fn get_distance(&self) -> f32 {
        self.state.link.placement(|placement| placement.distance)
    }

    /// How many markers this one stands for: 1 when alone.
    #[func]
    fn get_cluster_size(&self) -> i64 {
        i64::from(self.state.link.placement(|placement| placement.merged)) + 1
    }

    /// The instance of [member IndicatorStyle.widget_scene] that shows it now, or null.
    #[func]
    fn get_widget(&self) -> Option<Gd<Control>> {
        self.state
            .link
            .with(|store, index| store.field.payloads[index].as_ref()?.extras.as_ref()?.widget.get().cloned())
    }
}
