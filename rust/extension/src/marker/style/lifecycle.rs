//! How a style tells of changes, and how the editor shows it.

use godot::classes::{ClassDb, IResource};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sightline_core::marker::{OverlapMode, Style, VIEW_COMPASS, VIEW_RADAR, VIEW_RING, VIEW_SCREEN};

use super::class::{IndicatorStyle, IndicatorStyleProperty as Property};
use super::state::StyleState;
use crate::binding::{Assigned, Finder, hide_unless, is_in_editor, let_go_of_resource, read};

const HIDES_OTHERS: &[Property] = &[
    Property::Views,
    Property::ProjectionMode,
    Property::ScaleCurve,
    Property::AlphaCurve,
    Property::ClampToScreen,
    Property::ShowArrow,
    Property::OverlapMode,
    Property::OcclusionEnabled,
    Property::ShowIcon,
    Property::ShowDistance,
    Property::ShowBar,
    Property::ShowFrame,
    Property::WidgetScene,
];

#[godot_api]
impl IResource for IndicatorStyle {
    fn init(base: Base<Resource>) -> Self {
        Self::with_state(base, StyleState::default())
    }

    #[func(gd_self)]
    fn on_validate_property(this: Gd<Self>, property: &mut PropertyInfo) {
        read(&this, |style| style.state.validate(property));
        Self::let_go_of(this);
    }
}

impl StyleState {
    fn validate(&self, property: &mut PropertyInfo) {
        let Self { plain, scale_curve, alpha_curve, widget_scene, .. } = self;
        let (is_drawn, is_in) = (widget_scene.is_none(), |views| plain.views & views != 0);
        let has_icon = (is_drawn && plain.show_icon) || is_in(VIEW_COMPASS | VIEW_RADAR);
        let has_distance = (is_drawn && plain.show_distance) || is_in(VIEW_COMPASS);
        hide_unless(
            property,
            &[
                (plain.projection_mode.includes_descendants(), &["body_only"]),
                (plain.projection_mode.uses_world_box(), &["box_anchor"]),
                (plain.projection_mode.uses_screen_box(), &["screen_box_anchor"]),
                (scale_curve.is_some() || alpha_curve.is_some(), &["curve_distance"]),
                (plain.clamp_to_screen, &["clamp_shape", "show_arrow"]),
                (
                    (plain.clamp_to_screen && plain.show_arrow) || is_in(VIEW_RING),
                    &["arrow_texture", "arrow_material", "arrow_size", "arrow_color"],
                ),
                (plain.overlap_mode != OverlapMode::Allow, &["overlap_padding"]),
                (plain.overlap_mode == OverlapMode::Displace, &["max_displacement", "displace_direction"]),
                (plain.occlusion_enabled, &["occlusion_test", "occluded_alpha"]),
                (is_drawn, &["show_icon", "show_distance", "show_bar", "spacing", "background"]),
                (is_drawn, &["text_max_width", "text_max_lines"]),
                (is_drawn, &["detail_parts", "detail_distance", "detail_angle"]),
                (is_drawn && plain.clamp_to_screen, &["detail_when_clamped"]),
                (is_drawn && plain.show_icon, &["icon_side"]),
                (has_icon, &["icon", "icon_size", "icon_color", "icon_keep_aspect"]),
                (
                    has_distance,
                    &["distance_format", "distance_unit", "long_distance_format", "long_distance_unit"],
                ),
                (is_drawn && plain.show_bar, &["bar_size", "bar_color", "bar_background", "bar_trail_color"]),
                (!is_drawn || plain.show_bar, &["bar_trail_delay"]),
                (is_in(VIEW_RADAR), &["radar_facing"]),
                (plain.show_frame, &["frame_color", "frame_width"]),
            ],
        );
    }
}

impl Assigned for IndicatorStyle {
    fn assigned(mut this: Gd<Self>, property: Property) {
        if HIDES_OTHERS.contains(&property) && is_in_editor() {
            this.notify_property_list_changed();
        }
        this.emit_changed();
    }

    /// Like any resource, it emits `changed` on the thread that changes it.
    fn finder(&self) -> Option<Finder<Self>> {
        None
    }

    fn let_go_of(this: Gd<Self>) {
        let_go_of_resource(this);
    }
}

impl IndicatorStyle {
    pub fn from_plain(plain: Style) -> Gd<Self> {
        Gd::from_init_fn(|base| Self::with_state(base, StyleState { plain, ..StyleState::default() }))
    }

    /// A copy that shows in full, whatever its distance and age, and whatever is in the way.
    #[cfg(feature = "editor")]
    pub fn always_shown(&self) -> Gd<Self> {
        let mut state = StyleState { age_scale_curve: None, age_alpha_curve: None, ..self.state.clone() };
        state.plain = Style {
            min_distance: 0.0,
            max_distance: 0.0,
            occlusion_enabled: false,
            fade_time: 0.0,
            center_fade_radius: 0.0,
            detail_distance: 0.0,
            detail_angle: 0.0,
            reveal_time: 0.0,
            lifetime: 0.0,
            drift: glam::Vec2::ZERO,
            ..state.plain
        };
        Gd::from_init_fn(|base| Self::with_state(base, state))
    }

    /// A resource has no configuration warnings, so the nodes that use it show these.
    pub fn warnings(&self) -> Vec<&'static str> {
        let StyleState { plain, widget_scene, .. } = &self.state;
        let checks = [
            (
                plain.max_distance > 0.0 && plain.min_distance > plain.max_distance,
                "The style's Min Distance is above its Max Distance, so the two are used the other way round.",
            ),
            (
                plain.views & (VIEW_SCREEN | VIEW_COMPASS | VIEW_RADAR | VIEW_RING) == 0,
                "The style is in none of the Views, so its markers are never shown.",
            ),
            (
                plain.views & VIEW_SCREEN != 0 && !plain.show_on_screen && !plain.clamp_to_screen,
                "The style has Show On Screen and Clamp To Screen both off, so its markers are never shown on the screen.",
            ),
            (
                widget_scene.as_ref().is_some_and(|scene| !has_control_root(scene)),
                "The root of the style's Widget Scene is not a Control.",
            ),
        ];
        checks.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
    }
}

/// Reads the scene without making an instance, which would run its tool scripts.
fn has_control_root(scene: &Gd<PackedScene>) -> bool {
    scene.get_state().filter(|state| state.get_node_count() > 0).is_some_and(|state| {
        match state.get_node_instance(0) {
            Some(inherited) => has_control_root(&inherited),
            None => ClassDb::singleton().is_parent_class(&state.get_node_type(0), "Control"),
        }
    })
}
