use godot::classes::Material;
use godot::prelude::*;

use super::picker_argument::PickerArgument;
use super::state::InteractableState;
use crate::binding::{Range, sightline_class};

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
        /// An action of the Input Map. Empty: the E key, or the pad's X.
        #[export]
        action: StringName => action;
        /// How long the action must be held. 0: a press is enough.
        #[export]
        hold_time: f64 => hold_time, RANGE Range::seconds(5.0);
        /// Off: it has no line, and does not make its parent a candidate.
        #[export]
        enabled: bool => enabled;
        /// The group that its parent joins, by the end of the frame: a picker's [member FocusPicker.target_group]. It is
        /// taken away again only if the game had not put the parent there itself.
        #[export]
        group: StringName => group;
        /// Drawn over the parent's meshes while it is focused, in place of their Material Overlay. The meshes do not
        /// change, and an overlay that the game gives one meanwhile, such as a hit flash, shows.
        #[export]
        highlight_material: Option<Gd<Material>> => highlight_material;
    }

    signals_and_constants {
        /// The action was pressed, or held for long enough, or [method FocusPicker.interact] was called.
        #[signal]
        pub fn activated(picker: PickerArgument);
        /// A picker has begun to offer it.
        #[signal]
        pub fn focus_entered(picker: PickerArgument);
        /// That picker no longer does. It is null if it has been freed.
        #[signal]
        pub fn focus_exited(picker: PickerArgument);
    }
}
