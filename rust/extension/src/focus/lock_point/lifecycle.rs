use godot::classes::{IMarker3D, Marker3D};
use godot::prelude::*;

use super::class::{LockPoint3D, LockPoint3DProperty as Property, LockPointState};
use super::registry;
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{Assigned, Finder, lineage};

#[godot_api]
impl IMarker3D for LockPoint3D {
    fn init(base: Base<Marker3D>) -> Self {
        attach_driver::<Self>(base.to_init_gd().upcast());
        Self::with_state(base, LockPointState { enabled: true, ancestors: Vec::new() })
    }
}

impl Assigned for LockPoint3D {
    fn assigned(_this: Gd<Self>, _property: Property) {}

    fn finder(&self) -> Option<Finder<Self>> {
        None
    }
}

impl Lifecycle for Gd<LockPoint3D> {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn entered(&self, _is_back: bool) {
        let ancestors: Vec<_> =
            lineage(self.clone().upcast()).skip(1).map(|node| node.instance_id()).collect();
        registry::join(self.instance_id(), &ancestors);
        self.clone().bind_mut().state.ancestors = ancestors;
    }

    fn exited(&self) {
        registry::leave(self.instance_id(), &std::mem::take(&mut self.clone().bind_mut().state.ancestors));
    }
}
