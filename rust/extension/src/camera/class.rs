use godot::classes::Camera3D;
use godot::prelude::*;

use super::profile::ShoulderChaseProfile;
use super::state::CameraState;
use crate::binding::{Direction, NodeRef, Range, sightline_class};
use crate::input;

sightline_class! {
    /// An over-the-shoulder camera that stays out of walls, and resets to a compass heading without
    /// steering the player.
    ///
    /// Add it under the player's body. It needs no input actions: a click captures the mouse, the
    /// wheel zooms, and the right stick or a finger orbits. It sets its own transform, whatever its
    /// parent does. Ask it which way the player's input points:
    ///
    /// With nothing in the way it is at `target + up * pivot_height + right(yaw) * side * shoulder_offset + back(yaw,
    /// pitch) * distance`. It updates after your `_process`, from the pose at which the target will be drawn, and catches
    /// up before drawing if a tween or a timer moves the target later. It does not follow while it is paused or disabled:
    /// call [method snap] then.
    ///
    /// Its target is the player, for pickers and layers too. Their feet are at the target's origin, and their head is at
    /// the pivot. The camera that counts is the one that was last current in the viewport. The player is away from
    /// [method blend_to], or while the game has made another camera current, until this camera's own picture is back.
    ///
    /// ```gdscript
    /// var camera: ShoulderChaseCamera = $ShoulderChaseCamera
    /// var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
    /// velocity = camera.get_move_direction(stick) * 4.0
    /// ```
    #[class(tool, base = Camera3D)]
    pub struct ShoulderChaseCamera(Camera3D, CameraState);

    properties {
        /// How far above the target's origin the camera orbits.
        ///
        /// It belongs at the head. A camera that is added in the editor takes it from its body's collision shapes, and
        /// Fit Pivot to Body does that again.
        #[export]
        pivot_height: f64 => rig.config.pivot_height, RANGE Range::metres(4.0).signed();
        /// How far behind the shoulder the camera is, with nothing in the way. It is kept between [member min_distance] and
        /// [member max_distance]. Setting it is immediate; [method zoom] eases.
        #[export]
        distance: f64 => rig.intent.distance, RANGE Range::metres(20.0);
        /// The side of the target that the camera looks past.
        #[export]
        shoulder: i64 => rig.intent.shoulder, ENUM Range::choice("Right,Left,Center");
        /// Where the camera turns when it is left alone.
        ///
        /// It turns by the shortest way. A Cardinal reset waits if it would push the camera into a wall. No reset starts
        /// while the crosshair is on a prompt, and none turns the view during a hold.
        ///
        /// In both Behind modes the heading holds through a loop or a roll. For that, Behind Motion takes a target for a
        /// vehicle while it moves along the line that it, or [member facing_node], points in.
        #[export]
        reset_mode: i64 => rig.config.reset_mode, ENUM Range::choice("Off,Cardinal,Behind Target,Behind Motion");
        /// The action that sets [member aiming] when pressed and clears it when released.
        #[export]
        aim_action: StringName => actions.aim;

        /// The node to follow. Unset: the nearest physics body above the camera in the tree, else its Node3D parent.
        ///
        /// Only its position matters, so it may turn, roll and scale freely. If it is freed, the view stays.
        #[export_group(name = "Follow")]
        #[export]
        target: NodeRef<Node3D> => target;
        /// The time in which the camera closes half of its level lag behind the target. 0: no lag.
        #[export]
        horizontal_half_life: f64 => rig.config.horizontal_half_life, RANGE Range::seconds(1.0);
        /// The same for height, which smooths stairs and jumps.
        #[export]
        vertical_half_life: f64 => rig.config.vertical_half_life, RANGE Range::seconds(1.0);
        /// The camera never trails the target by more than this.
        ///
        /// Nor does it trail so far that the pivot leaves the picture.
        #[export]
        max_follow_lag: f64 => rig.config.max_follow_lag, RANGE Range::metres(10.0);
        /// A target that moves farther than this in one update is cut to, with no flight. 0: never.
        #[export]
        teleport_distance: f64 => rig.config.teleport_distance, RANGE Range::metres(100.0);
        /// How far the target may rise or fall before the pivot follows, so that a jump does not bob the view.
        /// The pivot settles back once the height is steady.
        ///
        /// That is a quarter of a second after it steadies, so on a long slope or a lift the pivot trails until the climb
        /// ends. The zone never takes the head out of the picture, gives way in a fall to keep the feet in it, and
        /// shrinks to nothing in first person.
        #[export]
        vertical_dead_zone: f64 => rig.config.vertical_dead_zone, RANGE Range::metres(3.0);
        /// The pivot leads the target by its smoothed level velocity times this, but not while aiming or locked on.
        ///
        /// The head stays in the picture, and there is no lead in first person. Distances and reach are still measured
        /// from the player.
        #[export]
        look_ahead_time: f64 => rig.config.look_ahead_time, RANGE Range::seconds(1.0);
        /// A new [member target] is eased to over this time, and neither the old nor the new one blocks meanwhile. 0: a cut.
        #[export]
        target_blend_time: f64 => rig.config.target_blend_time, RANGE Range::seconds(3.0);
        /// Which way is up, for planets and walls. Height, yaw, pitch, resets, lock-on and [method get_move_direction]
        /// all follow it, and the heading is carried along with no twist. It is kept at unit length, and zero is refused.
        ///
        /// [method get_move_direction] and [method get_flat_basis] follow it at once. When it turns right over the
        /// picture rolls, so that forward stays forward. [member yaw] is counted from the world's north again once it is
        /// `Vector3.UP`. To restore a saved view, set it and call [method snap] first.
        ///
        /// Markers go by it too, in a cutscene as well: it is the Y of their offsets and boxes. North is the level way
        /// nearest the world's -Z, so it swings round at a pole, and a bearing is the way to set out. A radar looks
        /// straight down, so what is beyond the horizon counts as below, and a map suits only flat ground.
        #[export]
        up_direction: Direction => rig.intent.up;
        /// The time in which the picture makes half of a change of [member up_direction]. 0: at once.
        #[export]
        up_half_life: f64 => rig.config.up_half_life, RANGE Range::seconds(1.0);

        /// How far to that side, along the camera's own right, at every angle.
        #[export_group(name = "Shoulder")]
        #[export]
        shoulder_offset: f64 => rig.config.shoulder_offset, RANGE Range::metres(3.0);
        /// How long a change of shoulder takes.
        #[export]
        shoulder_swap_time: f64 => rig.config.shoulder_swap_time, RANGE Range::seconds(2.0);

        /// The heading about [member up_direction], with the sign of `rotation.y`. On level ground, 0 is north, -Z. Setting it counts as camera input.
        #[export_group(name = "Orbit")]
        #[export]
        yaw: f64 => rig.intent.yaw, RANGE Range::heading();
        /// The tilt, with the sign of `rotation.x`: negative looks down. Setting it counts as camera input.
        #[export]
        pitch: f64 => rig.intent.pitch, RANGE Range::degrees(-90.0, 90.0);
        /// The farthest that the camera looks down.
        #[export]
        min_pitch: f64 => rig.config.min_pitch, RANGE Range::degrees(-90.0, 90.0);
        /// The farthest that the camera looks up.
        #[export]
        max_pitch: f64 => rig.config.max_pitch, RANGE Range::degrees(-90.0, 90.0);
        /// The nearest zoom.
        #[export]
        min_distance: f64 => rig.config.min_distance, RANGE Range::metres(20.0);
        /// The farthest zoom.
        #[export]
        max_distance: f64 => rig.config.max_distance, RANGE Range::metres(50.0);
        /// The zoom for one notch of the wheel, or one press of a zoom action.
        #[export]
        zoom_step: f64 => controls.look.zoom_step, RANGE Range::metres(5.0);
        /// How long a zoom takes.
        #[export]
        zoom_time: f64 => rig.config.zoom_time, RANGE Range::seconds(2.0);

        /// Reads the mouse, sticks, touch and actions. It sees only input that the interface did not handle, and consumes none.
        ///
        /// A Control in the middle of the screen does not stop a captured mouse, unless it uses the events itself. It
        /// does stop the click that would capture it. An action is down while any of its buttons is, and a trigger must
        /// come half way back before it presses again.
        #[export_group(name = "Input")]
        #[export]
        input_enabled: bool => controls.enabled;
        /// When the mouse turns the camera.
        ///
        /// The camera frees a mouse that it captured when play stops: in a pause or a cutscene, with
        /// [member input_enabled] off, or when the player is freed. It captures it again when play goes on. That includes
        /// a menu that Esc opened, and a respawn: a new camera from the same scene file, or whose player has the same
        /// parent. It never frees a capture that the game made. If a browser refuses a capture, the next click makes it.
        #[export]
        mouse_look: i64 => controls.mouse_look, ENUM Range::choice("Capture,When Captured,Drag,Off");
        /// The mouse button to hold for [constant MOUSE_LOOK_DRAG].
        #[export]
        drag_button: i64 => controls.drag_button,
            ENUM Range::choice("Left:1,Right:2,Middle:3,Extra 1:8,Extra 2:9").at_least(1.0).at_most(9.0);
        /// Radians for each screen pixel that the mouse or a finger moves, at any resolution or stretch mode.
        #[export]
        mouse_sensitivity: f64 => controls.look.mouse_sensitivity,
            RANGE Range::up_from_zero(0.02, "rad/px").at_most(1.0).step(0.0001);
        /// The turn rate at full tilt.
        #[export]
        stick_speed: f64 => controls.look.stick_speed, RANGE Range::degrees_per_second(0.0);
        /// The share of the stick's tilt that does nothing.
        #[export]
        stick_deadzone: f64 => controls.look.stick_deadzone, RANGE Range::new(0.0, 0.99);
        /// The stick's response curve. 1 is straight; more gives finer control near the middle.
        #[export]
        stick_exponent: f64 => controls.look.stick_exponent, RANGE Range::new(0.1, 10.0);
        /// The time that the stick takes to reach its speed. It always stops at once.
        #[export]
        stick_acceleration_time: f64 => controls.look.stick_acceleration_time, RANGE Range::seconds(1.0);
        /// Look input, zoom, aiming and shoulder swaps run in real time, whatever `Engine.time_scale` is.
        ///
        /// Resets, profiles, blends, recoil and shake stay in the game's time.
        #[export]
        ignore_time_scale: bool => ignore_time_scale;
        /// The pad that this camera obeys, in named actions too: an id, [constant JOYPAD_ANY] or [constant JOYPAD_NONE].
        ///
        /// Keys reach every camera. `Input.action_press()` reaches only those that obey any pad.
        #[export]
        joypad_device: i64 => controls.joypad_device, ENUM Range::choice(input::JOYPADS).at_least(-2.0);
        /// One finger orbits, and two zoom.
        #[export]
        touch_enabled: bool => controls.touch_enabled;
        /// Swaps left and right for the mouse, stick and touch.
        #[export]
        invert_x: bool => controls.look.invert_x;
        /// Swaps up and down for the mouse, stick and touch.
        #[export]
        invert_y: bool => controls.look.invert_y;
        /// Multiplies looking up and down, on every device.
        ///
        /// A script's [method orbit] is not scaled.
        #[export]
        look_y_scale: f64 => controls.look.look_y_scale, RANGE Range::factor(2.0);
        /// A press of [member aim_action] starts aiming, and another ends it.
        #[export]
        aim_toggle: bool => controls.aim_toggle;
        /// The action that turns left. Empty: the right stick.
        #[export_subgroup(name = "Actions")]
        #[export]
        look_left_action: StringName => actions.look_left;
        /// The action that turns right. Empty: the right stick.
        #[export]
        look_right_action: StringName => actions.look_right;
        /// The action that looks up. Empty: the right stick.
        #[export]
        look_up_action: StringName => actions.look_up;
        /// The action that looks down. Empty: the right stick.
        #[export]
        look_down_action: StringName => actions.look_down;
        /// The action that zooms in, and goes on while held. Empty: the wheel.
        #[export]
        zoom_in_action: StringName => actions.zoom_in;
        /// The action that zooms out, and goes on while held. Empty: the wheel.
        #[export]
        zoom_out_action: StringName => actions.zoom_out;
        /// The action that calls [method swap_shoulder].
        #[export]
        swap_shoulder_action: StringName => actions.swap_shoulder;
        /// The action that calls [method reset_now].
        #[export]
        reset_action: StringName => actions.reset;
        /// The action that calls [method recenter]. It may share a lock's button: with nothing to lock, the press recentres.
        #[export]
        recenter_action: StringName => actions.recenter;

        /// The time without camera input before a reset. Moving the player is not camera input.
        ///
        /// Turning, [method orbit] and setting [member yaw] or [member pitch] are camera input, and cancel a reset.
        /// Zooming and recoil are not. The delay starts again after aiming, a lock or a suspension, and stands still in a
        /// pause.
        #[export_group(name = "Reset")]
        #[export]
        reset_delay: f64 => rig.config.reset_delay, RANGE Range::seconds(10.0);
        /// The fastest that a reset turns.
        #[export]
        reset_speed: f64 => rig.config.reset_speed, RANGE Range::degrees_per_second(1.0);
        /// How many evenly spaced headings [constant RESET_CARDINAL] chooses among.
        #[export]
        reset_heading_count: i64 => rig.config.reset_heading_count, RANGE Range::count(1, 360).slider(16.0);
        /// The yaw of the first of those headings.
        #[export]
        reset_north: f64 => rig.config.reset_north, RANGE Range::heading();
        /// A reset also returns to [member reset_pitch].
        #[export]
        reset_pitch_enabled: bool => rig.config.reset_pitch_enabled;
        /// The pitch that a reset returns to.
        #[export]
        reset_pitch: f64 => rig.config.reset_pitch, RANGE Range::degrees(-90.0, 90.0);
        /// The node whose -Z [constant RESET_BEHIND_TARGET] looks along. Unset: the target.
        #[export]
        facing_node: NodeRef<Node3D> => facing_node;
        /// Added to that node's heading: 180° for a model that faces +Z.
        #[export]
        facing_yaw_offset: f64 => rig.config.facing_yaw_offset, RANGE Range::heading();
        /// It starts behind the way that [member facing_node] or the target faces, and not at [member yaw].
        ///
        /// The reset then follows as usual, so choose Behind Target or Off for it to stay there.
        #[export]
        start_recentered: bool => start_recentered;
        /// [constant RESET_BEHIND_MOTION] holds still while the target is slower than this.
        #[export]
        reset_min_speed: f64 => rig.config.reset_min_speed, RANGE Range::up_from_zero(10.0, "m/s");
        /// In the two Behind modes, this share of the facing node's pitch is added to the view's, so that it looks up a hill.
        ///
        /// Looking back, it tilts down. [member pitch] does not change.
        #[export]
        slope_follow: f64 => rig.config.slope_follow, RANGE Range::share();
        /// Holds resets back, as during a conversation. It is never saved.
        reset_suspended: bool => rig.intent.reset_suspended;

        /// Keeps the near plane out of physics bodies, and in sight of the pivot.
        ///
        /// Under a ceiling the camera ducks by up to 20°, and no lower than the pivot. Hard against a wall it rises until
        /// it is a metre from the head or meets a ceiling, and looks about 50° down; [member pitch] does not change.
        /// It follows a wall that leans in by up to 20°, and ducks ahead of a beam.
        /// Looking up, aiming or a [member motion_scale] of 0 takes that tilt away. A shoulder swap toward a wall comes
        /// in first, and may take longer.
        ///
        /// It foresees what the orbit, the player's motion over their floor and the nearest moving scenery will bring.
        /// It cuts in for what it cannot foresee, such as the start of a fast turn. A StaticBody3D that starts to move is
        /// noticed a second later for each 1,300 in the level, so make what moves an AnimatableBody3D.
        ///
        /// It sees bodies at their physics pose, which for a fast one is up to a tick from where it is drawn. A trimesh
        /// blocks only from its solid side, and a body that the pivot is deep inside does not block. With physics on its
        /// own thread, each update waits for the step, and there is no collision before the first tick.
        #[export_group(name = "Collision")]
        #[export]
        collision_enabled: bool => obstacles.enabled;
        /// The physics layers that block the camera. The target's own bodies never do.
        #[export(flags_3d_physics)]
        collision_mask: i64 => obstacles.mask;
        /// The clearance around the camera. More is used if the near plane needs it.
        #[export]
        collision_radius: f64 => rig.config.collision_radius, RANGE Range::metres(1.0).at_most(100.0);
        /// How long the camera waits, once the way is clear, before it moves back out. It waits five times as long if
        /// it was pushed in again on its way out.
        #[export]
        collision_hold_time: f64 => rig.config.collision_hold_time, RANGE Range::seconds(2.0);
        /// How long the way back out takes.
        #[export]
        collision_recovery_time: f64 => rig.config.collision_recovery_time, RANGE Range::seconds(3.0);
        /// A pole, rail or branch that is thinner than this may pass between the camera and the pivot.
        /// The near plane still never enters it. 0: everything blocks.
        ///
        /// A thing is thin if it is under this width in two directions, so a panel or a picket fence blocks. It is
        /// measured by rays, and may be part of a larger mesh. A pole that meets the near plane head on moves the camera
        /// past it in one frame.
        #[export]
        thin_obstacle_width: f64 => rig.config.thin_obstacle_width, RANGE Range::metres(1.0).at_most(100.0);

        /// The target's meshes dissolve as the camera comes within [member fade_distance], whatever their materials. What
        /// is under the camera does not, nor does a vehicle in first person.
        ///
        /// For a large head, put the pivot at its top and raise that distance.
        ///
        /// All dissolving draws a mesh with a copy of its own shader that leaves out some pixels, which TAA blurs into a
        /// tint. The game's nodes and materials do not change, and shadows, mirrors and other views keep the whole thing.
        /// Nothing dissolves under a fixed camera, in a cutscene or in a headless game. Sprites and labels vanish once
        /// they would be half gone, and particles and GridMaps stay.
        ///
        /// The copies are compiled in a level's first seconds, and as things arrive. A StandardMaterial3D's shader is
        /// learnt in an undocumented way, which is tested on Godot 4.6.3 alone. If a shader cannot be copied, a character
        /// vanishes in every view once it would be half gone, and scenery stays whole. One thing dissolves in at most
        /// four views at once.
        #[export_group(name = "Dissolving")]
        #[export]
        fade_target: bool => fade_target;
        /// Other CharacterBody3Ds, and the bodies that they carry, do not push the camera. One that hides the player or
        /// the locked enemy, or crowds the lens, dissolves. One that the player stands on is scenery.
        ///
        /// It becomes a faint ghost, and goes altogether within about a metre of the lens. The locked enemy dissolves
        /// only there, and a character that the player is a child of never does.
        #[export]
        see_through_characters: bool => obstacles.sees_through_characters;
        /// Nodes of this group, and their descendants, do not push the camera: trees, leaves, props. The parts of them
        /// that hide the player or crowd the lens dissolve.
        ///
        /// What is level with the player's feet stays, and the locked enemy gets no window. Markers, pickers and shots
        /// still treat them as there. A MultiMesh with no Material Override shares its window with whatever else shows
        /// the same Mesh. An OccluderInstance3D does not dissolve, so leave the group out of an occlusion bake.
        #[export]
        see_through_group: StringName => obstacles.see_through_group;
        /// The distance from the pivot at which [method get_target_fade] starts to rise, and the target to dissolve.
        #[export]
        fade_distance: f64 => rig.config.fade_distance, RANGE Range::metres(5.0);

        /// Moves in and narrows the view. [member Camera3D.fov] reads zoomed meanwhile, and is restored afterwards.
        ///
        /// A value that you write to `fov` becomes the unzoomed one, so do not write back what you read. A Tween on it
        /// works. A copy or a saved scene that is made meanwhile gets the unzoomed one back as it enters the tree.
        #[export_group(name = "Aim")]
        #[export]
        aiming: bool => rig.intent.aiming;
        /// Stands in for a greater [member distance] while aiming.
        #[export]
        aim_distance: f64 => rig.config.aim_distance, RANGE Range::metres(10.0);
        /// Stands in for [member shoulder_offset] while aiming. A centred camera aims over the right.
        /// It shrinks in proportion where the camera is nearer than [member aim_distance].
        #[export]
        aim_shoulder_offset: f64 => rig.config.aim_shoulder_offset, RANGE Range::metres(3.0);
        /// Added to [member pivot_height] while aiming.
        #[export]
        aim_height_offset: f64 => rig.config.aim_height_offset, RANGE Range::metres(2.0).signed();
        /// The physics layers that [method get_aim_point] and [method get_aim_hit] meet.
        ///
        /// Collision exceptions are met too.
        #[export(flags_3d_physics)]
        aim_mask: i64 => aim_mask;
        /// Multiplies the field of view while aiming.
        #[export]
        aim_fov_scale: f64 => rig.config.aim_fov_scale, RANGE Range::factor(2.0).at_least(0.01);
        /// How long it takes to start or stop aiming.
        #[export]
        aim_time: f64 => rig.config.aim_time, RANGE Range::seconds(2.0);
        /// Multiplies mouse, stick and touch input while aiming.
        #[export]
        aim_sensitivity_scale: f64 => rig.config.aim_sensitivity_scale, RANGE Range::factor(2.0);
        /// Starting or ending an aim, or swapping shoulder in one, turns the camera to keep the crosshair on what it was on.
        ///
        /// A point under 1.5 m from the player is only partly kept.
        #[export]
        aim_keeps_point: bool => rig.config.aim_keeps_point;
        /// [method get_aim_point] and [method get_aim_hit] use the view without its shake.
        #[export]
        aim_ignores_shake: bool => aim_ignores_shake;
        /// How long the view takes to return from [method add_kick].
        #[export]
        kick_recovery_time: f64 => rig.config.kick_recovery_time, RANGE Range::seconds(2.0);
        /// The camera turns to keep this node and the player in view, and ignores look input. Forward is then at it.
        /// A picker sets this if its [member FocusPicker.lock_camera] is on.
        ///
        /// It follows the enemy's body and hardly its animation, and holds its bearing as the enemy passes close by. It
        /// swings along a wall or rises, and looks over whichever shoulder has room, even if [member shoulder] is Center.
        /// It backs off from a giant by up to 2.5 m, and looks up to 25° above the head for a flyer. One that is nearly
        /// overhead may be beyond [member max_pitch]. Afterwards the shoulder, distance and pitch ease back, and the
        /// heading stays.
        #[export]
        lock_on_target: NodeRef<Node3D> => lock_on.node;
        /// The fastest that a lock turns the camera. 0: its own comfortable limit, of 270° a second.
        #[export]
        lock_on_max_speed: f64 => rig.config.lock_on_max_speed, RANGE Range::degrees_per_second(0.0);

        /// The node that a stick is helped to stay on. The mouse is never helped. A [FocusPicker] can choose it.
        ///
        /// Nor are a finger and [method orbit], and the view never moves by itself. Keys that are bound to the look
        /// actions count as a stick.
        #[export_group(name = "Aim Assist")]
        #[export]
        aim_assist_target: NodeRef<Node3D> => aim_assist.node;
        /// There is help only while the middle of that node is within this angle of the crosshair.
        #[export]
        aim_assist_angle: f64 => rig.config.aim_assist_angle, RANGE Range::degrees(0.0, 180.0).slider(30f64.to_radians());
        /// The share by which the stick slows there.
        #[export]
        aim_assist_slowdown: f64 => rig.config.aim_assist_slowdown, RANGE Range::share();
        /// The share of the node's movement that the view takes up, while either stick is in use.
        #[export]
        aim_assist_pull: f64 => rig.config.aim_assist_pull, RANGE Range::share();

        /// The widest swing at full shake. 0 turns shake off.
        #[export_group(name = "Shake")]
        #[export]
        shake_angle: f64 => rig.config.shake_angle, RANGE Range::degrees(0.0, 90.0);
        /// Swings in a second.
        #[export]
        shake_frequency: f64 => rig.config.shake_frequency, RANGE Range::up_from_zero(60.0, "Hz");
        /// How much of full shake dies away in a second.
        #[export]
        shake_decay: f64 => rig.config.shake_decay, RANGE Range::up_from_zero(10.0, "/s");
        /// For a player who is prone to motion sickness. It scales shake, profiles' roll and change of field of view, and the tilt at a wall.
        /// Aiming and recoil are play, and stay.
        #[export]
        motion_scale: f64 => rig.config.motion_scale, RANGE Range::share();

        /// A room's camera, under which play goes on. The picture blends to it, and back when it is unset or freed. Movement
        /// then goes by it, and pickers pick by nearness. That of a [ShoulderChaseZone3D] comes first.
        ///
        /// A spawn, a step of over [member teleport_distance] or [method snap] always cuts. Look and zoom input are
        /// ignored, and a captured mouse stays captured. Flicks go by the picture. The picture follows that camera if it
        /// moves, and [method blend_from] comes back to it.
        ///
        /// If the game makes a third camera current, the room waits until this one or its own is current again. A chase
        /// camera in another viewport stays current, and takes on the room camera's place and field of view.
        #[export_group(name = "Fixed Camera")]
        #[export]
        fixed_camera: NodeRef<Camera3D> => director.fixed_camera;
        /// How long the picture takes to get to a fixed camera, or back. 0 is a cut.
        #[export]
        fixed_blend_time: f64 => director.fixed_blend_time, RANGE Range::seconds(3.0);

        /// A profile to see in the editor, with the camera's Preview box ticked. A running game ignores it.
        #[export_group(name = "Editor")]
        #[export]
        preview_profile: Option<Gd<ShoulderChaseProfile>> => preview.profile;

        /// Updates in every frame. Turn it off to call [method advance] yourself.
        #[export_group(name = "Updating")]
        #[export]
        auto_update: bool => auto_update;
    }

    signals_and_constants {
        /// A reset has begun to turn toward the yaw `heading`.
        #[signal]
        pub fn reset_started(heading: f64);
        /// A reset has landed. One that is cancelled does not emit this.
        #[signal]
        pub fn reset_finished();
        /// A blend has arrived, or the game has cut to another camera in the middle of it. One that a
        /// new blend takes over does not emit this.
        #[signal]
        pub fn blend_finished();
        /// [member shoulder] has changed.
        #[signal]
        pub fn shoulder_changed(shoulder: i64);

        /// The camera looks past the target's right.
        #[constant]
        const SHOULDER_RIGHT: i32 = 0;
        /// The camera looks past the target's left.
        #[constant]
        const SHOULDER_LEFT: i32 = 1;
        /// The camera is straight behind the target.
        #[constant]
        const SHOULDER_CENTER: i32 = 2;

        /// A click captures the pointer, and `ui_cancel` frees it.
        #[constant]
        const MOUSE_LOOK_CAPTURE: i32 = 0;
        /// The mouse turns the camera while the game has it captured.
        #[constant]
        const MOUSE_LOOK_WHEN_CAPTURED: i32 = 1;
        /// The mouse turns the camera while [member drag_button] is held.
        #[constant]
        const MOUSE_LOOK_DRAG: i32 = 2;
        /// The camera ignores the mouse, and its wheel too.
        #[constant]
        const MOUSE_LOOK_OFF: i32 = 3;

        /// The camera stays where it is left.
        #[constant]
        const RESET_OFF: i32 = 0;
        /// The camera turns to the nearest preset heading.
        #[constant]
        const RESET_CARDINAL: i32 = 1;
        /// The camera keeps turning to look the way that the target faces.
        #[constant]
        const RESET_BEHIND_TARGET: i32 = 2;
        /// The camera keeps turning to look the way that the target moves.
        #[constant]
        const RESET_BEHIND_MOTION: i32 = 3;

        /// Every pad turns the camera.
        #[constant]
        const JOYPAD_ANY: i32 = sightline_core::input::JOYPAD_ANY;
        /// No pad turns the camera.
        #[constant]
        const JOYPAD_NONE: i32 = sightline_core::input::JOYPAD_NONE;
    }
}
