//! Lets labels share draw calls without changing the picture.
//!
//! A label is drawn as its outline and then its fill, which are on different textures. Labels that do
//! not touch can have all their outlines drawn first. So each gets a level, above that of every farther
//! label that it touches, and only the levels are drawn one after another.

use glam::{IVec2, Vec2};

use crate::geometry::Rect;
use crate::lanes::{Floats, LANES, Lanes, Rects};

/// Labels are wide and low.
const CELL_SIZE: Vec2 = Vec2::new(256.0, 48.0);
const MOST_CELLS_ACROSS: f32 = 48.0;
/// In a pile this deep, a cell takes so many labels as one, which may only raise a level. That keeps it linear.
const DEEP: f32 = 8.0;
const MOST_IN_PILE: usize = 16;
/// The same at any depth, which only the tiniest labels reach.
const MOST_IN_CELL: usize = 256;

#[derive(Default)]
struct Cell {
    count: usize,
    /// Labels, and the level above each. That of an empty lane is 0.
    blocks: Vec<(Rects, Floats)>,
}

#[derive(Default)]
pub struct Stacking {
    per_unit: Vec2,
    last_cell: Vec2,
    cells: Vec<Cell>,
}

impl Stacking {
    pub fn reset(&mut self, layer_size: Vec2) {
        self.per_unit = CELL_SIZE.max(layer_size / MOST_CELLS_ACROSS).recip();
        self.last_cell =
            (layer_size * self.per_unit).floor().max(Vec2::ZERO).min(Vec2::splat(MOST_CELLS_ACROSS));
        self.cells.resize_with((self.last_cell + 1.0).element_product() as usize, Cell::default);
        self.cells.iter_mut().for_each(Cell::clear);
    }

    /// Takes labels farthest first, each as the rectangle round its ink, and returns its level.
    pub fn add(&mut self, ink: Rect) -> u32 {
        let cell =
            |point: Vec2| -> IVec2 { (point * self.per_unit).max(Vec2::ZERO).min(self.last_cell).as_ivec2() };
        let (first, last, columns) = (cell(ink.min), cell(ink.max), self.last_cell.x as i32 + 1);
        let (inks, mut levels) = (Rects::splat(ink), Floats::ZERO);
        for row in first.y..last.y + 1 {
            for column in first.x..last.x + 1 {
                for &(others, above) in &self.cells[(row * columns + column) as usize].blocks {
                    levels = levels.fast_max(others.gap(inks).simd_lt(Floats::ZERO) & above);
                }
            }
        }
        let level = levels.fast_reduce_max();
        for row in first.y..last.y + 1 {
            for column in first.x..last.x + 1 {
                self.cells[(row * columns + column) as usize].add(ink, level);
            }
        }
        level as u32
    }
}

impl Cell {
    fn clear(&mut self) {
        self.count = 0;
        self.blocks.clear();
    }

    #[inline]
    fn add(&mut self, ink: Rect, level: f32) {
        if self.count >= MOST_IN_PILE && (level >= DEEP || self.count >= MOST_IN_CELL) {
            self.merge();
        }
        if self.count.is_multiple_of(LANES) {
            self.blocks.push((Rects::splat(ink), Floats::ZERO));
        }
        let (inks, above) = &mut self.blocks[self.count / LANES];
        inks.set(self.count % LANES, ink);
        above.set(self.count % LANES, level + 1.0);
        self.count += 1;
    }

    /// An empty lane has the rectangle of its block's first.
    #[cold]
    fn merge(&mut self) {
        let merged = self.blocks.iter().copied().reduce(|(a, above_a), (b, above_b)| {
            (Rects { min: a.min.min(b.min), max: a.max.max(b.max) }, above_a.fast_max(above_b))
        });
        self.clear();
        if let Some((inks, above)) = merged {
            let ink = (1..LANES).fold(inks.get(0), |whole, lane| whole.union(inks.get(lane)));
            self.add(ink, above.fast_reduce_max() - 1.0);
        }
    }
}
