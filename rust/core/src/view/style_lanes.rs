//! The styles of four markers, side by side.

use crate::lanes::{Floats, LANES, Lanes, Mask, Vec2s, Vec3s};
use crate::marker::{ClampShape, OverlapMode, Style, VIEW_SCREEN};

pub struct StyleLanes {
    slots: [u32; LANES],
    pub world_offset: Vec3s,
    pub screen_offset: Vec2s,
    pub scale: Floats,
    pub scale_2d: Vec2s,
    pub min_distance: Floats,
    pub max_distance: Floats,
    pub arrow_room: Floats,
    pub overlap_padding: Floats,
    pub clamps: Mask,
    pub is_round: Mask,
    pub shows_on_screen: Mask,
    pub shows_distance: Mask,
    /// Whether its scale, opacity or offset depends on its distance, age or place.
    pub has_curves: Mask,
    pub needs_footprint: Mask,
    pub waits_for_reveal: Mask,
    /// Whether it comes down its target's body to stay in the picture.
    pub may_sink: Mask,
    pub is_managed: Mask,
    pub drifts: Mask,
    pub only_hides: Mask,
    pub can_be_occluded: Mask,
    pub hides_when_occluded: Mask,
}

impl StyleLanes {
    /// There is at least one style.
    pub fn new(styles: &[Style]) -> Self {
        Self::gather(styles, [0; LANES])
    }

    /// Neighbours mostly have one style, so this seldom has anything to do.
    #[inline]
    pub fn load(&mut self, styles: &[Style], slots: [u32; LANES]) -> &Self {
        if self.slots != slots {
            *self = Self::gather(styles, slots);
        }
        self
    }

    #[inline(never)]
    fn gather(styles: &[Style], slots: [u32; LANES]) -> Self {
        let styles = slots.map(|slot| &styles[slot as usize]);
        Self {
            slots,
            world_offset: each(styles, |style| style.world_offset),
            screen_offset: each(styles, |style| style.screen_offset),
            scale: each(styles, |style| style.scale),
            scale_2d: each(styles, |style| style.scale_2d),
            min_distance: each(styles, |style| style.nearest_in(VIEW_SCREEN)),
            max_distance: each(styles, Style::farthest),
            arrow_room: each(styles, Style::arrow_room),
            overlap_padding: each(styles, |style| style.overlap_padding),
            clamps: each(styles, |style| style.clamp_to_screen),
            is_round: each(styles, |style| style.clamp_shape == ClampShape::Ellipse),
            shows_on_screen: each(styles, |style| style.show_on_screen),
            shows_distance: each(styles, |style| style.show_distance),
            has_curves: each(styles, |style| {
                style.scale_curve.is_some()
                    || style.alpha_curve.is_some()
                    || style.changes_with_age()
                    || style.center_fade_radius > 0.0
            }),
            needs_footprint: each(styles, Style::needs_footprint),
            waits_for_reveal: each(styles, |style| style.reveal_time > 0.0),
            may_sink: each(styles, |style| style.measures_body() && !style.clamp_to_screen),
            drifts: each(styles, Style::drifts),
            is_managed: each(styles, |style| style.overlap_mode != OverlapMode::Allow),
            only_hides: each(styles, |style| style.overlap_mode == OverlapMode::Hide),
            can_be_occluded: each(styles, |style| style.occlusion_enabled),
            hides_when_occluded: each(styles, |style| style.occluded_alpha == 0.0),
        }
    }
}

pub fn each<L: Lanes>(styles: [&Style; LANES], value: impl Fn(&Style) -> L::Item) -> L {
    L::gather(|lane| value(styles[lane]))
}
