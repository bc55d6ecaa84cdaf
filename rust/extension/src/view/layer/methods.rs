//! The layer's methods, as scripts see them.

use godot::prelude::*;
use sightline_core::marker::MAX_MARKERS;

use super::audience::invite_nodes;
use super::class::IndicatorLayer;
use super::update::Elapsed;
use crate::binding::{Call, NodeRef, ToGlam, node_argument, run_posted};
use crate::marker::{Absent, IndicatorHandle, Properties, Store, emit_pending};

#[godot_api(secondary)]
impl IndicatorLayer {
    /// Does one whole update of `delta` seconds. For use with [member auto_update] off.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        let Some(_call) = Call::begin(&this, "advance") else { return };
        let delta = this.bind_mut().diagnostics.time_step(delta);
        run_posted();
        if let Some(delta) = delta.filter(|_| this.is_instance_valid()) {
            Self::update(this, Elapsed { real: delta, game: delta }, Absent::Hide);
        }
    }

    /// Adds a marker that follows a Node3D. A null target, or more than 250,000 markers, gets an error and null.
    #[func(gd_self)]
    fn add_indicator(mut this: Gd<Self>, target: Variant) -> Option<Gd<IndicatorHandle>> {
        const METHOD: &str = "add_indicator";
        let _call = Call::begin(&this, METHOD)?;
        let mut bound = this.bind_mut();
        if target.get_type() == VariantType::VECTOR3 {
            let wanted = "Node3D (for a fixed place, use add_indicator_at())";
            bound.diagnostics.wrong_argument(METHOD, wanted, &target);
            return None;
        }
        let Some(target) = node_argument::<Node3D>(&target, METHOD, &mut bound.diagnostics).ok()? else {
            bound
                .diagnostics
                .error(METHOD, "the target is null or freed. For a fixed place, use add_indicator_at().");
            return None;
        };
        drop(bound);
        Self::add(this, METHOD, Properties { target: NodeRef::to(&target), ..Properties::default() })
    }

    /// Adds a marker at a fixed place in the world.
    #[func(gd_self)]
    fn add_indicator_at(mut this: Gd<Self>, world_position: Vector3) -> Option<Gd<IndicatorHandle>> {
        const METHOD: &str = "add_indicator_at";
        let _call = Call::begin(&this, METHOD)?;
        if !this.bind().is_full() && !this.bind_mut().diagnostics.accepts(METHOD, &world_position) {
            return None;
        }
        Self::add(
            this,
            METHOD,
            Properties { world_position: world_position.to_glam().into(), ..Properties::default() },
        )
    }

    /// Removes every marker. Those of [Indicator3D] nodes and focus tips come back at the next update.
    #[func(gd_self)]
    fn clear(mut this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "clear") else { return };
        let shared = Self::store(&this);
        this.bind_mut().state.audience = None;
        shared.borrow_mut().next_to_invite = None;
        let keys = shared.borrow().layer.markers.keys().to_vec();
        for key in keys {
            shared.borrow_mut().remove(key);
        }
        emit_pending(&shared);
    }

    /// Every marker, oldest first, with those of [Indicator3D] nodes and focus tips.
    #[func(gd_self)]
    fn get_indicators(this: Gd<Self>) -> Array<Gd<IndicatorHandle>> {
        Self::query(&this, "get_indicators", |store| store.handles().filter_map(as_handle).collect())
    }

    /// How many markers [method get_indicators] would return.
    #[func(gd_self)]
    fn get_indicator_count(this: Gd<Self>) -> i64 {
        Self::query(&this, "get_indicator_count", |store| store.count() as i64)
    }

    /// The topmost marker that is shown at a point in the layer's coordinates, or null.
    ///
    /// A marker whose `modulate` is transparent still counts, here and in the contest for spots. Turn its `visible` off
    /// instead.
    #[func(gd_self)]
    fn get_indicator_at_screen(this: Gd<Self>, point: Vector2) -> Option<Gd<IndicatorHandle>> {
        Self::query(&this, "get_indicator_at_screen", |store| {
            let index = store
                .layer
                .screen
                .topmost_at(&store.layer.markers, point.to_glam(), |index| store.is_present(index))?;
            as_handle(&store.owner_at(index).filter(|_| this.is_visible_in_tree())?.handle)
        })
    }
}

impl IndicatorLayer {
    pub fn add(
        mut this: Gd<Self>,
        method: &'static str,
        properties: Properties,
    ) -> Option<Gd<IndicatorHandle>> {
        let handle = this.bind_mut().add_without_emitting(method, properties);
        Self::emit_pending(&this);
        handle
    }

    /// For callers that must record the handle before any script hears of it.
    pub fn add_without_emitting(
        &mut self,
        method: &'static str,
        properties: Properties,
    ) -> Option<Gd<IndicatorHandle>> {
        if self.is_full() {
            self.diagnostics.error(
                method,
                format_args!("the layer already has {MAX_MARKERS} indicators, which is the limit."),
            );
            return None;
        }
        self.diagnostics.mended(method);
        // A layer that never updates would otherwise keep note of every marker that it ever had.
        Store::take_in_changes();
        Some(Self::store(&self.to_gd()).borrow_mut().add(self.state.id, properties, IndicatorHandle::new))
    }

    fn query<R: Default>(this: &Gd<Self>, method: &str, act: impl FnOnce(&Store) -> R) -> R {
        let Some(_call) = Call::begin(this, method) else { return R::default() };
        Store::wake(this.instance_id());
        if !this.is_instance_valid() {
            return R::default();
        }
        invite_nodes(this, false, true);
        Store::take_in_changes();
        act(&Self::store(this).borrow())
    }

    fn is_full(&self) -> bool {
        Store::find(self.state.id).is_some_and(|store| store.borrow().layer.markers.count() >= MAX_MARKERS)
    }
}

fn as_handle(handle: &Gd<RefCounted>) -> Option<Gd<IndicatorHandle>> {
    handle.clone().try_cast().ok()
}
