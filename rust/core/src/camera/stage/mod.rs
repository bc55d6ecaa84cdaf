//! The steps from an intent to a shot, which run in this order. None imports a later one.
//!
//! `arm` eases the shoulder and the length, `follow` trails the target, `head` finds where the arm starts,
//! `orientation` turns it, `collision` fits it into the room that there is, `handover` flies it to a
//! new target, and `shake` turns the view.

pub mod arm;
pub mod collision;
pub mod follow;
pub mod handover;
pub mod head;
pub mod orientation;
pub mod shake;
