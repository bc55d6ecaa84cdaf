//! What is remembered of a marker's spot from one update to the next.

use glam::Vec2;

use super::displace::Contender;
use crate::easing::decay;
use crate::lanes::{LANES, Lanes};
use crate::marker::MarkerSet;
use crate::view::frame::Frame;
use crate::view::placements::Placements;

const GLIDE_HALF_LIFE: f32 = 0.04;
/// A glide ends once it is this close, in pixels.
const GLIDE_END: f32 = 0.25;

#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// From its own position to the spot that it holds.
    pub shift: Vec2,
    /// As much of that as it has glided.
    shown_shift: Vec2,
    /// The number of that spot in the grid.
    pub spot: u32,
    pub merged: u32,
}

/// Moves markers toward their spots. One that is appearing starts in its spot, and one that is fading
/// out stays in it.
pub fn glide(markers: &MarkerSet, frame: &Frame, placements: &mut Placements, claims: &mut [Claim]) {
    let left = decay(GLIDE_HALF_LIFE, frame.delta);
    for (block, (status, places)) in placements.status.iter_mut().zip(&mut placements.places).enumerate() {
        status.had_spot = status.wanted & status.managed;
        for lane in status.has_claim.lanes() {
            let (index, has_opacity) = (block * LANES + lane, status.has_opacity.get(lane));
            let claim = &mut claims[index];
            if !status.managed.get(lane) || !(status.wanted.get(lane) || has_opacity) {
                claim.shift = Vec2::ZERO;
            }
            let gap = (claim.shown_shift - claim.shift) * left;
            let has_arrived = !has_opacity || gap.length_squared() < GLIDE_END * GLIDE_END;
            claim.shown_shift = if has_arrived { claim.shift } else { claim.shift + gap };
            if claim.shown_shift == Vec2::ZERO {
                status.has_claim.set(lane, status.had_spot.get(lane));
            } else if status.projected.get(lane) {
                let position =
                    Contender::new(markers, frame, index, places, status).position(claim.shown_shift);
                places.position.set(lane, position);
            }
        }
    }
}
