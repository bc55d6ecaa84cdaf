//! The columns, and reading them.

use glam::{Vec2, Vec3, Vec3A, Vec4};
use slotmap::SlotMap;

use crate::geometry::{Level, OrientedBox};
use crate::lanes::{LANES, Lanes};
use crate::marker::block::{Flags, MarkerBlock};
use crate::marker::description::{Groups, Shape};
use crate::marker::style::Style;
use crate::marker::value::Value;

pub const MAX_MARKERS: usize = 250_000;

slotmap::new_key_type! {
    /// Names one marker for good: no later marker gets the same key.
    pub struct Key;
}

/// What few passes read.
#[derive(Clone, Default)]
pub(super) struct Details {
    pub value: Value,
    /// How many updates the set had had when its life began. Until the next, a new value is no change.
    pub first_update: u64,
    pub bar_color: [f32; 4],
    pub text_color: [f32; 4],
    pub radar_radius: f32,
    /// The way that its target faces, for a radar.
    pub facing: Vec3,
    /// How far it may come down its target's body to stay in the picture, in metres.
    pub leeway: f32,
    /// Seconds left, and whether they were given to it and not by its style.
    pub lifetime: f64,
    pub has_own_lifetime: bool,
    /// By the set's clock.
    pub birth: f64,
    /// How much of its style's lifetime was spent before it was added.
    pub head_start: f64,
    pub body: Vec2,
    pub levels: Option<Box<Levels>>,
    /// Its target's bounds, for the few markers that need them on screen.
    pub footprint: Option<Box<OrientedBox>>,
}

/// A marker's shape with and without its detail, and how much of the detail it has.
#[derive(Clone, Copy)]
pub(super) struct Levels {
    pub full: Shape,
    pub bare: Shape,
    pub detail: f32,
}

/// Markers in columns, in the order of their creation.
///
/// Removal leaves a hole, and holes are closed in bulk, so that removing costs the same at any size
/// and ties in draw order never change. Indices change only then; keys never do.
pub struct MarkerSet {
    pub(super) styles: Vec<Style>,
    pub(super) blocks: Vec<MarkerBlock>,
    pub(super) flags: Vec<Flags>,
    pub(super) tints: Vec<[Vec4; LANES]>,
    pub(super) groups: Vec<Groups>,
    pub(super) priorities: Vec<[i32; LANES]>,
    pub(super) details: Vec<Details>,
    pub(super) keys: Vec<Key>,
    pub(super) indices: SlotMap<Key, u32>,
    pub(super) alive: usize,
    pub(super) despawns: u64,
    /// Seconds of game time.
    pub(super) clock: f64,
    pub(super) updates: u64,
    pub(super) has_lock: bool,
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
            despawns: 0,
            clock: 0.0,
            updates: 0,
            has_lock: false,
        }
    }
}

impl MarkerSet {
    /// How many markers have not been removed.
    pub fn count(&self) -> usize {
        self.alive
    }

    /// How many have left the set for good, so that whoever keeps something by key knows when to look.
    pub fn despawns(&self) -> u64 {
        self.despawns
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
        self.details[index].value.now
    }

    /// Its value, with what that has just lost.
    #[inline]
    pub fn trail(&self, index: usize) -> f32 {
        self.details[index].value.trail(self.clock, self.style_of(index).bar_trail_delay)
    }

    /// None: the style's.
    #[inline]
    pub fn text_color(&self, index: usize) -> Option<Vec4> {
        Some(Vec4::from(self.details[index].text_color)).filter(|own| own.w > 0.0)
    }

    pub fn is_tip(&self, index: usize) -> bool {
        self.flags[index / LANES].tip.get(index % LANES)
    }

    pub(crate) fn radar_radius(&self, index: usize) -> f32 {
        self.details[index].radar_radius
    }

    pub(crate) fn facing(&self, index: usize) -> Vec3 {
        self.details[index].facing
    }

    pub(crate) fn leeway(&self, index: usize) -> f32 {
        self.details[index].leeway
    }

    #[inline]
    pub fn bar_color(&self, index: usize) -> Vec4 {
        let own = Vec4::from(self.details[index].bar_color);
        if own.w > 0.0 { own } else { self.style_of(index).bar_color }
    }

    /// Seconds left. 0: for ever.
    pub fn lifetime(&self, index: usize) -> f64 {
        self.details[index].lifetime
    }

    /// Otherwise its lifetime is its style's.
    pub fn has_own_lifetime(&self, index: usize) -> bool {
        self.details[index].has_own_lifetime
    }

    /// Seconds of game time since it was made.
    pub fn age(&self, index: usize) -> f64 {
        self.clock - self.details[index].birth
    }

    /// Where its target was last seen.
    #[inline]
    pub fn origin(&self, index: usize) -> Vec3 {
        self.blocks[index / LANES].origin.get(index % LANES)
    }

    /// The point of the world that it marks, with every offset.
    pub fn marked_point(&self, index: usize, level: &Level) -> Vec3A {
        Vec3A::from(self.blocks[index / LANES].anchor.get(index % LANES)) + self.world_offset(index, level)
    }

    pub fn world_offset(&self, index: usize, level: &Level) -> Vec3A {
        let own = self.blocks[index / LANES].world_offset.get(index % LANES);
        level.to_world((self.style_of(index).world_offset + own).into())
    }

    pub(crate) fn screen_offset(&self, index: usize) -> Vec2 {
        let style = self.style_of(index);
        let drift = if style.drift == Vec2::ZERO { Vec2::ZERO } else { style.at_age(self.age(index)).drift };
        style.screen_offset + self.blocks[index / LANES].screen_offset.get(index % LANES) + drift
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

    /// Those of one block's markers, if it is full and they are all the same.
    #[inline]
    pub(crate) fn common_groups(&self, block: usize) -> Option<Groups> {
        let groups: &[Groups; LANES] = self.groups.as_chunks().0.get(block)?;
        groups.iter().fold(true, |same, other| same & (*other == groups[0])).then_some(groups[0])
    }
}
