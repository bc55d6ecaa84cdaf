//! The camera's methods, as scripts see them.

use glam::Mat3A;
use godot::global::Error;
use godot::prelude::*;

use super::ShoulderChaseCamera;
use super::state::Pace;
use crate::support::{NodeRef, Range, Stored, ToEngine, ToGlam, Value, node_argument};

#[godot_api(secondary)]
impl ShoulderChaseCamera {
    /// Does one whole update of `delta` seconds. For use with [member auto_update] off.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        let delta = this.bind_mut().complaints.time_step(delta);
        Self::run(this, delta, Pace::Script);
    }

    /// Turns by `delta` radians: x turns right, and y looks down. It counts as camera input.
    #[func]
    fn orbit(&mut self, delta: Vector2) {
        if self.complaints.accepts("orbit", &delta) {
            self.state.rig.orbit(delta.to_glam());
        }
    }

    /// Eases [member distance] by `metres`, within its limits. Positive is farther.
    #[func]
    fn zoom(&mut self, metres: f64) {
        if self.complaints.accepts("zoom", &metres) {
            self.state.rig.zoom(metres as f32);
        }
    }

    /// Moves to the other shoulder. From the centre, to the right.
    #[func(gd_self)]
    pub fn swap_shoulder(this: Gd<Self>) {
        let other = this.bind().state.rig.config.shoulder.swapped();
        Self::set_shoulder(this, other.read());
    }

    /// Finishes all easing and takes the resulting pose now, even while the game is paused.
    #[func(gd_self)]
    fn snap(mut this: Gd<Self>) {
        let facing = this.bind().state.facing(&this.clone().upcast());
        let mut bound = this.bind_mut();
        bound.state.rig.finish_reset(facing);
        bound.state.rig.cut();
        drop(bound);
        Self::update(this, 0.0, Pace::Script);
    }

    /// Starts a reset without the delay, even while aiming or suspended, but not while locked on.
    /// With [constant RESET_OFF] it goes to the nearest preset heading. With
    /// [constant RESET_BEHIND_MOTION] it does nothing below [member reset_min_speed].
    #[func(gd_self)]
    pub fn reset_now(mut this: Gd<Self>) {
        if !this.bind().state.is_locked_on() {
            let facing = this.bind().state.facing(&this.clone().upcast());
            this.bind_mut().state.rig.reset_now(facing);
            Self::emit_reset_events(this);
        }
    }

    /// Whether a reset has started, and has neither landed nor been cancelled.
    #[func]
    fn is_resetting(&self) -> bool {
        self.state.rig.is_resetting()
    }

    /// Turns `Input.get_vector(left, right, forward, back)` into a level world direction of the same
    /// length. Call it on every tick, with zero input too.
    ///
    /// A reset never steers the player: while the input is held, the result stays as it was. It
    /// catches up with the camera when the input is released or changed, or the player turns the camera.
    #[func]
    fn get_move_direction(&mut self, input: Vector2) -> Vector3 {
        if !self.complaints.accepts("get_move_direction", &input) {
            return Vector3::ZERO;
        }
        self.state.rig.move_direction(input.limited(&Range::metres(1.0).signed()).to_glam()).to_engine()
    }

    /// The camera's level heading. Unlike [method get_move_direction], it turns with a reset.
    #[func]
    fn get_flat_basis(&self) -> Basis {
        Mat3A::from_rotation_y(self.state.rig.yaw).to_engine()
    }

    /// The point above the target that the camera orbited in the last update.
    #[func]
    fn get_pivot_position(&self) -> Vector3 {
        self.state.pose.pivot.to_engine()
    }

    /// The point that the middle of the picture is on, or the one `max_distance` ahead of the camera.
    #[func]
    fn get_aim_point(&mut self, #[opt(default = 200.0)] max_distance: f64) -> Vector3 {
        self.aim("get_aim_point", max_distance).1
    }

    /// What the middle of the picture is on, as [method PhysicsDirectSpaceState3D.intersect_ray] gives it.
    /// The target, and anything between it and the camera, is ignored. `max_distance` is from the camera.
    #[func]
    fn get_aim_hit(&mut self, #[opt(default = 200.0)] max_distance: f64) -> VarDictionary {
        self.aim("get_aim_hit", max_distance).0
    }

    /// Rises from 0 at [member fade_distance] to 1 at the pivot. Fade the player's model by it.
    #[func]
    fn get_target_fade(&self) -> f32 {
        self.state.pose.target_fade
    }

    /// Adds to the shake, which runs from 0 to 1 and dies away by itself.
    #[func]
    fn add_shake(&mut self, amount: f64) {
        if self.complaints.accepts("add_shake", &amount) {
            self.state.rig.add_shake(amount.clamp(-1.0, 1.0) as f32);
        }
    }

    /// Lets the camera pass through the bodies of a Node and its descendants.
    #[func]
    fn add_collision_exception(&mut self, node: Variant) {
        if let Ok(Some(node)) = node_argument::<Node>(&node, "add_collision_exception", &mut self.complaints)
        {
            let node = NodeRef::to(&node);
            self.state.exceptions.retain(|known| *known != node && known.get().is_some());
            self.state.exceptions.push(node);
        }
    }

    /// Undoes [method add_collision_exception] for a Node.
    #[func]
    fn remove_collision_exception(&mut self, node: Variant) {
        if let Ok(Some(node)) =
            node_argument::<Node>(&node, "remove_collision_exception", &mut self.complaints)
        {
            self.state.exceptions.retain(|known| known.id() != Some(node.instance_id()));
        }
    }

    /// The player's preferences as JSON, for an options menu. With `include_view`, also the yaw,
    /// pitch, distance and shoulder, for a saved game.
    #[func]
    fn get_settings_json(&self, #[opt(default = false)] include_view: bool) -> GString {
        GString::from(&self.settings(include_view).to_json())
    }

    /// Applies JSON from [method get_settings_json]. Any part may be missing. A fault is logged with
    /// its place, returns `ERR_PARSE_ERROR`, and changes nothing.
    #[func(gd_self)]
    fn apply_settings_json(this: Gd<Self>, text: GString) -> Error {
        Self::apply_settings(this, &text)
    }
}

impl ShoulderChaseCamera {
    fn aim(&mut self, method: &'static str, reach: f64) -> (VarDictionary, Vector3) {
        let reach =
            if self.complaints.accepts(method, &reach) { reach.clamp(0.0, Range::LARGEST) } else { 0.0 };
        let camera = self.to_gd().upcast();
        let (hit, point) = self.state.cast_aim_ray(&camera, reach as f32);
        (hit, point.to_engine())
    }
}
