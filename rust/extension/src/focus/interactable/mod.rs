//! FocusInteractable3D.

#[macro_use]
mod class;
mod highlight;
mod lifecycle;
mod membership;
mod picker_argument;
mod state;
mod warnings;

pub use class::FocusInteractable3D;
pub use membership::{interactables_of, is_abandoned};
pub use picker_argument::PickerArgument;
