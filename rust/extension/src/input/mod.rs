//! What the camera and the picker both need of input.

mod actions;
mod device;
mod names;
pub mod relay;

pub use actions::{action_warning, check_action};
pub use device::{Device, EMULATED, JOYPAD_ANY, JOYPAD_NONE, JOYPADS, Source, obeys_pad, pad_of};
pub use names::{cap_of_action, cap_of_key, cap_of_pad_button};
