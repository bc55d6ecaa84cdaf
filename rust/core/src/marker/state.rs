use glam::{Vec2, Vec3, Vec4};

use crate::geometry::{OrientedBox, Rect};
use crate::indicator::Layout;
use crate::view::astern::Astern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Life {
    Alive,
    /// Removed, and still on screen.
    Fading,
    /// A hole in the arrays, until they are compacted.
    Gone,
}

/// What is known of a marker before an update.
#[derive(Clone, Debug)]
pub struct Marker {
    /// What distances are measured to.
    pub origin: Vec3,
    /// What is projected, before offsets.
    pub anchor: Vec3,
    pub world_offset: Vec3,
    pub screen_offset: Vec2,
    pub scale: f32,
    pub modulate: Vec4,
    pub value: f32,
    pub priority: i32,
    /// Seconds left. 0: for ever.
    pub lifetime: f32,
    /// An index into the field's styles.
    pub style: u32,
    /// Indices into the batches that are painted: one for the icon, one for the other parts.
    pub icon_batch: u32,
    pub batch: u32,
    pub extent: Rect,
    pub bar_corner: Vec2,
    pub has_overlay: bool,
    pub needs_layout: bool,
    /// Whether both the marker and its target are visible.
    pub visible: bool,
    pub life: Life,
}

impl Default for Marker {
    fn default() -> Self {
        Self {
            origin: Vec3::ZERO,
            anchor: Vec3::ZERO,
            world_offset: Vec3::ZERO,
            screen_offset: Vec2::ZERO,
            scale: 1.0,
            modulate: Vec4::ONE,
            value: 1.0,
            priority: 0,
            lifetime: 0.0,
            style: 0,
            icon_batch: 0,
            batch: 0,
            extent: Rect::default(),
            bar_corner: Vec2::ZERO,
            has_overlay: false,
            needs_layout: true,
            visible: true,
            life: Life::Alive,
        }
    }
}

impl Marker {
    pub fn apply_layout(&mut self, layout: &Layout) {
        (self.extent, self.bar_corner, self.has_overlay) = (layout.extent, layout.bar, layout.has_overlay);
        self.needs_layout = false;
    }
}

/// A target's bounds, for the few markers that need them on screen.
#[derive(Clone, Debug)]
pub struct Footprint {
    pub bounds: OrientedBox,
    pub on_screen: Option<Rect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Sight {
    /// Not placed yet, or in view with no test so far.
    #[default]
    Untested,
    /// Out of view, so not worth a ray.
    Idle,
    Clear,
    Blocked,
}

/// What an update decided for a marker.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// Where the pivot is drawn.
    pub position: Vec2,
    pub scale: Vec2,
    /// From the layer's centre toward the target, of any length.
    pub toward: Vec2,
    pub distance: f32,
    /// What the fade, occlusion and the alpha curve come to. 0: not drawn.
    pub alpha: f32,
    /// How many markers have merged into this one.
    pub merged: u32,
    pub shown: bool,
    pub on_screen: bool,
    pub clamped: bool,
    pub behind: bool,
    pub occluded: bool,
    pub(crate) astern: Astern,
    pub(crate) remoteness: f32,
    pub(crate) arrow_scale: f32,
    pub(crate) fade: f32,
    /// 0 in clear sight, 1 when fully dimmed.
    pub(crate) dimming: f32,
    pub(crate) sight: Sight,
    /// Whether it is to be shown, as far as the update has got.
    pub(crate) wanted: bool,
    /// Whether `position` is of this update, so that it can be drawn.
    pub(crate) projected: bool,
    pub(crate) was_clamped: bool,
    /// Whether its [`Claim`] holds a spot or a shift.
    pub(crate) has_claim: bool,
}

impl Placement {
    #[inline]
    pub fn rect(&self, marker: &Marker) -> Rect {
        marker.extent.scaled(self.scale).moved(self.position)
    }
}

/// What overlap management remembers of a marker from one update to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claim {
    /// From its own position to the spot that it holds.
    pub shift: Vec2,
    /// As much of that as it has glided.
    pub shown_shift: Vec2,
    /// Its entry in the grid, if that entry names it back.
    pub spot: u32,
    /// The marker that it last gave way to, or merged into.
    pub blocker: Option<u32>,
    pub placed: bool,
}
