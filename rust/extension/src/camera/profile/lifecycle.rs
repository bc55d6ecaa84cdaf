use godot::classes::IResource;
use godot::prelude::*;

use super::class::{ProfileState, ShoulderChaseProfile, ShoulderChaseProfileProperty as Property};
use crate::binding::{Assigned, Finder, let_go_of_resource};

#[godot_api]
impl IResource for ShoulderChaseProfile {
    fn init(base: Base<Resource>) -> Self {
        Self::with_state(base, ProfileState::default())
    }
}

impl Assigned for ShoulderChaseProfile {
    fn assigned(mut this: Gd<Self>, _property: Property) {
        this.emit_changed();
    }

    /// Like any resource, it emits `changed` on the thread that changes it.
    fn finder(&self) -> Option<Finder<Self>> {
        None
    }

    fn let_go_of(this: Gd<Self>) {
        let_go_of_resource(this);
    }
}
