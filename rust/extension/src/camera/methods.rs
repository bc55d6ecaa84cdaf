//! The camera's methods, as scripts see them.

use godot::global::Error;
use godot::prelude::*;

use super::class::ShoulderChaseCamera;
use super::update::{Pace, show};
use crate::binding::{Call, NodeRef, Range, Stored, ToEngine, ToGlam, Value, change, node_argument, read};

#[godot_api(secondary)]
impl ShoulderChaseCamera {
    /// Does one whole update of `delta` seconds. For use with [member auto_update] off.
    #[func(gd_self)]
    fn advance(mut this: Gd<Self>, delta: f64) {
        let Some(_call) = Call::begin(&this, "advance") else { return };
        let delta = this.bind_mut().diagnostics.time_step(delta);
        Self::run(this, delta, Pace::Script);
    }

    /// Turns by `delta` radians: x turns right, and y looks down. It counts as camera input.
    #[func(gd_self)]
    fn orbit(mut this: Gd<Self>, delta: Vector2) {
        change(&mut this, |camera| {
            if camera.diagnostics.accepts("orbit", &delta) {
                camera.state.rig.orbit(delta.to_glam());
            }
        });
    }

    /// Eases [member distance] by `metres`, within its limits. Positive is farther.
    #[func(gd_self)]
    fn zoom(mut this: Gd<Self>, metres: f64) {
        change(&mut this, |camera| {
            if camera.diagnostics.accepts("zoom", &metres) {
                camera.state.note_change();
                camera.state.rig.zoom(metres as f32);
            }
        });
    }

    /// Moves to the other shoulder. From the centre, to the right.
    #[func(gd_self)]
    fn swap_shoulder(this: Gd<Self>) {
        let other = read(&this, |camera| camera.state.rig.intent.shoulder.swapped());
        Self::set_shoulder(this, other.read());
    }

    /// Finishes all easing, a blend included, and takes the resulting pose now, even while the game is paused.
    #[func(gd_self)]
    fn snap(mut this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "snap") else { return };
        let facing = this.bind().state.facing(&this.clone().upcast());
        let mut bound = this.bind_mut();
        bound.state.rig.finish_reset(facing);
        bound.state.rig.finish_blend();
        bound.state.rig.cut();
        drop(bound);
        Self::update(this, Pace::Script);
    }

    /// Starts a reset without the delay, even while aiming or suspended, but not while locked on.
    /// With [constant RESET_OFF] it goes to the nearest preset heading. With
    /// [constant RESET_BEHIND_MOTION] it does nothing below [member reset_min_speed].
    #[func(gd_self)]
    fn reset_now(this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "reset_now") else { return };
        Self::start_reset(this);
    }

    /// Eases to behind the way that [member facing_node] or the target faces, and to [member reset_pitch], in 0.6 s from any
    /// angle and in any reset mode. It does not steer the player. It does nothing in a lock, and camera input cancels it.
    #[func(gd_self)]
    fn recenter(mut this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "recenter") else { return };
        this.bind_mut().start_recentering();
    }

    /// The field of view with no aim, profile or blend in it, for an options menu.
    #[func(gd_self)]
    fn get_base_fov(this: Gd<Self>) -> f32 {
        let Some(_call) = Call::begin(&this, "get_base_fov") else { return 0.0 };
        this.bind().state.fov.base(&this)
    }

    /// Whether a reset has started, and has neither landed nor been cancelled.
    #[func(gd_self)]
    fn is_resetting(this: Gd<Self>) -> bool {
        read(&this, |camera| camera.state.rig.is_resetting())
    }

    /// Turns `Input.get_vector(left, right, forward, back)` into a world direction of the same length,
    /// square to [member up_direction]. Call it on every tick, with zero input too.
    ///
    /// A reset never steers the player: while the input is held, the result stays as it was. It
    /// catches up with the camera when the input is released or changed, or the player turns the camera.
    ///
    /// It catches up at once if the input is zero, turns by 40° between two calls, or is not passed in for 0.1 s. It
    /// takes 0.25 s when the player turns the camera. When they steer by over 3°, it catches up by as much as they steer.
    /// A change of [member fixed_camera] is treated in the same way.
    ///
    /// In a lock, forward is at the enemy, wherever the camera is. Right under a flyer it comes to nothing.
    #[func(gd_self)]
    fn get_move_direction(mut this: Gd<Self>, input: Vector2) -> Vector3 {
        change(&mut this, |camera| {
            if !camera.diagnostics.accepts("get_move_direction", &input) {
                return Vector3::ZERO;
            }
            camera.state.rig.move_direction(input.limited(&Range::metres(1.0).signed()).to_glam()).to_engine()
        })
    }

    /// The camera's level heading, with [member up_direction] as its Y. Unlike [method get_move_direction], it turns with a reset.
    #[func(gd_self)]
    fn get_flat_basis(this: Gd<Self>) -> Basis {
        read(&this, |camera| camera.state.rig.flat_axes().to_engine())
    }

    /// The point above the target that the camera orbited in the last update.
    #[func(gd_self)]
    fn get_pivot_position(this: Gd<Self>) -> Vector3 {
        read(&this, |camera| camera.state.shot.pivot.to_engine())
    }

    /// The point that the middle of the picture is on, or the one `max_distance` ahead of the camera.
    #[func(gd_self)]
    fn get_aim_point(this: Gd<Self>, #[opt(default = 200.0)] max_distance: f64) -> Vector3 {
        Self::aim(this, "get_aim_point", max_distance).1
    }

    /// What the middle of the picture is on, as [method PhysicsDirectSpaceState3D.intersect_ray] gives it.
    /// The target, and anything between it and the camera, is ignored, but not a wall or an enemy that is beside it.
    /// `max_distance` is from the camera.
    ///
    /// Along a wall, the point may be farther back than the player.
    #[func(gd_self)]
    fn get_aim_hit(this: Gd<Self>, #[opt(default = 200.0)] max_distance: f64) -> VarDictionary {
        Self::aim(this, "get_aim_hit", max_distance).0
    }

    /// What a shot from a point, such as a gun's muzzle, meets first on its way to [method get_aim_point], in the form
    /// of [method get_aim_hit]. The two differ where cover blocks the gun and not the camera. If the point is
    /// inside a body, that body is hit there, with a normal of zero.
    #[func(gd_self)]
    fn get_shot_hit(mut this: Gd<Self>, from: Vector3) -> VarDictionary {
        let Some(_call) = Call::begin(&this, "get_shot_hit") else { return VarDictionary::new() };
        let camera = this.clone().upcast();
        let mut bound = this.bind_mut();
        if !bound.diagnostics.accepts("get_shot_hit", &from) {
            return VarDictionary::new();
        }
        bound.state.cast_shot(&camera, from.to_glam())
    }

    /// Rises from 0 at [member fade_distance] to 1 at the pivot. Fade the player's model by it.
    #[func(gd_self)]
    fn get_target_fade(this: Gd<Self>) -> f32 {
        read(&this, |camera| camera.state.shot.target_fade)
    }

    /// Adds to the shake, which runs from 0 to 1 and dies away by itself.
    ///
    /// It only turns the camera, so it never causes clipping.
    #[func(gd_self)]
    fn add_shake(mut this: Gd<Self>, amount: f64) {
        change(&mut this, |camera| {
            if camera.diagnostics.accepts("add_shake", &amount) {
                camera.state.rig.add_shake(amount.clamp(-1.0, 1.0) as f32);
            }
        });
    }

    /// [method add_shake] for something that happens at `position`. It falls evenly to nothing at `radius` metres from the pivot.
    #[func(gd_self)]
    fn add_shake_at(mut this: Gd<Self>, position: Vector3, amount: f64, radius: f64) {
        change(&mut this, |camera| {
            let fault = position.fault().or(amount.fault()).or(radius.fault());
            let fault = fault.or_else(|| (radius < 0.0).then(|| "the radius is negative".into()));
            if camera.diagnostics.checked("add_shake_at", fault.map_or(Ok(()), Err)).is_some() {
                let (amount, radius) = (amount.clamp(-1.0, 1.0), radius.min(Range::LARGEST));
                camera.state.rig.add_shake_at(position.to_glam(), amount as f32, radius as f32);
            }
        });
    }

    /// Recoil, in radians and signed as [method orbit]: a negative y kicks up. It moves [member yaw] and [member pitch] at
    /// once, and they return over [member kick_recovery_time], less what the player has pulled back. It is not camera input.
    #[func(gd_self)]
    fn add_kick(mut this: Gd<Self>, angles: Vector2) {
        change(&mut this, |camera| {
            if camera.diagnostics.accepts("add_kick", &angles) {
                camera.state.rig.add_kick(angles.limited(&Range::degrees(-180.0, 180.0)).to_glam());
            }
        });
    }

    /// Tells the camera that the whole world, its target included, has moved by `offset`. It carries on with no cut.
    #[func(gd_self)]
    fn shift_origin(mut this: Gd<Self>, offset: Vector3) {
        let Some(_call) = Call::begin(&this, "shift_origin") else { return };
        let mut bound = this.bind_mut();
        if !bound.diagnostics.accepts("shift_origin", &offset) {
            return;
        }
        let (state, offset) = (&mut bound.state, offset.limited(&Range::new(-1e9, 1e9)).to_glam());
        state.rig.shift_origin(offset);
        state.tracker.shift(offset);
        state.shot = state.shot.moved(offset);
        let shot = state.shot;
        drop(bound);
        if this.is_inside_tree() {
            show(this.upcast(), &shot);
        }
    }

    /// Lets the camera pass through the bodies of a Node and its descendants.
    ///
    /// GridMaps and CSG count too.
    #[func(gd_self)]
    fn add_collision_exception(mut this: Gd<Self>, node: Variant) {
        let Some(_call) = Call::begin(&this, "add_collision_exception") else { return };
        let mut camera = this.bind_mut();
        if let Ok(Some(node)) =
            node_argument::<Node>(&node, "add_collision_exception", &mut camera.diagnostics)
        {
            let node = NodeRef::to(&node);
            camera.state.obstacles.exceptions.retain(|known| *known != node && known.get().is_some());
            camera.state.obstacles.exceptions.push(node);
        }
    }

    /// Undoes [method add_collision_exception] for a Node.
    #[func(gd_self)]
    fn remove_collision_exception(mut this: Gd<Self>, node: Variant) {
        let Some(_call) = Call::begin(&this, "remove_collision_exception") else { return };
        let mut camera = this.bind_mut();
        if let Ok(Some(node)) =
            node_argument::<Node>(&node, "remove_collision_exception", &mut camera.diagnostics)
        {
            camera.state.obstacles.exceptions.retain(|known| known.id() != Some(node.instance_id()));
        }
    }

    /// The player's preferences as JSON, for an options menu. With `include_view`, also the yaw,
    /// pitch, distance and shoulder, for a saved game.
    ///
    /// Keys are property names, in the units that scripts use. `version` is 1. `preferences` has `mouse_sensitivity`,
    /// `stick_speed`, `stick_deadzone`, `stick_exponent`, `stick_acceleration_time`, `aim_sensitivity_scale`, `invert_x`,
    /// `invert_y`, `reset_mode`, `reset_delay`, `fov`, `shake_angle`, `aim_toggle`, `look_y_scale` and `motion_scale`.
    /// `view` has `yaw`, `pitch`, `distance` and `shoulder`.
    ///
    /// `reset_mode` is `off`, `cardinal`, `behind_target` or `behind_motion`, and `shoulder` is `right`, `left` or
    /// `center`. Aiming and profiles change none of these values.
    #[func(gd_self)]
    fn get_settings_json(this: Gd<Self>, #[opt(default = false)] include_view: bool) -> GString {
        let Some(_call) = Call::begin(&this, "get_settings_json") else { return GString::new() };
        let camera = this.bind();
        GString::from(&camera.settings(include_view).to_json())
    }

    /// Applies JSON from [method get_settings_json]. Any part may be missing. A fault is logged with
    /// its place, returns `ERR_PARSE_ERROR`, and changes nothing.
    ///
    /// A key that is missing or null keeps its value, and a number out of range is clamped. A byte-order mark, any line
    /// ends and any letter case are accepted. The first 16 unknown keys get a warning, and the rest applies. Malformed
    /// JSON, a wrong type, a repeated key, another version and over 1 MiB of text are faults.
    #[func(gd_self)]
    fn apply_settings_json(this: Gd<Self>, text: GString) -> Error {
        let Some(_call) = Call::begin(&this, "apply_settings_json") else { return Error::FAILED };
        Self::apply_settings(this, &text)
    }
}

impl ShoulderChaseCamera {
    fn aim(mut this: Gd<Self>, method: &'static str, reach: f64) -> (VarDictionary, Vector3) {
        let Some(_call) = Call::begin(&this, method) else { return Default::default() };
        let camera = this.clone().upcast();
        let mut bound = this.bind_mut();
        let reach =
            if bound.diagnostics.accepts(method, &reach) { reach.clamp(0.0, Range::LARGEST) } else { 0.0 };
        let ignores_shake = bound.state.aim_ignores_shake;
        let (hit, point) = bound.state.cast_aim_ray(&camera, reach as f32, ignores_shake);
        (hit, point.to_engine())
    }
}
