//! Many copies of one picture in one draw call.

use glam::{Affine2, Vec2};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::{CanvasItemTextureFilter, MultimeshTransformFormat};
use godot::classes::{ArrayMesh, Material, RenderingServer, Texture2D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use sightline_core::draw::{Crop, Quad};
use sightline_core::geometry::Rect;

use super::instances::Instances;
use crate::binding::{ToEngine, ToGlam, drop_later};
use crate::render::inherited::Inherited;
use crate::render::item::Item;
use crate::render::texture::{draws_itself, out_of_atlas, oversampled};

/// Declared bounds, which spare the engine from working them out of every instance.
const EVERYWHERE: f32 = 1e6;
const LEAST_CAPACITY: usize = 8;

/// What a batch is drawn with. With no texture, plain colour.
pub struct Finish {
    texture: Option<Gd<Texture2D>>,
    /// Whether the texture is asked to draw each quad, which is slower.
    draws_itself: bool,
    material: Option<Gd<Material>>,
    /// In place of the Control's.
    pub filter: Option<CanvasItemTextureFilter>,
    crop: Crop,
}

impl Finish {
    pub fn plain() -> Self {
        Self { texture: None, draws_itself: false, material: None, filter: None, crop: Crop::WHOLE }
    }

    /// With a `frame`, the texture keeps its shape within a quad of that size.
    pub fn new(
        texture: Gd<Texture2D>,
        material: Option<Gd<Material>>,
        frame: Option<Vec2>,
        oversampling: f32,
    ) -> Self {
        let (picture, draws_itself) = (texture.get_size().to_glam(), draws_itself(&texture));
        let (texture, crop) = match draws_itself {
            true => (Some(texture), Crop::WHOLE),
            false if picture.min_element() <= 0.0 => (None, Crop::NOTHING),
            false => out_of_atlas(Some(texture)),
        };
        let crop = frame.map_or(crop, |frame| crop.keeping_aspect(picture, frame));
        let texture = texture.map(|texture| oversampled(texture, oversampling));
        Self { texture, draws_itself, material, filter: None, crop }
    }

    fn mesh(&self) -> Gd<ArrayMesh> {
        let corners = |rect: Rect| PackedVector2Array::from(rect.corners().map(Vec2::to_engine)).to_variant();
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(ArrayType::VERTEX.to_index(), &corners(self.crop.rect));
        arrays.set(ArrayType::TEX_UV.to_index(), &corners(self.crop.uv));
        arrays.set(ArrayType::INDEX.to_index(), &PackedInt32Array::from([0, 1, 2, 0, 2, 3]).to_variant());
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    }
}

pub struct Quads {
    item: Item,
    multimesh: Rid,
    applied: Option<(Finish, Gd<ArrayMesh>)>,
    instances: Instances,
    capacity: usize,
    count: usize,
}

impl Quads {
    pub fn new(item: Item) -> Self {
        let mut server = RenderingServer::singleton();
        let multimesh = server.multimesh_create();
        let bounds = Aabb::new(Vector3::splat(-EVERYWHERE), Vector3::splat(EVERYWHERE * 2.0));
        server.multimesh_set_custom_aabb(multimesh, bounds);
        server.canvas_item_set_visible(item.0, false);
        let rect = Rect2::new(Vector2::splat(-EVERYWHERE), Vector2::splat(EVERYWHERE * 2.0));
        server.canvas_item_set_custom_rect_ex(item.0, true).rect(rect).done();
        Self {
            item,
            multimesh,
            applied: None,
            instances: Instances::for_this_renderer(),
            capacity: 0,
            count: 0,
        }
    }

    pub fn apply(&mut self, finish: Finish, inherited: &Inherited) {
        let (mut server, mesh, item) = (RenderingServer::singleton(), finish.mesh(), self.item.0);
        server.multimesh_set_mesh(self.multimesh, mesh.get_rid());
        server.canvas_item_clear(item);
        inherited.apply(item);
        server.canvas_item_set_material(
            item,
            finish.material.as_ref().map_or(Rid::Invalid, |material| material.get_rid()),
        );
        server.canvas_item_set_use_parent_material(item, finish.material.is_none());
        server.canvas_item_set_default_texture_filter(item, finish.filter.unwrap_or(inherited.filter));
        if !finish.draws_itself {
            let texture = finish.texture.as_ref().map_or(Rid::Invalid, |texture| texture.get_rid());
            server.canvas_item_add_multimesh_ex(item, self.multimesh).texture(texture).done();
        }
        drop_later(self.applied.replace((finish, mesh)));
    }

    /// Has a texture that draws itself draw the quads of the last upload. It may run scripts.
    pub fn draw_one_by_one(&self) {
        let Some((Finish { texture: Some(texture), draws_itself: true, crop, .. }, _)) = &self.applied else {
            return;
        };
        let (mut server, item) = (RenderingServer::singleton(), self.item.0);
        server.canvas_item_clear(item);
        for &[ax, bx, _, x, ay, by, _, y, r, g, b, a] in self.instances.quads().iter().take(self.count) {
            let (across, down) = (Vec2::new(ax, ay), Vec2::new(bx, by));
            let axes =
                Affine2::from_cols(across.normalize_or_zero(), down.normalize_or_zero(), Vec2::new(x, y));
            server.canvas_item_add_set_transform(item, axes.to_engine());
            let rect = crop.rect.scaled(Vec2::new(across.length(), down.length()));
            texture.draw_rect_ex(item, rect.to_engine(), false).modulate(Color { r, g, b, a }).done();
        }
    }

    /// `paint` is given room for `most` quads, and returns how many it made.
    pub fn upload(&mut self, most: usize, is_hdr: bool, paint: impl FnOnce(&mut [Quad]) -> usize) {
        let mut server = RenderingServer::singleton();
        // The engine converts the colours of what is drawn one by one.
        let is_hdr = is_hdr && !self.applied.as_ref().is_some_and(|(finish, _)| finish.draws_itself);
        // The whole buffer is sent each time, so it is kept close to the count.
        let fitting = most + most / 16 + LEAST_CAPACITY;
        let must_resize = most > self.capacity || self.capacity > fitting * 2;
        if must_resize {
            self.capacity = fitting;
            let format = MultimeshTransformFormat::TRANSFORM_2D;
            server
                .multimesh_allocate_data_ex(self.multimesh, fitting as i32, format)
                .color_format(true)
                .done();
        }
        let count = match most {
            0 => 0,
            _ => self
                .instances
                .send(self.multimesh, self.capacity, is_hdr, |room| room.get_mut(..most).map_or(0, paint)),
        };
        if (count == 0) != (self.count == 0) {
            server.canvas_item_set_visible(self.item.0, count > 0);
        }
        if std::mem::replace(&mut self.count, count) != count || must_resize {
            server.multimesh_set_visible_instances(self.multimesh, count as i32);
        }
    }
}

impl Drop for Quads {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(self.item.0);
        server.free_rid(self.multimesh);
    }
}
