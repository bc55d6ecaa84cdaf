use godot::classes::Material;
use godot::prelude::*;

use super::picker_argument::PickerArgument;

use crate::binding::{NodeRef, Range, sightline_class};

pub struct InteractableState {
    pub text: GString,
    pub action: StringName,
    pub hold_time: f32,
    pub enabled: bool,
    pub available: bool,
    pub unavailable_text: GString,
    pub group: StringName,
    pub highlight_material: Option<Gd<Material>>,

    /// Its own id, for when it is freed on another thread.
    pub id: InstanceId,
    /// Whether it has only just entered the tree, and so does not yet give its parent the group.
    pub awaits_set_up: bool,
    /// Its parent, until it has left the tree for good.
    pub host: NodeRef<Node3D>,
    /// The group that it wants its parent in.
    pub joined: Option<StringName>,
    /// The pickers that have it in focus, on a screen of this machine.
    pub viewers: Vec<InstanceId>,

    /// What the editor shows.
    pub warnings: Vec<String>,
}

impl InteractableState {
    pub fn new(id: InstanceId) -> Self {
        Self {
            id,
            awaits_set_up: false,
            text: GString::new(),
            action: StringName::default(),
            hold_time: 0.0,
            enabled: true,
            available: true,
            unavailable_text: GString::new(),
            group: "focusable".into(),
            highlight_material: None,
            host: NodeRef::default(),
            joined: None,
            viewers: Vec::new(),

            warnings: Vec::new(),
        }
    }
}

sightline_class! {
    /// Something that the player can do with its parent: open a door, loot a chest, talk to a person.
    ///
    /// It makes its parent a candidate of every [FocusPicker] with the same group. While that is focused, the tip
    /// shows the text with the key or button that is bound to it, and a press emits [signal activated]. Several
    /// under one parent are several lines of one tip.
    ///
    /// ```gdscript
    /// var loot := FocusInteractable3D.new()
    /// loot.text = "Loot"
    /// loot.hold_time = 1.0
    /// loot.activated.connect(func(_picker: FocusPicker) -> void: loot.enabled = false)
    /// $Enemy.add_child(loot)
    /// ```
    #[class(tool, base = Node)]
    pub struct FocusInteractable3D(Node, InteractableState);

    properties {
        /// What the tip says, as plain text. It is translated. Empty: the parent's `focus_label`, or its name.
        #[export]
        text: GString => text;
        /// An action of the Input Map. Empty: the picker's [member FocusPicker.default_action], or else the E key or the pad's X.
        ///
        /// The line shows what is bound to it on the device that was last used, or else another of its bindings, and
        /// follows a rebinding. Moving the mouse does not change the device while a stick is in use, so a gyro keeps the
        /// pad's buttons. On desktops a physical key is named as in the player's layout. Names of over two letters are
        /// translated.
        ///
        /// On a touch screen any finger on the line presses it. If the action has the left mouse button, the line says
        /// Tap, and a finger anywhere does.
        #[export]
        action: StringName => action;
        /// How long the action must be held. 0: a press is enough.
        ///
        /// A hold needs a fresh press, and goes by the game's time. It ends if the key is released, the player turns or
        /// walks away, the line is disabled or made unavailable, the game pauses or the window loses focus.
        ///
        /// It may share its key with one that has no hold. Releasing within a quarter of a second of real time is then
        /// that one's tap, which follows [signal hold_started] and [signal hold_canceled].
        #[export]
        hold_time: f64 => hold_time, RANGE Range::seconds(5.0);
        /// Off: it has no line, and does not make its parent a candidate.
        #[export]
        enabled: bool => enabled;

        /// Off: its line stays, greyed and with no key, as for a locked door. A press then emits [signal refused].
        #[export_group(name = "Availability")]
        #[export]
        available: bool => available;
        /// What the line says while it is not [member available], such as `Needs a key`. It is translated. Empty: its [member text].
        #[export]
        unavailable_text: GString => unavailable_text;

        /// The group that its parent joins, by the end of the frame: a picker's [member FocusPicker.target_group]. It is
        /// taken away again only if the game had not put the parent there itself.
        #[export_group(name = "Focus")]
        #[export]
        group: StringName => group;
        /// Drawn over the parent's meshes while it is focused, in place of their Material Overlay. The meshes do not
        /// change, and an overlay that the game gives one meanwhile, such as a hit flash, shows.
        ///
        /// It is part of the world, so in split screen both players see it.
        #[export]
        highlight_material: Option<Gd<Material>> => highlight_material;
    }

    signals_and_constants {
        /// The action was pressed, or held for long enough, or [method FocusPicker.interact] was called.
        #[signal]
        pub fn activated(picker: PickerArgument);
        /// Its action was pressed while it is not [member available].
        #[signal]
        pub fn refused(picker: PickerArgument);
        /// Its action has gone down, and must now be held. Exactly one [signal activated] or [signal hold_canceled] follows.
        #[signal]
        pub fn hold_started(picker: PickerArgument);
        /// A hold has ended before its time. The picker is null if it has been freed.
        #[signal]
        pub fn hold_canceled(picker: PickerArgument);
        /// A picker has begun to offer it.
        #[signal]
        pub fn focus_entered(picker: PickerArgument);
        /// That picker no longer does. It is null if it has been freed.
        #[signal]
        pub fn focus_exited(picker: PickerArgument);
    }
}
