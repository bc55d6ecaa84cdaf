use godot::classes::theme::DataType;
use godot::classes::{Control, Font, StyleBox};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::items::{Item, items_of};

/// The properties of the inspector's Theme Overrides. A Control reads and writes any of these itself, but lists them,
/// and so saves them, only for the engine's own classes.
pub fn override_properties(control: &Gd<Control>) -> Vec<PropertyInfo> {
    let mut properties = vec![PropertyInfo::new_group("Theme Overrides", "theme_override_")];
    let mut last_kind = "";
    for (name, item) in items_of(&control.get_class().to_string()) {
        let pixels = |least| PropertyHintInfo {
            hint: PropertyHint::RANGE,
            hint_string: GString::from(&format!("{least},256,1,or_greater,suffix:px")),
        };
        let (title, kind, info) = match item {
            Item::Color(_) => ("Colors", "colors", PropertyInfo::new_export::<Color>("")),
            Item::Constant(_) => {
                ("Constants", "constants", PropertyInfo::new_export::<i64>("").with_hint_info(pixels(0)))
            }
            Item::Font => ("Fonts", "fonts", PropertyInfo::new_export::<Option<Gd<Font>>>("")),
            Item::FontSize => {
                ("Font Sizes", "font_sizes", PropertyInfo::new_export::<i64>("").with_hint_info(pixels(1)))
            }
            Item::Panel => ("Styles", "styles", PropertyInfo::new_export::<Option<Gd<StyleBox>>>("")),
        };
        let prefix = format!("theme_override_{kind}/");
        if std::mem::replace(&mut last_kind, kind) != kind {
            properties.push(PropertyInfo::new_subgroup(title, &prefix));
        }
        let mut usage = PropertyUsageFlags::EDITOR | PropertyUsageFlags::CHECKABLE;
        if is_overridden(control, item.kind(), name) {
            usage |= PropertyUsageFlags::STORAGE | PropertyUsageFlags::CHECKED;
        }
        properties.push(PropertyInfo { property_name: StringName::from(&(prefix + name)), usage, ..info });
    }
    properties
}

pub(super) fn is_overridden(control: &Control, kind: DataType, name: &str) -> bool {
    match kind {
        DataType::COLOR => control.has_theme_color_override(name),
        DataType::FONT => control.has_theme_font_override(name),
        DataType::FONT_SIZE => control.has_theme_font_size_override(name),
        DataType::STYLEBOX => control.has_theme_stylebox_override(name),
        _ => control.has_theme_constant_override(name),
    }
}
