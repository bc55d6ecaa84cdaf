//! FocusPicker, and the nodes that it finds: FocusInteractable3D and LockPoint3D.

#[macro_use]
mod class;
mod aim;
mod input;
mod interactable;
mod interaction;
mod lifecycle;
mod listener;
mod lock;
mod lock_point;
mod members;
mod methods;
mod prompt;
mod signals;
mod state;
mod survey;
mod tip;
mod tip_state;
mod traits;
mod update;
mod warnings;

pub use class::FocusPicker;
