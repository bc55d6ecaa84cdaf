//! Turns an update's decisions into fades, glides and events.

use glam::{FloatExt, Vec2};

use crate::indicator::{Event, Field, Frame, Life, OverlapMode, Placement, Style};

const GLIDE_HALF_LIFE: f32 = 0.04;
/// A glide ends once it is this close, in pixels.
const GLIDE_END: f32 = 0.25;

impl<T> Field<T> {
    pub(crate) fn settle(&mut self, frame: &Frame) {
        self.events.clear();

        let glide_left = (-frame.delta / GLIDE_HALF_LIFE).exp2();
        for index in 0..self.markers.len() {
            if self.markers[index].life == Life::Gone {
                continue;
            }
            if self.placements[index].has_claim {
                self.glide(index, frame, glide_left);
            }
            let (marker, placement) = (&mut self.markers[index], &mut self.placements[index]);
            fade(placement, &self.styles[marker.style as usize], frame.delta);
            if marker.life == Life::Fading {
                placement.shown = false;
                if placement.alpha == 0.0 {
                    self.bury(index);
                }
                continue;
            }

            if placement.shown != placement.wanted {
                placement.shown = placement.wanted;
                self.events.push((self.keys[index], Event::Shown(placement.shown)));
            }
            if placement.clamped != placement.was_clamped {
                self.events.push((self.keys[index], Event::Clamped(placement.clamped)));
            }
            if marker.lifetime > 0.0 {
                marker.lifetime -= frame.unpaused_delta;
                if marker.lifetime < 1e-5 {
                    marker.lifetime = 0.0;
                    self.events.push((self.keys[index], Event::Expired));
                }
            }
        }
    }

    /// A marker that is appearing starts in its spot, and one that is fading out stays in it.
    #[inline]
    fn glide(&mut self, index: usize, frame: &Frame, glide_left: f32) {
        let (claim, placement) = (&mut self.claims[index], &mut self.placements[index]);
        let is_managed = self.styles[self.markers[index].style as usize].overlap_mode != OverlapMode::Allow;
        claim.placed &= placement.wanted && is_managed;
        if !is_managed || (!placement.wanted && placement.fade == 0.0) {
            claim.shift = Vec2::ZERO;
        }
        let gap = (claim.shown_shift - claim.shift) * glide_left;
        let arrived = placement.fade == 0.0 || gap.length_squared() < GLIDE_END * GLIDE_END;
        claim.shown_shift = if arrived { claim.shift } else { claim.shift + gap };

        let shift = claim.shown_shift;
        if shift != Vec2::ZERO && placement.projected {
            self.placements[index].position = self.contender(index as u32, frame).position(shift);
        } else if !claim.placed && shift == Vec2::ZERO {
            placement.has_claim = false;
        }
    }
}

#[inline]
fn fade(placement: &mut Placement, style: &Style, delta: f32) {
    // Fading out where it last was, after a cut or a turn, would leave a ghost.
    if !placement.projected {
        (placement.fade, placement.alpha) = (0.0, 0.0);
        return;
    }
    let (fade, dimming) = (f32::from(placement.wanted), f32::from(placement.occluded));
    if placement.fade != fade || placement.dimming != dimming {
        let step = if style.fade_time > 0.0 { delta / style.fade_time } else { 1.0 };
        let toward = |value: f32, goal: f32| {
            if (goal - value).abs() <= step + 1e-5 { goal } else { value + step.copysign(goal - value) }
        };
        placement.dimming = if placement.fade == 0.0 { dimming } else { toward(placement.dimming, dimming) };
        placement.fade = toward(placement.fade, fade);
    }
    // At an occluded alpha of 0 the marker is hidden, and the fade alone takes it away.
    let dimmed_to = if style.occluded_alpha > 0.0 { style.occluded_alpha } else { 1.0 };
    placement.alpha *= placement.fade * 1f32.lerp(dimmed_to, placement.dimming);
}
