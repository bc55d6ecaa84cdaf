//! Shows markers as instances of a game's own Control scenes.

mod field;
mod filler;
mod holder;
mod placing;
mod pool;

pub use holder::Widgets;
pub use placing::Placing;
