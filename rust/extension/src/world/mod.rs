//! Reads the 3D world: the player, poses, views, bounds and physics.

mod bounds;
pub mod ffi;
mod physics;
mod player;
mod pose;
mod skeleton;
mod subtree;
mod view;

pub use bounds::{
    BodyBox, Bounds, Need, Reader, SharedBounds, cells_of, extent_of, forget_extents, is_grid, is_solid,
    largest_scale, shape_box,
};
pub use physics::{
    Excluded, Exclusions, Rays, Roster, Sight, Space, actor_of, collider_of, has_physics, is_character,
    is_made_to_move, volumes_of,
};
pub use player::{
    ChaseCamera, PlayState, Player, chase_camera, chase_camera_of_scene, last_current_beside, note_current,
    register_chase_camera,
};
pub use pose::Poses;
pub use skeleton::{carriers_of, update_skeletons};
pub use subtree::Subtree;
pub use view::{Canvas, lens_of, place_of_event, view_of};
