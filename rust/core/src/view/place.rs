//! Projects each marker and clamps it, with no regard to the others.

use glam::{Vec2, Vec3A};

use crate::geometry::{OrientedBox, Projected, Rect, View};
use crate::indicator::{Field, Footprint, Frame, Layout, Life, Marker, OverlapMode, Placement, Style};
use crate::view::astern::CONE;
use crate::view::boundary::Edge;

/// How far inside the edge a clamped marker must come before it counts as free, in pixels.
const RELEASE_MARGIN: f32 = 1.0;

/// Markers go through each stage this many at a time: few enough to stay in the cache. In one long
/// loop the processor would wait out each marker's divisions before starting on the next.
const CHUNK: usize = 64;

impl<T> Field<T> {
    pub(crate) fn place(
        &mut self,
        frame: &Frame,
        mut lay_out: impl FnMut(&mut T, &Marker, &Style, f32) -> Layout,
    ) {
        self.overlap.begin();
        let focal_length = frame.view.as_ref().map_or(1.0, View::focal_length);
        for start in (0..self.markers.len()).step_by(CHUNK) {
            let range = start..self.markers.len().min(start + CHUNK);
            let (markers, placements) =
                (&mut self.markers[range.clone()], &mut self.placements[range.clone()]);
            for (index, (marker, placement)) in
                range.clone().zip(markers.iter_mut().zip(placements.iter_mut()))
            {
                let style = &self.styles[marker.style as usize];
                placement.projected =
                    locate(frame, focal_length, marker, style, &mut self.footprints[index], placement)
                        .is_some();
                if (marker.needs_layout || style.show_distance)
                    && placement.projected
                    && let Some(payload) = &mut self.payloads[index]
                {
                    let layout = lay_out(payload, marker, style, placement.distance);
                    marker.apply_layout(&layout);
                }
            }
            for (marker, placement) in markers.iter().zip(placements.iter_mut()) {
                if placement.projected {
                    position(frame, marker, &self.styles[marker.style as usize], placement);
                }
            }
            for (index, (marker, placement)) in range.zip(markers.iter().zip(placements)) {
                let style = &self.styles[marker.style as usize];
                judge(frame, marker, style, &self.footprints[index], placement);
                if placement.wanted && style.overlap_mode != OverlapMode::Allow {
                    self.overlap.enter(index, marker, placement);
                }
            }
        }
    }
}

/// Measures and projects a marker, unless it cannot be drawn anywhere.
#[inline]
fn locate(
    frame: &Frame,
    focal_length: f32,
    marker: &Marker,
    style: &Style,
    footprint: &mut Option<Box<Footprint>>,
    placement: &mut Placement,
) -> Option<()> {
    let mut astern = std::mem::take(&mut placement.astern);
    (placement.was_clamped, placement.merged) = (placement.clamped, 0);
    (placement.wanted, placement.on_screen, placement.clamped, placement.behind) =
        (false, false, false, false);
    let view = frame.view.as_ref().filter(|_| marker.life != Life::Gone)?;
    placement.distance = Some(Vec3A::from(marker.origin).distance(frame.distance_origin))
        .filter(|distance| distance.is_finite())?;
    placement.wanted =
        marker.visible && marker.life == Life::Alive && style.allows_distance(placement.distance);
    if !placement.wanted && placement.fade == 0.0 {
        return None;
    }
    let footprint = if style.needs_footprint() { footprint.as_deref_mut() } else { None };
    let Projected { point, is_behind } = project(view, marker, style, footprint, placement)?;
    let toward = point - frame.size * 0.5 * f32::from(!is_behind);
    let length_squared = Some(toward.length_squared()).filter(|length| length.is_finite())?;
    let span = focal_length * placement.remoteness;
    let is_astern = is_behind & (length_squared < (span * CONE).powi(2));
    if !astern.holds(is_astern.then(|| toward / span)) {
        placement.toward = toward;
    }
    placement.astern = astern;
    placement.behind = is_behind;
    (style.clamp_to_screen | !is_behind).then_some(())
}

/// Decides whether a marker is to be shown, other markers aside.
#[inline]
fn judge(
    frame: &Frame,
    marker: &Marker,
    style: &Style,
    footprint: &Option<Box<Footprint>>,
    placement: &mut Placement,
) {
    if placement.projected && !style.clamp_to_screen {
        let is_in_layer = |rect: Rect| rect.gap(Rect::new(Vec2::ZERO, frame.size)) <= 0.0;
        let frame_rect = || footprint.as_ref().filter(|_| style.show_frame)?.on_screen;
        placement.projected = is_in_layer(placement.rect(marker)) || frame_rect().is_some_and(is_in_layer);
    }
    placement.alpha = style.at_distance(&style.alpha_curve, placement.distance).min(1.0);
    let in_view = placement.wanted
        & placement.projected
        & (placement.alpha > 0.0)
        & (style.show_on_screen | placement.clamped);
    placement.note_in_view(in_view, style);
    placement.wanted = in_view && !(placement.occluded && style.occluded_alpha == 0.0);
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
    Some(on_box.map_or_else(|| view.project(anchor), |point| Projected { point, is_behind: false }))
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

/// Which markers are behind or clamped cannot be predicted, so those are sums here, and not branches.
#[inline]
fn position(frame: &Frame, marker: &Marker, style: &Style, placement: &mut Placement) {
    let (mut from_centre, centre) = (placement.toward, frame.size * 0.5);
    placement.on_screen = !placement.behind & from_centre.abs().cmple(centre).all();
    placement.arrow_scale =
        style.scale * marker.scale * style.at_distance(&style.scale_curve, placement.distance);
    placement.scale = style.scale_2d * placement.arrow_scale;

    if style.clamp_to_screen {
        let edge = edge_of(frame, marker, style, placement);
        let excess = edge.excess(from_centre);
        let is_outside = placement.behind | (excess > 1.0);
        let is_at_edge =
            (1.0 - excess).powi(2) * from_centre.length_squared() < (RELEASE_MARGIN * excess).powi(2);
        placement.clamped = is_outside | (placement.was_clamped & is_at_edge);
        let least_excess = f32::from(!placement.behind) + 1e-20;
        from_centre = edge.confine(from_centre / if excess > least_excess { excess } else { least_excess });
        if !frame.keep_out.is_empty() && placement.clamped {
            from_centre = edge.avoid(from_centre);
        }
    }
    placement.position = centre + from_centre + style.screen_offset + marker.screen_offset;
}

#[inline]
pub(crate) fn edge_of<'a>(
    frame: &'a Frame,
    marker: &Marker,
    style: &'a Style,
    placement: &Placement,
) -> Edge<'a> {
    let offset = style.screen_offset + marker.screen_offset;
    Edge::new(frame, style, marker.extent, placement.scale, offset, placement.arrow_scale)
}
