//! A colour that is transparent by default is unset. Its picker opens opaque, or whatever was chosen in
//! it would show nothing.

#![allow(clippy::too_many_arguments, reason = "the engine gives `parse_property` its arguments")]

use std::cell::Cell;

use godot::classes::{ColorPickerButton, EditorInspector, EditorInspectorPlugin, IEditorInspectorPlugin};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};

use crate::indicator_3d::Indicator3D;
use crate::marker::IndicatorStyle;

thread_local! {
    /// Asking for the usual editor of a property asks every plugin again.
    static IS_ASKING: Cell<bool> = const { Cell::new(false) };
}

#[derive(GodotClass)]
#[class(internal, tool, init, base = EditorInspectorPlugin)]
pub struct SightlineColorInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for SightlineColorInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        let has_any = |object: Gd<Object>| {
            object.is_dynamic_class_of::<Indicator3D>() || object.is_dynamic_class_of::<IndicatorStyle>()
        };
        !IS_ASKING.get() && object.is_some_and(has_any)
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
        let may_be_unset = ["bar_color", "text_color", "bar_trail_color"].iter().any(|&color| name == color);
        let Some(object) = object.filter(|_| may_be_unset) else { return false };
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
        let Some(editor) = editor else { return false };
        for button in
            editor.find_children_ex("*").type_("ColorPickerButton").owned(false).done().iter_shared()
        {
            let mut button = button.cast::<ColorPickerButton>();
            let open = this.callable("open_opaque").bind(vslice![button]);
            button.connect("pressed", &open);
        }
        this.add_property_editor(&name, &editor);
        true
    }
}

#[godot_api]
impl SightlineColorInspector {
    /// Only the picker changes, so closing it with nothing chosen leaves the property as it was.
    #[func]
    fn open_opaque(button: Gd<ColorPickerButton>) {
        if let Some(mut picker) = button.get_picker().filter(|picker| picker.get_pick_color().a == 0.0) {
            picker.set_pick_color(Color::WHITE);
        }
    }
}
