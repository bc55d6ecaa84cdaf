//! Reads the 3D world: poses, views, bounds and physics.

mod bounds;
pub mod ffi;
mod physics;
mod pose;
mod skeleton;
mod subtree;
mod view;
mod viewer;

pub use bounds::{Bounds, Reader, is_grid, is_solid};
pub use physics::{Excluded, Exclusions, Rays, Sight, Space, actor_of, volumes_of};
pub use pose::Poses;
pub use skeleton::{carriers_of, update_skeletons};
pub use subtree::Subtree;
pub use view::{Canvas, lens_of, place_of_event, view_of};
pub use viewer::{ChaseCamera, Viewer, chase_camera, chase_camera_of_scene, register_chase_camera};
