//! Input as the camera and the picker both take it: plain events, and what is remembered of them.

mod buttons;
mod capture;
mod event;
mod last_device;

pub use buttons::Buttons;
pub use capture::{MouseCapture, MouseRequest};
pub use event::{Binding, Device, Event, JOYPAD_ANY, JOYPAD_NONE, Kind, Source, obeys_pad};
pub use last_device::LastDevice;
