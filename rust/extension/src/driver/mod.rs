//! Gives each node its engine callbacks through a hidden child.
//!
//! A game's script on a node replaces that node's own virtuals, and `on_notification` keeps the
//! node bound while signal handlers run. A child has neither problem.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::InputEvent;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::camera::ShoulderChaseCamera;
use crate::focus::FocusPicker;
use crate::indicator::{Indicator3D, IndicatorLayer};
use crate::support::{NodeRef, defer, hidden_child, hidden_name};

/// After the game's own `_physics_process`, so that bodies have moved.
const PHYSICS_PRIORITY: i32 = 1000;
const ROLE: &str = "SightlineDriver";

#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub frames: bool,
    pub ticks: bool,
    pub input: bool,
    /// Every event, before the interface sees it.
    pub early_input: bool,
    pub runs_while_paused: bool,
}

/// A node with a driver. Only `notified` must stay clear of scripts.
pub trait Host {
    fn needs(&self) -> Needs;
    fn entered(&self);
    fn exited(&self);
    fn readied(&self) {}
    fn frame(&self, _delta: f32) {}
    fn tick(&self, _delta: f32) {}
    fn input(&self, _event: &Gd<InputEvent>) {}
    fn early_input(&self, _event: &Gd<InputEvent>) {}
    fn notified(&self, _what: NodeNotification) {}
}

/// For a host's constructor.
pub fn attach_driver(host: Gd<Node>) {
    hidden_child(host.clone(), ROLE, || {
        let driver = SightlineDriver::new_alloc();
        host.clone().connect("replacing_by", &driver.callable("_keep_hidden_children"));
        driver.upcast()
    });
}

/// Outside the node, since binding one costs a system call, and this is needed before and after each callback.
struct Duty {
    host: Box<dyn Host>,
    calls_under_way: Cell<u32>,
    outlived_host: Cell<bool>,
}

#[derive(GodotClass)]
#[class(internal, tool, init, base = Node)]
struct SightlineDriver {
    base: Base<Node>,
    duty: Option<Rc<Duty>>,
}

#[godot_api]
impl INode for SightlineDriver {
    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        this.set_physics_process_priority(PHYSICS_PRIORITY);
        Self::follow_priority(&mut this);
        Self::with_host(this, |host| host.entered());
    }

    #[func(gd_self)]
    fn exit_tree(mut this: Gd<Self>) {
        // The engine switches callbacks on when a node is ready, and needs may differ next time.
        this.request_ready();
        Self::with_host(this, |host| host.exited());
    }

    #[func(gd_self)]
    fn ready(mut this: Gd<Self>) {
        let needs = Self::duty(&mut this).map(|duty| duty.host.needs()).unwrap_or_default();
        this.set_process(needs.frames);
        this.set_physics_process(needs.ticks);
        this.set_process_unhandled_input(needs.input);
        this.set_process_input(needs.early_input);
        if needs.runs_while_paused {
            this.set_process_mode(ProcessMode::ALWAYS);
        }
        Self::with_host(this, |host| host.readied());
    }

    #[func(gd_self)]
    fn process(mut this: Gd<Self>, delta: f64) {
        Self::follow_priority(&mut this);
        Self::with_host(this, |host| host.frame(sane(delta)));
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        Self::with_host(this, |host| host.tick(sane(delta)));
    }

    #[func(gd_self)]
    fn unhandled_input(this: Gd<Self>, event: Gd<InputEvent>) {
        Self::with_host(this, |host| host.input(&event));
    }

    #[func(gd_self)]
    fn input(this: Gd<Self>, event: Gd<InputEvent>) {
        Self::with_host(this, |host| host.early_input(&event));
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let Some(duty) = self.duty.as_ref().filter(|duty| !duty.outlived_host.get()) else { return };
        match what {
            // A script has freed the host from inside one of these callbacks. The engine still
            // has this node on its stack, so it must live until the callback returns.
            NodeNotification::PREDELETE if duty.calls_under_way.get() > 0 => {
                duty.outlived_host.set(true);
                self.base_mut().cancel_free();
            }
            NodeNotification::PAUSED
            | NodeNotification::DISABLED
            | NodeNotification::APPLICATION_FOCUS_OUT
            | NodeNotification::TRANSLATION_CHANGED => duty.host.notified(what),
            _ => {}
        }
    }
}

#[godot_api]
impl SightlineDriver {
    /// `replace_by`, and so the editor's Change Type, is about to orphan the host's internal children.
    #[func(gd_self)]
    fn _keep_hidden_children(this: Gd<Self>, _replacement: Variant) {
        let Some(mut host) = this.get_parent() else { return };
        let children = host.get_children_ex().include_internal(true).done();
        let hidden = children.iter_shared().filter(|child| child.get_name().begins_with("Sightline"));
        let mut hidden: Vec<_> = hidden.map(|child| NodeRef::to(&child)).collect();
        defer(move || {
            for child in
                hidden.iter_mut().filter_map(NodeRef::get_mut).filter(|child| child.get_parent().is_none())
            {
                if host.is_instance_valid() {
                    host.add_child_ex(&*child).internal(InternalMode::FRONT).done();
                } else {
                    child.queue_free();
                }
            }
        });
    }

    /// Found on demand, since a reload of the extension empties every field.
    fn duty(this: &mut Gd<Self>) -> Option<Rc<Duty>> {
        fn as_host<T: Inherits<Node>>(node: &Gd<Node>) -> Option<Box<dyn Host>>
        where
            Gd<T>: Host,
        {
            Some(Box::new(node.clone().try_cast::<T>().ok()?))
        }
        if let Some(duty) = &this.bind().duty {
            return Some(duty.clone());
        }
        let parent =
            this.get_parent().filter(|parent| this.get_name() == hidden_name(parent, ROLE).as_str())?;
        let host = as_host::<Indicator3D>(&parent)
            .or_else(|| as_host::<IndicatorLayer>(&parent))
            .or_else(|| as_host::<ShoulderChaseCamera>(&parent))
            .or_else(|| as_host::<FocusPicker>(&parent))?;
        let duty = Rc::new(Duty { host, calls_under_way: Cell::new(0), outlived_host: Cell::new(false) });
        Some(this.bind_mut().duty.insert(duty).clone())
    }

    fn with_host(mut this: Gd<Self>, call: impl FnOnce(&dyn Host)) {
        let Some(duty) = Self::duty(&mut this) else { return };
        duty.calls_under_way.update(|calls| calls + 1);
        call(&*duty.host);
        duty.calls_under_way.update(|calls| calls - 1);
        if duty.outlived_host.get() && duty.calls_under_way.get() == 0 {
            this.queue_free();
        }
    }

    fn follow_priority(this: &mut Gd<Self>) {
        if let Some(host) = this.get_parent() {
            this.set_process_priority(host.get_process_priority());
        }
    }
}

/// A game may set `Engine.time_scale` to anything.
fn sane(delta: f64) -> f32 {
    if delta > 0.0 { delta.min(crate::support::LONGEST_STEP) as f32 } else { 0.0 }
}
