//! FocusPicker. Its logic is `sightline_core::focus::Picker`.

#[macro_use]
mod class;
mod button_textures;
mod candidate;
mod census;
mod display;
mod effects;
mod hints;
mod lifecycle;
mod members;
mod methods;
mod parts;
mod pointer;
mod prompt;
mod scene;
mod state;
mod tip;
mod update;
mod warnings;
pub use census::forget_censuses;
