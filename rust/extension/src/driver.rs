//! Gives each node its engine callbacks through a hidden child.
//!
//! A game's script on a node replaces that node's own virtuals, and `on_notification` keeps the
//! node bound while signal handlers run. A child has neither problem.

use std::rc::Rc;

use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::camera::ShoulderChaseCamera;
use crate::focus::FocusPicker;
use crate::indicator::{Indicator3D, IndicatorLayer};
use crate::support::hidden_child;

/// After the game's own `_physics_process`, so that bodies have moved.
const PHYSICS_PRIORITY: i32 = 1000;

#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub frames: bool,
    pub ticks: bool,
    pub input: bool,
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
    fn notified(&self, _what: NodeNotification) {}
}

/// For a host's constructor.
pub fn attach_driver(host: Gd<Node>) {
    hidden_child(host, "SightlineDriver", || SightlineDriver::new_alloc().upcast());
}

#[derive(GodotClass)]
#[class(internal, tool, init, base = Node)]
struct SightlineDriver {
    base: Base<Node>,
    host: Option<Rc<dyn Host>>,
    calls_under_way: u32,
    outlived_host: bool,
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
        let needs = Self::host(&mut this).map(|host| host.needs()).unwrap_or_default();
        this.set_process(needs.frames);
        this.set_physics_process(needs.ticks);
        this.set_process_unhandled_input(needs.input);
        if needs.runs_while_paused {
            this.set_process_mode(godot::classes::node::ProcessMode::ALWAYS);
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

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            // A script has freed the host from inside one of these callbacks. The engine still
            // has this node on its stack, so it must live until the callback returns.
            NodeNotification::PREDELETE if self.calls_under_way > 0 => {
                self.outlived_host = true;
                self.base_mut().cancel_free();
            }
            NodeNotification::PAUSED
            | NodeNotification::DISABLED
            | NodeNotification::APPLICATION_FOCUS_OUT
            | NodeNotification::TRANSLATION_CHANGED => {
                if let Some(host) = self.host.as_ref().filter(|_| !self.outlived_host) {
                    host.notified(what);
                }
            }
            _ => {}
        }
    }
}

impl SightlineDriver {
    /// Found on demand, since a reload of the extension empties every field.
    fn host(this: &mut Gd<Self>) -> Option<Rc<dyn Host>> {
        fn as_host<T: Inherits<Node>>(node: &Gd<Node>) -> Option<Rc<dyn Host>>
        where
            Gd<T>: Host,
        {
            Some(Rc::new(node.clone().try_cast::<T>().ok()?))
        }
        if let Some(host) = &this.bind().host {
            return Some(host.clone());
        }
        let parent = this.get_parent()?;
        let host = as_host::<Indicator3D>(&parent)
            .or_else(|| as_host::<IndicatorLayer>(&parent))
            .or_else(|| as_host::<ShoulderChaseCamera>(&parent))
            .or_else(|| as_host::<FocusPicker>(&parent));
        this.bind_mut().host.clone_from(&host);
        host
    }

    fn with_host(mut this: Gd<Self>, call: impl FnOnce(&dyn Host)) {
        let Some(host) = Self::host(&mut this) else { return };
        this.bind_mut().calls_under_way += 1;
        call(&*host);
        let mut driver = this.bind_mut();
        driver.calls_under_way -= 1;
        let is_spent = driver.outlived_host && driver.calls_under_way == 0;
        drop(driver);
        if is_spent {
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
