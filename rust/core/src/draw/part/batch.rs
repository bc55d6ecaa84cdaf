use glam::{Vec2, Vec4};

use crate::draw::list::{DrawBlock, DrawInstance, DrawList, Role};
use crate::draw::quad::{PixelGrid, Quad};
use crate::lanes::{Floats, LANES, Vec2s, rows};
use crate::marker::{MarkerSet, Style};

/// The texture that a part's quads show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Picture {
    Plain,
    Icon,
    Arrow,
    /// The built-in arrow, whatever the style's is.
    Dart,
}

pub trait Part: Sync {
    fn picture(&self) -> Picture {
        Picture::Plain
    }

    /// The room that it takes in a marker's stack of parts, where it can also be clicked.
    fn size(&self, _style: &Style) -> Option<Vec2> {
        None
    }

    /// Its bit in a style's `detail_parts`, if it has one.
    fn detail_bit(&self) -> u32 {
        0
    }

    fn most_quads(&self, batch: &Batch) -> usize;

    /// Fills the start of `quads`, which has room for [`Self::most_quads`], and returns how many it made.
    /// `corner` is its own in the stack, from the middle of the stack's top.
    fn paint(&self, batch: &Batch, corner: Vec2, quads: &mut [Quad]) -> usize;
}

/// The markers of one group, and what they are drawn on.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub markers: &'a MarkerSet,
    pub list: &'a DrawList,
    pub group: usize,
    pub style: &'a Style,
    /// None: no snapping.
    pub grid: Option<&'a PixelGrid>,
    /// The width of a physical pixel.
    pub pixel: f32,
}

impl Batch<'_> {
    /// How many instances have a role, if the style `draws` the part.
    pub(super) fn count(&self, draws: bool, role: Role) -> usize {
        if draws { self.list.count(self.group, role) } else { 0 }
    }

    /// Makes `N` quads of each marker's body, or none, and returns how many it made in all.
    #[inline]
    pub(super) fn fill<const N: usize>(
        &self,
        quads: &mut [Quad],
        paint: impl Fn(DrawInstance) -> Option<[Quad; N]>,
    ) -> usize {
        let made = self.list.in_order(self.markers, self.group, Role::Body).filter_map(paint);
        quads.as_chunks_mut().0.iter_mut().zip(made).map(|(slot, made)| *slot = made).count() * N
    }

    /// Makes one quad for each icon or each clamped marker, a block at a time: for the parts that a crowd has.
    #[inline(always)]
    pub(super) fn fill_lanes(
        &self,
        role: Role,
        color: Vec4,
        quads: &mut [Quad],
        paint: impl Fn(usize, &DrawBlock) -> Parallelograms,
    ) -> usize {
        let (mut unwanted, Some(last)) = (Quad::default(), quads.len().checked_sub(1)) else { return 0 };
        for (block, draw_block, slots) in self.list.in_blocks(self.group, role) {
            let Parallelograms { corner, across, down } = paint(block, draw_block);
            let upper = rows([across.x, down.x, Floats::ZERO, corner.x]);
            let lower = rows([across.y, down.y, Floats::ZERO, corner.y]);
            let (fades, tints) =
                (rows([Floats::ONE, Floats::ONE, Floats::ONE, draw_block.alpha]), self.markers.tints(block));
            for lane in 0..LANES {
                // Which lanes have the role cannot be predicted.
                let slot = &mut quads[slots[lane].min(last)];
                *std::hint::select_unpredictable(slots[lane] <= last, slot, &mut unwanted) =
                    bytemuck::cast([upper[lane], lower[lane], tints[lane] * fades[lane] * color]);
            }
        }
        quads.len()
    }
}

/// Where four quads lie.
pub struct Parallelograms {
    pub corner: Vec2s,
    pub across: Vec2s,
    pub down: Vec2s,
}

impl Parallelograms {
    #[inline(always)]
    pub fn upright(corner: Vec2s, size: Vec2s) -> Self {
        Self { corner, across: Vec2s { y: Floats::ZERO, ..size }, down: Vec2s { x: Floats::ZERO, ..size } }
    }

    /// Rectangles whose length is along `way`, a unit vector.
    #[inline(always)]
    pub fn pointing(way: Vec2s, centre: Vec2s, size: Vec2s) -> Self {
        let (across, down) = (way * Vec2s::both(size.x), Vec2s { x: -way.y, y: way.x } * Vec2s::both(size.y));
        Self { corner: centre - (across + down) * Vec2s::both(Floats::HALF), across, down }
    }
}
