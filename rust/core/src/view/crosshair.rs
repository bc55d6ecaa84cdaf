//! Fades the markers that would hide what the player aims at, and keeps a prompt near it.

use glam::{FloatExt, Vec2};

use super::placements::Placements;
use crate::geometry::Rect;
use crate::lanes::{LANES, Lanes};
use crate::marker::MarkerSet;

/// For markers that are in their spots. The gap is to a marker's rectangle, since its pivot may be far from its text.
pub fn clear(markers: &MarkerSet, crosshair: Vec2, placements: &mut Placements) {
    if markers.styles().iter().all(|style| style.center_fade_radius == 0.0) {
        return;
    }
    let Placements { places, fades, status, .. } = placements;
    for (block, ((places, fades), status)) in places.iter().zip(fades).zip(status).enumerate() {
        for lane in status.curved.lanes() {
            let (index, style) = (block * LANES + lane, markers.style_of(block * LANES + lane));
            let Rect { min, max } = markers
                .extent(index)
                .scaled(style.scale_2d * places.scale.get(lane))
                .moved(places.position.get(lane));
            let gap = crosshair.distance(crosshair.max(min).min(max));
            if gap < style.center_fade_radius {
                let share = gap / style.center_fade_radius;
                let alpha = style.center_fade_alpha.lerp(1.0, share * share * (3.0 - 2.0 * share));
                fades.curve.set(lane, fades.curve.get(lane) * alpha);
            }
        }
    }
}

/// Moves a `point` of a target's `screen_box` toward the crosshair. A small target's stays, or it would be covered.
pub fn draw_near(point: Vec2, screen_box: Rect, crosshair: Vec2, layer: Vec2) -> Vec2 {
    let reach = layer.min_element() * 0.16;
    let most = (screen_box.size() - reach * 1.5).max(Vec2::ZERO);
    let moved = point + (point.max(crosshair - reach).min(crosshair + reach) - point).max(-most).min(most);
    moved.max(screen_box.min.min(point)).min(screen_box.max.max(point))
}
