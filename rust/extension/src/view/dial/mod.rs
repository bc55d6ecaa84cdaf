//! IndicatorCompass, IndicatorRadar and IndicatorRing: the views that show markers by their bearing.

#[macro_use]
mod members;

mod alone;
mod compass;
#[cfg(feature = "editor")]
mod layout;
mod lifecycle;
mod radar;
mod ring;
mod state;

#[cfg(feature = "editor")]
pub use layout::lay_out_new;
