use glam::{Affine2, Vec2, Vec3A};
use godot::classes::{Camera3D, Control};
use godot::prelude::*;
use sightline_core::geometry::{Rect, View};

use crate::binding::{ControlList, ToGlam};
use crate::render::Surface;
use crate::world::{Canvas, Poses, Viewer, view_of};

/// All that an update reads from outside the markers themselves.
#[derive(Clone, Default, PartialEq)]
pub struct Surroundings {
    pub view: Option<View>,
    pub size: Vec2,
    pub to_pixels: Affine2,
    pub distance_origin: Vec3A,
    pub keep_out: Vec<Rect>,
    pub is_hdr: bool,
}

impl Surroundings {
    pub fn pixel_scale(&self) -> f32 {
        Surface::pixel_scale(&self.to_pixels)
    }

    pub fn read(
        layer: &Gd<Control>,
        camera: Option<Gd<Camera3D>>,
        distance_origin: Option<&Gd<Node3D>>,
        keep_out: &ControlList,
    ) -> Self {
        let Some(canvas) = Canvas::of(layer) else { return Self::default() };
        let view = camera.as_ref().and_then(|camera| view_of(camera, canvas.picture_of(camera)));
        let distance_origin = match distance_origin {
            Some(node) => Some(Poses::of_tree(node).position_of(node)),
            None => camera.and_then(|camera| Viewer::of(&camera)).map(|viewer| viewer.pivot),
        };
        let keep_out = keep_out.controls().filter_map(|control| {
            let control = control.in_tree().filter(|control| control.is_visible_in_tree())?;
            let (transform, size) = (canvas.transform_from(control)?, control.get_size().to_glam());
            let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
                .map(|corner| transform.transform_point2(corner * size));
            Rect::around(corners).filter(|rect| rect.size().is_finite())
        });
        Self {
            view,
            size: canvas.size,
            to_pixels: canvas.to_pixels,
            distance_origin: distance_origin.or(view.map(|view| view.eye)).unwrap_or_default(),
            keep_out: keep_out.collect(),
            is_hdr: canvas.is_hdr(),
        }
    }
}
