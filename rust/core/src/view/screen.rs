//! Markers over the picture of one camera.

use glam::{Vec2, Vec3A};

use super::declutter::Declutter;
use super::fade::{Event, settle};
use super::frame::Frame;
use super::occlusion::{self, Turns};
use super::placements::{Placement, Placements, Places};
use super::projector::Projector;
use super::style_lanes::StyleLanes;
use super::{crosshair, detail, place, range};
use crate::draw::{DrawBlock, DrawList, Showing, rank_at};
use crate::geometry::Rect;
use crate::lanes::{LANES, Lanes, Mask, split};
use crate::marker::{Key, MarkerSet};
use crate::sort::farthest_first;

#[derive(Default)]
pub struct ScreenView {
    placements: Placements,
    declutter: Declutter,
    turns: Turns,
}

/// A marker that may be seen in the next update, and must be given its shape first.
#[derive(Clone, Copy, Debug)]
pub struct Unmeasured {
    pub index: usize,
    pub distance: f32,
    /// Otherwise only its distance may read differently.
    pub has_changed: bool,
}

impl ScreenView {
    /// Text is measured only once it might be seen, since shaping it is slow.
    pub fn unmeasured(&self, markers: &MarkerSet, frame: &Frame) -> Vec<Unmeasured> {
        let Some(view) = &frame.view else { return Vec::new() };
        let (projector, mut style) = (Projector::new(view, frame), StyleLanes::new(markers.styles()));
        let mut unmeasured = Vec::new();
        for (number, (block, flags)) in markers.blocks().iter().zip(markers.flags()).enumerate() {
            let style = style.load(markers.styles(), flags.style);
            let due = flags.unmeasured | style.shows_distance;
            if !due.any() {
                continue;
            }
            let projection = projector.project(block, flags, style);
            let has_opacity =
                self.placements.status.get(number).map_or(Mask::NONE, |status| status.has_opacity);
            let may_be_seen = projection.has_distance
                & (projection.wanted | has_opacity)
                & (style.clamps | style.needs_footprint | !projection.behind);
            unmeasured.extend((due & may_be_seen).lanes().map(|lane| Unmeasured {
                index: number * LANES + lane,
                distance: projection.distance.get(lane),
                has_changed: flags.unmeasured.get(lane),
            }));
        }
        unmeasured
    }

    pub(crate) fn update(&mut self, markers: &mut MarkerSet, frame: &Frame, events: &mut Vec<(Key, Event)>) {
        self.placements.grow_to(markers.blocks().len());
        if let Some(view) = &frame.view {
            place::aim(markers, frame, view, &mut self.placements);
            detail::choose(markers, frame, view, &mut self.placements);
            place::position(markers, frame, view, &mut self.placements);
        } else {
            place::hide_all(markers, &mut self.placements);
        }
        self.declutter.resolve(markers, frame, &mut self.placements);
        frame.view.inspect(|view| crosshair::clear(markers, view.axis_on_screen(), &mut self.placements));
        settle(markers, frame.delta, &mut self.placements, events);
    }

    pub(crate) fn keep(&mut self, kept: &[u32]) {
        self.placements.keep(kept);
        self.declutter.keep(kept);
    }

    /// See [`range::out_of_range`].
    pub fn out_of_range(&self, markers: &MarkerSet, from: Vec3A) -> Vec<u32> {
        range::out_of_range(markers, &self.placements, from)
    }

    pub fn is_drawn(&self, index: usize) -> bool {
        self.placements.is(index, |status| status.drawn)
    }

    /// The default for a marker that is newer than the last update.
    pub fn placement(&self, markers: &MarkerSet, index: usize) -> Placement {
        let (block, lane) = split(index);
        let (Some(places), Some(status)) =
            (self.placements.places.get(block), self.placements.status.get(block))
        else {
            return Placement::default();
        };
        let (position, scale) =
            (places.position.get(lane), markers.style_of(index).scale_2d * places.scale.get(lane));
        Placement {
            position,
            rect: markers.extent(index).scaled(scale).moved(position),
            toward: places.toward.get(lane),
            distance: places.distance.get(lane),
            alpha: self.placements.alpha(block).get(lane),
            merged: self.merged(index),
            screen_box: self.screen_box(markers, index),
            shown: status.shown.get(lane),
            on_screen: status.on_screen.get(lane),
            clamped: status.clamped.get(lane),
            behind: status.behind.get(lane),
            occluded: status.occluded.get(lane),
        }
    }

    /// From the distance origin, as of the last update.
    pub fn distance(&self, index: usize) -> f32 {
        self.placements.places.get(index / LANES).map_or(0.0, |places| places.distance.get(index % LANES))
    }

    /// Whether it has had an occlusion ray since it came into view.
    pub fn is_tested(&self, index: usize) -> bool {
        self.placements.is(index, |status| status.tested)
    }

    /// How many markers have merged into one.
    #[inline]
    pub fn merged(&self, index: usize) -> u32 {
        if self.placements.is(index, |status| status.has_merged) { self.declutter.merged(index) } else { 0 }
    }

    fn screen_box(&self, markers: &MarkerSet, index: usize) -> Option<Rect> {
        markers.footprint(index).and(*self.placements.screen_boxes.get(index)?)
    }

    /// Of the shown markers whose index `counts`, the one that is on top at a point.
    pub fn topmost_at(
        &self,
        markers: &MarkerSet,
        point: Vec2,
        counts: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let shown = (0..markers.keys().len())
            .filter(|&index| self.placements.is(index, |status| status.shown) && markers.is_alive(index));
        let hits =
            shown.filter(|&index| self.placement(markers, index).rect.contains(point) && counts(index));
        hits.max_by_key(|&index| {
            let (places, lane) = (&self.placements.places[index / LANES], index % LANES);
            let scale = markers.style_of(index).scale_2d * places.scale.get(lane);
            let rank = rank_at(markers, index, (point - places.position.get(lane)) / scale);
            (markers.priority(index), rank, farthest_first(places.remoteness.get(lane)))
        })
    }

    /// At most `budget` markers that are due an occlusion ray.
    pub fn due_for_sight(&mut self, markers: &MarkerSet, budget: usize) -> Vec<Key> {
        self.turns.due(markers, &self.placements, budget)
    }

    pub fn record_sight(&mut self, markers: &MarkerSet, key: Key, is_blocked: bool) {
        if let Some(index) = markers.index_of(key) {
            self.placements.grow_to(markers.blocks().len());
            occlusion::record(&mut self.placements, index, is_blocked);
        }
    }

    /// Refills `list` with what the last update left to be drawn.
    pub fn draw(&self, markers: &MarkerSet, list: &mut DrawList) {
        list.clear(markers);
        let results = self.placements.places.iter().zip(&self.placements.status);
        for (block, (flags, (places, status))) in markers.flags().iter().zip(results).enumerate() {
            let drawn = status.drawn & flags.exists;
            if drawn.any() {
                let Places { position, toward, scale, remoteness, .. } = *places;
                let draw_block =
                    DrawBlock { position, toward, size: scale, alpha: self.placements.alpha(block) };
                list.push(
                    markers,
                    block,
                    draw_block,
                    remoteness,
                    Showing {
                        drawn,
                        clamped: status.clamped,
                        has_overlay: flags.has_overlay | status.has_merged,
                    },
                );
            }
        }
        for (index, rect) in self.placements.screen_boxes.iter().enumerate() {
            rect.inspect(|&rect| list.note_screen_box(index, rect));
        }
        list.sort();
    }
}
