//! Draws a compass, a radar or a ring.

mod chrome;
mod mask;
mod painter;

pub use chrome::Map;
pub use painter::DialPainter;
