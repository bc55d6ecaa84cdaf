//! FocusInteractable3D.

#[macro_use]
mod class;
mod lifecycle;
mod membership;
mod picker_argument;

mod warnings;

pub use class::FocusInteractable3D;
pub use membership::{is_abandoned, offers_of};
pub use picker_argument::PickerArgument;
