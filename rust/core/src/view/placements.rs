//! What the screen has decided for each marker.

use glam::Vec2;

use crate::geometry::Rect;
use crate::lanes::{Floats, LANES, Lanes, Mask, Vec2s, block, keep_items, keep_lanes};

block! {
    /// A value stays as it is for as long as its marker cannot be placed.
    pub struct Places {
        /// Where the pivot is drawn.
        pub position: Vec2s,
        /// From the layer's centre toward the target, of any length.
        pub toward: Vec2s,
        /// Before the style's `scale_2d`.
        pub scale: Floats,
        pub distance: Floats,
        /// What "nearer" compares in drawing.
        pub remoteness: Floats,
    }
}

block! {
    pub struct Fades {
        pub fade: Floats,
        /// 0 in clear sight, 1 when fully dimmed.
        pub dimming: Floats,
        /// What those two come to, before the alpha curve.
        pub opacity: Floats,
        /// What the alpha curves and the crosshair give, in the lanes that are `curved`.
        pub curve: Floats,
    }
}

block! {
    pub struct Status {
        /// Whether it is to be shown, as far as the update has got.
        pub wanted: Mask,
        /// Whether its position is of this update, so that it can be drawn.
        pub projected: Mask,
        pub shown: Mask,
        /// Whether its fade is above 0.
        pub has_opacity: Mask,
        /// Whether its fade or its dimming has further to go.
        pub fading: Mask,
        pub drawn: Mask,
        pub curved: Mask,
        /// Whether it is to have the parts that its style may leave out.
        pub detailed: Mask,
        pub on_screen: Mask,
        pub clamped: Mask,
        pub was_clamped: Mask,
        /// Whether it has come down its target's body.
        pub sunk: Mask,
        pub behind: Mask,
        /// Whether it is nearly dead behind.
        pub in_rear_cone: Mask,
        pub occluded: Mask,
        /// Out of view, so not worth a ray.
        pub idle: Mask,
        /// Whether it has had a ray since it came into view, and whether the last one was clear.
        pub tested: Mask,
        pub clear: Mask,
        /// Whether its overlap is managed, whether it then holds a spot, and whether it holds one or is
        /// gliding home from one.
        pub managed: Mask,
        pub had_spot: Mask,
        pub has_claim: Mask,
        /// Whether others have merged into it.
        pub has_merged: Mask,
    }
}

#[derive(Default)]
pub struct Placements {
    pub places: Vec<Places>,
    pub fades: Vec<Fades>,
    pub status: Vec<Status>,
    /// These two are only as long as the few markers that use them need.
    pub screen_boxes: Vec<Option<Rect>>,
    pub rear_slopes: Vec<Vec2>,
}

impl Placements {
    pub fn grow_to(&mut self, blocks: usize) {
        self.places.resize_with(blocks, Places::default);
        self.fades.resize_with(blocks, Fades::default);
        self.status.resize_with(blocks, Status::default);
    }

    pub fn keep(&mut self, kept: &[u32]) {
        keep_lanes(&mut self.places, kept);
        keep_lanes(&mut self.fades, kept);
        keep_lanes(&mut self.status, kept);
        keep_items(&mut self.screen_boxes, kept);
        keep_items(&mut self.rear_slopes, kept);
    }

    /// False for a marker that is newer than the last update.
    #[inline]
    pub fn is(&self, index: usize, mask: impl Fn(&Status) -> Mask) -> bool {
        self.status.get(index / LANES).is_some_and(|status| mask(status).get(index % LANES))
    }

    /// What the fade, occlusion and the alpha curve come to.
    #[inline]
    pub fn alpha(&self, block: usize) -> Floats {
        let (fades, curved) = (&self.fades[block], self.status[block].curved);
        if curved.any() { fades.opacity * curved.select(fades.curve, Floats::ONE) } else { fades.opacity }
    }
}

/// An entry of a column that grows only when it is written to.
pub fn entry<T: Clone + Default>(column: &mut Vec<T>, index: usize) -> &mut T {
    column.resize(column.len().max(index + 1), T::default());
    &mut column[index]
}

/// What the last update decided for one marker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// Where the pivot is drawn.
    pub position: Vec2,
    pub rect: Rect,
    /// From the layer's centre toward the target, of any length.
    pub toward: Vec2,
    pub distance: f32,
    /// What the fade, occlusion and the alpha curve come to. 0: not drawn.
    pub alpha: f32,
    /// How many markers have merged into this one.
    pub merged: u32,
    /// The rectangle of its target's bounds, if its style needs that.
    pub screen_box: Option<Rect>,
    pub shown: bool,
    pub on_screen: bool,
    pub clamped: bool,
    pub behind: bool,
    pub occluded: bool,
}
