//! Turns an update's decisions into fades and events.

use glam::FloatExt;

use super::placements::{Fades, Placements, Status};
use crate::lanes::{Floats, LANES, Lanes, Mask};
use crate::marker::{Key, MarkerSet, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Shown(bool),
    Clamped(bool),
}

pub fn settle(markers: &MarkerSet, delta: f32, placements: &mut Placements, events: &mut Vec<(Key, Event)>) {
    let results = placements.status.iter_mut().zip(&mut placements.fades);
    for (block, (flags, (status, fades))) in markers.flags().iter().zip(results).enumerate() {
        let (toggled, reclamped) = (status.shown ^ status.wanted, status.clamped ^ status.was_clamped);
        status.shown = status.wanted;
        for lane in ((toggled | reclamped) & flags.alive).lanes() {
            let key = markers.keys()[block * LANES + lane];
            events.extend(toggled.get(lane).then(|| (key, Event::Shown(status.shown.get(lane)))));
            events.extend(reclamped.get(lane).then(|| (key, Event::Clamped(status.clamped.get(lane)))));
        }
        // A dimmed marker is never at rest, since its style may change how dim that is.
        for lane in
            (toggled | status.fading | (status.has_opacity & (status.occluded | !status.projected))).lanes()
        {
            fade(status, fades, lane, markers.style_of(block * LANES + lane), delta);
        }
        status.drawn = status.has_opacity;
        if status.curved.any() {
            status.drawn &= !status.curved | Mask::of(fades.curve.simd_gt(Floats::ZERO));
        }
    }
}

/// One update's share of a fade.
pub fn approach(value: f32, goal: f32, style: &Style, delta: f32) -> f32 {
    let step = style.fade_step(delta);
    if (goal - value).abs() <= step + 1e-5 { goal } else { value + step.copysign(goal - value) }
}

fn fade(status: &mut Status, fades: &mut Fades, lane: usize, style: &Style, delta: f32) {
    let toward = |value: f32, goal: f32| approach(value, goal, style, delta);
    let goals = (f32::from(status.wanted.get(lane)), f32::from(status.occluded.get(lane)));
    let (fade, dimming) = match fades.fade.get(lane) {
        // Fading out where it last was, after a cut or a turn, would leave a ghost.
        _ if !status.projected.get(lane) => (0.0, goals.1),
        0.0 => (toward(0.0, goals.0), goals.1),
        fade => (toward(fade, goals.0), toward(fades.dimming.get(lane), goals.1)),
    };
    // At an occluded alpha of 0 the marker is hidden, and the fade alone takes it away.
    let dimmed_to = if style.occluded_alpha > 0.0 { style.occluded_alpha } else { 1.0 };
    fades.fade.set(lane, fade);
    fades.dimming.set(lane, dimming);
    fades.opacity.set(lane, fade * 1f32.lerp(dimmed_to, dimming));
    status.has_opacity.set(lane, fade > 0.0);
    status.fading.set(lane, (fade, dimming) != goals);
}
