//! Spare widgets, kept out of the tree so that they cost nothing.

use std::collections::HashMap;

use glam::{Vec2, Vec4};
use godot::classes::Control;
use godot::prelude::*;

use super::filler::Filler;
use crate::binding::{Diagnostics, NodeRef, ToEngine, ToGlam, Watch};

const MOST_SPARES: usize = 256;
/// Tips and damage numbers come and go, so a pool outlasts the last marker that used it.
const MOST_IDLE_POOLS: usize = 8;

/// One instance of a widget scene, with the values that the scene gave its root.
pub struct Instance {
    pub root: NodeRef<Control>,
    pub scene: InstanceId,
    pub canvas_item: Rid,
    pub pivot_offset: Vec2,
    pub scale: Vec2,
    pub modulate: Vec4,
    pub minimum_size_watch: Watch,
    pub filler: Option<Box<Filler>>,
    size: Vec2,
}

impl Instance {
    fn of(scene: &Gd<PackedScene>) -> Result<Self, String> {
        let root = scene.can_instantiate().then(|| scene.instantiate()).flatten().ok_or("is empty")?;
        let root = root.try_cast::<Control>().map_err(|root| {
            let fault = format!("has a root of type {}, which is not a Control", root.get_class());
            root.free();
            fault
        })?;
        Ok(Self {
            scene: scene.instance_id(),
            canvas_item: root.get_canvas_item(),
            pivot_offset: root.get_pivot_offset().to_glam(),
            scale: root.get_scale().to_glam(),
            modulate: root.get_modulate().to_glam(),
            size: root.get_size().to_glam().max(root.get_custom_minimum_size().to_glam()),
            minimum_size_watch: Watch::default(),
            filler: Filler::of(&root),
            root: NodeRef::to(&root),
        })
    }

    /// A Control grows to hold its contents only later in the frame, and never shrinks again.
    /// One that is no container keeps whatever size its script gave it. Returns whether it looked.
    #[inline]
    pub fn fit_contents(&mut self) -> bool {
        let is_stale = self.minimum_size_watch.take_stale();
        if is_stale && let Some(root) = self.root.get_mut() {
            self.minimum_size_watch.on(root, "minimum_size_changed");
            let is_container = root.get_minimum_size() != Vector2::ZERO;
            if let Some(root) = self.root.get_mut() {
                let size = if is_container { self.size.to_engine() } else { root.get_size() };
                root.set_size(size);
            }
        }
        is_stale
    }
}

struct Pool {
    /// None if it cannot be a widget.
    scene: Option<Gd<PackedScene>>,
    size: Vec2,
    spares: Vec<Instance>,
    /// How many updates in a row have had no use for it.
    idle_for: u64,
}

impl Drop for Pool {
    /// Nothing else frees a node that is out of the tree.
    fn drop(&mut self) {
        for spare in &self.spares {
            if let Some(root) = spare.root.get().filter(|root| root.get_parent().is_none()) {
                root.clone().free();
            }
        }
    }
}

#[derive(Default)]
pub struct Pools(HashMap<InstanceId, Pool>);

impl Pools {
    /// Returns the size of an instance. A scene that cannot be a widget gets one error.
    pub fn open(&mut self, scene: &Gd<PackedScene>) -> Option<Vec2> {
        let pool = self.0.entry(scene.instance_id()).or_insert_with(|| match Instance::of(scene) {
            Ok(first) => {
                Pool { scene: Some(scene.clone()), size: first.size, spares: vec![first], idle_for: 0 }
            }
            Err(fault) => {
                let cause =
                    format!("the scene \"{}\" {fault}, so the marker is drawn without it.", scene.get_path());
                Diagnostics::new("IndicatorStyle").error_each_time("widget_scene", cause);
                Pool { scene: None, size: Vec2::ZERO, spares: Vec::new(), idle_for: 0 }
            }
        });
        pool.scene.is_some().then_some(pool.size)
    }

    pub fn note_use(&mut self, scenes: impl Iterator<Item = InstanceId> + Clone) {
        for (scene, pool) in &mut self.0 {
            pool.idle_for = if scenes.clone().any(|used| used == *scene) { 0 } else { pool.idle_for + 1 };
        }
        while self.0.values().filter(|pool| pool.idle_for > 0).count() > MOST_IDLE_POOLS {
            let stalest = self.0.iter().max_by_key(|(_, pool)| pool.idle_for).map(|(&scene, _)| scene);
            stalest.and_then(|scene| self.0.remove(&scene));
        }
    }

    /// Adds an instance to the holder. Its `_ready` may free it, or the holder.
    pub fn take(&mut self, scene: InstanceId, holder: &NodeRef<Control>) -> Option<Instance> {
        holder.get()?;
        let pool = self.0.get_mut(&scene)?;
        let is_free = |spare: &Instance| {
            spare.root.get().is_some_and(|root| root.get_parent().is_none() && !root.is_queued_for_deletion())
        };
        let instance = match std::iter::from_fn(|| pool.spares.pop()).find(is_free) {
            Some(spare) => spare,
            None => Instance::of(pool.scene.as_ref()?).ok()?,
        };
        let Some(holder) = holder.get() else {
            pool.spares.push(instance);
            return None;
        };
        holder.clone().add_child(instance.root.get()?);
        // The engine refuses while the holder's other children are leaving the tree.
        if instance.root.get()?.get_parent().is_none() {
            pool.spares.push(instance);
            return None;
        }
        Some(instance)
    }

    pub fn give_back(&mut self, mut instance: Instance, holder: &NodeRef<Control>) {
        let (Some(root), Some(holder)) = (instance.root.get(), holder.get()) else { return };
        if root.get_parent() != Some(holder.clone().upcast()) {
            return;
        }
        holder.clone().remove_child(root);
        match self.0.get_mut(&instance.scene).filter(|pool| pool.spares.len() < MOST_SPARES) {
            Some(pool) => pool.spares.push(instance),
            // It may be in the middle of its own signal, such as a button's `pressed`.
            None => instance.root.get_mut().into_iter().for_each(|root| root.queue_free()),
        }
    }
}
