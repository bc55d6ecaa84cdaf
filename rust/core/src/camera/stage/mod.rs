//! The steps from an intent to a shot. To add one, write a [`Stage`] and give it a line in the list below.

mod aim_keeper;
mod boom;
mod collision;
mod crane;
mod follow;
mod framing;
mod handover;
mod head;
mod lock;
mod orientation;
mod swap;
mod work;

pub use orientation::{ResetEvent, ResetHold};
pub use work::{Change, SharedState, Stage, Work};

macro_rules! stages {
    ($($name:ident: $stage:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub struct Stages {
            $(pub $name: $stage,)*
        }

        impl Stages {
            /// In the order in which they run.
            pub fn for_each(&mut self, mut act: impl FnMut(&mut dyn Stage)) {
                $(act(&mut self.$name);)*
            }
        }
    };
}

stages! {
    boom: boom::Boom,
    follow: follow::Follow,
    head: head::Head,
    orientation: orientation::Orientation,
    swap: swap::Swap,
    lock_arm: lock::LockArm,
    aim_keeper: aim_keeper::AimKeeper,
    framing: framing::Framing,
    collision: collision::Collision,
    lock_view: lock::LockView,
    crane: crane::Crane,
    handover: handover::Handover,
}
