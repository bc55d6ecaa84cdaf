//! What a dial holds.

use godot::classes::Control;
use godot::obj::WithBaseField;
use godot::prelude::*;
use sightline_core::view::dial::Face;

use crate::binding::{Class, NodeRef, on_main_thread};
use crate::marker::Store;
use crate::render::DialPainter;
use crate::view::layer::IndicatorLayer;
use crate::view::layer::dials::Request;
use crate::view::layer::ground::Ground;

/// `F` is what is particular to its kind.
pub struct DialState<F> {
    pub layer: NodeRef<IndicatorLayer>,
    pub icon_scale: f32,
    pub face: F,
    pub ground: Ground,
    /// How many frames running it has had no layer.
    pub frames_alone: u8,
    /// The dial's own, by which its painter and its samples are found.
    id: InstanceId,
}

impl<F: Default> DialState<F> {
    pub fn new(id: InstanceId) -> Self {
        let (layer, face, ground) = Default::default();
        Self { layer, icon_scale: 1.0, face, ground, frames_alone: 0, id }
    }
}

impl<F> Drop for DialState<F> {
    fn drop(&mut self) {
        let id = self.id;
        on_main_thread(move || {
            drop(DialPainter::close(id));
            Store::close(id);
        });
    }
}

pub trait DialClass:
    Class<State = DialState<Self::Face>> + WithBaseField + Inherits<Control> + Inherits<Node> + Inherits<Object>
{
    type Face: Copy;

    const FACE: fn(Self::Face) -> Face;
    /// The size of a new one, and the least that a container gives it.
    const SIZE: Vector2;
    const LEAST_SIZE: Vector2;

    fn request(this: &Gd<Self>) -> Request {
        let bound = this.bind();
        let DialState { layer, icon_scale, face, ground, .. } = bound.state();
        Request {
            control: this.clone().upcast(),
            layer: layer.clone(),
            face: Self::FACE(*face),
            icon_scale: *icon_scale,
            ground: ground.clone(),
        }
    }
}
