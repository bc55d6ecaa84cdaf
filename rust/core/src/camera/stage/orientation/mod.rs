pub mod lock_on;
pub mod movement;
pub mod reset;
