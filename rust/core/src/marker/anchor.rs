use glam::Vec3;

use super::style::{ProjectionMode, Style};
use crate::geometry::OrientedBox;

/// What a style needs to know of a target's bounds, and the point that it takes from them.
#[derive(Clone, Copy, Debug)]
pub struct Anchoring {
    pub mode: ProjectionMode,
    pub needs_footprint: bool,
    pub is_of_body: bool,
    box_anchor: Vec3,
}

impl Style {
    #[inline]
    pub fn needs_bounds(&self) -> bool {
        self.projection_mode != ProjectionMode::ComponentPoint || self.show_frame
    }

    #[inline]
    pub fn measures_body(&self) -> bool {
        self.body_only && self.projection_mode.includes_descendants()
    }

    #[inline]
    pub fn anchoring(&self) -> Anchoring {
        Anchoring {
            mode: self.projection_mode,
            needs_footprint: self.needs_footprint(),
            is_of_body: self.measures_body(),
            box_anchor: self.box_anchor,
        }
    }
}

impl Anchoring {
    /// How far its marker may come down a box, to stay in the picture.
    #[inline]
    pub fn leeway(&self, upright_box: Option<OrientedBox>) -> f32 {
        const KNEE_HEIGHT: f32 = 0.25;
        upright_box
            .map_or(0.0, |bounds| bounds.local.half.y * 2.0 * (self.box_anchor.y - KNEE_HEIGHT).max(0.0))
    }

    /// In the world, before offsets. A screen mode's is the middle, for distances and occlusion.
    #[inline]
    pub fn anchor(
        &self,
        origin: Vec3,
        upright_box: Option<OrientedBox>,
        footprint: Option<OrientedBox>,
    ) -> Vec3 {
        let on_box = upright_box
            .filter(|_| self.mode.uses_world_box())
            .map(|bounds| bounds.frame.transform_point3a(bounds.local.point_at(self.box_anchor.into())));
        let middle = footprint.filter(|_| self.mode.uses_screen_box()).map(|bounds| bounds.centre());
        on_box.or(middle).map_or(origin, Vec3::from)
    }
}
