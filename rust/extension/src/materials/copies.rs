//! Materials that exist only in the server: each has a copied shader, and its original's parameters.

use std::rc::Rc;
use std::sync::Arc;

use godot::classes::{Material, RenderingServer};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::dissolve::{EVERYWHERE, Rows, VIEW_COUNT_UNIFORM, VIEWS_UNIFORM};

use super::shaders::{Lack, ShaderCopy, Shaders};
use crate::binding::{any_thread_callable, drop_later};

/// How something dissolves. All that has one `key` shares its copies, and must have the same `views`.
pub struct Dissolve<'a> {
    pub key: u64,
    /// None: it is gone from every view.
    pub views: Option<&'a [Rows]>,
}

struct Copy {
    rid: Rid,
    /// These four are as the server has them.
    shader: Option<Rc<ShaderCopy>>,
    next_pass: Rid,
    priority: i32,
    views: Option<Vec<Rows>>,
    is_used: bool,
}

impl Drop for Copy {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.rid);
    }
}

/// One material's parameters, on their way to its copy.
struct Transfer {
    from: Rid,
    to: Rid,
    uniforms: Arc<[StringName]>,
    textures: Option<Arc<[(StringName, Rid)]>>,
}

#[derive(Default)]
pub struct Copies {
    all: FxHashMap<(Option<InstanceId>, u64), Copy>,
    transfers: Vec<Transfer>,
    /// Those that are read from. They must not be freed before the server has been given that work.
    originals: Vec<Gd<Material>>,
}

impl Copies {
    /// The copy for this frame, further passes included. It may run scripts.
    pub fn of(
        &mut self,
        material: Option<&Gd<Material>>,
        dissolve: &Dissolve,
        shaders: &mut Shaders,
        server: &mut Gd<RenderingServer>,
    ) -> Result<Rid, Lack> {
        let key = (material.map(Gd::instance_id), dissolve.key);
        if let Some(copy) = self.all.get(&key).filter(|copy| copy.is_used) {
            return Ok(copy.rid);
        }
        let (shader, textures) = shaders.of(material);
        let shader = shader?;
        let next_pass = match material.and_then(|material| material.get_next_pass()) {
            Some(next) => self.of(Some(&next), dissolve, shaders, server)?,
            None => Rid::Invalid,
        };
        let copy = self.all.entry(key).or_insert_with(|| Copy {
            rid: server.material_create(),
            shader: None,
            next_pass: Rid::Invalid,
            priority: 0,
            views: Some(Vec::new()),
            is_used: true,
        });
        copy.is_used = true;
        if let Some(material) = material {
            let uniforms = shader.uniforms.clone();
            self.transfers.push(Transfer { from: material.get_rid(), to: copy.rid, uniforms, textures });
            self.originals.push(material.clone());
        }
        copy.set(shader, next_pass, material.map_or(0, |material| material.get_render_priority()), server);
        copy.set_views(dissolve.views, server);
        Ok(copy.rid)
    }

    /// Brings the parameters up to date, and frees the copies that this frame had no use for.
    pub fn finish_frame(&mut self, server: &mut Gd<RenderingServer>) {
        self.all.retain(|_, copy| std::mem::take(&mut copy.is_used));
        drop_later(std::mem::take(&mut self.originals));
        let transfers = std::mem::take(&mut self.transfers);
        if !transfers.is_empty() {
            // From any other thread, each read would wait for that one.
            server.call_on_render_thread(&any_thread_callable(move |_| {
                transfers.iter().for_each(Transfer::run)
            }));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

impl Copy {
    fn set(
        &mut self,
        shader: Rc<ShaderCopy>,
        next_pass: Rid,
        priority: i32,
        server: &mut Gd<RenderingServer>,
    ) {
        if self.shader.as_ref().is_none_or(|own| own.rid != shader.rid) {
            server.material_set_shader(self.rid, shader.rid);
            self.shader = Some(shader);
        }
        if std::mem::replace(&mut self.next_pass, next_pass) != next_pass {
            server.material_set_next_pass(self.rid, next_pass);
        }
        if std::mem::replace(&mut self.priority, priority) != priority {
            server.material_set_render_priority(self.rid, priority);
        }
    }

    fn set_views(&mut self, views: Option<&[Rows]>, server: &mut Gd<RenderingServer>) {
        if self.views.as_deref() == views {
            return;
        }
        let rows = views.into_iter().flatten().flatten().map(|row| Vector4::from_array(row.to_array()));
        let [old_count, count] =
            [self.views.as_deref(), views].map(|views| views.map_or(EVERYWHERE, |views| views.len() as i32));
        server.material_set_param(self.rid, VIEWS_UNIFORM, &PackedVector4Array::from_iter(rows).to_variant());
        if count != old_count {
            server.material_set_param(self.rid, VIEW_COUNT_UNIFORM, &count.to_variant());
        }
        self.views = views.map(<[Rows]>::to_vec);
    }
}

impl Transfer {
    /// In the server, both kinds of material use their shader's own names.
    fn run(&self) {
        let mut server = RenderingServer::singleton();
        for name in self.uniforms.iter() {
            let mut value = server.material_get_param(self.from, name);
            if value.is_nil()
                && let Some((_, texture)) =
                    self.textures.iter().flat_map(|all| all.iter()).find(|own| own.0 == *name)
            {
                value = texture.to_variant();
            }
            // Each write makes the server build the material's buffer again.
            if value != server.material_get_param(self.to, name) {
                server.material_set_param(self.to, name, &value);
            }
        }
    }
}
