//! Shows, at the top of a style's inspector, how its marker looks. A real layer draws it.

use godot::classes::environment::{AmbientSource, BgMode};
use godot::classes::{
    BoxMesh, Camera3D, CapsuleMesh, DirectionalLight3D, EditorInspectorPlugin, EditorInterface, Environment,
    IEditorInspectorPlugin, Mesh, MeshInstance3D, SubViewport, SubViewportContainer, Timer,
};
use godot::prelude::*;
use sightline_core::marker::Marker;

use crate::binding::NodeRef;
use crate::marker::{IndicatorStyle, Properties};
use crate::view::IndicatorLayer;

const HEIGHT: f32 = 190.0;
const SKY: Color = Color::from_rgb(0.62, 0.74, 0.86);
/// Curves and label settings inside a style change without the style saying so. Updating in every
/// frame instead would keep the whole editor redrawing.
const REFRESH_TIME: f64 = 0.2;

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorInspectorPlugin)]
pub struct SightlineStyleInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for SightlineStyleInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.is_dynamic_class_of::<IndicatorStyle>())
    }

    #[func(gd_self)]
    fn parse_begin(mut this: Gd<Self>, object: Option<Gd<Object>>) {
        if let Some(Ok(style)) = object.map(Gd::try_cast) {
            this.add_custom_control(&SightlineStylePreview::of(style));
        }
    }
}

#[derive(GodotClass)]
#[class(internal, tool, init, base = SubViewportContainer)]
struct SightlineStylePreview {
    base: Base<SubViewportContainer>,
    style: Option<Gd<IndicatorStyle>>,
    layer: NodeRef<IndicatorLayer>,
}

#[godot_api]
impl SightlineStylePreview {
    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        let (style, layer) = (this.bind().style.clone(), this.bind().layer.clone());
        if let (Some(style), Some(layer)) = (style, layer.get().filter(|layer| layer.is_visible_in_tree())) {
            IndicatorLayer::set_default_style(layer.clone(), Some(style.bind().always_shown()));
            layer.clone().call("advance", vslice![1.0]);
        }
    }
}

impl SightlineStylePreview {
    fn of(style: Gd<IndicatorStyle>) -> Gd<Self> {
        let mut viewport = SubViewport::new_alloc();
        viewport.set_use_own_world_3d(true);
        viewport.set_disable_input(true);
        let figure = build_stage(&mut viewport);

        let layer = IndicatorLayer::new_alloc();
        IndicatorLayer::set_auto_update(layer.clone(), false);
        IndicatorLayer::set_edge_margin(layer.clone(), 4.0);
        viewport.add_child(&layer);
        // One on the figure, and one far to the right, which shows only if the style clamps.
        let on_figure = Properties {
            target: NodeRef::to(&figure),
            text: "Label".into(),
            plain: Marker { value: 0.7, ..Marker::default() },
            ..Properties::default()
        };
        let off_screen = Properties {
            world_position: glam::Vec3::X * 40.0,
            plain: Marker { value: 0.3, ..Marker::default() },
            ..Properties::default()
        };
        for properties in [on_figure, off_screen] {
            IndicatorLayer::add(layer.clone(), "preview", properties);
        }

        let mut preview =
            Gd::from_init_fn(|base| Self { base, style: Some(style), layer: NodeRef::to(&layer) });
        preview.set_stretch(true);
        preview.set_custom_minimum_size(Vector2::new(
            0.0,
            HEIGHT * EditorInterface::singleton().get_editor_scale(),
        ));
        preview.add_child(&viewport);
        let mut timer = Timer::new_alloc();
        timer.set_wait_time(REFRESH_TIME);
        timer.set_autostart(true);
        timer.connect("timeout", &preview.callable("refresh"));
        preview.add_child(&timer);
        preview
    }
}

/// A figure of two parts on dark ground under a bright sky, so that a marker is seen against both.
fn build_stage(viewport: &mut Gd<SubViewport>) -> Gd<Node3D> {
    fn part(mesh: Gd<Mesh>, position: Vector3, scale: Vector3) -> Gd<MeshInstance3D> {
        let mut part = MeshInstance3D::new_alloc();
        part.set_mesh(&mesh);
        part.set_position(position);
        part.set_scale(scale);
        part
    }
    let mut environment = Environment::new_gd();
    environment.set_background(BgMode::COLOR);
    environment.set_bg_color(SKY);
    environment.set_ambient_source(AmbientSource::COLOR);
    environment.set_ambient_light_color(Color::from_rgb(0.2, 0.22, 0.26));
    let mut camera = Camera3D::new_alloc();
    camera.set_environment(&environment);
    camera.set_position(Vector3::new(0.0, 0.4, 3.4));
    let mut figure = part(CapsuleMesh::new_gd().upcast(), Vector3::ZERO, Vector3::splat(0.8));
    figure.add_child(&part(
        BoxMesh::new_gd().upcast(),
        Vector3::new(0.0, 1.15, 0.0),
        Vector3::new(1.3, 0.3, 0.6),
    ));
    // The light is level, and so leaves the ground dark.
    let ground =
        part(BoxMesh::new_gd().upcast(), Vector3::new(0.0, -1.3, 0.0), Vector3::new(200.0, 1.0, 200.0));
    viewport.add_child(&camera);
    viewport.add_child(&DirectionalLight3D::new_alloc());
    viewport.add_child(&ground);
    viewport.add_child(&figure);
    figure.upcast()
}
