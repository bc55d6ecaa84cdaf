//! A lock frames two fighters. The arm looks for room round the player, and the view then turns to the enemy
//! from wherever the camera has had to go.

mod arm;
mod enemy;
mod pace;
mod reach;
mod search;
mod view;

pub use arm::LockArm;
pub use view::LockView;
