//! Has each shader's copy compiled before it is needed, by drawing it for a while with every pixel left out.

use std::collections::VecDeque;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use godot::classes::{Engine, Material, MultiMeshInstance3D, RenderingServer};
use godot::prelude::*;
use rustc_hash::FxHashSet;

use super::copies::{Copies, Dissolve};
use super::shaders::{Lack, Shaders};
use super::slots::{Drawable, Holder, Slot};
use crate::binding::ToEngine;

/// Vulkan compiles in the background, and only for as long as the thing is drawn.
const FRAMES: u32 = 40;
/// Reading a new shader waits for the render thread, and the engine warns if that happens in frame after frame.
const INTERVAL: u64 = 4;
const MESHES_IN_A_TURN: usize = 256;
const GONE: Dissolve = Dissolve { key: 0, views: None };

/// A speck in front of the camera.
struct Speck {
    instance: Rid,
    /// A Mesh or a MultiMesh, which the instance does not keep alive.
    _base: Gd<Resource>,
    material: Option<Gd<Material>>,
    frames_left: u32,
}

impl Drop for Speck {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.instance);
    }
}

#[derive(Default)]
pub struct WarmUp {
    pub waiting: VecDeque<Drawable>,
    /// Each shader that has been drawn, and whether that was in a MultiMesh.
    done: FxHashSet<(Rid, bool)>,
    specks: Vec<Speck>,
    /// The materials whose shaders the engine must be asked for.
    pub unknown: Vec<Gd<Material>>,
}

impl WarmUp {
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.specks.is_empty()
    }

    pub fn stop(&mut self) {
        *self = Self { done: std::mem::take(&mut self.done), ..Self::default() };
    }

    /// For a frame with no camera to draw in front of, in which the specks' copies are freed.
    pub fn pause(&mut self) {
        self.specks.clear();
    }

    /// `camera` is one that is about to be drawn, in that `scenario`.
    pub fn step(&mut self, camera: &Affine3A, scenario: Rid, copies: &mut Copies, shaders: &mut Shaders) {
        let mut server = RenderingServer::singleton();
        if Engine::singleton().get_process_frames().is_multiple_of(INTERVAL) {
            let turn: Vec<_> = self.waiting.drain(..self.waiting.len().min(MESHES_IN_A_TURN)).collect();
            for drawable in turn {
                if !self.start(&drawable, shaders, &mut server) {
                    self.waiting.push_front(drawable);
                }
            }
        }
        let pose =
            *camera * Affine3A::from_translation(Vec3::NEG_Z) * Affine3A::from_scale(Vec3::splat(1e-4));
        self.specks.retain_mut(|speck| {
            let Ok(copy) = copies.of(speck.material.as_ref(), &GONE, shaders, &mut server) else {
                return false;
            };
            server.instance_geometry_set_material_override(speck.instance, copy);
            server.instance_set_scenario(speck.instance, scenario);
            server.instance_set_transform(speck.instance, pose.to_engine());
            speck.frames_left -= 1;
            speck.frames_left > 0
        });
    }

    /// Returns whether all its shaders were known.
    fn start(
        &mut self,
        drawable: &Drawable,
        shaders: &mut Shaders,
        server: &mut Gd<RenderingServer>,
    ) -> bool {
        let holders = [Some(Holder::of_node(drawable.clone())), drawable.shared_mesh().map(Holder::of_mesh)];
        let mut is_known = true;
        for Slot { drawn, .. } in holders.iter().flatten().filter_map(Holder::slots).flatten() {
            let passes =
                std::iter::successors(Some(drawn.clone()), |pass| pass.as_ref()?.get_next_pass().map(Some));
            let mut found: Vec<Rc<_>> = Vec::new();
            let asked_before = self.unknown.len();
            for pass in passes {
                match shaders.of(pass.as_ref()).0 {
                    Ok(shader) => found.push(shader),
                    Err(Lack::NotYet) => self.unknown.extend(pass),
                    Err(Lack::Never) => {}
                }
            }
            if self.unknown.len() > asked_before {
                is_known = false;
            } else if found
                .iter()
                .filter(|shader| self.done.insert((shader.rid, drawable.is_instanced())))
                .count()
                > 0
                && let Some(base) = base_of(drawable)
            {
                let instance = server.instance_create();
                server.instance_set_base(instance, base.get_rid());
                server.instance_set_layer_mask(instance, u32::MAX);
                self.specks.push(Speck { instance, _base: base, material: drawn, frames_left: FRAMES });
            }
        }
        is_known
    }
}

fn base_of(drawable: &Drawable) -> Option<Gd<Resource>> {
    match drawable.node.get()?.clone().try_cast::<MultiMeshInstance3D>() {
        Ok(forest) => forest.get_multimesh().map(Gd::upcast),
        Err(_) => drawable.mesh().map(Gd::upcast),
    }
}
