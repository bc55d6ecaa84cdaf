//! Lights the meshes of what is focused.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use godot::classes::{GeometryInstance3D, Material, RenderingServer};
use godot::prelude::*;

use crate::binding::{Connection, drop_later, postpone, run_postponed};
use crate::world::{Subtree, is_solid};

#[derive(Default)]
struct Highlights {
    /// Where two are on one mesh, the later shows.
    lit: Vec<Highlight>,
    /// Whenever the game writes a mesh's overlay the server forgets ours, so it is told again before each drawing.
    before_draw: Option<Connection>,
    /// Whether another calls [`draw`], and then tells the server of overlays of its own.
    is_drawn_by_hand: bool,
}

struct Highlight {
    interactable: InstanceId,
    root: InstanceId,
    material: Gd<Material>,
    material_rid: Rid,
    meshes: Subtree<LitMesh>,
}

struct LitMesh {
    node: InstanceId,
    /// The overlay that it had when it was lit, which the highlight covers. Any other, such as a hit flash, shows.
    covered: Option<InstanceId>,
}

thread_local! {
    // The main thread ends after the engine, when nothing of the engine's can be dropped.
    static HIGHLIGHTS: ManuallyDrop<RefCell<Highlights>> = ManuallyDrop::default();
}

/// Lights the meshes under `root`, as they come and go, until [`put_out`]. A material may be a script.
pub fn light(interactable: InstanceId, root: InstanceId, material: Gd<Material>) {
    let is_same =
        |lit: &Highlight| (lit.interactable, lit.root, &lit.material) == (interactable, root, &material);
    if HIGHLIGHTS.with(|all| all.borrow().lit.iter().any(is_same)) {
        return;
    }
    let material_rid = material.get_rid();
    put_out(interactable);
    if interactable.lookup_validity() {
        let mut highlight =
            Highlight { interactable, root, material, material_rid, meshes: Subtree::default() };
        highlight.find_meshes();
        HIGHLIGHTS.with(|all| {
            let mut all = all.borrow_mut();
            all.lit.push(highlight);
            all.before_draw.get_or_insert_with(|| {
                Connection::new(&RenderingServer::singleton(), "frame_pre_draw", |_| {
                    if !HIGHLIGHTS.with(|all| all.borrow().is_drawn_by_hand) {
                        draw();
                    }
                })
            });
        });
    }
}

/// This runs no script.
pub fn put_out(interactable: InstanceId) {
    HIGHLIGHTS.with(|all| {
        let mut all = all.borrow_mut();
        for Highlight { meshes, material, .. } in
            all.lit.extract_if(.., |lit| lit.interactable == interactable)
        {
            drop(meshes);
            drop_later(material);
        }
        if all.lit.is_empty() {
            all.before_draw = None;
        }
    });
}

pub(super) fn set_drawn_by_hand(is_drawn_by_hand: bool) {
    HIGHLIGHTS.with(|all| all.borrow_mut().is_drawn_by_hand = is_drawn_by_hand);
}

/// The overlay that a mesh is drawn with: a highlight, or else its own.
pub(super) fn overlay_on(mesh: &Gd<GeometryInstance3D>) -> Option<Gd<Material>> {
    let is_on = |lit: &LitMesh| lit.node == mesh.instance_id() && lit.shows_on(mesh);
    let highlight = HIGHLIGHTS.with(|all| {
        let all = all.borrow();
        all.lit.iter().rfind(|each| each.meshes.items().iter().any(is_on)).map(|each| each.material.clone())
    });
    highlight.or_else(|| mesh.get_material_overlay())
}

pub(super) fn draw() {
    HIGHLIGHTS.with(|all| all.borrow_mut().lit.iter_mut().for_each(Highlight::find_meshes));
    // Meshes that are no longer lit get their own overlays back here.
    run_postponed();
    let mut server = RenderingServer::singleton();
    HIGHLIGHTS.with(|all| {
        for highlight in &all.borrow().lit {
            for lit in highlight.meshes.items() {
                let Ok(mesh) = Gd::<GeometryInstance3D>::try_from_instance_id(lit.node) else { continue };
                if lit.shows_on(&mesh) {
                    server
                        .instance_geometry_set_material_overlay(mesh.get_instance(), highlight.material_rid);
                }
            }
        }
    });
}

impl Highlight {
    fn find_meshes(&mut self) {
        let root = self.root;
        let known: Vec<_> = self.meshes.items().iter().map(|lit| (lit.node, lit.covered)).collect();
        self.meshes.refresh(root, usize::MAX, |node, _| {
            let (id, mesh) = (node.instance_id(), node.clone().try_cast::<GeometryInstance3D>().ok()?);
            let covered =
                known.iter().find(|known| known.0 == id).map_or_else(|| overlay_of(&mesh), |known| known.1);
            (id == root || is_solid(&mesh.upcast())).then(|| LitMesh { node: id, covered })
        });
    }
}

impl LitMesh {
    fn shows_on(&self, mesh: &Gd<GeometryInstance3D>) -> bool {
        overlay_of(mesh).is_none_or(|own| Some(own) == self.covered)
    }
}

impl Drop for LitMesh {
    fn drop(&mut self) {
        let node = self.node;
        postpone(move || restore(node));
    }
}

/// Tells the server what the node holds now.
fn restore(node: InstanceId) {
    let Ok(mesh) = Gd::<GeometryInstance3D>::try_from_instance_id(node) else { return };
    let (instance, own) = (mesh.get_instance(), mesh.get_material_overlay());
    let own = own.map_or(Rid::Invalid, |material| material.get_rid());
    if node.lookup_validity() {
        RenderingServer::singleton().instance_geometry_set_material_overlay(instance, own);
    }
}

fn overlay_of(mesh: &Gd<GeometryInstance3D>) -> Option<InstanceId> {
    mesh.get_material_overlay().map(|material| material.instance_id())
}
