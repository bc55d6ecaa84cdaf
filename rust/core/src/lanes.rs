//! Four markers at a time, one in each lane of a SIMD register.
//!
//! Four is what every processor that Godot runs on has, with no check at run time. Eight measured slower.

use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitXor, Mul, Not, Sub};

use glam::{Vec2, Vec3, Vec4};
pub use wide::f32x4 as Floats;

use crate::geometry::{Level, Rect};

pub const LANES: usize = 4;

/// The block that an index is in, and its lane there.
#[inline]
pub fn split(index: usize) -> (usize, usize) {
    (index / LANES, index % LANES)
}

/// Holds one value for each lane.
pub trait Lanes: Copy + Default {
    type Item;

    fn get(&self, lane: usize) -> Self::Item;
    fn set(&mut self, lane: usize, item: Self::Item);

    #[inline]
    fn gather(item: impl Fn(usize) -> Self::Item) -> Self {
        let mut lanes = Self::default();
        (0..LANES).for_each(|lane| lanes.set(lane, item(lane)));
        lanes
    }
}

/// A struct whose fields are all [`Lanes`].
pub trait Block: Copy + Default {
    fn copy_lane(&mut self, to: usize, source: &Self, from: usize);
}

impl<T: Copy + Default> Block for [T; LANES] {
    fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
        self[to] = source[from];
    }
}

macro_rules! block {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident { $($(#[$note:meta])* pub $field:ident: $type:ty,)* }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Default)]
        $visibility struct $name { $($(#[$note])* pub $field: $type,)* }

        impl $crate::lanes::Block for $name {
            fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
                $($crate::lanes::Lanes::set(&mut self.$field, to, $crate::lanes::Lanes::get(&source.$field, from));)*
            }
        }
    };
}
pub(crate) use block;

/// Keeps only the lanes at the indices `kept`, which ascend.
pub fn keep_lanes<B: Block>(blocks: &mut Vec<B>, kept: &[u32]) {
    let packed = kept.chunks(LANES).map(|indices| {
        let mut packed = B::default();
        for (to, (block, from)) in indices.iter().map(|&index| split(index as usize)).enumerate() {
            blocks.get(block).inspect(|source| packed.copy_lane(to, source, from));
        }
        packed
    });
    *blocks = packed.collect();
}

/// The same for a column of plain values, which may be shorter than the others.
pub fn keep_items<T>(items: &mut Vec<T>, kept: &[u32]) {
    let (mut indices, mut kept) = (0.., kept.iter().copied().peekable());
    items.retain(|_| indices.next().is_some_and(|index| kept.next_if_eq(&index).is_some()));
}

/// One bit for each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mask(u8);

impl Mask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << LANES) - 1);

    /// From the result of a comparison.
    #[inline]
    pub fn of(comparison: Floats) -> Self {
        Self(comparison.to_bitmask() as u8)
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0.into()
    }

    /// Of the lowest bits.
    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits as u8) & Self::ALL
    }

    /// The lanes that are set.
    #[inline]
    pub fn lanes(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lane = self.any().then(|| self.0.trailing_zeros() as usize % LANES)?;
            self.0 &= self.0 - 1;
            Some(lane)
        })
    }

    #[inline]
    pub fn select(self, if_set: Floats, otherwise: Floats) -> Floats {
        self.spread().select(if_set, otherwise)
    }

    /// `values` in the lanes that are set, and 0 in the others.
    #[inline]
    pub fn keep(self, values: Floats) -> Floats {
        self.spread() & values
    }

    #[inline]
    fn spread(self) -> Floats {
        static SPREAD: [[u32; LANES]; 1 << LANES] = {
            let (mut table, mut bit) = ([[0; LANES]; 1 << LANES], 0);
            while bit < LANES << LANES {
                let (mask, lane) = (bit / LANES, bit % LANES);
                table[mask][lane] = if mask >> lane & 1 == 1 { u32::MAX } else { 0 };
                bit += 1;
            }
            table
        };
        Floats::from(SPREAD[usize::from(self.0 & Self::ALL.0)].map(f32::from_bits))
    }
}

impl Lanes for Mask {
    type Item = bool;

    #[inline]
    fn get(&self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    #[inline]
    fn set(&mut self, lane: usize, is_set: bool) {
        self.0 = self.0 & !(1 << lane) | u8::from(is_set) << lane;
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl BitAndAssign for Mask {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

macro_rules! by_field {
    ($type:ident $fields:tt: $($operator:ident $method:ident),+) => { $(by_field!(@one $type $fields $operator $method);)+ };
    (@one $type:ident ($($field:tt),+) $operator:ident $method:ident) => {
        impl $operator for $type {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                $(self.$field = self.$field.$method(other.$field);)+
                self
            }
        }
    };
}

by_field!(Mask(0): BitAnd bitand, BitOr bitor, BitXor bitxor);
by_field!(Vec2s(x, y): Add add, Sub sub, Mul mul);
by_field!(Vec3s(x, y, z): Add add, Sub sub);

impl Lanes for Floats {
    type Item = f32;

    #[inline]
    fn get(&self, lane: usize) -> f32 {
        self.as_array()[lane]
    }

    #[inline]
    fn set(&mut self, lane: usize, value: f32) {
        self.as_mut_array()[lane] = value;
    }
}

impl Lanes for [u32; LANES] {
    type Item = u32;

    #[inline]
    fn get(&self, lane: usize) -> u32 {
        self[lane]
    }

    #[inline]
    fn set(&mut self, lane: usize, value: u32) {
        self[lane] = value;
    }
}

macro_rules! lanes_of {
    ($name:ident, $item:ident { $($field:ident: $type:ty),+ }) => {
        #[derive(Clone, Copy, Default)]
        pub struct $name { $(pub $field: $type),+ }

        impl Lanes for $name {
            type Item = $item;

            #[inline]
            fn get(&self, lane: usize) -> $item {
                $item { $($field: self.$field.get(lane)),+ }
            }

            #[inline]
            fn set(&mut self, lane: usize, item: $item) {
                $(self.$field.set(lane, item.$field);)+
            }
        }
    };
}

lanes_of!(Vec2s, Vec2 { x: Floats, y: Floats });
lanes_of!(Vec3s, Vec3 { x: Floats, y: Floats, z: Floats });
lanes_of!(Rects, Rect { min: Vec2s, max: Vec2s });

impl Vec2s {
    #[inline]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: Floats::splat(vector.x), y: Floats::splat(vector.y) }
    }

    #[inline]
    pub fn both(values: Floats) -> Self {
        Self { x: values, y: values }
    }

    #[inline]
    pub fn length_squared(self) -> Floats {
        self.x * self.x + self.y * self.y
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.fast_max(other.x), y: self.y.fast_max(other.y) }
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self { x: self.x.fast_min(other.x), y: self.y.fast_min(other.y) }
    }

    #[inline]
    pub fn select(mask: Mask, if_set: Self, otherwise: Self) -> Self {
        Self { x: mask.select(if_set.x, otherwise.x), y: mask.select(if_set.y, otherwise.y) }
    }
}

impl Vec3s {
    #[inline]
    pub fn splat(vector: Vec3) -> Self {
        Self { x: Floats::splat(vector.x), y: Floats::splat(vector.y), z: Floats::splat(vector.z) }
    }

    #[inline]
    pub fn dot(self, other: Self) -> Floats {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn length(self) -> Floats {
        self.dot(self).sqrt()
    }

    /// As [`Level::to_world`].
    #[inline(always)]
    pub fn in_world(self, level: &Level) -> Self {
        let Some(axes) = level.axes() else { return self };
        let [x, y, z] = [0, 1, 2].map(|row| Self::splat(axes.row(row).into()).dot(self));
        Self { x, y, z }
    }
}

impl Rects {
    #[inline]
    pub fn scaled(self, by: Vec2s) -> Self {
        Self { min: self.min * by, max: self.max * by }
    }

    #[inline]
    pub fn moved(self, by: Vec2s) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// As [`Rect::gap`].
    #[inline]
    pub fn gap(self, other: Self) -> Floats {
        let gaps = (self.min - other.max).max(other.min - self.max);
        gaps.x.fast_max(gaps.y)
    }

    #[inline]
    pub fn splat(rect: Rect) -> Self {
        Self { min: Vec2s::splat(rect.min), max: Vec2s::splat(rect.max) }
    }

    #[inline]
    pub fn pack(rects: [Rect; LANES]) -> Self {
        let [left, top, right, bottom] =
            Floats::transpose(rects.map(|Rect { min, max }| Floats::from([min.x, min.y, max.x, max.y])));
        Self { min: Vec2s { x: left, y: top }, max: Vec2s { x: right, y: bottom } }
    }
}

/// Four columns, as four values for each lane.
#[inline(always)]
pub fn rows(columns: [Floats; 4]) -> [Vec4; LANES] {
    bytemuck::cast(Floats::transpose(columns))
}
