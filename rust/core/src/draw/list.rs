//! What a view hands over to be drawn.
//!
//! Markers stay in the order in which they are stored. Sorting only gives each its slot in a batch, and its
//! quads are written there: reading markers in order of depth measured twice as slow.

use glam::{Vec2, Vec4};

use crate::geometry::Rect;
use crate::lanes::{Floats, LANES, Lanes, Mask, Vec2s, split};
use crate::marker::MarkerSet;
use crate::sort::{Ranked, Sorter, farthest_first};

/// A view's decisions for one block of markers.
#[derive(Clone, Copy, Default)]
pub(crate) struct DrawBlock {
    pub position: Vec2s,
    /// The way to the target, of any length.
    pub toward: Vec2s,
    /// The scale before the style's `scale_2d`.
    pub size: Floats,
    pub alpha: Floats,
}

pub(crate) struct Showing {
    pub drawn: Mask,
    pub clamped: Mask,
    pub has_overlay: Mask,
}

/// One marker as it is to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct DrawInstance {
    /// In the marker set.
    pub index: usize,
    pub position: Vec2,
    pub toward: Vec2,
    pub scale: Vec2,
    /// The scale before the style's `scale_2d`.
    pub size: f32,
    pub color: Vec4,
}

impl DrawInstance {
    /// As one part of the marker is to be drawn, if at all. `part` is its bit in a style's `detail_parts`.
    #[inline]
    pub fn of_part(self, markers: &MarkerSet, part: u32) -> Option<Self> {
        match markers.detail(self.index).filter(|_| markers.style_of(self.index).detail_parts & part != 0) {
            None => Some(self),
            Some(0.0) => None,
            // It is mostly gone before its room is.
            Some(detail) => Some(Self { color: self.color * Vec4::ONE.with_w(detail * detail), ..self }),
        }
    }
}

/// What a marker is in a batch for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Icon,
    /// Every part but the icon.
    Body,
    /// The same, and it has an arrow: on the screen, it is clamped.
    Clamped,
}

impl Role {
    const COUNT: usize = 3;

    #[inline]
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The markers of one group.
#[derive(Default)]
struct Members {
    /// By depth, once sorted. An entry has its marker's index above the bits of its roles.
    entries: Vec<Ranked>,
    /// The blocks that they are in, with the lanes that are here for their icons and for their bodies.
    blocks: Vec<(u32, [Mask; 2])>,
    counts: [usize; Role::COUNT],
}

#[derive(Default)]
pub struct DrawList {
    /// By block. Only what is drawn is current.
    blocks: Vec<DrawBlock>,
    /// By marker: how many are behind it in its icon's batch, and among the clamped in its own.
    slots: Vec<[u32; 2]>,
    groups: Vec<Members>,
    overlays: Vec<Ranked>,
    /// With the index of a marker, in order.
    screen_boxes: Vec<(usize, Rect)>,
    /// By block, on a radar: the way that each icon's top points.
    facings: Vec<Vec2s>,
    sorter: Sorter,
}

/// Reading.
impl DrawList {
    /// The markers that also have text, a background, a count or a widget to show, farthest first.
    pub fn overlays(&self, markers: &MarkerSet) -> impl ExactSizeIterator<Item = DrawInstance> {
        self.overlays.iter().map(|entry| self.instance(markers, entry.index as usize))
    }

    /// Farthest first. Markers at one depth keep their order.
    #[inline]
    pub(super) fn in_order(
        &self,
        markers: &MarkerSet,
        group: usize,
        role: Role,
    ) -> impl Iterator<Item = DrawInstance> {
        let entries = self.groups.get(group).map_or(&[][..], |members| &members.entries).iter();
        let entries = entries.filter(move |entry| entry.index & role.bit() != 0);
        entries.map(|entry| self.instance(markers, entry.index as usize >> Role::COUNT))
    }

    /// The blocks that have icons or clamped markers in a group, with each lane's place in order of depth.
    /// That of a lane without the role is beyond any batch.
    #[inline(always)]
    pub(super) fn in_blocks(
        &self,
        group: usize,
        role: Role,
    ) -> impl Iterator<Item = (usize, &DrawBlock, [usize; LANES])> {
        let which = usize::from(role != Role::Icon);
        let blocks = self.groups.get(group).map_or(&[][..], |members| &members.blocks);
        blocks.iter().filter(move |(_, masks)| masks[which].any()).map(move |&(block, masks)| {
            let slots: &[[u32; 2]; LANES] = &self.slots.as_chunks().0[block as usize];
            let slot = |lane: usize| {
                (slots[lane][which] | u32::from(masks[which].get(lane)).wrapping_sub(1)) as usize
            };
            (block as usize, &self.blocks[block as usize], std::array::from_fn(slot))
        })
    }

    pub(super) fn count(&self, group: usize, role: Role) -> usize {
        self.groups.get(group).map_or(0, |members| members.counts[role as usize])
    }

    pub(super) fn facing(&self, block: usize) -> Option<Vec2s> {
        self.facings.get(block).copied()
    }

    pub(super) fn screen_box(&self, instance: &DrawInstance) -> Option<Rect> {
        let found = self.screen_boxes.binary_search_by_key(&instance.index, |&(index, _)| index);
        found.ok().map(|at| self.screen_boxes[at].1)
    }

    #[inline]
    fn instance(&self, markers: &MarkerSet, index: usize) -> DrawInstance {
        let (block, lane) = split(index);
        let (draw_block, size) = (&self.blocks[block], self.blocks[block].size.get(lane));
        DrawInstance {
            index,
            position: draw_block.position.get(lane),
            toward: draw_block.toward.get(lane),
            scale: markers.style_of(index).scale_2d * size,
            size,
            color: markers.tints(block)[lane] * Vec4::ONE.with_w(draw_block.alpha.get(lane)),
        }
    }
}

/// Filling.
impl DrawList {
    pub(crate) fn clear(&mut self, markers: &MarkerSet) {
        self.blocks.resize_with(markers.blocks().len(), DrawBlock::default);
        self.slots.resize(markers.blocks().len() * LANES, [0; 2]);
        for members in &mut self.groups {
            members.entries.clear();
            members.blocks.clear();
        }
        self.overlays.clear();
        self.screen_boxes.clear();
        self.facings.clear();
    }

    /// Blocks come in order.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        markers: &MarkerSet,
        block: usize,
        draw_block: DrawBlock,
        remoteness: Floats,
        showing: Showing,
    ) {
        self.blocks[block] = draw_block;
        let Showing { drawn, clamped, has_overlay } = showing;
        let (key, index) =
            (|lane| farthest_first(remoteness.get(lane)), |lane| (block * LANES + lane) as u32);
        let entry = |lane, roles: u32| Ranked { key: key(lane), index: index(lane) << Role::COUNT | roles };
        let body = |lane| Role::Body.bit() | (Role::Clamped.bit() * u32::from(clamped.get(lane)));
        self.overlays
            .extend((drawn & has_overlay).lanes().map(|lane| Ranked { key: key(lane), index: index(lane) }));
        if drawn == Mask::ALL
            && let Some(groups) = markers.common_groups(block).filter(|groups| groups.icon == groups.body)
        {
            let members = self.members(groups.body);
            members.entries.extend(std::array::from_fn::<_, LANES, _>(|lane| {
                entry(lane, body(lane) | Role::Icon.bit())
            }));
            return members.blocks.push((block as u32, [Mask::ALL; 2]));
        }
        for lane in drawn.lanes() {
            let groups = markers.groups(index(lane) as usize);
            if groups.icon == groups.body {
                self.members(groups.body).add(entry(lane, body(lane) | Role::Icon.bit()));
            } else {
                self.members(groups.icon).add(entry(lane, Role::Icon.bit()));
                self.members(groups.body).add(entry(lane, body(lane)));
            }
        }
    }

    pub(crate) fn note_screen_box(&mut self, index: usize, rect: Rect) {
        self.screen_boxes.push((index, rect));
    }

    /// Blocks come in order, with none left out.
    pub(crate) fn note_facing(&mut self, facing: Vec2s) {
        self.facings.push(facing);
    }

    pub(crate) fn sort(&mut self) {
        self.sorter.sort(&mut self.overlays);
        for members in &mut self.groups {
            self.sorter.sort(&mut members.entries);
            let [mut icons, mut bodies, mut clamped] = [0; Role::COUNT];
            for entry in &members.entries {
                let slots = &mut self.slots[entry.index as usize >> Role::COUNT];
                if entry.index & Role::Icon.bit() != 0 {
                    (slots[0], icons) = (icons, icons + 1);
                }
                if entry.index & Role::Body.bit() != 0 {
                    // Which are clamped cannot be predicted, so this does not branch on it.
                    let is_clamped = u32::from(entry.index & Role::Clamped.bit() != 0);
                    (slots[1], bodies, clamped) =
                        (clamped | is_clamped.wrapping_sub(1), bodies + 1, clamped + is_clamped);
                }
            }
            members.counts = [icons, bodies, clamped].map(|count| count as usize);
        }
    }

    #[inline(always)]
    fn members(&mut self, group: u32) -> &mut Members {
        if self.groups.len() <= group as usize {
            self.groups.resize_with(group as usize + 1, Members::default);
        }
        &mut self.groups[group as usize]
    }
}

impl Members {
    fn add(&mut self, entry: Ranked) {
        let (block, lane) = split(entry.index as usize >> Role::COUNT);
        if self.blocks.last().is_none_or(|last| last.0 != block as u32) {
            self.blocks.push((block as u32, [Mask::NONE; 2]));
        }
        for (mask, role) in
            self.blocks.last_mut().into_iter().flat_map(|last| &mut last.1).zip([Role::Icon, Role::Body])
        {
            mask.set(lane, entry.index & role.bit() != 0);
        }
        self.entries.push(entry);
    }
}
