//! Takes a picture of a box of the world from above.
//!
//! It is drawn in a frame of its own that is never shown, and only the RenderingServer is told what to leave out.

use glam::{Affine3A, UVec2, Vec3Swizzles};
use godot::classes::environment::BgMode;
use godot::classes::rendering_server::{ShadowCastingSetting, ViewportDebugDraw, ViewportUpdateMode};
use godot::classes::{
    CameraAttributesPractical, Environment, Image, Material, QuadMesh, RenderingServer, Shader,
    ShaderMaterial, VisualInstance3D,
};
use godot::prelude::*;
use sightline_core::geometry::Aabb;
use sightline_core::map::MapArea;

use super::class::GAME_LAYERS;
use crate::binding::{NodeRef, ToEngine, ToGlam, lineage};
use crate::world::{cells_of, is_grid, is_solid};

/// Neither a game's cameras nor the editor's see this.
const OWN_LAYER: u32 = 1 << 31;
/// In metres.
const NEAR: f32 = 0.01;
/// What is narrower than this is a wall or a pillar. Anything wider may have floors of its own.
const WIDEST_WALL: f32 = 2.5;

/// The server's objects for one picture, and the resources that they use.
struct Studio {
    scenario: Rid,
    objects: Vec<Rid>,
    resources: Vec<Gd<Resource>>,
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.objects.iter().for_each(|&object| RenderingServer::singleton().free_rid(object));
    }
}

/// `node` is in the tree. Drawing runs scripts.
pub fn take_picture(node: &Gd<Node3D>, area: MapArea, pixels: UVec2, cull_mask: u32) -> Option<Gd<Image>> {
    let (world, root, cull_mask) =
        (node.get_world_3d()?, node.get_tree().get_root()?, cull_mask & GAME_LAYERS);
    let mut studio = Studio { scenario: world.get_scenario(), objects: Vec::new(), resources: Vec::new() };
    let viewport = studio.add_view(area, pixels, cull_mask);
    studio.add_relief(area, pixels);

    let under = |top: &Node, class: &str| {
        let found = top.find_children_ex("*").type_(class).owned(false).done();
        let spatial = found.iter_shared().filter_map(|node| node.try_cast::<Node3D>().ok());
        Vec::from_iter(
            spatial.filter(|node| node.is_visible_in_tree() && node.get_world_3d().as_ref() == Some(&world)),
        )
    };
    let carried =
        under(&root, "CharacterBody3D").into_iter().flat_map(|body| under(&body, "GeometryInstance3D"));
    let carried = Vec::from_iter(carried.map(|part| NodeRef::to(&part.cast::<VisualInstance3D>())));
    let scenery =
        ["MeshInstance3D", "CSGShape3D", "GridMap"].into_iter().flat_map(|class| under(&root, class));
    let scenery = Vec::from_iter(scenery.filter(|node| !is_carried(node)).map(|node| NodeRef::to(&node)));
    studio.add_sections(area, &scenery, cull_mask);

    let (mut server, window) = (RenderingServer::singleton(), root.get_viewport_rid());
    for part in carried.iter().filter_map(NodeRef::get) {
        server.instance_set_layer_mask(part.get_instance(), 0);
    }
    server.viewport_set_active(window, false);
    server.force_draw_ex().swap_buffers(false).done();
    server.viewport_set_active(window, true);
    for part in carried.iter().filter_map(NodeRef::get) {
        server.instance_set_layer_mask(part.get_instance(), part.get_layer_mask());
    }
    server.texture_2d_get(server.viewport_get_texture(viewport))
}

fn is_carried(node: &Gd<Node3D>) -> bool {
    lineage(node.clone().upcast()).any(|above| above.is_class("CharacterBody3D"))
}

impl Studio {
    /// Lights would leave a room in the shadow of a roof that is not there, and a cave black.
    fn add_view(&mut self, area: MapArea, pixels: UVec2, cull_mask: u32) -> Rid {
        let mut server = RenderingServer::singleton();
        let (viewport, camera, size) = (server.viewport_create(), server.camera_create(), area.size());
        let no_effects = server.compositor_create();
        self.objects.extend([viewport, camera, no_effects]);
        let mut environment = Environment::new_gd();
        environment.set_background(BgMode::COLOR);
        server.camera_set_environment(camera, self.keep(environment));
        server.camera_set_camera_attributes(camera, self.keep(CameraAttributesPractical::new_gd()));
        server.camera_set_compositor(camera, no_effects);
        server.camera_set_cull_mask(camera, cull_mask | OWN_LAYER);
        // The longer side is exact, and the shorter one is within half a pixel.
        server.camera_set_use_vertical_aspect(camera, size.x >= size.z);
        server.camera_set_orthogonal(camera, size.xz().max_element(), NEAR, size.y + NEAR * 2.0);
        server.camera_set_transform(camera, area.camera_pose(NEAR).to_engine());
        server.viewport_set_size(viewport, pixels.x as i32, pixels.y as i32);
        server.viewport_set_scenario(viewport, self.scenario);
        server.viewport_attach_camera(viewport, camera);
        server.viewport_set_transparent_background(viewport, true);
        server.viewport_set_debug_draw(viewport, ViewportDebugDraw::UNSHADED);
        server.viewport_set_update_mode(viewport, ViewportUpdateMode::ONCE);
        server.viewport_set_active(viewport, true);
        viewport
    }

    fn add_relief(&mut self, area: MapArea, pixels: UVec2) {
        let sizes = Vector2::new(area.size().y, area.size().x / pixels.x as f32);
        let mut material = material_of(include_str!("relief.gdshader"), "sizes", sizes.to_variant());
        material.set_render_priority(Material::RENDER_PRIORITY_MAX);
        let (quad, material) = (self.keep(QuadMesh::new_gd()), self.keep(material));
        self.add_instance(quad, area.0.frame, material);
    }

    /// A mesh may be a script, which may free the nodes.
    fn add_sections(&mut self, area: MapArea, scenery: &[NodeRef<Node3D>], cull_mask: u32) {
        let [of_wall, of_building] = [area.size().y * 2.0, 0.03]
            .map(|lift| self.keep(material_of(include_str!("section.gdshader"), "lift", lift.to_variant())));
        for node in scenery.iter().filter_map(NodeRef::in_tree) {
            let pose = node.get_global_transform().to_glam();
            for (mesh, bounds, place) in meshes_of(node, cull_mask) {
                let pose = pose * place;
                if area.cuts(bounds.transformed(&pose)) {
                    let widths =
                        glam::Vec2::new(pose.x_axis.length(), pose.z_axis.length()) * bounds.half.xz() * 2.0;
                    self.add_instance(
                        mesh,
                        pose,
                        if widths.min_element() < WIDEST_WALL { of_wall } else { of_building },
                    );
                }
            }
        }
    }

    fn add_instance(&mut self, mesh: Rid, pose: Affine3A, material: Rid) {
        let mut server = RenderingServer::singleton();
        let instance = server.instance_create2(mesh, self.scenario);
        server.instance_set_transform(instance, pose.to_engine());
        server.instance_set_layer_mask(instance, OWN_LAYER);
        server.instance_geometry_set_material_override(instance, material);
        server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
        self.objects.push(instance);
    }

    fn keep<T: Inherits<Resource>>(&mut self, resource: Gd<T>) -> Rid {
        let resource = resource.upcast();
        self.resources.push(resource.clone());
        resource.get_rid()
    }
}

fn material_of(code: &str, uniform: &str, value: Variant) -> Gd<ShaderMaterial> {
    let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
    shader.set_code(code);
    material.set_shader(&shader);
    material.set_shader_parameter(uniform, &value);
    material
}

/// Each with its box, and its place in the node.
fn meshes_of(node: &Gd<Node3D>, cull_mask: u32) -> Vec<(Rid, Aabb, Affine3A)> {
    if is_grid(node) {
        let cells = if cull_mask & 1 == 0 { Vec::new() } else { cells_of(node) };
        return cells
            .into_iter()
            .map(|(pose, mesh)| (mesh.get_rid(), mesh.get_aabb().to_glam(), pose))
            .collect();
    }
    let visual = node.clone().try_cast::<VisualInstance3D>().ok();
    let visual = visual.filter(|visual| {
        visual.get_layer_mask() & cull_mask != 0 && visual.get_base().is_valid() && is_solid(node)
    });
    Vec::from_iter(visual.map(|visual| (visual.get_base(), visual.get_aabb().to_glam(), Affine3A::IDENTITY)))
}
