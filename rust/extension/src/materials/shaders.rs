//! A copy of each shader that can dissolve, made once for all the materials that have its code.

use std::rc::Rc;
use std::sync::Arc;

use godot::classes::{BaseMaterial3D, Engine, Material, RenderingServer, Shader, ShaderMaterial};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::dissolve::{VIEWS_UNIFORM, with_dissolve};

use crate::binding::Watch;
use crate::binding::driver::ShaderInbox;

/// As the engine draws a surface with no material.
const PLAIN: &str =
    "shader_type spatial; void fragment() { ALBEDO = vec3(0.6); METALLIC = 0.2; ROUGHNESS = 0.8; }";
/// Copies outlast a level, so that the next need not compile them again, until there are this many.
const MOST_UNUSED: usize = 256;

pub struct ShaderCopy {
    pub rid: Rid,
    /// The original's.
    pub uniforms: Arc<[StringName]>,
}

impl Drop for ShaderCopy {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.rid);
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Lack {
    /// The engine has yet to be asked for the shader.
    NotYet,
    Never,
}

/// By the name of the uniform.
type Textures = Arc<[(StringName, Rid)]>;
pub type Found = Result<Rc<ShaderCopy>, Lack>;

/// A Shader resource's copy, and the textures that it has for its materials, as a VisualShader does.
struct Custom {
    copy: Found,
    textures: Textures,
    watch: Watch,
}

#[derive(Default)]
pub struct Shaders {
    by_code: FxHashMap<String, Found>,
    custom: FxHashMap<InstanceId, Custom>,
    /// Each built-in material's shader, as last heard. The code of such a shader never changes.
    built_in: FxHashMap<InstanceId, (Rid, Found)>,
    inbox: ShaderInbox,
    asked: Vec<Gd<Material>>,
}

impl Shaders {
    /// With the shader's own textures.
    pub fn of(&mut self, material: Option<&Gd<Material>>) -> (Found, Option<Textures>) {
        let Some(material) = material else { return (self.of_code(PLAIN.into()), None) };
        if let Some((_, found)) = self.built_in.get(&material.instance_id()) {
            return (found.clone(), None);
        }
        match material.clone().try_cast::<ShaderMaterial>().map(|material| material.get_shader()) {
            Ok(Some(shader)) => {
                let custom = self.of_resource(&shader);
                (custom.copy.clone(), Some(custom.textures.clone()))
            }
            Ok(None) => self.of(None),
            Err(other) if other.is_dynamic_class_of::<BaseMaterial3D>() => (Err(Lack::NotYet), None),
            Err(_) => (Err(Lack::Never), None),
        }
    }

    /// Turning on a feature such as emission changes a built-in material's shader, and no signal says so.
    pub fn ask(&mut self, mut materials: Vec<Gd<Material>>, tree: &Gd<SceneTree>) {
        materials.retain(|material| material.is_dynamic_class_of::<BaseMaterial3D>());
        materials.sort_unstable_by_key(Gd::instance_id);
        materials.dedup();
        self.inbox.ask(&materials, tree);
        self.asked = materials;
    }

    /// For a call that was deferred after [`Self::ask`].
    pub fn take_answers(&mut self) {
        let (asked, mut answers) = (std::mem::take(&mut self.asked), self.inbox.answers());
        // An answer does not say whose it is.
        if answers.len() != asked.len() {
            answers = vec![Rid::Invalid; asked.len()];
        }
        for (material, shader) in asked.iter().map(Gd::instance_id).zip(answers) {
            if self.built_in.get(&material).is_none_or(|known| known.0 != shader) {
                let found = self.of_rid(shader);
                self.built_in.insert(material, (shader, found));
            }
        }
    }

    pub fn close_inbox(&mut self) {
        self.inbox = ShaderInbox::default();
    }

    pub fn forget_the_freed(&mut self) {
        self.custom.retain(|shader, _| shader.lookup_validity());
        self.built_in.retain(|material, _| material.lookup_validity());
        let is_used = |found: &Found| found.as_ref().is_ok_and(|copy| Rc::strong_count(copy) > 1);
        if self.by_code.values().filter(|found| !is_used(found)).count() > MOST_UNUSED {
            self.by_code.retain(|_, found| is_used(found));
        }
    }

    fn of_resource(&mut self, shader: &Gd<Shader>) -> &Custom {
        let id = shader.instance_id();
        if self.custom.get(&id).is_none_or(|known| known.watch.is_stale()) {
            let (copy, mut watch) = (self.of_rid(shader.get_rid()), Watch::default());
            watch.take_stale();
            watch.on(shader, "changed");
            let names = copy.iter().flat_map(|copy| copy.uniforms.iter());
            let texture = |name: &StringName| {
                Some((name.clone(), shader.get_default_texture_parameter(name)?.get_rid()))
            };
            let textures = names.filter_map(texture).collect();
            self.custom.insert(id, Custom { copy, textures, watch });
        }
        &self.custom[&id]
    }

    /// The server's code has its includes and macros expanded.
    fn of_rid(&mut self, shader: Rid) -> Found {
        if shader.is_invalid() {
            return Err(Lack::Never);
        }
        self.of_code(RenderingServer::singleton().shader_get_code(shader).to_string())
    }

    fn of_code(&mut self, code: String) -> Found {
        self.by_code.entry(code).or_insert_with_key(|code| compile(code).ok_or(Lack::Never)).clone()
    }
}

fn compile(original: &str) -> Option<Rc<ShaderCopy>> {
    let code = with_dissolve(original)?;
    let (mut server, mut engine) = (RenderingServer::singleton(), Engine::singleton());
    let rid = server.shader_create();
    // The game's developer could do nothing about an error in this copy. One that fails has no uniforms.
    let (printed, printed_errors) = (engine.is_printing_to_stdout(), engine.is_printing_error_messages());
    engine.set_print_to_stdout(false);
    engine.set_print_error_messages(false);
    server.shader_set_code(rid, &code);
    let parameters = server.get_shader_parameter_list(rid);
    engine.set_print_to_stdout(printed);
    engine.set_print_error_messages(printed_errors);

    let names =
        parameters.iter_shared().filter(|each| each.get("type").is_some_and(|kind| kind.booleanize()));
    let names = names.filter_map(|each| Some(each.get("name")?.to_string()));
    let (ours, theirs): (Vec<_>, Vec<_>) = names.partition(|name| name.starts_with("sightline_view"));
    let copy = ShaderCopy { rid, uniforms: theirs.iter().map(StringName::from).collect() };
    ours.iter().any(|name| name == VIEWS_UNIFORM).then(|| Rc::new(copy))
}
