//! The Theme items of Sightline's Controls.

mod items;
mod lookup;
mod overrides;

pub use items::{ACCENT_COLOR, BACKGROUND_COLOR, LINE_COLOR, OUTLINE_COLOR, OUTLINE_SIZE};
#[cfg(feature = "editor")]
pub use items::{Item, items_of};
pub use lookup::ThemeItems;
pub use overrides::override_properties;
