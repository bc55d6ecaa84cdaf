//! What a marker is, whoever looks at it and however it is drawn.

mod age;
mod anchor;
mod block;
mod curve;
mod description;
mod set;
mod style;
mod value;

pub use age::Aging;
pub use anchor::Anchoring;
pub(crate) use block::{Flags, MarkerBlock};
pub use curve::BakedCurve;
pub use description::{Groups, Marker, Shape};
pub(crate) use set::TIP_STANDING;
pub use set::{Attention, Key, MAX_MARKERS, MarkerSet};
pub use style::{
    ClampShape, DisplaceDirection, IconSide, OcclusionTest, OverlapMode, PART_BAR, PART_DISTANCE, PART_TEXT,
    ProjectionMode, Style, VIEW_COMPASS, VIEW_RADAR, VIEW_RING, VIEW_SCREEN,
};
