//! The picker's state machine, in a scene of boxes.

#[path = "../common/mod.rs"]
mod common;
mod flick;
mod holds;
mod locks;
mod ranking;
mod stage;
