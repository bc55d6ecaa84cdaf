//! Lets labels share draw calls without changing the picture.
//!
//! A label is drawn as its outline and then its fill, which are on different textures. Labels that do
//! not touch can have all their outlines drawn first. So each gets a level, above that of every farther
//! label that it touches, and only the levels are drawn one after another.

use glam::{UVec2, Vec2};

use crate::geometry::Rect;

const CELL_SIZE: f32 = 64.0;
const MOST_CELLS_ACROSS: f32 = 64.0;
/// A cell with more labels takes them as one, which may only raise a level. That keeps a pile linear.
const MOST_IN_PILE: usize = 6;
/// The same for labels that touch no other, which only the tiniest reach.
const MOST_IN_CELL: usize = 64;

#[derive(Default)]
pub struct Stacking {
    per_unit: f32,
    last_cell: UVec2,
    /// The labels in each, with their levels.
    cells: Vec<Vec<(Rect, u32)>>,
}

impl Stacking {
    pub fn reset(&mut self, layer_size: Vec2) {
        self.per_unit = CELL_SIZE.max(layer_size.max_element() / MOST_CELLS_ACROSS).recip();
        self.last_cell = (layer_size * self.per_unit).as_uvec2().min(UVec2::splat(MOST_CELLS_ACROSS as u32));
        self.cells.resize_with((self.last_cell + 1).element_product() as usize, Vec::new);
        self.cells.iter_mut().for_each(Vec::clear);
    }

    /// Takes labels farthest first, each as the rectangle round its ink, and returns its level.
    pub fn add(&mut self, ink: Rect) -> u32 {
        let [first, last] =
            [ink.min, ink.max].map(|point| (point * self.per_unit).as_uvec2().min(self.last_cell));
        let columns = self.last_cell.x + 1;
        let rows = (first.y..last.y + 1).map(|row| {
            (row * columns + first.x) as usize..(row * columns + last.x.max(first.x) + 1) as usize
        });
        let mut level = 0;
        for cell in rows.clone().flat_map(|row| &self.cells[row]) {
            for &(other, its_level) in cell {
                level = level.max(u32::from(other.gap(ink) < 0.0) * (its_level + 1));
            }
        }
        for row in rows {
            for cell in &mut self.cells[row] {
                if cell.len() >= if level > 0 { MOST_IN_PILE } else { MOST_IN_CELL } {
                    let merged = cell.drain(..).reduce(|a, b| (a.0.union(b.0), a.1.max(b.1)));
                    cell.extend(merged);
                }
                cell.push((ink, level));
            }
        }
        level
    }
}
