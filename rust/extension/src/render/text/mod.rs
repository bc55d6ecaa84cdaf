//! Text. Each piece is shaped once and drawn once, into canvas items of its own, and then only moved.
//!
//! The renderer starts a new draw call at each change of texture. So a piece has one item for each texture
//! that it uses, and items are ordered by [`Stacking`](sightline_core::draw::Stacking) level and then by texture.

mod cap_texture;
mod caps;
mod captions;
mod distance;
mod glyph_run;
mod glyphs;
mod label;
mod labels;
mod lines;
mod map_names;
mod style;
mod typeface;

pub use captions::Captions;
pub use labels::{Labels, Lettering};
pub use lines::Wrap;
pub use map_names::MapNames;
pub use style::TextStyle;
