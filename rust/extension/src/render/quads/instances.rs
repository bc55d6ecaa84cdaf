//! Sends quads to a MultiMesh, in the way that each renderer needs.

use godot::classes::RenderingServer;
use godot::prelude::*;
use sightline_core::indicator::{Quad, to_linear};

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
        match RenderingServer::singleton().get_rendering_device() {
            Some(_) => Self::Direct {
                bytes: PackedByteArray::new(),
                write: Callable::from_sync_fn("sightline", write),
            },
            None => Self::Whole(PackedFloat32Array::new()),
        }
    }

    /// `capacity` is the MultiMesh's. Only Forward+ and Mobile draw HDR 2D in linear colour, and they
    /// convert every colour but an instance's.
    pub fn send(
        &mut self,
        multimesh: Rid,
        capacity: usize,
        quads: impl ExactSizeIterator<Item = Quad>,
        is_hdr: bool,
    ) {
        let mut server = RenderingServer::singleton();
        match self {
            Self::Whole(floats) => {
                floats.resize(capacity * size_of::<Quad>() / size_of::<f32>());
                let (slots, _) = floats.as_mut_slice().as_chunks_mut();
                slots.iter_mut().zip(quads).for_each(|(slot, quad)| *slot = quad);
                server.multimesh_set_buffer(multimesh, &*floats);
            }
            Self::Direct { bytes, write } => {
                let length = quads.len() * size_of::<Quad>();
                bytes.resize(capacity * size_of::<Quad>());
                let (slots, _) = bytes.as_mut_slice().as_chunks_mut::<{ size_of::<Quad>() }>();
                for (slot, quad) in slots.iter_mut().zip(quads) {
                    let quad = if is_hdr { to_linear(quad) } else { quad };
                    slot.copy_from_slice(quad.map(f32::to_ne_bytes).as_flattened());
                }
                server.call_on_render_thread(&write.bind(vslice![multimesh, length as i64, *bytes]));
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
