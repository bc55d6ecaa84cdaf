//! Overlays on meshes, which several interactables may want at once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;

use godot::classes::{GeometryInstance3D, Material};
use godot::prelude::*;

use crate::binding::{NodeRef, drop_later};
use crate::world::{Subtree, is_solid};

/// One mesh's own overlay, and those that are wanted in its place. The last is shown.
struct Claims {
    own: Option<Gd<Material>>,
    wanted: Vec<(InstanceId, Gd<Material>)>,
}

thread_local! {
    // The main thread ends after the engine, when nothing of the engine's can be dropped.
    static CLAIMS: ManuallyDrop<RefCell<HashMap<InstanceId, Claims>>> = ManuallyDrop::default();
}

/// A material may be a script, so nothing may be bound while this changes. It must be put out before it is dropped.
#[derive(Default)]
pub struct Highlight {
    meshes: Subtree<InstanceId>,
    material: Option<Gd<Material>>,
    lit: Vec<InstanceId>,
}

impl Highlight {
    /// Follows the meshes under `root` as they come and go.
    pub fn light(&mut self, claimant: InstanceId, root: InstanceId, material: Gd<Material>) {
        let has_changed = self.meshes.refresh(root, usize::MAX, |node, _| {
            let mesh = node.clone().try_cast::<GeometryInstance3D>().ok()?;
            (node.instance_id() == root || is_solid(&mesh.upcast())).then(|| node.instance_id())
        });
        if has_changed || self.material.as_ref() != Some(&material) {
            self.put_out(claimant);
            self.lit = self.meshes.items().to_vec();
            self.lit.iter().for_each(|&mesh| claim(mesh, claimant, Some(&material)));
            self.material = Some(material);
        }
    }

    pub fn put_out(&mut self, claimant: InstanceId) {
        self.lit.drain(..).for_each(|mesh| claim(mesh, claimant, None));
        drop_later(self.material.take());
    }
}

/// With no material, the claim ends. An overlay that the game has set meanwhile is the mesh's own from then on.
fn claim(id: InstanceId, claimant: InstanceId, material: Option<&Gd<Material>>) {
    let mut mesh = NodeRef::from(Gd::<GeometryInstance3D>::try_from_instance_id(id).ok());
    let present = mesh.get().and_then(|mesh| mesh.get_material_overlay());
    let known = CLAIMS.with(|claims| claims.borrow_mut().remove(&id));
    let mut claims = known.unwrap_or(Claims { own: None, wanted: Vec::new() });
    if claims.wanted.last().is_none_or(|(_, shown)| present.as_ref() != Some(shown)) {
        drop_later(std::mem::replace(&mut claims.own, present));
    }
    drop_later(claims.wanted.extract_if(.., |(other, _)| *other == claimant).collect::<Vec<_>>());
    claims.wanted.extend(material.map(|material| (claimant, material.clone())));
    let overlay = claims.wanted.last().map(|(_, material)| material).or(claims.own.as_ref()).cloned();
    if claims.wanted.is_empty() {
        drop_later(claims);
    } else {
        CLAIMS.with(|all| all.borrow_mut().insert(id, claims));
    }
    if let Some(mesh) = mesh.get_mut() {
        mesh.set_material_overlay(overlay.as_ref());
    }
}
