use godot::classes::Camera3D;
use godot::prelude::*;

use super::button_textures::ButtonTextures;
use super::state::PickerState;
use crate::binding::{NodeRef, Range, sightline_class};
use crate::focus::interactable::FocusInteractable3D;
use crate::input;
use crate::marker::IndicatorStyle;
use crate::view::IndicatorLayer;

sightline_class! {
    /// Finds what the player is looking at, shows a tip on it, and can lock on to it.
    ///
    /// Of the nodes in [member target_group] that are in reach and in sight, it picks the one nearest
    /// to the middle of the picture. A candidate may have `focus_label`, `focus_enabled` and
    /// `focus_priority`, each as a property or as metadata. One with a [FocusInteractable3D] under it gets a prompt.
    ///
    /// A candidate is a visible Node3D of that group, in the camera's world. It must be within [member max_angle] and
    /// [member max_distance], partly ahead of the distance origin (except for a pointer), allowed and in sight. The
    /// highest `focus_priority` wins. Within a priority, what the crosshair is on wins, however small, and otherwise the
    /// smallest angle. During a hold no rival takes the focus, unless the player turns away.
    ///
    /// `focus_label` is the tip's text. It is kept current, and translated unless the node's Auto Translate is off. If it
    /// is empty or over 4,096 characters, the node's name is used. A `focus_enabled` of false keeps a node from being
    /// picked.
    ///
    /// While its player is away, in a cutscene for example, it shows nothing and takes no input, and a lock and its grace
    /// time wait. In a pause the tip is hidden and a hold ends, but the focus and the lock stay.
    ///
    /// ```gdscript
    /// var picker: FocusPicker = $FocusPicker
    /// picker.lock_distance = 20.0
    /// picker.focus_changed.connect(func(now: Node3D, _before: Node3D) -> void: set_meta("focus", now))
    /// picker.lock_changed.connect($ShoulderChaseCamera.set_lock_on_target)
    /// ```
    #[class(tool, base = Node)]
    pub struct FocusPicker(Node, PickerState);

    properties {
        /// Off: nothing is picked, and any lock is released.
        #[export]
        enabled: bool => enabled;
        /// The group whose visible Node3Ds, in the camera's world, are the candidates.
        ///
        /// In a group of over 512 the far ones take turns. One that is teleported into reach, is scaled, gains a part or
        /// moves a mesh into reach is noticed within 0.1 s, and a move of the player at once. A part that is not drawn,
        /// such as any in a headless game, may take a minute to be found among thousands. So large a group may also notice a node up to 5 updates late, if it
        /// joins just as another leaves with no change to the tree.
        #[export]
        target_group: StringName => target_group;
        /// The reach from [member distance_origin]. 0: no limit.
        #[export]
        max_distance: f64 => config.max_distance, RANGE Range::metres(50.0);
        /// The node that reach is measured from. Unset: a [ShoulderChaseCamera]'s pivot, else the camera.
        /// It is never picked and never blocks, and what lies wholly behind it is not picked.
        #[export]
        distance_origin: NodeRef<Node3D> => distance_origin;
        /// The action of the Input Map for interactables that name none. Empty: the E key, or the pad's X.
        #[export]
        default_action: StringName => default_action;
        /// An action of the Input Map that locks and unlocks.
        ///
        /// With nothing to lock, the press is left for the rest of the game.
        #[export]
        lock_action: StringName => lock_action;

        /// The camera that looks. Unset: a [ShoulderChaseCamera] of the same scene or the same player, else the viewport's.
        /// Nothing is picked while it is not current, so a remote player's picker is silent: see [member require_current].
        /// A chase camera's picker goes on under its fixed camera, and waits through its blends and cutaways.
        ///
        /// Any other picker looks through whichever camera is current. To pick things in a close-up, add a second picker
        /// with that close-up as its camera.
        #[export_group(name = "Candidates")]
        #[export]
        camera: NodeRef<Camera3D> => camera;
        /// Off: it picks from a camera that is not current, as a server must for every player. It then reads no input,
        /// and a chase camera that it uses collides as if it were current.
        #[export]
        require_current: bool => require_current;
        /// The place in the picture that it aims through, or none.
        #[export]
        aim_mode: i64 => aim_mode, ENUM Range::choice("Center,Pointer,Position,Nearest");
        /// That place for [constant AIM_POSITION], in the camera's viewport, as `Camera3D.unproject_position` gives it.
        #[export]
        aim_position: Vector2 => aim_position;
        /// The widest angle from the aim.
        ///
        /// In an orthographic picture, an offset from the aim counts as it would at a field of view of 75°.
        #[export]
        max_angle: f64 => config.max_angle, RANGE Range::degrees(0.0, 180.0);
        /// The part of a candidate that angle and reach are measured to.
        #[export]
        measure_to: i64 => measure_to, ENUM Range::choice("Bounds,Origin");
        /// Leaves out whatever is under the player's own body, such as an item in the hand. A cockpit's
        /// switches are there too, so it is off by default.
        #[export]
        ignore_carried: bool => ignore_carried;
        /// A Callable that takes a candidate and returns whether it may be picked.
        ///
        /// One that returns nothing gets one error, and is then ignored. A filter or a getter may call the picker, but
        /// from there [method advance], [method lock], [method lock_onto], [method cycle] and [method get_candidates] do
        /// nothing.
        filter: Callable => filter;

        /// Some part of a candidate must be in clear sight of both the camera and the distance origin.
        ///
        /// Rays go to up to 24 points on its meshes, or on its collision shapes if it has none, so a sliver away from the
        /// crosshair may be missed. A skinned mesh, a sprite or a collision polygon is taken to fill the middle of its
        /// boxes. The player never blocks, and another character does not hide what is focused already.
        ///
        /// The first test of a mesh reads its triangles back from the renderer, which takes a moment for a dense one.
        /// With physics on its own thread, each test waits for the step, and nothing is in sight before the first tick.
        #[export_group(name = "Line of Sight")]
        #[export]
        line_of_sight_enabled: bool => config.line_of_sight_enabled;
        /// The physics layers that block sight. Areas, a candidate's own bodies and the floor under it never do.
        #[export(flags_3d_physics)]
        occlusion_mask: i64 => occlusion_mask;
        /// About how many rays an update spends on hidden candidates, which take turns. The focus is always
        /// tested, and [method lock], [method cycle] and [method get_candidates] test all. 0: no limit.
        #[export]
        sight_rays_per_update: i64 => config.sight_rays_per_update, RANGE Range::count(0, i32::MAX).slider(1024.0);

        /// How much nearness counts against angle: 0 is angle alone, and 1 is distance alone.
        #[export_group(name = "Choice")]
        #[export]
        distance_weight: f64 => config.distance_weight, RANGE Range::share();
        /// A rival must be this much better to take the focus, so that a trembling aim does not flicker.
        /// One that the crosshair is on needs a quarter of it at most.
        #[export]
        switch_margin: f64 => config.switch_margin, RANGE Range::degrees(0.0, 180.0).slider(0.25);

        /// The reach for [method lock] and [method cycle]. 0: [member max_distance].
        #[export_group(name = "Lock")]
        #[export]
        lock_distance: f64 => config.lock_distance, RANGE Range::metres(100.0);
        /// How long a lock survives out of sight or reach.
        #[export]
        lock_grace_time: f64 => config.lock_grace_time, RANGE Range::seconds(5.0);
        /// While locked, a flick of the right stick or the mouse moves the lock one step that way.
        ///
        /// It goes to any enemy in the picture and in reach, and does not wrap round. The stick must come back, or the
        /// mouse rest, before the next.
        #[export]
        flick_enabled: bool => config.flick_enabled;
        /// When the locked node is freed, hidden or no longer a candidate, the lock moves to the best one in the picture.
        #[export]
        lock_next_on_loss: bool => config.lock_next_on_loss;
        /// The player's [ShoulderChaseCamera] follows the lock, with no connection: its
        /// [member ShoulderChaseCamera.lock_on_target] is set.
        #[export]
        lock_camera: bool => lock_camera;

        /// Off: it reads no input. Its methods still work.
        ///
        /// It takes unhandled input, so menus come first, and consumes only the presses that it uses. It hears events,
        /// and `Input.action_press()` makes none.
        #[export_group(name = "Input")]
        #[export]
        input_enabled: bool => input_enabled;
        /// The pad that it obeys: an id, [constant JOYPAD_ANY] or [constant JOYPAD_NONE].
        #[export]
        joypad_device: i64 => config.joypad_device, ENUM Range::choice(input::JOYPADS).at_least(-2.0);
        /// Off: it ignores the keyboard, the mouse and touch, as a second player's should.
        #[export]
        keyboard_enabled: bool => config.keyboard_enabled;
        /// Multiplies every hold time, as an accessibility option. At 0 a hold is a press, unless a tap shares its key:
        /// it is then just longer than a tap.
        #[export]
        hold_scale: f64 => config.hold_scale, RANGE Range::factor(2.0);

        /// Shows the focused node's label on it.
        ///
        /// The tip is an ordinary marker, at priority 100. It stays off the layer's [member IndicatorLayer.keep_out],
        /// holds still over something that spins, and stays near the crosshair on something that fills the view. It has
        /// at most 16 lines.
        ///
        /// For a widget, its `text` has lines such as `[E] Open`, and its `value` is the hold's progress. Its
        /// `data.lines` has a Dictionary for each line, with `text`, `button` (named as in [member button_textures]),
        /// `available` and `progress`.
        #[export_group(name = "Tip")]
        #[export]
        show_tip: bool => tip.enabled;
        /// Shows the tip only while locked on, as a combat reticle is.
        #[export]
        tip_needs_lock: bool => tip.needs_lock;
        /// The layer that draws the tip and the hints, and whose markers know what is focused. Unset: the first visible one on the same camera, if there is any.
        #[export]
        indicator_layer: NodeRef<IndicatorLayer> => tip.layer;
        /// How the tip looks. Unset: the label over a corner frame.
        ///
        /// For that look in a style of your own, choose Actor Screen Bounding Box with a screen box anchor of (0.5, 0), a
        /// screen offset of (0, -8) and a pivot of (0.5, 1). Clamp it with no arrow, let it be displaced by up to 512 px,
        /// and show the frame and no icon.
        #[export]
        tip_style: Option<Gd<IndicatorStyle>> => tip.style;
        /// The tip's text, in which `%s` stands for the label, or for each interactable's text. Both are translated.
        #[export]
        tip_format: GString => tip.format;
        /// Whose names and shapes a pad's buttons have. Auto goes by the pad's own name, which Steam Input and browsers may hide.
        #[export]
        pad_family: i64 => tip.pad_family, ENUM Range::choice("Auto,Xbox,PlayStation,Nintendo");
        /// From a button's name to a Texture2D that is drawn in place of its cap. A name is a family and the word on the cap:
        /// `playstation/Square`, `xbox/X`, `nintendo/Y`, `keyboard/E`, `mouse/Left Click` or `touch/Tap`.
        #[export]
        button_textures: ButtonTextures => tip.button_textures;

        /// Candidates within this distance that are in sight, and not focused, get a small marker. 0: none does.
        #[export_group(name = "Hints")]
        #[export]
        hint_distance: f64 => config.hint_distance, RANGE Range::metres(50.0);
        /// How those markers look. Unset: a small ring.
        #[export]
        hint_style: Option<Gd<IndicatorStyle>> => hints.style;

        /// Updates in every frame. Turn it off to call [method advance] yourself.
        #[export_group(name = "Updating")]
        #[export]
        auto_update: bool => auto_update;
    }

    signals_and_constants {
        /// The focus has moved. Either node is null for none, or for one that has been freed.
        #[signal]
        pub fn focus_changed(current: Option<Gd<Node3D>>, previous: Option<Gd<Node3D>>);
        /// A lock has been taken or moved, or with null released. The target is the [LockPoint3D], if it is on one. It
        /// connects straight to `ShoulderChaseCamera.set_lock_on_target`.
        #[signal]
        pub fn lock_changed(target: Option<Gd<Node3D>>);
        /// It has activated an interactable. This follows that node's own signal, and is null if a handler has freed it.
        #[signal]
        pub fn interacted(interactable: Option<Gd<FocusInteractable3D>>);

        /// To the nearest part of the candidate's bounds, so that a wide door is picked by its edge.
        #[constant]
        const MEASURE_BOUNDS: i32 = 0;
        /// To the candidate's origin.
        #[constant]
        const MEASURE_ORIGIN: i32 = 1;

        /// Through the middle of the picture.
        #[constant]
        const AIM_CENTER: i32 = 0;
        /// Through the mouse or the last touch. Nothing is picked through the interface.
        ///
        /// Nothing is picked while the pointer is outside the picture, or before it has moved. A captured pointer aims
        /// through the middle.
        #[constant]
        const AIM_POINTER: i32 = 1;
        /// Through [member aim_position].
        #[constant]
        const AIM_POSITION: i32 = 2;
        /// There is no aim and no cone. Of what is in reach and in sight of the player's head, the nearest wins,
        /// favouring what lies the way that they last walked.
        ///
        /// What lies behind that way counts as twice as far.
        #[constant]
        const AIM_NEAREST: i32 = 3;

        /// The family is told from the pad's name.
        #[constant]
        const PAD_AUTO: i32 = 0;
        /// A, B, X and Y, with A at the bottom.
        #[constant]
        const PAD_XBOX: i32 = 1;
        /// Cross, circle, square and triangle.
        #[constant]
        const PAD_PLAYSTATION: i32 = 2;
        /// A, B, X and Y, with B at the bottom.
        #[constant]
        const PAD_NINTENDO: i32 = 3;

        /// Every pad is obeyed.
        #[constant]
        const JOYPAD_ANY: i32 = sightline_core::input::JOYPAD_ANY;
        /// No pad is.
        #[constant]
        const JOYPAD_NONE: i32 = sightline_core::input::JOYPAD_NONE;
    }
}
