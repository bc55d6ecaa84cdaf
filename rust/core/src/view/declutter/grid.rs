use glam::{UVec2, Vec2};

use crate::geometry::Rect;

const MOST_CELLS_ACROSS: f32 = 128.0;
const END: u32 = u32::MAX;

/// A rectangle that is taken.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub rect: Rect,
    pub padding: f32,
    /// The index of its marker. None for a keep-out area.
    pub owner: Option<u32>,
    /// Whether others may merge into its marker.
    pub gathers: bool,
}

impl Spot {
    /// Whether `rect` is nearer than the greater of the two paddings, plus `slack`.
    #[inline]
    pub fn crowds(&self, rect: Rect, padding: f32, slack: f32) -> bool {
        self.rect.gap(rect) < self.padding.max(padding) + slack
    }
}

/// The taken spots, by cell. Only winners go in, and they do not overlap, so a cell holds few
/// however many markers want it.
#[derive(Default)]
pub struct Grid {
    pub spots: Vec<Spot>,
    per_pixel: f32,
    last_cell: UVec2,
    /// The first link of each cell.
    heads: Vec<u32>,
    /// A spot, and the next link of the same cell.
    links: Vec<(u32, u32)>,
}

impl Grid {
    pub fn reset(&mut self, size: Vec2, cell_size: f32) {
        self.per_pixel = cell_size.max(size.max_element() / MOST_CELLS_ACROSS).max(1.0).recip();
        self.last_cell = (size * self.per_pixel).as_uvec2().min(UVec2::splat(MOST_CELLS_ACROSS as u32));
        self.heads.clear();
        self.heads.resize((self.last_cell + 1).element_product() as usize, END);
        self.links.clear();
        self.spots.clear();
    }

    pub fn cell_count(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub fn cell_at(&self, point: Vec2) -> usize {
        let cell = self.coordinates(point);
        (cell.y * (self.last_cell.x + 1) + cell.x) as usize
    }

    pub fn insert(&mut self, spot: Spot) -> u32 {
        let number = self.spots.len() as u32;
        self.spots.push(spot);
        for cell in self.cells_under(spot.rect.grown(spot.padding)) {
            self.links.push((number, self.heads[cell]));
            self.heads[cell] = self.links.len() as u32 - 1;
        }
        number
    }

    /// Frees a spot by moving it out of everyone's way.
    pub fn vacate(&mut self, number: u32) {
        self.spots[number as usize].rect = Rect::new(Vec2::splat(f32::MAX), Vec2::ZERO);
    }

    /// A spot that crowds `rect`, other than the asker's own.
    #[inline]
    pub fn blocker(&self, rect: Rect, padding: f32, slack: f32, asker: u32) -> Option<&Spot> {
        self.find(rect, padding, slack, |spot| spot.owner != Some(asker))
    }

    /// A spot that crowds `rect`, and that `counts`.
    #[inline]
    pub fn find(
        &self,
        rect: Rect,
        padding: f32,
        slack: f32,
        counts: impl Fn(&Spot) -> bool,
    ) -> Option<&Spot> {
        // In a crowd the cell under the middle nearly always holds one, which saves the walk.
        let in_cell = |cell: usize| {
            let mut link = self.heads[cell];
            while let Some(&(number, next)) = self.links.get(link as usize) {
                let spot = &self.spots[number as usize];
                if spot.crowds(rect, padding, slack) && counts(spot) {
                    return Some(spot);
                }
                link = next;
            }
            None
        };
        in_cell(self.cell_at(rect.centre()))
            .or_else(|| self.cells_under(rect.grown(padding + slack)).find_map(in_cell))
    }

    #[inline]
    fn coordinates(&self, point: Vec2) -> UVec2 {
        (point * self.per_pixel).as_uvec2().min(self.last_cell)
    }

    #[inline]
    fn cells_under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (first, last, columns) =
            (self.coordinates(rect.min), self.coordinates(rect.max), self.last_cell.x + 1);
        (first.y..last.y + 1)
            .flat_map(move |row| (first.x..last.x + 1).map(move |x| (row * columns + x) as usize))
    }
}
