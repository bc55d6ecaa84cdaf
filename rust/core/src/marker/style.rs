use glam::{Vec2, Vec3, Vec4};

use super::curve::BakedCurve;
use crate::geometry::Rect;

/// The bits of [`Style::views`].
pub const VIEW_SCREEN: u32 = 1;
pub const VIEW_COMPASS: u32 = 2;
pub const VIEW_RADAR: u32 = 4;
pub const VIEW_RING: u32 = 8;

/// The bits of [`Style::detail_parts`].
pub const PART_TEXT: u32 = 1;
pub const PART_BAR: u32 = 2;
pub const PART_DISTANCE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProjectionMode {
    ComponentPoint,
    ComponentBox,
    ComponentScreenBox,
    ActorBox,
    ActorScreenBox,
}

impl ProjectionMode {
    pub fn uses_world_box(self) -> bool {
        matches!(self, Self::ComponentBox | Self::ActorBox)
    }

    pub fn uses_screen_box(self) -> bool {
        matches!(self, Self::ComponentScreenBox | Self::ActorScreenBox)
    }

    /// Point mode counts, since a frame around a bare origin would show nothing.
    pub fn includes_descendants(self) -> bool {
        !matches!(self, Self::ComponentBox | Self::ComponentScreenBox)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClampShape {
    Rect,
    Ellipse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OverlapMode {
    Allow,
    Displace,
    Hide,
    Cluster,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DisplaceDirection {
    Any,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OcclusionTest {
    Anchor,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IconSide {
    Below,
    Left,
}

/// The plain values of an IndicatorStyle, by the same names. The defaults are part of the resource format.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub views: u32,
    pub radar_facing: bool,
    pub reveal_time: f32,
    pub projection_mode: ProjectionMode,
    pub body_only: bool,
    pub box_anchor: Vec3,
    pub screen_box_anchor: Vec2,
    pub world_offset: Vec3,
    pub screen_offset: Vec2,
    pub pivot: Vec2,

    pub scale: f32,
    pub scale_2d: Vec2,
    pub scale_curve: Option<BakedCurve>,
    pub alpha_curve: Option<BakedCurve>,
    pub curve_distance: f32,
    pub min_distance: f32,
    pub max_distance: f32,
    pub fade_time: f32,
    pub center_fade_radius: f32,
    pub center_fade_alpha: f32,

    pub detail_parts: u32,
    pub detail_distance: f32,
    pub detail_angle: f32,
    pub detail_when_clamped: bool,

    pub lifetime: f32,
    pub age_scale_curve: Option<BakedCurve>,
    pub age_alpha_curve: Option<BakedCurve>,
    pub age_time: f32,
    pub age_loop: bool,
    pub drift: Vec2,

    pub clamp_to_screen: bool,
    pub clamp_shape: ClampShape,
    pub show_on_screen: bool,
    pub show_arrow: bool,
    pub arrow_size: Vec2,
    pub arrow_color: Vec4,

    pub overlap_mode: OverlapMode,
    pub overlap_padding: f32,
    pub max_displacement: f32,
    pub displace_direction: DisplaceDirection,
    pub occlusion_enabled: bool,
    pub occlusion_test: OcclusionTest,
    pub occluded_alpha: f32,

    pub show_icon: bool,
    pub icon_size: Vec2,
    pub icon_color: Vec4,
    pub icon_keep_aspect: bool,
    pub icon_side: IconSide,
    pub spacing: f32,
    /// How far its background, if it has one, reaches from a marker of no size.
    pub background: Option<Rect>,
    pub text_max_width: f32,
    pub text_max_lines: i32,
    pub show_distance: bool,
    pub distance_unit: f32,
    pub long_distance_unit: f32,
    pub show_bar: bool,
    pub bar_size: Vec2,
    pub bar_color: Vec4,
    pub bar_background: Vec4,
    pub bar_trail_color: Vec4,
    pub bar_trail_delay: f32,
    pub show_frame: bool,
    pub frame_color: Vec4,
    pub frame_width: f32,
    /// A widget stands in for the icon, text and bar.
    pub has_widget: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            views: VIEW_SCREEN | VIEW_COMPASS | VIEW_RADAR,
            radar_facing: false,
            reveal_time: 0.0,
            projection_mode: ProjectionMode::ComponentPoint,
            body_only: false,
            box_anchor: Vec3::splat(0.5),
            screen_box_anchor: Vec2::splat(0.5),
            world_offset: Vec3::ZERO,
            screen_offset: Vec2::ZERO,
            pivot: Vec2::splat(0.5),
            scale: 1.0,
            scale_2d: Vec2::ONE,
            scale_curve: None,
            alpha_curve: None,
            curve_distance: 50.0,
            min_distance: 0.0,
            max_distance: 0.0,
            fade_time: 0.15,
            center_fade_radius: 0.0,
            center_fade_alpha: 0.3,
            detail_parts: PART_TEXT | PART_BAR | PART_DISTANCE,
            detail_distance: 0.0,
            detail_angle: 0.0,
            detail_when_clamped: true,
            lifetime: 0.0,
            age_scale_curve: None,
            age_alpha_curve: None,
            age_time: 1.0,
            age_loop: false,
            drift: Vec2::ZERO,
            clamp_to_screen: false,
            clamp_shape: ClampShape::Rect,
            show_on_screen: true,
            show_arrow: true,
            arrow_size: Vec2::splat(16.0),
            arrow_color: Vec4::ONE,
            overlap_mode: OverlapMode::Allow,
            overlap_padding: 4.0,
            max_displacement: 96.0,
            displace_direction: DisplaceDirection::Any,
            occlusion_enabled: false,
            occlusion_test: OcclusionTest::Anchor,
            occluded_alpha: 0.3,
            show_icon: true,
            icon_size: Vec2::splat(24.0),
            icon_color: Vec4::ONE,
            icon_keep_aspect: false,
            icon_side: IconSide::Below,
            spacing: 2.0,
            background: None,
            text_max_width: 0.0,
            text_max_lines: 0,
            show_distance: false,
            distance_unit: 1.0,
            long_distance_unit: 1000.0,
            show_bar: false,
            bar_size: Vec2::new(48.0, 6.0),
            bar_color: Vec4::new(0.35, 0.85, 0.4, 1.0),
            bar_background: Vec4::new(0.05, 0.06, 0.08, 0.8),
            bar_trail_color: Vec4::ONE.with_w(0.0),
            bar_trail_delay: 0.5,
            show_frame: false,
            frame_color: Vec4::ONE,
            frame_width: 2.0,
            has_widget: false,
        }
    }
}

impl Style {
    #[inline]
    pub fn draws_icon(&self) -> bool {
        self.show_icon && !self.has_widget
    }

    #[inline]
    pub fn draws_bar(&self) -> bool {
        self.show_bar && !self.has_widget
    }

    #[inline]
    pub fn needs_footprint(&self) -> bool {
        self.show_frame || self.projection_mode.uses_screen_box()
    }

    /// Whether some of its parts come and go.
    #[inline]
    pub fn limits_detail(&self) -> bool {
        (self.detail_distance > 0.0 || self.detail_angle > 0.0 || !self.detail_when_clamped)
            && !self.has_widget
    }

    #[inline]
    pub fn changes_with_age(&self) -> bool {
        self.age_scale_curve.is_some() || self.age_alpha_curve.is_some() || self.drifts()
    }

    #[inline]
    pub fn drifts(&self) -> bool {
        self.drift != Vec2::ZERO
    }

    /// The limits may be set in either order, so they may be the wrong way round.
    pub fn reconcile_distances(&mut self) {
        if self.max_distance > 0.0 && self.min_distance > self.max_distance {
            std::mem::swap(&mut self.min_distance, &mut self.max_distance);
        }
    }

    /// A marker that is not for a view is never far enough away for it.
    #[inline]
    pub fn nearest_in(&self, view: u32) -> f32 {
        if self.views & view == 0 { f32::INFINITY } else { self.min_distance }
    }

    #[inline]
    pub fn farthest(&self) -> f32 {
        if self.max_distance == 0.0 { f32::INFINITY } else { self.max_distance }
    }

    /// How far a fade goes in an update, from 0 to 1.
    #[inline]
    pub fn fade_step(&self, delta: f32) -> f32 {
        if self.fade_time > 0.0 { delta / self.fade_time } else { 1.0 }
    }

    /// The value of one of the two curves, or 1 without it.
    #[inline]
    pub fn at_distance(&self, curve: &Option<BakedCurve>, distance: f32) -> f32 {
        curve.as_ref().map_or(1.0, |curve| curve.sample(distance / self.curve_distance))
    }

    /// The width that an arrow needs beside the marker, whichever way it turns.
    #[inline]
    pub fn arrow_room(&self) -> f32 {
        if self.show_arrow { self.arrow_size.length() } else { 0.0 }
    }
}
