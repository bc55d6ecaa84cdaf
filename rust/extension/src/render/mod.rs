//! Draws a layer's markers: quads and text through the RenderingServer, and widgets as nodes.

mod item;
mod looks;
mod painter;
mod quads;
mod surface;
mod text;
mod widgets;

pub use looks::TextChanges;
pub use painter::Painter;
pub use surface::Surface;
pub use widgets::Widgets;
