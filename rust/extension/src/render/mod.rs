//! Draws a layer's markers: quads and text through the RenderingServer, and widgets as nodes.

mod backgrounds;
mod dial;
mod inherited;
mod item;
mod looks;
mod mesh;
mod node_cache;
mod painter;
mod quads;
mod surface;
mod text;
mod texture;
pub mod theme;
mod veil;
mod widgets;

pub use dial::{DialPainter, Map};

pub use looks::{Looks, TextChanges};
pub use painter::Painter;
pub use surface::Surface;
pub use texture::texture_of_art;
pub use widgets::Widgets;
