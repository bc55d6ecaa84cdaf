use glam::{Vec2, Vec3, Vec4};

use super::curve::BakedCurve;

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

/// The plain values of an IndicatorStyle, by the same names. The defaults are part of the resource format.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub projection_mode: ProjectionMode,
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

    pub clamp_to_screen: bool,
    pub clamp_shape: ClampShape,
    pub show_on_screen: bool,
    pub show_arrow: bool,
    pub arrow_size: Vec2,
    pub arrow_color: Vec4,

    pub overlap_mode: OverlapMode,
    pub overlap_padding: f32,
    pub max_displacement: f32,
    pub occlusion_enabled: bool,
    pub occluded_alpha: f32,

    pub show_icon: bool,
    pub icon_size: Vec2,
    pub icon_color: Vec4,
    pub show_distance: bool,
    pub show_bar: bool,
    pub bar_size: Vec2,
    pub bar_color: Vec4,
    pub bar_background: Vec4,
    pub show_frame: bool,
    pub frame_color: Vec4,
    pub frame_width: f32,
    /// A widget stands in for the icon, text and bar.
    pub has_widget: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            projection_mode: ProjectionMode::ComponentPoint,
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
            clamp_to_screen: false,
            clamp_shape: ClampShape::Rect,
            show_on_screen: true,
            show_arrow: true,
            arrow_size: Vec2::splat(16.0),
            arrow_color: Vec4::ONE,
            overlap_mode: OverlapMode::Allow,
            overlap_padding: 4.0,
            max_displacement: 96.0,
            occlusion_enabled: false,
            occluded_alpha: 0.3,
            show_icon: true,
            icon_size: Vec2::splat(24.0),
            icon_color: Vec4::ONE,
            show_distance: false,
            show_bar: false,
            bar_size: Vec2::new(48.0, 6.0),
            bar_color: Vec4::new(0.35, 0.85, 0.4, 1.0),
            bar_background: Vec4::new(0.05, 0.06, 0.08, 0.8),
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

    /// The limits may be set in either order, so they may be the wrong way round.
    pub fn reconcile_distances(&mut self) {
        if self.max_distance > 0.0 && self.min_distance > self.max_distance {
            std::mem::swap(&mut self.min_distance, &mut self.max_distance);
        }
    }

    #[inline]
    pub fn farthest(&self) -> f32 {
        if self.max_distance == 0.0 { f32::INFINITY } else { self.max_distance }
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
