//! The room that each marker takes.

use super::columns::{Levels, MarkerSet};
use crate::geometry::Rect;
use crate::lanes::{LANES, Lanes, split};
use crate::marker::description::Shape;

impl MarkerSet {
    #[inline]
    pub fn shape(&self, index: usize) -> Shape {
        let has_overlay = self.flags[index / LANES].has_overlay.get(index % LANES);
        Shape { extent: self.extent(index), body: self.details[index].body, has_overlay }
    }

    #[inline]
    pub fn extent(&self, index: usize) -> Rect {
        self.blocks[index / LANES].extent.get(index % LANES)
    }

    /// How much it has of the parts that may be left out, from 0 to 1. None if it always has them.
    #[inline]
    pub fn detail(&self, index: usize) -> Option<f32> {
        let has_levels = self.flags[index / LANES].has_bare_shape.get(index % LANES);
        has_levels.then(|| Some(self.details[index].levels.as_ref()?.detail))?
    }

    /// How much of it is left to put a background behind, from 0 to 1.
    pub fn substance(&self, index: usize) -> f32 {
        let has_size = |shape: Shape| f32::from(shape.extent.min != shape.extent.max);
        match &self.details[index].levels {
            Some(levels) => has_size(levels.bare).max(has_size(levels.full) * levels.detail),
            None => has_size(self.shape(index)),
        }
    }

    pub(crate) fn full_extent(&self, index: usize) -> Rect {
        self.details[index].levels.as_ref().map_or(self.extent(index), |levels| levels.full.extent)
    }

    /// For when the styles in the slots that `has_changed` may measure differently.
    pub fn invalidate_shapes(&mut self, has_changed: impl Fn(u32) -> bool) {
        for index in 0..self.keys.len() {
            if has_changed(self.style_slot(index)) {
                self.invalidate_shape(index);
                if !self.style_of(index).needs_footprint() {
                    self.details[index].footprint = None;
                }
            }
        }
    }

    pub fn invalidate_shape(&mut self, index: usize) {
        self.flags[index / LANES].unmeasured.set(index % LANES, true);
    }

    /// `bare` is its shape without its detail, if its style may leave that out.
    pub fn set_shape(&mut self, index: usize, full: Shape, bare: Option<Shape>) {
        let (detail, (block, lane)) = (self.detail(index).unwrap_or(1.0), split(index));
        self.blocks[block].extent.set(lane, full.extent);
        self.flags[block].has_overlay.set(lane, full.has_overlay);
        self.flags[block].has_bare_shape.set(lane, bare.is_some());
        self.flags[block].unmeasured.set(lane, false);
        self.details[index].body = full.body;
        self.details[index].levels = bare.map(|bare| Box::new(Levels { full, bare, detail }));
        self.set_detail(index, detail);
    }

    pub(crate) fn set_detail(&mut self, index: usize, detail: f32) {
        let details = &mut self.details[index];
        let Some(Levels { full, bare, detail: known }) = details.levels.as_deref_mut() else { return };
        let extent = Rect {
            min: bare.extent.min.lerp(full.extent.min, detail),
            max: bare.extent.max.lerp(full.extent.max, detail),
        };
        (*known, details.body) = (detail, bare.body.lerp(full.body, detail));
        self.blocks[index / LANES].extent.set(index % LANES, extent);
    }
}
