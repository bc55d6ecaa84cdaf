//! Projects each marker and clamps it, with no regard to the others.

use glam::{Vec2, Vec3A};

use super::edge::Edge;
use super::marker::Sight;
use super::{Field, Footprint, Frame, Layout, Life, Marker, OverlapMode, Placement, Style};
use crate::geometry::{OrientedBox, Projected, Rect, View};

/// How far inside the edge a clamped marker must come before it counts as free, in pixels.
const RELEASE_MARGIN: f32 = 1.0;

impl<T> Field<T> {
    pub(super) fn place(
        &mut self,
        frame: &Frame,
        mut lay_out: impl FnMut(&mut T, &Marker, &Style, f32) -> Layout,
    ) {
        self.overlap.begin();
        for (index, (marker, placement)) in self.markers.iter_mut().zip(&mut self.placements).enumerate() {
            placement.was_clamped = placement.clamped;
            (placement.wanted, placement.projected, placement.merged) = (false, false, 0);
            (placement.on_screen, placement.clamped, placement.behind) = (false, false, false);
            let (Some(view), true) = (&frame.view, marker.life != Life::Gone) else { continue };
            let style = &self.styles[marker.style as usize];

            let distance = Vec3A::from(marker.origin).distance(frame.distance_origin);
            if !distance.is_finite() {
                continue;
            }
            placement.distance = distance;
            let eligible = marker.visible && marker.life == Life::Alive && style.allows_distance(distance);
            if !eligible && placement.fade == 0.0 {
                placement.sight = Sight::Idle;
                continue;
            }

            let footprint =
                if style.needs_footprint() { self.footprints[index].as_deref_mut() } else { None };
            let Some(projected) = project(view, marker, style, footprint, placement) else { continue };
            placement.behind = matches!(projected, Projected::Behind(_));
            if (marker.needs_layout || style.show_distance)
                && (style.clamp_to_screen || !placement.behind)
                && let Some(payload) = &mut self.payloads[index]
            {
                let layout = lay_out(payload, marker, style, distance);
                marker.apply_layout(&layout);
            }
            position(frame, marker, style, projected, placement);
            if style.show_frame && !placement.projected && !placement.behind {
                placement.projected = frame_is_in_layer(self.footprints[index].as_deref(), frame);
            }

            placement.alpha = style.at_distance(&style.alpha_curve, distance).min(1.0);
            let in_view = eligible
                && placement.projected
                && placement.alpha > 0.0
                && (style.show_on_screen || placement.clamped);
            placement.note_in_view(in_view, style);
            placement.wanted = in_view && !(placement.occluded && style.occluded_alpha == 0.0);
            if placement.wanted && style.overlap_mode != OverlapMode::Allow {
                self.overlap.enter(index, marker, placement, &self.claims[index]);
                placement.has_claim = true;
            }
        }
    }
}

#[inline]
fn project(
    view: &View,
    marker: &Marker,
    style: &Style,
    footprint: Option<&mut Footprint>,
    placement: &mut Placement,
) -> Option<Projected> {
    let offset = Vec3A::from(style.world_offset) + Vec3A::from(marker.world_offset);
    let anchor = Vec3A::from(marker.anchor) + offset;
    let remoteness = view.remoteness(anchor);
    if !remoteness.is_finite() {
        return None;
    }
    placement.remoteness = remoteness;
    let on_box = footprint.and_then(|footprint| project_footprint(view, footprint, style, offset));
    Some(on_box.map_or_else(|| view.project(anchor), Projected::Ahead))
}

/// Returns the anchor of a screen mode, unless the whole box is behind the near plane.
fn project_footprint(view: &View, footprint: &mut Footprint, style: &Style, offset: Vec3A) -> Option<Vec2> {
    footprint.on_screen = view.screen_box(&footprint.bounds);
    if !style.projection_mode.uses_screen_box() {
        return None;
    }
    let mut moved: OrientedBox = footprint.bounds;
    moved.frame.translation += offset;
    let rect = if offset == Vec3A::ZERO { footprint.on_screen } else { view.screen_box(&moved) };
    rect.map(|rect| rect.point_at(style.screen_box_anchor))
}

#[inline]
fn position(frame: &Frame, marker: &Marker, style: &Style, projected: Projected, placement: &mut Placement) {
    let (layer, centre) = (Rect::new(Vec2::ZERO, frame.size), frame.size * 0.5);
    let mut from_centre = match projected {
        Projected::Ahead(point) => {
            placement.on_screen = layer.contains(point);
            point - centre
        }
        Projected::Behind(side) => side,
    };
    let length = from_centre.length();
    if !length.is_finite() {
        return;
    }
    placement.direction = if length > 0.0 { from_centre / length } else { Vec2::ZERO };
    placement.arrow_scale =
        style.scale * marker.scale * style.at_distance(&style.scale_curve, placement.distance);
    placement.scale = style.scale_2d * placement.arrow_scale;

    let offset = style.screen_offset + marker.screen_offset;
    if style.clamp_to_screen {
        let edge = edge_of(frame, marker, style, placement);
        let excess = edge.excess(from_centre);
        let outside = placement.behind || excess > 1.0;
        placement.clamped =
            outside || (placement.was_clamped && (1.0 - excess) * length < RELEASE_MARGIN * excess);
        from_centre = if outside { edge.meet(placement.direction, frame) } else { edge.confine(from_centre) };
    } else if placement.behind {
        return;
    }
    placement.position = centre + from_centre + offset;
    placement.projected = style.clamp_to_screen || placement.rect(marker).gap(layer) <= 0.0;
}

#[inline]
pub(super) fn edge_of(frame: &Frame, marker: &Marker, style: &Style, placement: &Placement) -> Edge {
    let extent = marker.extent.scaled(placement.scale).moved(style.screen_offset + marker.screen_offset);
    Edge::new(frame, style, extent, placement.arrow_scale)
}

fn frame_is_in_layer(footprint: Option<&Footprint>, frame: &Frame) -> bool {
    let rect = footprint.and_then(|footprint| footprint.on_screen);
    rect.is_some_and(|rect| rect.gap(Rect::new(Vec2::ZERO, frame.size)) < 0.0)
}
