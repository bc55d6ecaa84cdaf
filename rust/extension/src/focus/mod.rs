//! FocusPicker.

#[macro_use]
mod class;
mod lifecycle;
mod members;
mod methods;
mod signals;
mod survey;
mod tip;
mod traits;
mod update;

pub use class::FocusPicker;
