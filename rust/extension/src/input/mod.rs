//! What the camera and the picker both need of input.

mod actions;
mod device;
pub mod relay;

pub use actions::action_exists;
pub use device::{EMULATED, JOYPAD_ANY, JOYPAD_NONE, JOYPADS, obeys_pad, pad_of};
