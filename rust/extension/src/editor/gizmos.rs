//! Draws a camera's pivot, shoulder and boom, an Indicator3D's anchor and box, and a map's box.

use glam::Vec3A;
use godot::classes::{EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin};
use godot::prelude::*;
use sightline_core::geometry::{InverseOrNan, OrientedBox};

use crate::binding::{ToEngine, ToGlam};
use crate::camera::ShoulderChaseCamera;
use crate::indicator_3d::Indicator3D;
use crate::map::IndicatorMap3D;

const MATERIAL: &str = "lines";
const COLOR: Color = Color::from_rgb(1.0, 0.8, 0.2);
const KNOT_RADIUS: f32 = 0.1;

type Line = [Vec3A; 2];

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorNode3DGizmoPlugin)]
pub struct SightlineGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

impl SightlineGizmos {
    pub fn with_materials() -> Gd<Self> {
        let mut gizmos = Self::new_gd();
        // On top, since the pivot is inside the player's head.
        gizmos.create_material_ex(MATERIAL, COLOR).on_top(true).done();
        gizmos
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for SightlineGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Sightline".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| {
            node.is_dynamic_class_of::<ShoulderChaseCamera>()
                || node.is_dynamic_class_of::<Indicator3D>()
                || node.is_dynamic_class_of::<IndicatorMap3D>()
        })
    }

    #[func(gd_self)]
    fn redraw(this: Gd<Self>, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let Some(node) = gizmo.get_node_3d().filter(|node| node.is_inside_tree()) else { return };
        let lines = match_class! { node.clone(),
            camera @ ShoulderChaseCamera => arm_of(&camera),
            marker @ Indicator3D => outline_of(&marker),
            map @ IndicatorMap3D => edges_of(&IndicatorMap3D::area(&map).0).into(),
            _ => Vec::new(),
        };
        let to_local = node.get_global_transform().to_glam().inverse_or_nan();
        let points: PackedVector3Array =
            lines.as_flattened().iter().map(|&point| to_local.transform_point3a(point).to_engine()).collect();
        if let Some(material) = this.get_material_ex(MATERIAL).gizmo(&gizmo).done()
            && !points.is_empty()
            && to_local.is_finite()
        {
            gizmo.add_lines(&points, &material);
            gizmo.add_collision_segments(&points);
        }
    }
}

fn arm_of(camera: &Gd<ShoulderChaseCamera>) -> Vec<Line> {
    let state = &camera.bind().state;
    let (eye, pivot, back) = (state.shot.position, state.shot.pivot, state.shot.rotation * Vec3A::Z);
    let shoulder = eye + back * (pivot - eye).dot(back);
    let arm =
        [[pivot - state.shot.up * state.rig.config.pivot_height, pivot], [pivot, shoulder], [shoulder, eye]];
    arm.into_iter().chain(knot(pivot, KNOT_RADIUS)).chain(knot(shoulder, KNOT_RADIUS * 0.6)).collect()
}

fn outline_of(node: &Gd<Indicator3D>) -> Vec<Line> {
    let shared = node.bind().state.clone();
    let Some(outline) = &shared.lock().outline else { return Vec::new() };
    outline.bounds.iter().flat_map(edges_of).chain(knot(outline.anchor, KNOT_RADIUS)).collect()
}

fn edges_of(bounds: &OrientedBox) -> [Line; 12] {
    let corners = bounds.corners();
    OrientedBox::EDGES.map(|(from, to)| [corners[from], corners[to]])
}

/// The edges of an octahedron.
fn knot(centre: Vec3A, radius: f32) -> impl Iterator<Item = Line> {
    let pairs = [(Vec3A::X, Vec3A::Y), (Vec3A::Y, Vec3A::Z), (Vec3A::Z, Vec3A::X)];
    pairs
        .into_iter()
        .flat_map(|(a, b)| [[a, b], [a, -b], [-a, b], [-a, -b]])
        .map(move |line| line.map(|end| centre + end * radius))
}
