use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::class::{FocusInteractable3D, FocusInteractable3DProperty as Property, InteractableState};

use super::membership;
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Finder, NodeRef, is_in_editor, is_turn_to_check_warnings, moves, node_finder, post,
    run_postponed,
};
use crate::input::offer_actions;
use crate::materials::highlight;

#[godot_api]
impl INode for FocusInteractable3D {
    fn init(base: Base<Node>) -> Self {
        let node = base.to_init_gd();
        let state = InteractableState::new(node.instance_id());
        attach_driver::<Self>(node);
        Self::with_state(base, state)
    }

    #[func(gd_self)]
    fn on_validate_property(_this: Gd<Self>, property: &mut PropertyInfo) {
        offer_actions(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.editor_warnings().iter().map(GString::from).collect()
    }
}

impl Drop for FocusInteractable3D {
    /// One that is freed on another thread is never told that it has left.
    fn drop(&mut self) {
        let (id, host) = (self.state.id, self.state.host.id());
        if let Some(host) = host {
            post(move || {
                highlight::put_out(id);
                membership::forget(host, id);
            });
        }
    }
}

impl Assigned for FocusInteractable3D {
    fn assigned(this: Gd<Self>, property: Property) {
        if is_in_editor() && this.is_inside_tree() {
            Self::keep_editor_warnings_current(this.clone());
        }
        let host = this.bind().state.host.clone();
        match property {
            _ if host.get().is_none() => {}
            Property::Action => Self::report_faults_later(&this),
            Property::Enabled | Property::Group | Property::HighlightMaterial => {
                Self::join(this.clone(), host);
                Self::relight(this);
            }
            Property::Text | Property::HoldTime | Property::Available | Property::UnavailableText => {}
        }
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<FocusInteractable3D> {
    fn needs(&self) -> Needs {
        Needs { frames: is_in_editor(), ..Needs::default() }
    }

    fn entered(&self, _is_back: bool) {
        if !is_in_editor() {
            let host = self.get_parent().and_then(|parent| parent.try_cast().ok());
            FocusInteractable3D::join_when_set_up(self.clone());
            FocusInteractable3D::join(self.clone(), host.into());
            FocusInteractable3D::report_faults_later(self);
        }
    }

    fn exited(&self) {}

    fn left(&self) {
        FocusInteractable3D::join(self.clone(), NodeRef::default());
        FocusInteractable3D::relight(self.clone());
    }

    fn frame(&self, _delta: f32) {
        if is_in_editor() && is_turn_to_check_warnings(self.instance_id()) {
            FocusInteractable3D::keep_editor_warnings_current(self.clone());
        }
    }
}

impl FocusInteractable3D {
    /// For each update of a picker that offers it, and once that no longer does.
    pub fn set_viewer(mut this: Gd<Self>, picker: InstanceId, is_viewing: bool) {
        let mut bound = this.bind_mut();
        bound.state.viewers.retain(|&viewer| viewer != picker && viewer.lookup_validity());
        bound.state.viewers.extend(is_viewing.then_some(picker));
        drop(bound);
        Self::relight(this);
    }

    fn relight(this: Gd<Self>) {
        let bound = this.bind();
        let state = &bound.state;
        let root = state.host.id().filter(|_| state.enabled && !state.viewers.is_empty());
        let (id, wanted) = (state.id, root.zip(state.highlight_material.clone()));
        drop(bound);
        match wanted {
            Some((root, material)) => highlight::light(id, root, material),
            None => highlight::put_out(id),
        }
    }

    /// The parent's own scripts, and whatever spawned it, may be about to put it in the group themselves. Were it
    /// there already, nothing would show that they had.
    fn join_when_set_up(mut this: Gd<Self>) {
        let id = this.instance_id();
        this.bind_mut().state.awaits_set_up = true;
        post(move || {
            let Ok(mut this) = Gd::<Self>::try_from_instance_id(id) else { return };
            this.bind_mut().state.awaits_set_up = false;
            let host = this.bind().state.host.clone();
            Self::join(this, host);
        });
    }

    fn report_faults_later(this: &Gd<Self>) {
        let this = NodeRef::to(this);
        moves::after_frame(move || {
            if let Some(this) = this.in_tree() {
                Self::report_faults(this.clone());
            }
            run_postponed();
        });
    }
}
