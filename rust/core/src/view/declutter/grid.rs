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
    /// How many have, in this update.
    pub merged: u32,
}

impl Spot {
    /// Out of everyone's way.
    pub const VACANT: Self = Self {
        rect: Rect { min: Vec2::MAX, max: Vec2::MAX },
        padding: 0.0,
        owner: None,
        gathers: false,
        merged: 0,
    };

    /// Whether `rect` is nearer than the greater of the two paddings, plus `slack`.
    #[inline]
    pub fn crowds(&self, rect: Rect, padding: f32, slack: f32) -> bool {
        self.rect.gap(rect) < if self.padding > padding { self.padding } else { padding } + slack
    }
}

/// The taken spots, by cell. Only winners go in, and they do not overlap, so a cell holds few
/// however many markers want it.
///
/// A marker's spot keeps its number from one update to the next, so those that gave way to it can look there first.
#[derive(Default)]
pub struct Grid {
    pub spots: Vec<Spot>,
    /// The numbers that no marker had in the last update.
    free: Vec<u32>,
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
        self.free.clear();
        for (number, spot) in self.spots.iter_mut().enumerate().rev() {
            self.free.extend(std::mem::replace(spot, Spot::VACANT).owner.is_none().then_some(number as u32));
        }
    }

    pub fn cell_count(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub fn cell_at(&self, point: Vec2) -> usize {
        let cell = self.coordinates(point);
        (cell.y * (self.last_cell.x + 1) + cell.x) as usize
    }

    /// `number` is the one that its marker had, in this update or the last.
    pub fn insert(&mut self, spot: Spot, number: Option<u32>) -> u32 {
        let number = number.or_else(|| self.free.pop()).unwrap_or(self.spots.len() as u32);
        self.spots.resize(self.spots.len().max(number as usize + 1), Spot::VACANT);
        self.spots[number as usize] = spot;
        for cell in self.cells_under(spot.rect.grown(spot.padding)) {
            self.links.push((number, self.heads[cell]));
            self.heads[cell] = self.links.len() as u32 - 1;
        }
        number
    }

    /// A spot that crowds `rect`, other than the asker's own.
    #[inline]
    pub fn blocker(&self, rect: Rect, padding: f32, slack: f32, asker: u32) -> Option<&Spot> {
        self.find(rect, padding, slack, |spot| spot.owner != Some(asker))
            .map(|number| &self.spots[number as usize])
    }

    /// The number of a spot that crowds `rect`, and that `counts`.
    #[inline]
    pub fn find(&self, rect: Rect, padding: f32, slack: f32, counts: impl Fn(&Spot) -> bool) -> Option<u32> {
        // In a crowd the cell under the middle nearly always holds one, which saves the walk.
        let in_cell = |cell: usize| {
            let mut link = self.heads[cell];
            while let Some(&(number, next)) = self.links.get(link as usize) {
                let spot = &self.spots[number as usize];
                if spot.crowds(rect, padding, slack) && counts(spot) {
                    return Some(number);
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
        // Limiting it first makes the conversion a plain one.
        (point * self.per_pixel).max(Vec2::ZERO).min(self.last_cell.as_vec2()).as_ivec2().as_uvec2()
    }

    #[inline]
    fn cells_under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let (first, last, columns) =
            (self.coordinates(rect.min), self.coordinates(rect.max), self.last_cell.x + 1);
        (first.y..last.y + 1)
            .flat_map(move |row| (first.x..last.x + 1).map(move |x| (row * columns + x) as usize))
    }
}
