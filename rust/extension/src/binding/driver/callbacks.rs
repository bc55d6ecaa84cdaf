//! Passes the engine's callbacks on.

use std::rc::Rc;

use godot::classes::InputEvent;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::lifecycle::{Lifecycle, Needs};
use super::node::{Client, Role, SightlineDriver};
use super::stand_in;
use crate::binding::{Hidden, NodeRef, is_main_thread, moves, run_posted, run_postponed};

/// After the game's own `_physics_process`, so that bodies have moved.
const PHYSICS_PRIORITY: i32 = 1000;

#[godot_api]
impl INode for SightlineDriver {
    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        this.set_physics_process_priority(PHYSICS_PRIORITY);
        let Some(client) = Self::client(&mut this) else { return };
        Self::follow_priority(&mut this.clone(), &this);
        moves::watch(&this);
        Self::with_node(this, |node| node.entered(client.is_away.take()));
    }

    #[func(gd_self)]
    fn exit_tree(mut this: Gd<Self>) {
        // The engine switches callbacks on when a node is ready, and needs may differ next time.
        this.request_ready();
        let Some(client) = Self::client(&mut this) else { return };
        client.is_away.set(true);
        client.exits.update(|exits| exits + 1);
        let (driver, exits) = (NodeRef::to(&this), client.exits.get());
        client.node.exited();
        moves::after_frame(move || {
            if let Some(mut this) = driver.get().cloned()
                && Self::client(&mut this).is_some_and(|client| client.exits.get() == exits)
            {
                Self::leave(this);
            }
        });
    }

    #[func(gd_self)]
    fn ready(this: Gd<Self>) {
        Self::choose_callbacks(this.clone());
        Self::with_node(this, |node| node.readied());
    }

    #[func(gd_self)]
    fn process(mut this: Gd<Self>, delta: f64) {
        if let Some(driver) = Self::called_for(&mut this) {
            Self::follow_priority(&mut this, &driver);
            Self::update_node(driver, |node| node.frame(sane(delta)));
        }
    }

    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        if let Some(driver) = Self::called_for(&mut this) {
            Self::update_node(driver, |node| node.tick(sane(delta)));
        }
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        Self::with_node(this, |node| {
            if let Some(input) = node.input() {
                input.unhandled_input(&event);
            }
        });
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        Self::with_node(this, |node| match node.input() {
            Some(input) => input.early_input(&event),
            None => node.early_input(&event),
        });
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if !is_main_thread() {
            return;
        }
        match (what, self.client.clone().filter(|client| !client.outlived_node.get())) {
            (NodeNotification::PREDELETE, client) => self.before_freeing(client),
            (
                NodeNotification::PAUSED | NodeNotification::DISABLED | NodeNotification::TRANSLATION_CHANGED,
                Some(client),
            ) => {
                let _unbound = self.base_mut();
                client.node.notified(what);
                run_postponed();
            }
            (
                NodeNotification::APPLICATION_FOCUS_OUT | NodeNotification::WM_WINDOW_FOCUS_OUT,
                Some(client),
            ) => {
                let _unbound = self.base_mut();
                if let Some(input) = client.node.input() {
                    input.focus_lost();
                }
            }
            _ => {}
        }
    }
}

#[godot_api(secondary)]
impl SightlineDriver {
    /// `replace_by`, and so the editor's Change Type, is about to orphan the node's internal children.
    #[func(gd_self)]
    fn _keep_hidden_children(mut this: Gd<Self>, _replacement: Variant) {
        let Some(mut node) = this.get_parent().filter(|_| is_main_thread()) else { return };
        let children = node.get_children_ex().include_internal(true).done();
        let mut hidden: Vec<_> =
            children.iter_shared().filter(Hidden::is_one).map(|child| NodeRef::to(&child)).collect();
        this.run_deferred_gd(move |_| {
            for child in
                hidden.iter_mut().filter_map(NodeRef::get_mut).filter(|child| child.get_parent().is_none())
            {
                if node.is_instance_valid() {
                    node.add_child_ex(&*child).internal(InternalMode::FRONT).done();
                } else {
                    child.queue_free();
                }
            }
        });
    }

    #[func(gd_self)]
    fn _free_saved_copies(this: Gd<Self>) {
        this.get_parent().inspect(Hidden::free_saved_copies);
    }

    #[func(gd_self)]
    fn _inspect_shader(mut this: Gd<Self>, shader: Rid) {
        if let Role::Inbox(shaders) = &mut this.bind_mut().role {
            shaders.push(shader);
        }
    }

    #[func(gd_self, rename = _choose_callbacks)]
    fn choose_callbacks(mut this: Gd<Self>) {
        let is_stand_in = matches!(this.bind().role, Role::StandIn(_));
        let needs = match Self::client(&mut this) {
            Some(client) => client.node.needs(),
            None => Needs { frames: is_stand_in, ticks: is_stand_in, ..Needs::default() },
        };
        let needs_stand_in = (needs.frames || needs.ticks)
            && !is_stand_in
            && stand_in::is_in_sub_thread_group(this.clone().upcast());
        if needs_stand_in {
            Self::hire_stand_in(&this);
        } else {
            Self::dismiss_stand_in(&mut this);
        }
        this.set_process(needs.frames && !needs_stand_in);
        this.set_physics_process(needs.ticks && !needs_stand_in);
        this.set_process_unhandled_input(needs.input);
        this.set_process_input(needs.input || needs.early_input);
        if needs.runs_while_paused {
            this.set_process_mode(ProcessMode::ALWAYS);
        }
    }

    /// The driver that a frame or tick is for.
    fn called_for(this: &mut Gd<Self>) -> Option<Gd<Self>> {
        if !is_main_thread() {
            // Its thread group has changed since it was ready.
            this.call_deferred("_choose_callbacks", &[]);
            return None;
        }
        Self::principal(this)
    }

    /// What other threads have written is applied first. That runs scripts, which may free the node.
    fn update_node(this: Gd<Self>, call: impl FnOnce(&dyn Lifecycle)) {
        Self::with_node(this.clone(), |node| {
            run_posted();
            if this.is_inside_tree() {
                call(node);
            }
        });
    }

    fn before_freeing(&mut self, client: Option<Rc<Client>>) {
        let role = std::mem::take(&mut self.role);
        let has_node = self.base().get_parent().is_some();
        let mut unbound = self.base_mut();
        if let Role::Sentinel(driver) = role
            && let Some(driver) = driver.get()
        {
            Self::leave(driver.clone());
        }
        let Some(client) = client else { return };
        if has_node && client.is_away.take() {
            client.node.left();
            run_postponed();
        }
        // A script has freed the node from inside one of these callbacks. The engine still
        // has this node on its stack, so it must live until the callback returns.
        if client.calls_under_way.get() > 0 {
            client.outlived_node.set(true);
            unbound.cancel_free();
        }
    }
}

/// A game may set `Engine.time_scale` to anything.
fn sane(delta: f64) -> f32 {
    if delta > 0.0 { delta.min(crate::binding::LONGEST_STEP) as f32 } else { 0.0 }
}
