//! A handle's methods, as scripts see them.

use godot::classes::Control;
use godot::prelude::*;
use sightline_core::view::Placement;

use super::class::IndicatorHandle;
use crate::binding::{ToEngine, is_main_thread, on_main_thread, refuse};
use crate::marker::signals::emit_pending;
use crate::marker::store::Store;

impl IndicatorHandle {
    fn query<R: Default>(this: &Gd<Self>, method: &str, act: impl FnOnce(&Store, usize) -> R) -> R {
        let link = Self::link(this);
        if !is_main_thread() {
            refuse::<Self>(method, link.layer);
        }
        link.query(act)
    }

    fn placement<R: Default>(this: &Gd<Self>, method: &str, act: impl FnOnce(&Placement) -> R) -> R {
        Self::query(this, method, |store, index| {
            act(&store.layer.screen.placement(&store.layer.markers, index))
        })
    }
}

#[godot_api(secondary)]
impl IndicatorHandle {
    /// Removes the marker. The handle is invalid at once, and its picture fades out.
    #[func(gd_self)]
    pub fn remove(this: Gd<Self>) {
        let link = Self::link(&this);
        on_main_thread(move || _ = link.remove().inspect(emit_pending));
    }

    /// False once the marker is removed, or its layer freed.
    #[func(gd_self)]
    fn is_valid(this: Gd<Self>) -> bool {
        Self::query(&this, "is_valid", |_, _| true)
    }

    /// Whether the last update decided to show it. A fade may still be running.
    #[func(gd_self)]
    fn is_shown(this: Gd<Self>) -> bool {
        Self::placement(&this, "is_shown", |placement| placement.shown)
    }

    /// Whether its anchor is in front of the camera and inside the layer.
    #[func(gd_self)]
    fn is_on_screen(this: Gd<Self>) -> bool {
        Self::placement(&this, "is_on_screen", |placement| placement.on_screen)
    }

    /// Whether it is held at the layer's edge.
    #[func(gd_self)]
    fn is_clamped(this: Gd<Self>) -> bool {
        Self::placement(&this, "is_clamped", |placement| placement.clamped)
    }

    /// Whether its anchor is on or behind the camera's plane.
    #[func(gd_self)]
    fn is_behind(this: Gd<Self>) -> bool {
        Self::placement(&this, "is_behind", |placement| placement.behind)
    }

    /// Whether a body hides it, or it has yet to be tested. Needs [member IndicatorStyle.occlusion_enabled].
    #[func(gd_self)]
    fn is_occluded(this: Gd<Self>) -> bool {
        Self::placement(&this, "is_occluded", |placement| placement.occluded)
    }

    /// Where its pivot is in the layer, after clamping, offsets and displacement. It is not snapped to pixels.
    #[func(gd_self)]
    fn get_screen_position(this: Gd<Self>) -> Vector2 {
        Self::placement(&this, "get_screen_position", |placement| placement.position.to_engine())
    }

    /// The rectangle of its icon, text, bar and distance, or of its widget.
    #[func(gd_self)]
    fn get_screen_rect(this: Gd<Self>) -> Rect2 {
        Self::placement(&this, "get_screen_rect", |placement| placement.rect.to_engine())
    }

    /// The rectangle of the target's bounds in the layer. Empty unless a screen mode or the frame needs it.
    #[func(gd_self)]
    fn get_screen_box(this: Gd<Self>) -> Rect2 {
        Self::placement(&this, "get_screen_box", |placement| placement.screen_box)
            .unwrap_or_default()
            .to_engine()
    }

    /// The angle from the layer's centre toward the target, as [method Vector2.angle] gives it.
    #[func(gd_self)]
    fn get_arrow_angle(this: Gd<Self>) -> f32 {
        Self::placement(&this, "get_arrow_angle", |placement| placement.toward.to_angle())
    }

    /// The metres from [member IndicatorLayer.distance_origin] to the target's origin.
    #[func(gd_self)]
    fn get_distance(this: Gd<Self>) -> f32 {
        Self::placement(&this, "get_distance", |placement| placement.distance)
    }

    /// How many markers this one stands for: 1 when alone.
    #[func(gd_self)]
    fn get_cluster_size(this: Gd<Self>) -> i64 {
        i64::from(Self::placement(&this, "get_cluster_size", |placement| placement.merged)) + 1
    }

    /// The instance of [member IndicatorStyle.widget_scene] that shows it now, or null.
    #[func(gd_self)]
    fn get_widget(this: Gd<Self>) -> Option<Gd<Control>> {
        Self::query(&this, "get_widget", |store, index| {
            store.layer.payloads[index].as_ref()?.extras.as_ref()?.widget.get().cloned()
        })
    }
}
