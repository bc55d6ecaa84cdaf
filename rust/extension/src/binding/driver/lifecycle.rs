use std::rc::Rc;

use godot::classes::InputEvent;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub frames: bool,
    pub ticks: bool,
    pub input: bool,
    /// Every event, before the interface sees it.
    pub early_input: bool,

    pub runs_while_paused: bool,
}

/// A node with a driver. All of these run on the main thread.
pub trait Lifecycle {
    /// It is asked again when a Control is shown or hidden.
    fn needs(&self) -> Needs;
    /// `is_back`: it has only been moved, and is to carry on as it was.
    fn entered(&self, is_back: bool);
    /// It is going out of the tree, perhaps only for a moment. This must stay clear of scripts.
    fn exited(&self);
    /// It has stayed out to the end of a frame, or is about to be freed.
    fn left(&self) {}
    fn readied(&self) {}
    fn frame(&self, _delta: f32) {}
    fn tick(&self, _delta: f32) {}
    fn early_input(&self, _event: &Gd<InputEvent>) {}
    fn input(&self) -> Option<Rc<dyn InputCallbacks>> {
        None
    }
    /// This must stay clear of scripts.
    fn notified(&self, _what: NodeNotification) {}
}

/// Where the driver sends a node's input.
pub trait InputCallbacks {
    /// Every event, before the interface sees it.
    fn early_input(&self, event: &Gd<InputEvent>);
    fn unhandled_input(&self, event: &Gd<InputEvent>);
    /// The window or the application has lost focus. A browser tells only of the first.
    fn focus_lost(&self);
}
