//! What a tip offers: lines, each with the key that does it.

mod cap;
mod layout;
mod line;
mod pad;
mod symbol;

pub use cap::{Cap, CapFace, FAMILIES};
pub use layout::{Layout, Row, outline};
pub use line::{Holding, Line, Prompt};
pub use pad::PadFamily;
pub use symbol::Symbol;
