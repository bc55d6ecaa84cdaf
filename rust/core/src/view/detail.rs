//! Fades out the parts that a marker is too far away, too far aside or too near the edge for.

use super::boundary::Boundary;
use super::fade::approach;
use super::frame::Frame;
use super::placements::Placements;
use crate::geometry::View;
use crate::lanes::{LANES, Lanes};
use crate::marker::{MarkerSet, Style};

/// The gap between gaining and losing detail, as a share of each limit.
const HYSTERESIS: f32 = 0.05;

/// For markers that have been aimed.
pub fn choose(markers: &mut MarkerSet, frame: &Frame, view: &View, placements: &mut Placements) {
    if !markers.styles().iter().any(Style::limits_detail) {
        return;
    }
    for (block, (status, places)) in placements.status.iter_mut().zip(&placements.places).enumerate() {
        for lane in (markers.flags()[block].has_bare_shape & status.projected).lanes() {
            let (index, has_opacity) = (block * LANES + lane, status.has_opacity.get(lane));
            let (style, distance) = (markers.style_of(index), places.distance.get(lane));
            let (has_it, lacks_it) =
                (has_opacity && status.detailed.get(lane), has_opacity && !status.detailed.get(lane));
            let is_within = |value: f32, limit: f32| {
                limit == 0.0 || value <= limit * (1.0 + HYSTERESIS * f32::from(has_it))
            };
            let angle = || view.forward().angle_between(markers.marked_point(index, &frame.level) - view.eye);
            // With its detail, whether or not it has that now. A marker that fits only once it has lost
            // its detail would otherwise get it back.
            let fits = || {
                let scale = style.scale
                    * markers.blocks()[block].scale.get(lane)
                    * style.at_distance(&style.scale_curve, distance)
                    * frame.marker_scale;
                let boundary =
                    Boundary::with_extent(markers, index, markers.full_extent(index), scale, frame);
                !status.behind.get(lane)
                    && boundary.excess(places.toward.get(lane)) <= 1.0 - HYSTERESIS * f32::from(lacks_it)
            };
            let is_wanted = is_within(distance, style.detail_distance)
                && (style.detail_angle == 0.0 || is_within(angle(), style.detail_angle))
                && (style.detail_when_clamped || !style.clamp_to_screen || fits());
            status.detailed.set(lane, is_wanted);
            let (detail, goal) = (markers.detail(index), f32::from(is_wanted));
            if let Some(detail) = detail.filter(|&detail| detail != goal) {
                markers.set_detail(
                    index,
                    if has_opacity { approach(detail, goal, style, frame.delta) } else { goal },
                );
            }
        }
    }
}
