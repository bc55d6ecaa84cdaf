use glam::{Affine2, Vec2, Vec3A};
use godot::classes::{Camera3D, Control};
use godot::prelude::*;
use sightline_core::geometry::{Level, Rect, View};

use crate::binding::{ControlList, ToGlam};
use crate::render::Surface;
use crate::world::{Canvas, Poses, Viewer, actor_of, view_of};

/// All that an update reads from outside the markers themselves.
#[derive(Clone, Default, PartialEq)]
pub struct Surroundings {
    pub view: Option<View>,
    pub size: Vec2,
    pub to_pixels: Affine2,
    pub distance_origin: Vec3A,
    pub feet: Vec3A,
    pub level: Level,
    /// The chase camera that says which way is up. It goes on doing so through another camera's cutscene.
    pub chase_camera: Option<InstanceId>,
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
        last_chase_camera: Option<InstanceId>,
    ) -> Self {
        let Some(canvas) = Canvas::of(layer) else { return Self::default() };
        let view = camera.as_ref().and_then(|camera| view_of(camera, canvas.picture_of(camera)));
        let viewer = camera.as_ref().and_then(Viewer::of);
        let chase_camera =
            viewer.as_ref().and(camera.as_ref()).map(|camera| camera.instance_id()).or(last_chase_camera);
        let up = viewer.as_ref().map(|viewer| viewer.up).or_else(|| Some(Viewer::by_id(chase_camera?)?.up));
        // A head or a camera stands for the body that carries it.
        let body_of = |node: Gd<Node3D>| actor_of(&node.upcast()).try_cast::<Node3D>().ok();
        let player = match (distance_origin, &viewer) {
            (Some(node), _) => body_of(node.clone()),
            (None, Some(viewer)) => viewer.target.clone().and_then(body_of),
            (None, None) => camera.and_then(|camera| body_of(camera.upcast())),
        };
        let feet = player.map(|player| Poses::of_tree(&player).position_of(&player));
        let distance_origin = match distance_origin {
            Some(node) => Some(Poses::of_tree(node).position_of(node)),
            None => viewer.map(|viewer| viewer.pivot),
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
            feet: feet.or(distance_origin).unwrap_or_default(),
            level: up.map(Level::of).unwrap_or_default(),
            chase_camera,
            keep_out: keep_out.collect(),
            is_hdr: canvas.is_hdr(),
        }
    }
}
