//! What a tip offers: lines, each with the key that does it.

mod layout;
mod line;
mod pad;

pub use layout::{Layout, Row, outline};
pub use line::{Cap, Holding, Line, Prompt};
pub use pad::PadFamily;
