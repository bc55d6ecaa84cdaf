//! What a Control's own drawing would get from its CanvasItem properties, and bare canvas items do not inherit.

use std::hash::{BuildHasher, Hash};

use godot::classes::canvas_item::{TextureFilter, TextureRepeat};
use godot::classes::rendering_server::{CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{CanvasItem, Control, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::binding::lineage;

#[derive(Clone)]
pub struct Inherited {
    /// Differs between any two that would be drawn differently.
    pub id: u64,
    pub filter: CanvasItemTextureFilter,
    /// The viewport's, by which a DPITexture is drawn larger.
    pub oversampling: f32,
    repeat: CanvasItemTextureRepeat,
    light_mask: i32,
    /// The values of its material's instance uniforms.
    uniforms: Vec<(StringName, Variant)>,
}

impl Inherited {
    /// This runs no script.
    pub fn of(control: &Gd<Control>) -> Self {
        let items = || lineage(control.clone().upcast()).map_while(|node| node.try_cast::<CanvasItem>().ok());
        let filter = items()
            .map(|item| item.get_texture_filter())
            .find(|&filter| filter != TextureFilter::PARENT_NODE);
        let repeat = items()
            .map(|item| item.get_texture_repeat())
            .find(|&repeat| repeat != TextureRepeat::PARENT_NODE);
        let [filter, repeat] = [filter.map(|filter| filter.ord()), repeat.map(|repeat| repeat.ord())]
            .map(Option::unwrap_or_default);
        let material =
            items().find(|item| !item.get_use_parent_material()).and_then(|item| item.get_material());
        let shaded = material.clone().and_then(|material| material.try_cast().ok());
        let uniforms = shaded.map(|material| instance_uniforms(control, &material)).unwrap_or_default();
        let (light_mask, oversampling) = (control.get_light_mask(), oversampling_of(control).unwrap_or(1.0));
        let values = Vec::from_iter(uniforms.iter().map(|(name, value)| (name.hash_u32(), value.hash_u32())));
        let material = material.map(|material| material.instance_id());
        Self {
            id: hash((filter, repeat, light_mask, oversampling.to_bits(), material, values)),
            filter: CanvasItemTextureFilter::try_from_ord(filter).unwrap_or(CanvasItemTextureFilter::DEFAULT),
            repeat: CanvasItemTextureRepeat::try_from_ord(repeat).unwrap_or(CanvasItemTextureRepeat::DEFAULT),
            oversampling,
            light_mask,
            uniforms,
        }
    }

    /// For an item that draws.
    pub fn apply(&self, item: Rid) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_default_texture_filter(item, self.filter);
        server.canvas_item_set_default_texture_repeat(item, self.repeat);
        server.canvas_item_set_light_mask(item, self.light_mask);
        // The server looks for the parent's uniforms only when it is told this.
        server.canvas_item_set_use_parent_material(item, true);
        for (name, value) in &self.uniforms {
            server.canvas_item_set_instance_shader_parameter(item, name, value);
        }
    }
}

impl PartialEq for Inherited {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// How much larger its viewport has fonts drawn. By name, since Godot 4.4 has no such method.
pub fn oversampling_of(control: &Gd<Control>) -> Option<f32> {
    const GETTER: &str = "get_oversampling";
    control.get_viewport().filter(|viewport| viewport.has_method(GETTER))?.call(GETTER, &[]).try_to().ok()
}

fn instance_uniforms(control: &Control, material: &Gd<ShaderMaterial>) -> Vec<(StringName, Variant)> {
    // Asking the server waits for its thread, if it has one, and few shaders have any.
    let code = material.get_shader().map(|shader| shader.get_code()).unwrap_or_default();
    if !code.contains("instance") && !code.contains("#include") {
        return Vec::new();
    }
    let list = RenderingServer::singleton()
        .canvas_item_get_instance_shader_parameter_list(control.get_canvas_item());
    let names =
        list.iter_shared().filter_map(|uniform| uniform.get("name")?.try_to_relaxed::<StringName>().ok());
    names.map(|name| (name.clone(), control.get_instance_shader_parameter(&name))).collect()
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
