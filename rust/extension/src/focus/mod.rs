//! FocusPicker, and the nodes that it finds: FocusInteractable3D and LockPoint3D.

mod interactable;
mod lock_point;
mod picker;

pub use picker::forget_censuses;
