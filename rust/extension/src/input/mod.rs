//! Input for the camera and the picker: where events come from, what they mean, and the mouse's capture.

mod actions;
mod decode;
pub mod mouse;
mod names;
mod relay;
mod source;

#[cfg(feature = "editor")]
pub use actions::offered_actions;
pub use actions::{action_warning, check_action, offer_actions};
pub use decode::{EngineEvent, USUAL_BUTTON, USUAL_KEY};
pub use names::{cap_of_action, cap_of_key, cap_of_pad_button};
pub use source::{InputReceiver, InputSource};

/// What the inspector offers for a `joypad_device`.
pub const JOYPADS: &str = "None:-2,Any:-1,Pad 0:0,Pad 1:1,Pad 2:2,Pad 3:3,Pad 4:4,Pad 5:5,Pad 6:6,Pad 7:7";
