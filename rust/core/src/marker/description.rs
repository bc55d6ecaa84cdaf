use glam::{Vec2, Vec3, Vec4};

use crate::geometry::Rect;

/// The plain values that a game gives one marker. The defaults are part of the scene format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub world_offset: Vec3,
    pub screen_offset: Vec2,
    pub scale: f32,
    pub modulate: Vec4,
    pub value: f32,
    /// Transparent: the style's.
    pub bar_color: Vec4,
    /// Transparent: the style's.
    pub text_color: Vec4,
    /// In metres. 0: it has no disc on a radar.
    pub radar_radius: f32,
    pub priority: i32,
    /// Whatever its style's `views` are.
    pub is_screen_only: bool,
    pub is_tip: bool,
    /// On a large target, it is not at the box's far edge but where the player is looking.
    pub stays_near_crosshair: bool,
}

impl Default for Marker {
    fn default() -> Self {
        Self {
            world_offset: Vec3::ZERO,
            screen_offset: Vec2::ZERO,
            scale: 1.0,
            modulate: Vec4::ONE,
            value: 1.0,
            bar_color: Vec4::ONE.with_w(0.0),
            text_color: Vec4::ONE.with_w(0.0),
            radar_radius: 0.0,
            priority: 0,
            is_screen_only: false,
            is_tip: false,
            stays_near_crosshair: false,
        }
    }
}

/// The numbers of the batches that a marker is drawn in. The markers of one batch have one style.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Groups {
    pub icon: u32,
    /// For all its other parts.
    pub body: u32,
}

/// The room that a marker takes, before scaling, with its pivot at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    pub extent: Rect,
    /// The middle of the top of the parts that are stacked between its text and its distance.
    pub body: Vec2,
    /// Whether it has text, a background or a widget, which quads cannot draw.
    pub has_overlay: bool,
}
