//! Sends quads to a MultiMesh, in the way that each renderer needs.

use godot::classes::{ClassDb, RenderingServer};
use godot::prelude::*;
use sightline_core::draw::{Quad, to_linear};

use crate::binding::any_thread_callable;

pub enum Instances {
    /// For Compatibility, and with no renderer.
    Whole(PackedFloat32Array),
    /// For Forward+ and Mobile. Once any viewport has motion vectors, as for TAA, `multimesh_set_buffer`
    /// doubles the buffer and writes alternate halves, of which the 2D shader reads only the first.
    /// So the buffer is written directly.
    Direct { bytes: PackedByteArray, write: Callable },
}

impl Instances {
    pub fn for_this_renderer() -> Self {
        // An engine with neither of those renderers may lack even the method.
        let has_class = ClassDb::singleton().class_exists("RenderingDevice");
        match has_class.then(|| RenderingServer::singleton().get_rendering_device()).flatten() {
            Some(_) => Self::Direct { bytes: PackedByteArray::new(), write: any_thread_callable(write) },
            None => Self::Whole(PackedFloat32Array::new()),
        }
    }

    /// The buffer that was last sent.
    pub fn quads(&self) -> &[Quad] {
        match self {
            Self::Whole(floats) => floats.as_slice().as_chunks().0,
            Self::Direct { bytes, .. } => bytemuck::try_cast_slice(bytes.as_slice()).unwrap_or_default(),
        }
    }

    /// Has `paint` fill the start of a buffer of the MultiMesh's `capacity`, and returns the count that it does.
    ///
    /// Only Forward+ and Mobile draw HDR 2D in linear colour, and they convert every colour but an instance's.
    pub fn send(
        &mut self,
        multimesh: Rid,
        capacity: usize,
        is_hdr: bool,
        paint: impl FnOnce(&mut [Quad]) -> usize,
    ) -> usize {
        let mut server = RenderingServer::singleton();
        match self {
            Self::Whole(floats) => {
                floats.resize(capacity * size_of::<Quad>() / size_of::<f32>());
                let count = paint(floats.as_mut_slice().as_chunks_mut().0);
                server.multimesh_set_buffer(multimesh, &*floats);
                count
            }
            Self::Direct { bytes, write } => {
                bytes.resize(capacity * size_of::<Quad>());
                let quads: &mut [Quad] =
                    bytemuck::try_cast_slice_mut(bytes.as_mut_slice()).unwrap_or_default();
                let count = paint(quads);
                if is_hdr {
                    quads[..count].iter_mut().for_each(to_linear);
                }
                if count > 0 {
                    let length = (count * size_of::<Quad>()) as i64;
                    server.call_on_render_thread(&write.bind(vslice![multimesh, length, *bytes]));
                }
                count
            }
        }
    }
}

/// On the render thread.
fn write(arguments: &[&Variant]) {
    let server = RenderingServer::singleton();
    if let (Some(mut device), [multimesh, length, bytes]) = (server.get_rendering_device(), arguments) {
        let buffer = server.multimesh_get_buffer_rd_rid(multimesh.to());
        device.buffer_update(buffer, 0, length.to(), &bytes.to());
    }
}
