use glam::{Affine2, Vec2, Vec3A};
use godot::classes::{Camera3D, Control};
use godot::prelude::*;
use sightline_core::geometry::{Level, Rect, View};

use crate::binding::{ControlList, ToGlam};
use crate::render::Surface;
use crate::world::{Canvas, Player, Poses, actor_of, view_of};

/// All that an update reads from outside the markers themselves.
#[derive(Clone, Default, PartialEq)]
pub struct Surroundings {
    pub view: Option<View>,
    pub size: Vec2,
    pub to_pixels: Affine2,
    pub distance_origin: Vec3A,
    pub feet: Vec3A,
    pub level: Level,
    pub keep_out: Vec<Rect>,
    pub is_hdr: bool,
    pub is_cutscene: bool,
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
        let player = camera.as_ref().and_then(Player::seen_by);
        // A head or a camera stands for the body that carries it.
        let body = match (distance_origin, &player) {
            (Some(node), _) => Some(actor_of(&node.clone().upcast())),
            (None, Some(player)) => player.body(),
            (None, None) => camera.map(|camera| actor_of(&camera.upcast())),
        };
        let position_of = |node: &Gd<Node3D>| Poses::of_tree(node).position_of(node);
        let feet = body.and_then(|body| body.try_cast().ok()).as_ref().map(position_of);
        let distance_origin = distance_origin.map(position_of).or(player.as_ref().map(|player| player.head));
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
            is_cutscene: player.as_ref().is_some_and(|player| player.is_in_cutscene),
            level: player.map(|player| Level::of(player.up)).unwrap_or_default(),
            keep_out: keep_out.collect(),
            is_hdr: canvas.is_hdr(),
        }
    }
}
