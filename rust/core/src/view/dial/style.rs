//! What a dial needs of the styles of four markers.

use crate::lanes::{Floats, LANES, Mask, Vec3s};
use crate::marker::Style;
use crate::view::style_lanes::each;

pub struct DialStyles {
    pub slots: [u32; LANES],
    pub world_offset: Vec3s,
    pub scale: Floats,
    pub min_distance: Floats,
    pub max_distance: Floats,
    /// How far a fade goes in this update.
    pub fade_step: Floats,
    pub clamps: Mask,
    pub ages: Mask,
}

impl DialStyles {
    /// `view` is the dial's bit in a style's `views`.
    #[inline(never)]
    pub fn gather(styles: &[Style], slots: [u32; LANES], view: u32, delta: f32) -> Self {
        let styles = slots.map(|slot| &styles[slot as usize]);
        Self {
            slots,
            world_offset: each(styles, |style| style.world_offset),
            scale: each(styles, |style| style.scale),
            min_distance: each(styles, |style| style.nearest_in(view)),
            max_distance: each(styles, Style::farthest),
            fade_step: each(styles, |style| style.fade_step(delta)),
            clamps: each(styles, |style| style.clamp_to_screen),
            ages: each(styles, Style::changes_with_age),
        }
    }
}
