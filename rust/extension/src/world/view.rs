use glam::{Affine2, Vec2};
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::{Camera3D, CanvasItem, Control, SubViewport, Viewport};
use godot::prelude::*;
use sightline_core::geometry::{InverseOrNan, Lens, LensKind, View, rotation_of};

use super::Poses;
use crate::binding::ToGlam;

/// The size at which a viewport is rendered, whatever its 2D content is scaled by.
fn pixel_size(viewport: &Gd<Viewport>) -> Vec2 {
    match viewport.clone().try_cast::<SubViewport>() {
        Ok(viewport) => viewport.get_size().to_vector2().to_glam(),
        Err(window) => (window.get_stretch_transform() * window.get_visible_rect().size).to_glam(),
    }
}

/// `camera` is in the tree.
pub fn lens_of(camera: &Gd<Camera3D>) -> Lens {
    let size = camera.get_viewport().map_or(Vec2::ONE, |viewport| pixel_size(&viewport)).max(Vec2::ONE);
    let kind = match camera.get_projection() {
        ProjectionType::ORTHOGONAL => LensKind::Orthographic { size: camera.get_size() },
        ProjectionType::FRUSTUM => {
            LensKind::Frustum { size: camera.get_size(), offset: camera.get_frustum_offset().to_glam() }
        }
        _ => LensKind::Perspective { fov: camera.get_fov().to_radians() },
    };
    let keep_width = camera.get_keep_aspect_mode() == KeepAspect::WIDTH;
    Lens { kind, near: camera.get_near(), keep_width, aspect: size.x / size.y }
}

/// What a camera in the tree renders. `picture` maps its picture, from 0 to 1, to the screen.
pub fn view_of(camera: &Gd<Camera3D>, picture: Affine2) -> Option<View> {
    let mut pose = Poses::of_tree(camera).of(&camera.clone().upcast());
    let axes = rotation_of(&pose);
    pose.translation += axes.x_axis * camera.get_h_offset() + axes.y_axis * camera.get_v_offset();
    View::new(&pose, lens_of(camera), picture)
}

/// Where in a camera's picture, from 0 to 1, an event of some viewport is. None if nothing relates the two.
pub fn place_of_event(position: Vector2, viewport: &Gd<Viewport>, camera: &Gd<Camera3D>) -> Option<Vec2> {
    let own = camera.get_viewport()?;
    Some(pixel_of_event(position, viewport, &own)? / pixel_size(&own))
}

/// The pixel of `own` that an event of `viewport` is on.
fn pixel_of_event(position: Vector2, viewport: &Gd<Viewport>, own: &Gd<Viewport>) -> Option<Vec2> {
    let canvas = viewport.get_stretch_transform() * viewport.get_global_canvas_transform();
    let pixel = (canvas * position).to_glam();
    if own == viewport {
        Some(pixel)
    } else {
        Some((to_window(own)?.inverse_or_nan() * to_window(viewport)?).transform_point2(pixel))
    }
}

/// Where a Control lies on its viewport's pixels.
pub struct Canvas {
    pub size: Vec2,
    pub to_pixels: Affine2,
    viewport: Gd<Viewport>,
}

impl Canvas {
    /// None if it is out of the tree, or scaled to nothing.
    pub fn of(control: &Gd<Control>) -> Option<Self> {
        let viewport = control.get_viewport()?;
        let canvas =
            Self { size: control.get_size().to_glam(), to_pixels: to_pixels(control, &viewport), viewport };
        (canvas.size.is_finite() && canvas.to_pixels.inverse_or_nan().is_finite()).then_some(canvas)
    }

    pub fn is_hdr(&self) -> bool {
        self.viewport.is_using_hdr_2d()
    }

    /// A camera of another viewport fills the Control.
    pub fn picture_of(&self, camera: &Gd<Camera3D>) -> Affine2 {
        if camera.get_viewport().as_ref() == Some(&self.viewport) {
            self.to_pixels.inverse_or_nan() * Affine2::from_scale(pixel_size(&self.viewport))
        } else {
            Affine2::from_scale(self.size)
        }
    }

    /// Where an event of some viewport is, in the Control's coordinates. None if nothing relates the two.
    pub fn point_of_event(&self, position: Vector2, viewport: &Gd<Viewport>) -> Option<Vec2> {
        Some(self.to_pixels.inverse_or_nan().transform_point2(pixel_of_event(
            position,
            viewport,
            &self.viewport,
        )?))
    }

    /// From another Control's coordinates to this one's, even through a SubViewportContainer.
    pub fn transform_from(&self, other: &Gd<Control>) -> Option<Affine2> {
        let viewport = other.get_viewport()?;
        let mut own = self.to_pixels;
        let mut theirs = to_pixels(other, &viewport);
        if viewport != self.viewport {
            (own, theirs) = (to_window(&self.viewport)? * own, to_window(&viewport)? * theirs);
        }
        Some(own.inverse_or_nan() * theirs)
    }
}

fn to_pixels(item: &CanvasItem, viewport: &Gd<Viewport>) -> Affine2 {
    let canvas = viewport.get_stretch_transform() * viewport.get_global_canvas_transform();
    (canvas * item.get_global_transform_with_canvas()).to_glam()
}

/// From a viewport's pixels to its window's, if Controls show it all the way up.
fn to_window(viewport: &Gd<Viewport>) -> Option<Affine2> {
    if !viewport.is_class("SubViewport") {
        return Some(Affine2::IDENTITY);
    }
    let container = viewport.get_parent()?.try_cast::<Control>().ok()?;
    let outer = container.get_viewport()?;
    let fill = Affine2::from_scale(container.get_size().to_glam() / pixel_size(viewport));
    Some(to_window(&outer)? * to_pixels(&container, &outer) * fill)
}
