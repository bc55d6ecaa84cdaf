//! What dissolves in a camera's view and by how much, and the shader code that does it.

mod shader;
mod view;

pub use shader::{EVERYWHERE, VIEW_COUNT_UNIFORM, VIEWS_UNIFORM, with_dissolve};
pub use view::{Amount, MOST_VIEWS, Rows, View, ease, target_amount};
