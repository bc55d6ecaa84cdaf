//! Many copies of one picture in one draw call.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::{CanvasItemTextureFilter, MultimeshTransformFormat};
use godot::classes::{ArrayMesh, AtlasTexture, Material, RenderingServer, Texture2D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use sightline_core::indicator::Quad;

use crate::binding::drop_later;
use crate::render::item::Item;
use crate::render::quads::instances::Instances;

const UNIT: Rect2 = Rect2::new(Vector2::ZERO, Vector2::ONE);
/// Declared bounds, which spare the engine from working them out of every instance.
const EVERYWHERE: f32 = 1e6;
const LEAST_CAPACITY: usize = 8;

/// What a batch is drawn with. With no texture, plain colour.
#[derive(Clone, PartialEq)]
pub struct Finish {
    texture: Option<Gd<Texture2D>>,
    material: Option<Gd<Material>>,
    filter: CanvasItemTextureFilter,
    /// The part of the unit square that is covered, and the part of the texture that covers it.
    rect: Rect2,
    uv: Rect2,
}

impl Finish {
    pub fn plain() -> Self {
        Self::new(None, None, CanvasItemTextureFilter::DEFAULT)
    }

    /// An AtlasTexture works only through its own draw methods, so its region is worked out here.
    pub fn new(
        mut texture: Option<Gd<Texture2D>>,
        material: Option<Gd<Material>>,
        filter: CanvasItemTextureFilter,
    ) -> Self {
        let (mut rect, mut uv) = (UNIT, UNIT);
        while let Some(atlas) = texture.clone().and_then(|texture| texture.try_cast::<AtlasTexture>().ok()) {
            texture = atlas.get_atlas();
            let whole = texture.as_ref().map_or(Vector2::ZERO, |texture| texture.get_size());
            let (mut region, margin) = (atlas.get_region(), atlas.get_margin());
            let or_whole = |size: f32, whole: f32| if size == 0.0 { whole } else { size };
            region.size = Vector2::new(or_whole(region.size.x, whole.x), or_whole(region.size.y, whole.y));
            let padded = region.size + margin.size;
            let filled = Rect2::new(margin.position / padded, region.size / padded);
            let shown = filled.intersect(uv).filter(|shown| shown.has_area() && whole.x * whole.y > 0.0);
            let Some(shown) = shown else { return Self { rect: Rect2::default(), ..Self::plain() } };
            rect = remap(shown, uv, rect);
            uv = remap(shown, filled, Rect2::new(region.position / whole, region.size / whole));
        }
        Self { texture, material, filter, rect, uv }
    }

    fn mesh(&self) -> Gd<ArrayMesh> {
        let corners = |rect: Rect2| {
            let order = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
            order
                .map(|corner| rect.position + rect.size * corner)
                .into_iter()
                .collect::<PackedVector2Array>()
                .to_variant()
        };
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(ArrayType::VERTEX.to_index(), &corners(self.rect));
        arrays.set(ArrayType::TEX_UV.to_index(), &corners(self.uv));
        arrays.set(ArrayType::INDEX.to_index(), &PackedInt32Array::from([0, 1, 2, 0, 2, 3]).to_variant());
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    }
}

/// Where `part`, which lies in `from`, lies once `from` is stretched onto `to`.
fn remap(part: Rect2, from: Rect2, to: Rect2) -> Rect2 {
    let scale = to.size / from.size;
    Rect2::new(to.position + (part.position - from.position) * scale, part.size * scale)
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

    pub fn apply(&mut self, finish: Finish) {
        if self.applied.as_ref().is_some_and(|(applied, _)| *applied == finish) {
            return;
        }
        let (mut server, mesh, item) = (RenderingServer::singleton(), finish.mesh(), self.item.0);
        server.multimesh_set_mesh(self.multimesh, mesh.get_rid());
        server.canvas_item_clear(item);
        server.canvas_item_set_material(
            item,
            finish.material.as_ref().map_or(Rid::Invalid, |material| material.get_rid()),
        );
        server.canvas_item_set_use_parent_material(item, finish.material.is_none());
        server.canvas_item_set_default_texture_filter(item, finish.filter);
        let texture = finish.texture.as_ref().map_or(Rid::Invalid, |texture| texture.get_rid());
        server.canvas_item_add_multimesh_ex(item, self.multimesh).texture(texture).done();
        drop_later(self.applied.replace((finish, mesh)));
    }

    pub fn upload(&mut self, quads: impl ExactSizeIterator<Item = Quad>, is_hdr: bool) {
        let count = quads.len();
        let mut server = RenderingServer::singleton();
        if (count == 0) != (self.count == 0) {
            server.canvas_item_set_visible(self.item.0, count > 0);
        }
        // The whole buffer is sent each time, so it is kept close to the count.
        let fitting = count + count / 8 + LEAST_CAPACITY;
        let must_resize = count > self.capacity || self.capacity > fitting * 2;
        if must_resize {
            self.capacity = fitting;
            let format = MultimeshTransformFormat::TRANSFORM_2D;
            server
                .multimesh_allocate_data_ex(self.multimesh, fitting as i32, format)
                .color_format(true)
                .done();
        }
        if count > 0 {
            self.instances.send(self.multimesh, self.capacity, quads, is_hdr);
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
