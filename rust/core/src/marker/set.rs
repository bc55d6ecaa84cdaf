use glam::{Vec2, Vec3, Vec4};
use slotmap::SlotMap;

use super::block::{Flags, MarkerBlock};
use super::description::{Groups, Marker, Shape};
use super::style::Style;
use crate::geometry::{OrientedBox, Rect};
use crate::lanes::{LANES, Lanes, keep_items, keep_lanes, split};

pub const MAX_MARKERS: usize = 250_000;

slotmap::new_key_type! {
    /// Names one marker for good: no later marker gets the same key.
    pub struct Key;
}

/// What few passes read.
#[derive(Clone, Default)]
struct Details {
    value: f32,
    /// Seconds left.
    lifetime: f32,
    body: Vec2,
    /// Its target's bounds, for the few markers that need them on screen.
    footprint: Option<Box<OrientedBox>>,
}

/// Markers in columns, in the order of their creation.
///
/// Removal leaves a hole, and holes are closed in bulk, so that removing costs the same at any size
/// and ties in draw order never change. Indices change only then; keys never do.
pub struct MarkerSet {
    styles: Vec<Style>,
    blocks: Vec<MarkerBlock>,
    flags: Vec<Flags>,
    tints: Vec<[Vec4; LANES]>,
    groups: Vec<Groups>,
    priorities: Vec<[i32; LANES]>,
    details: Vec<Details>,
    keys: Vec<Key>,
    indices: SlotMap<Key, u32>,
    alive: usize,
    burials: u64,
}

impl Default for MarkerSet {
    fn default() -> Self {
        Self {
            // A new marker, and a lane with no marker, have the first.
            styles: vec![Style::default()],
            blocks: Vec::new(),
            flags: Vec::new(),
            tints: Vec::new(),
            groups: Vec::new(),
            priorities: Vec::new(),
            details: Vec::new(),
            keys: Vec::new(),
            indices: SlotMap::default(),
            alive: 0,
            burials: 0,
        }
    }
}

/// Reading.
impl MarkerSet {
    /// How many markers have not been removed.
    pub fn count(&self) -> usize {
        self.alive
    }

    /// How many have left the set for good, so that whoever keeps something by key knows when to look.
    pub fn burials(&self) -> u64 {
        self.burials
    }

    /// By index. Those of holes lead nowhere.
    #[inline]
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// Finds a marker that is alive or still fading out.
    #[inline]
    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.indices.get(key).map(|&index| index as usize)
    }

    #[inline]
    pub fn index_of_alive(&self, key: Key) -> Option<usize> {
        self.index_of(key).filter(|&index| self.is_alive(index))
    }

    #[inline]
    pub fn is_alive(&self, index: usize) -> bool {
        self.flags[index / LANES].alive.get(index % LANES)
    }

    #[inline]
    pub fn is_visible(&self, index: usize) -> bool {
        self.flags[index / LANES].visible.get(index % LANES)
    }

    #[inline]
    pub fn styles(&self) -> &[Style] {
        &self.styles
    }

    #[inline]
    pub fn style_slot(&self, index: usize) -> u32 {
        self.flags[index / LANES].style[index % LANES]
    }

    #[inline]
    pub fn style_of(&self, index: usize) -> &Style {
        &self.styles[self.style_slot(index) as usize]
    }

    #[inline]
    pub fn groups(&self, index: usize) -> Groups {
        self.groups[index]
    }

    #[inline]
    pub fn priority(&self, index: usize) -> i32 {
        self.priorities[index / LANES][index % LANES]
    }

    #[inline]
    pub fn value(&self, index: usize) -> f32 {
        self.details[index].value
    }

    /// Seconds left. 0: for ever.
    pub fn lifetime(&self, index: usize) -> f32 {
        self.details[index].lifetime
    }

    #[inline]
    pub fn shape(&self, index: usize) -> Shape {
        let has_overlay = self.flags[index / LANES].has_overlay.get(index % LANES);
        Shape { extent: self.extent(index), body: self.details[index].body, has_overlay }
    }

    #[inline]
    pub fn extent(&self, index: usize) -> Rect {
        self.blocks[index / LANES].extent.get(index % LANES)
    }

    /// The point of the world that it marks, with every offset.
    pub fn marked_point(&self, index: usize) -> Vec3 {
        self.blocks[index / LANES].anchor.get(index % LANES) + self.world_offset(index)
    }

    pub(crate) fn world_offset(&self, index: usize) -> Vec3 {
        self.style_of(index).world_offset + self.blocks[index / LANES].world_offset.get(index % LANES)
    }

    pub(crate) fn screen_offset(&self, index: usize) -> Vec2 {
        self.style_of(index).screen_offset + self.blocks[index / LANES].screen_offset.get(index % LANES)
    }

    pub(crate) fn footprint(&self, index: usize) -> Option<&OrientedBox> {
        self.details[index].footprint.as_deref()
    }

    pub(crate) fn blocks(&self) -> &[MarkerBlock] {
        &self.blocks
    }

    pub(crate) fn flags(&self) -> &[Flags] {
        &self.flags
    }

    #[inline]
    pub(crate) fn tints(&self, block: usize) -> &[Vec4; LANES] {
        &self.tints[block]
    }

    /// Of one block's markers.
    #[inline]
    pub(crate) fn priorities(&self, block: usize) -> [i32; LANES] {
        self.priorities[block]
    }

    /// Those of one block's markers, if it is full and they are all the same.
    #[inline]
    pub(crate) fn common_groups(&self, block: usize) -> Option<Groups> {
        let groups: &[Groups; LANES] = self.groups.as_chunks().0.get(block)?;
        groups.iter().fold(true, |same, other| same & (*other == groups[0])).then_some(groups[0])
    }
}

/// Writing.
impl MarkerSet {
    pub fn describe(&mut self, index: usize, marker: &Marker) {
        let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
        block.world_offset.set(lane, marker.world_offset);
        block.screen_offset.set(lane, marker.screen_offset);
        block.scale.set(lane, marker.scale);
        (self.tints[index / LANES][lane], self.priorities[index / LANES][index % LANES]) =
            (marker.modulate, marker.priority);
        self.details[index].value = marker.value;
    }

    /// Shows it at a place. Returns whether it was hidden, or anchored elsewhere.
    #[inline]
    pub fn locate(&mut self, index: usize, origin: Vec3, anchor: Vec3) -> bool {
        let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
        let has_moved = block.anchor.get(lane) != anchor;
        block.origin.set(lane, origin);
        block.anchor.set(lane, anchor);
        has_moved | self.set_visible(index, true)
    }

    /// Returns whether that is a change.
    #[inline]
    pub fn set_visible(&mut self, index: usize, is_visible: bool) -> bool {
        let (visible, lane) = (&mut self.flags[index / LANES].visible, index % LANES);
        let was_visible = visible.get(lane);
        visible.set(lane, is_visible);
        was_visible != is_visible
    }

    /// Returns whether that is a change.
    pub fn set_footprint(&mut self, index: usize, bounds: Option<OrientedBox>) -> bool {
        match (&mut self.details[index].footprint, bounds) {
            (Some(known), Some(bounds)) => std::mem::replace(&mut **known, bounds) != bounds,
            (known, _) => std::mem::replace(known, bounds.map(Box::new)).is_some() != bounds.is_some(),
        }
    }

    pub fn set_lifetime(&mut self, index: usize, seconds: f32) {
        self.details[index].lifetime = seconds;
        self.flags[index / LANES].has_lifetime.set(index % LANES, seconds > 0.0);
    }

    /// Gives it the style in a slot, which has the default values until it is filled.
    pub fn assign(&mut self, index: usize, slot: u32, groups: Groups) {
        self.make_room_for_style(slot);
        if std::mem::replace(&mut self.flags[index / LANES].style[index % LANES], slot) != slot {
            self.details[index].footprint = None;
        }
        self.groups[index] = groups;
        self.invalidate_shape(index);
    }

    pub fn set_style(&mut self, slot: u32, style: Style) {
        self.make_room_for_style(slot);
        self.styles[slot as usize] = style;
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

    pub fn set_shape(&mut self, index: usize, shape: Shape) {
        let (block, lane) = split(index);
        self.blocks[block].extent.set(lane, shape.extent);
        self.flags[block].has_overlay.set(lane, shape.has_overlay);
        self.flags[block].unmeasured.set(lane, false);
        self.details[index].body = shape.body;
    }

    fn make_room_for_style(&mut self, slot: u32) {
        self.styles.resize_with(self.styles.len().max(slot as usize + 1), Style::default);
    }
}

/// Coming and going. A [`Layer`](crate::layer::Layer) does these, and keeps its views in step.
impl MarkerSet {
    pub(crate) fn add(&mut self) -> Key {
        let (index, (block, lane)) = (self.keys.len(), split(self.keys.len()));
        let key = self.indices.insert(index as u32);
        self.blocks.resize_with(block + 1, MarkerBlock::default);
        self.flags.resize_with(block + 1, Flags::default);
        let flags = &mut self.flags[block];
        for mask in [&mut flags.exists, &mut flags.alive, &mut flags.visible, &mut flags.unmeasured] {
            mask.set(lane, true);
        }
        self.tints.resize(block + 1, [Vec4::ONE; LANES]);
        self.groups.push(Groups::default());
        self.priorities.resize(block + 1, [0; LANES]);
        self.details.push(Details::default());
        self.keys.push(key);
        self.describe(index, &Marker::default());
        self.alive += 1;
        key
    }

    /// It stays in the set, for views to fade it out, until it is buried.
    pub(crate) fn retire(&mut self, index: usize) {
        self.flags[index / LANES].alive.set(index % LANES, false);
        self.set_lifetime(index, 0.0);
        self.alive -= 1;
    }

    pub(crate) fn bury(&mut self, index: usize) {
        self.indices.remove(self.keys[index]);
        self.burials += 1;
        self.flags[index / LANES].exists.set(index % LANES, false);
        self.details[index].footprint = None;
    }

    pub(crate) fn has_retired(&self) -> bool {
        self.indices.len() > self.alive
    }

    /// Counts lifetimes down, and tells `expire` of each that ends.
    pub(crate) fn age(&mut self, seconds: f32, mut expire: impl FnMut(Key)) {
        for (block, flags) in self.flags.iter_mut().enumerate() {
            for lane in flags.has_lifetime.lanes() {
                let index = block * LANES + lane;
                let lifetime = &mut self.details[index].lifetime;
                *lifetime -= seconds;
                if *lifetime < 1e-5 {
                    *lifetime = 0.0;
                    flags.has_lifetime.set(lane, false);
                    expire(self.keys[index]);
                }
            }
        }
    }

    /// Closes the holes if there are many, and then returns the indices that the others had.
    pub(crate) fn compact_if_sparse(&mut self) -> Option<Vec<u32>> {
        if (self.keys.len() - self.indices.len()) * 4 <= self.keys.len() {
            return None;
        }
        let exists = |&index: &u32| self.flags[index as usize / LANES].exists.get(index as usize % LANES);
        let kept: Vec<_> = (0..self.keys.len() as u32).filter(exists).collect();
        keep_lanes(&mut self.blocks, &kept);
        keep_lanes(&mut self.flags, &kept);
        keep_lanes(&mut self.tints, &kept);
        keep_items(&mut self.groups, &kept);
        keep_lanes(&mut self.priorities, &kept);
        keep_items(&mut self.details, &kept);
        keep_items(&mut self.keys, &kept);
        for (index, &key) in self.keys.iter().enumerate() {
            self.indices[key] = index as u32;
        }
        Some(kept)
    }
}
