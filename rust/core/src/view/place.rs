//! Projects each marker and clamps it, with no regard to the others.
//!
//! Every marker goes through the same lanes. What few need (a curve, a box on screen, a keep-out
//! area, dead behind) is done for those lanes alone, one at a time.

use glam::{Vec2, Vec3A};

use super::boundary::{Boundaries, Boundary};
use super::frame::Frame;
use super::placements::{Fades, Placements, Places, Status, entry};
use super::projector::{Projection, Projector, is_finite};
use super::style_lanes::StyleLanes;
use super::{crosshair, headroom, rear_cone};
use crate::geometry::{Rect, View};
use crate::lanes::{Floats, LANES, Lanes, Mask, Rects, Vec2s};
use crate::marker::{MarkerBlock, MarkerSet};

/// Decides which markers can be drawn anywhere, and the way to each.
///
/// This is a loop of its own, since in one long one the processor would wait out each block's divisions in turn.
pub fn aim(markers: &MarkerSet, frame: &Frame, view: &View, placements: &mut Placements) {
    let Placements { places, status, screen_boxes, rear_slopes, .. } = placements;
    let (projector, mut style) = (Projector::new(view, frame), StyleLanes::new(markers.styles()));
    let mut placer = Placer::new(markers, frame, view, screen_boxes, rear_slopes);
    let blocks = markers.blocks().iter().zip(markers.flags()).enumerate();
    for ((number, (block, flags)), (places, status)) in blocks.zip(places.iter_mut().zip(status)) {
        let style = style.load(markers.styles(), flags.style);
        placer.first = number * LANES;
        placer.aim(projector.project(block, flags, style), style, places, status);
    }
}

/// Scales and clamps the markers that have been aimed.
pub fn position(markers: &MarkerSet, frame: &Frame, view: &View, placements: &mut Placements) {
    let Placements { places, fades, status, screen_boxes, rear_slopes } = placements;
    let (mut style, marker_scale) = (StyleLanes::new(markers.styles()), Floats::splat(frame.marker_scale));
    let mut placer = Placer::new(markers, frame, view, screen_boxes, rear_slopes);
    let blocks = markers.blocks().iter().zip(markers.flags()).enumerate();
    for ((number, (block, flags)), (places, status)) in blocks.zip(places.iter_mut().zip(status)) {
        let style = style.load(markers.styles(), flags.style);
        placer.first = number * LANES;
        let (mut scale, mut offset) =
            (style.scale * block.scale * marker_scale, style.screen_offset + block.screen_offset);
        status.curved = style.has_curves & status.projected;
        if status.curved.any() {
            let (factor, drift) = placer.sample_curves(places.distance, status, &mut fades[number]);
            (scale, offset) = (scale * factor, offset + drift);
        }
        placer.position(block, style, scale, offset, places, status);
        status.judge(
            flags.exists,
            status.wanted & status.projected & (style.shows_on_screen | status.clamped),
            style,
        );
    }
}

/// For an update with no camera.
pub fn hide_all(markers: &MarkerSet, placements: &mut Placements) {
    let mut style = StyleLanes::new(markers.styles());
    for (flags, status) in markers.flags().iter().zip(&mut placements.status) {
        status.was_clamped = std::mem::take(&mut status.clamped);
        [status.projected, status.on_screen, status.behind, status.in_rear_cone, status.curved] =
            [Mask::NONE; 5];
        status.judge(flags.exists, Mask::NONE, style.load(markers.styles(), flags.style));
    }
}

struct Placer<'a> {
    markers: &'a MarkerSet,
    frame: &'a Frame<'a>,
    view: &'a View,
    focal_length: f32,
    centre: Vec2s,
    half_room: Vec2s,
    lowest_ceiling: Floats,
    screen_boxes: &'a mut Vec<Option<Rect>>,
    rear_slopes: &'a mut Vec<Vec2>,
    /// The index of the present block's first marker.
    first: usize,
}

impl<'a> Placer<'a> {
    fn new(
        markers: &'a MarkerSet,
        frame: &'a Frame,
        view: &'a View,
        screen_boxes: &'a mut Vec<Option<Rect>>,
        rear_slopes: &'a mut Vec<Vec2>,
    ) -> Self {
        Self {
            markers,
            frame,
            view,
            focal_length: view.focal_length(),
            centre: Vec2s::splat(frame.size * 0.5),
            half_room: Vec2s::splat(frame.size * 0.5 - frame.edge_margin),
            lowest_ceiling: Floats::splat(headroom::lowest_ceiling(frame)),
            screen_boxes,
            rear_slopes,
            first: 0,
        }
    }

    #[inline(always)]
    fn aim(&mut self, projection: Projection, style: &StyleLanes, places: &mut Places, status: &mut Status) {
        let Projection { distance, remoteness, mut toward, mut behind, has_distance, wanted } = projection;
        let mut located = has_distance & (wanted | status.has_opacity) & is_finite(remoteness);
        if (located & style.needs_footprint).any() {
            (toward, behind) = self.project_footprints(located & style.needs_footprint, toward, behind);
        }
        let length_squared = toward.length_squared();
        located &= is_finite(length_squared);
        let cone = remoteness * (self.focal_length * rear_cone::CONE);
        let is_in_rear_cone = located & behind & Mask::of(length_squared.simd_lt(cone * cone));
        let mut turned = located;
        if is_in_rear_cone.any() {
            turned &= !self.hold_in_rear_cone(is_in_rear_cone, status.in_rear_cone, toward, remoteness);
        }
        (status.wanted, status.in_rear_cone, status.behind) = (wanted, is_in_rear_cone, behind & located);
        status.projected = located & (style.clamps | !behind);
        if turned == Mask::ALL {
            (places.distance, places.remoteness, places.toward) = (distance, remoteness, toward);
        } else {
            places.distance = has_distance.select(distance, places.distance);
            places.remoteness = located.select(remoteness, places.remoteness);
            places.toward = Vec2s::select(turned, toward, places.toward);
        }
    }

    #[inline(always)]
    fn position(
        &mut self,
        block: &MarkerBlock,
        style: &StyleLanes,
        scale: Floats,
        offset: Vec2s,
        places: &mut Places,
        status: &mut Status,
    ) {
        let (projected, toward) = (status.projected, places.toward);
        let is_inside = toward.x.abs().simd_le(self.centre.x) & toward.y.abs().simd_le(self.centre.y);
        status.on_screen = projected & !status.behind & Mask::of(is_inside);
        status.was_clamped = std::mem::take(&mut status.clamped);
        let rect = block.extent.scaled(style.scale_2d * Vec2s::both(scale)).moved(offset);
        let mut position = self.centre + toward;
        status.sunk = style.may_sink & projected;
        if status.sunk.any() {
            position.x += status.sunk.keep(headroom::inward(rect, position.x, self.frame.size.x));
            status.sunk &=
                Mask::of((rect.min.y + position.y - style.overlap_padding).simd_lt(self.lowest_ceiling));
            position = self.sink(&mut status.sunk, rect, position);
        }
        if style.clamps != Mask::ALL {
            status.projected &=
                style.clamps | self.is_in_layer(rect.moved(position), style.needs_footprint & projected);
        }
        if style.clamps.any() {
            let boundaries = Boundaries::new(self.half_room, rect, style.arrow_room * scale);
            let clamped = boundaries.clamp(toward, status.behind, style.is_round);
            status.clamped =
                projected & style.clamps & (clamped.is_outside | (status.was_clamped & clamped.is_at_edge));
            position = match style.clamps {
                Mask::ALL => self.centre + clamped.from_centre,
                some => Vec2s::select(some, self.centre + clamped.from_centre, position),
            };
            let in_the_way = boundaries.may_touch(position, style.overlap_padding, self.frame.keep_out);
            if (status.clamped & in_the_way).any() {
                let before = Vec2s::select(status.was_clamped, places.position - offset, position);
                position = self.avoid_keep_out(status.clamped & in_the_way, position, before, scale);
            }
        }
        if projected == Mask::ALL {
            (places.position, places.scale) = (position + offset, scale);
        } else {
            places.position = Vec2s::select(projected, position + offset, places.position);
            places.scale = projected.select(scale, places.scale);
        }
    }

    /// Leaves in `lanes` those that have moved.
    #[inline(never)]
    fn sink(&self, lanes: &mut Mask, rect: Rects, mut position: Vec2s) -> Vec2s {
        for lane in lanes.lanes() {
            let rect = rect.get(lane).moved(position.get(lane));
            let shift = headroom::sink(self.markers, self.first + lane, rect, self.frame, self.view);
            position.set(lane, position.get(lane) + shift);
            lanes.set(lane, shift != Vec2::ZERO);
        }
        position
    }

    /// Whether each marker, or the frame round its target, reaches into the layer.
    #[inline]
    fn is_in_layer(&self, rect: Rects, has_footprint: Mask) -> Mask {
        let layer = Rect::new(Vec2::ZERO, self.frame.size);
        let mut is_in_layer = Mask::of(rect.gap(Rects::splat(layer)).simd_le(Floats::ZERO));
        for lane in (has_footprint & !is_in_layer).lanes() {
            let index = self.first + lane;
            let frame = self.screen_boxes[index].filter(|_| self.markers.style_of(index).show_frame);
            is_in_layer.set(lane, frame.is_some_and(|frame| frame.gap(layer) <= 0.0));
        }
        is_in_layer
    }

    /// A screen mode's anchor is on its box, unless the whole box is behind the near plane.
    #[inline(never)]
    fn project_footprints(&mut self, lanes: Mask, mut toward: Vec2s, mut behind: Mask) -> (Vec2s, Mask) {
        for lane in lanes.lanes() {
            let index = self.first + lane;
            let (style, footprint) = (self.markers.style_of(index), self.markers.footprint(index));
            let screen_box = footprint.and_then(|bounds| self.view.screen_box(bounds));
            *entry(self.screen_boxes, index) = screen_box;
            let Some(mut moved) = footprint.copied().filter(|_| style.projection_mode.uses_screen_box())
            else {
                continue;
            };
            let offset = self.markers.world_offset(index, &self.frame.level);
            moved.frame.translation += offset;
            if let Some(rect) = if offset == Vec3A::ZERO { screen_box } else { self.view.screen_box(&moved) }
            {
                let mut point = rect.point_at(style.screen_box_anchor);
                if self.markers.flags()[index / LANES].near_crosshair.get(lane) {
                    point = crosshair::draw_near(point, rect, self.view.axis_on_screen(), self.frame.size);
                }
                toward.set(lane, point - self.frame.size * 0.5);
                behind.set(lane, false);
            }
        }
        (toward, behind)
    }

    /// Returns the lanes that keep the direction that they had.
    #[inline(never)]
    fn hold_in_rear_cone(
        &mut self,
        is_in_rear_cone: Mask,
        was_in_rear_cone: Mask,
        toward: Vec2s,
        remoteness: Floats,
    ) -> Mask {
        let mut holds = Mask::NONE;
        for lane in is_in_rear_cone.lanes() {
            let slope = toward.get(lane) / (self.focal_length * remoteness.get(lane));
            let before = std::mem::replace(entry(self.rear_slopes, self.first + lane), slope);
            holds.set(lane, was_in_rear_cone.get(lane) && rear_cone::holds(before, slope));
        }
        holds
    }

    /// Returns what the scale curves give, and the drift. A marker that its distance makes clear is not wanted.
    #[inline(never)]
    fn sample_curves(&self, distance: Floats, status: &mut Status, fades: &mut Fades) -> (Floats, Vec2s) {
        let (mut scale, mut drift) = (Floats::ONE, Vec2s::default());
        for lane in status.curved.lanes() {
            let (style, distance) = (self.markers.style_of(self.first + lane), distance.get(lane));
            let aging = style.at_age(self.markers.age(self.first + lane));
            let alpha = style.at_distance(&style.alpha_curve, distance).min(1.0);
            scale.set(lane, style.at_distance(&style.scale_curve, distance) * aging.scale);
            drift.set(lane, aging.drift);
            fades.curve.set(lane, alpha * aging.alpha);
            status.wanted.set(lane, status.wanted.get(lane) && alpha > 0.0);
        }
        (scale, drift)
    }

    #[inline(never)]
    fn avoid_keep_out(&self, lanes: Mask, mut position: Vec2s, before: Vec2s, scale: Floats) -> Vec2s {
        let centre = self.frame.size * 0.5;
        for lane in lanes.lanes() {
            let boundary = Boundary::of(self.markers, self.first + lane, scale.get(lane), self.frame);
            position
                .set(lane, centre + boundary.avoid(position.get(lane) - centre, before.get(lane) - centre));
        }
        position
    }
}

impl Status {
    /// Decides which markers are to be shown, other markers aside.
    ///
    /// A ray's result is forgotten out of view, or the marker would flash through a wall on its return.
    #[inline(always)]
    fn judge(&mut self, exists: Mask, in_view: Mask, style: &StyleLanes) {
        (self.wanted, self.managed, self.has_merged) = (in_view, style.is_managed, Mask::NONE);
        if !(style.can_be_occluded | self.occluded | self.tested | self.idle).any() {
            return;
        }
        let occluded =
            style.can_be_occluded & ((in_view & !(self.tested & self.clear)) | (!in_view & self.occluded));
        self.fading = self.fading | (occluded ^ self.occluded);
        (self.occluded, self.idle) = (occluded, exists & style.can_be_occluded & !in_view);
        self.tested &= style.can_be_occluded & in_view;
        self.wanted = in_view & !(occluded & style.hides_when_occluded);
    }
}
