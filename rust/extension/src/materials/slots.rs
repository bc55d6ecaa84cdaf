//! The places in which a mesh has materials, and how the server is told of another one for each.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{
    CsgShape3D, GeometryInstance3D, Label3D, Material, Mesh, MeshInstance3D, MultiMeshInstance3D,
    RenderingServer, SpriteBase3D, rendering_server,
};
use godot::prelude::*;
use smallvec::SmallVec;

use super::highlight;
use crate::binding::{NodeRef, Watch};

/// A node that can dissolve.
#[derive(Clone)]
pub struct Drawable {
    pub node: NodeRef<GeometryInstance3D>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Mesh,
    Csg,
    MultiMesh,
    /// A sprite or a label, whose material cannot be reached.
    Flat,
}

/// None for particles, and for what draws nothing itself.
pub fn drawable(node: &Gd<Node>) -> Option<Drawable> {
    let node = node.clone().try_cast::<GeometryInstance3D>().ok()?;
    let kind = match_class! { node.clone(),
        _ @ MeshInstance3D => Kind::Mesh,
        shape @ CsgShape3D => shape.is_root_shape().then_some(Kind::Csg)?,
        _ @ MultiMeshInstance3D => Kind::MultiMesh,
        _ @ SpriteBase3D => Kind::Flat,
        _ @ Label3D => Kind::Flat,
        _ => return None,
    };
    Some(Drawable { node: NodeRef::to(&node), kind })
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Override,
    Overlay,
    Surface(i32),
}

pub(super) struct Slot {
    pub place: Place,
    /// None: the engine's plain grey.
    pub drawn: Option<Gd<Material>>,
}

pub(super) type Slots = SmallVec<[Slot; 2]>;

impl Drawable {
    pub fn is_flat(&self) -> bool {
        self.kind == Kind::Flat
    }

    pub(super) fn is_instanced(&self) -> bool {
        self.kind == Kind::MultiMesh
    }

    pub(super) fn mesh(&self) -> Option<Gd<Mesh>> {
        let node = self.node.get()?.clone();
        match self.kind {
            Kind::Mesh => node.cast::<MeshInstance3D>().get_mesh(),
            Kind::Csg => node.cast::<CsgShape3D>().get_meshes().get(1)?.try_to().ok(),
            Kind::MultiMesh => node.cast::<MultiMeshInstance3D>().get_multimesh()?.get_mesh(),
            Kind::Flat => None,
        }
    }

    /// A MultiMesh has no materials of its own for its surfaces, so its Mesh's are replaced.
    pub(super) fn shared_mesh(&self) -> Option<Gd<Mesh>> {
        let has_override = || self.node.get().is_some_and(|node| node.get_material_override().is_some());
        (self.is_instanced() && !has_override()).then(|| self.mesh())?
    }

    fn own_material(&self, place: Place) -> Option<Gd<Material>> {
        let node = self.node.get()?;
        match place {
            Place::Override => node.get_material_override(),
            Place::Overlay => node.get_material_overlay(),
            Place::Surface(index) => {
                let node = node.clone().try_cast::<MeshInstance3D>().ok()?;
                (index < node.get_surface_override_material_count())
                    .then(|| node.get_surface_override_material(index))?
            }
        }
    }
}

/// What has materials. Reading one may run scripts.
pub(super) enum Holder {
    Node {
        drawable: Drawable,
        told: SmallVec<[Place; 2]>,
        is_hidden: bool,
    },
    /// Each change makes the server rebuild all that shows the mesh, so what it was last told is kept.
    Mesh {
        mesh: Gd<Mesh>,
        told: Vec<Option<(Rid, Option<InstanceId>)>>,
        watch: Watch,
    },
}

impl Holder {
    pub fn of_node(drawable: Drawable) -> Self {
        Self::Node { drawable, told: SmallVec::new(), is_hidden: false }
    }

    pub fn of_mesh(mesh: Gd<Mesh>) -> Self {
        Self::Mesh { mesh, told: Vec::new(), watch: Watch::default() }
    }

    /// Those that are drawn. None if they cannot be reached.
    pub fn slots(&self) -> Option<Slots> {
        let surfaces = |mesh: &Gd<Mesh>, own: &dyn Fn(Place) -> Option<Gd<Material>>| -> Slots {
            let slot = |index| {
                let place = Place::Surface(index);
                Slot { place, drawn: own(place).or_else(|| mesh.surface_get_material(index)) }
            };
            (0..mesh.get_surface_count()).map(slot).collect()
        };
        let drawable = match self {
            Self::Mesh { mesh, .. } => return Some(surfaces(mesh, &|_| None)),
            Self::Node { drawable, .. } => Some(drawable).filter(|drawable| !drawable.is_flat())?,
        };
        let mut slots = match drawable.own_material(Place::Override) {
            Some(material) => Slots::from_iter([Slot { place: Place::Override, drawn: Some(material) }]),
            None if drawable.is_instanced() => Slots::new(),
            None => drawable
                .mesh()
                .map(|mesh| surfaces(&mesh, &|place| drawable.own_material(place)))
                .unwrap_or_default(),
        };
        let overlay = drawable.node.get().and_then(highlight::overlay_on);
        slots.extend(overlay.map(|overlay| Slot { place: Place::Overlay, drawn: Some(overlay) }));
        Some(slots)
    }

    /// For each frame: any write of the game's to a slot, even of the same value, makes the server forget.
    pub fn draw_with(&mut self, slot: &Slot, material: Rid, server: &mut Gd<RenderingServer>) {
        match (self, slot.place) {
            (Self::Node { drawable, told, .. }, place) => {
                if !told.contains(&place) {
                    told.push(place);
                }
                tell(drawable, place, material, server);
            }
            (Self::Mesh { mesh, told, watch }, Place::Surface(index)) => {
                if watch.take_stale() {
                    told.clear();
                    watch.on(mesh, "changed");
                }
                told.resize(told.len().max(index as usize + 1), None);
                let now = (material, slot.drawn.as_ref().map(Gd::instance_id));
                if told[index as usize].replace(now) != Some(now) {
                    server.mesh_surface_set_material(mesh.get_rid(), index, material);
                }
            }
            _ => {}
        }
    }

    /// Gives back each place that is not among `slots`. The server does not notice when a copy in one is freed.
    pub fn restore_all_but(&mut self, slots: &[Slot], server: &mut Gd<RenderingServer>) {
        let Self::Node { drawable, told, .. } = self else { return };
        told.retain(|&mut place| {
            let is_kept = slots.iter().any(|slot| slot.place == place);
            let has_surface = |index| drawable.mesh().is_some_and(|mesh| index < mesh.get_surface_count());
            if !is_kept && !matches!(place, Place::Surface(index) if !has_surface(index)) {
                tell(drawable, place, rid_of(drawable.own_material(place).as_ref()), server);
            }
            is_kept
        });
    }

    /// A hidden node keeps its shadow.
    pub fn set_hidden(&mut self, hides: bool, server: &mut Gd<RenderingServer>) {
        let Self::Node { drawable, is_hidden, .. } = self else { return };
        let was_hidden = std::mem::replace(is_hidden, hides);
        let Some(node) = drawable.node.get().filter(|_| hides || was_hidden) else { return };
        let own = node.get_cast_shadows_setting();
        let has_shadow = own != ShadowCastingSetting::OFF;
        let shown = if hides && has_shadow { ShadowCastingSetting::SHADOWS_ONLY } else { own };
        let shown = rendering_server::ShadowCastingSetting::from_ord(shown.ord());
        server.instance_geometry_set_cast_shadows_setting(node.get_instance(), shown);
        server.instance_set_layer_mask(
            node.get_instance(),
            if hides && !has_shadow { 0 } else { node.get_layer_mask() },
        );
    }

    /// Tells the server what the game holds now.
    pub fn restore(mut self, server: &mut Gd<RenderingServer>) {
        self.set_hidden(false, server);
        self.restore_all_but(&[], server);
        if let Self::Mesh { mesh, .. } = &self {
            for index in 0..mesh.get_surface_count() {
                let own = rid_of(mesh.surface_get_material(index).as_ref());
                server.mesh_surface_set_material(mesh.get_rid(), index, own);
            }
        }
    }
}

pub(super) fn rid_of(material: Option<&Gd<Material>>) -> Rid {
    material.map_or(Rid::Invalid, |material| material.get_rid())
}

fn tell(drawable: &Drawable, place: Place, material: Rid, server: &mut Gd<RenderingServer>) {
    let Some(instance) = drawable.node.get().map(|node| node.get_instance()) else { return };
    match place {
        Place::Override => server.instance_geometry_set_material_override(instance, material),
        Place::Overlay => server.instance_geometry_set_material_overlay(instance, material),
        Place::Surface(index) => server.instance_set_surface_override_material(instance, index, material),
    }
}
