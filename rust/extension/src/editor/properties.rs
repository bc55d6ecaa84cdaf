//! The rows of Sightline's own properties in the inspector. Each is the usual one, with small mends.

#![allow(clippy::too_many_arguments, reason = "the engine gives `parse_property` its arguments")]

use std::cell::Cell;

use godot::classes::{
    Button, ClassDb, ColorPickerButton, EditorInspector, EditorInspectorPlugin, EditorProperty,
    IEditorInspectorPlugin,
};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};

use super::classes::is_ours;
use super::{labels, pivot, unset_colors};

thread_local! {
    /// Asking for the usual editor of a property asks every plugin again.
    static IS_ASKING: Cell<bool> = const { Cell::new(false) };
}

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorInspectorPlugin)]
pub struct SightlinePropertyInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for SightlinePropertyInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        !IS_ASKING.get() && object.is_some_and(|object| is_ours(&object))
    }

    #[func(gd_self)]
    fn parse_property(
        mut this: Gd<Self>,
        object: Option<Gd<Object>>,
        kind: VariantType,
        name: GString,
        hint: PropertyHint,
        hint_text: GString,
        usage: PropertyUsageFlags,
        is_wide: bool,
    ) -> bool {
        let Some(object) = object.filter(|object| declares(object, &name)) else { return false };
        IS_ASKING.set(true);
        let editor = EditorInspector::instantiate_property_editor_ex(
            &object,
            kind,
            &name,
            hint,
            &hint_text,
            usage.ord() as u32,
        )
        .wide(is_wide)
        .done();
        IS_ASKING.set(false);
        let Some(mut editor) = editor else { return false };
        let fit_label = this.callable("fit_label").bind(vslice![editor]);
        editor.connect("resized", &fit_label);
        if unset_colors::NAMES.iter().any(|&color| name == color) {
            for mut button in unset_colors::buttons_of(&editor).iter_shared() {
                let open = this.callable("open_opaque").bind(vslice![button]);
                button.connect("pressed", &open);
            }
        }
        this.add_property_editor(&name, &editor);
        if name == pivot::PROPERTY {
            let mut button = Button::new_alloc();
            button.set_text("Fit Pivot to Body");
            button.set_tooltip_text(
                "Puts the pivot at the head of the collision shapes of the body that the camera follows.",
            );
            button.set_disabled(pivot::of(&object.to_variant()).is_none());
            button.connect("pressed", &this.callable("fit_pivot").bind(vslice![object]));
            this.add_custom_control(&button);
        }
        true
    }
}

#[godot_api]
impl SightlinePropertyInspector {
    #[func]
    fn open_opaque(button: Gd<ColorPickerButton>) {
        unset_colors::open_opaque(&button);
    }

    #[func]
    fn fit_label(mut editor: Gd<EditorProperty>) {
        labels::fit(&mut editor);
    }

    #[func]
    fn fit_pivot(camera: Variant) {
        pivot::fit_with_undo(&camera);
    }
}

/// False for what it inherits from the engine, which other plugins may have rows of their own for.
fn declares(object: &Gd<Object>, property: &GString) -> bool {
    let class = StringName::from(&object.get_class());
    property.begins_with("theme_override_")
        || ClassDb::singleton()
            .class_has_method_ex(&class, &format!("get_{property}"))
            .no_inheritance(true)
            .done()
}
