//! One node of a widget that has a unique name. Writing to it may run its script.

use godot::classes::node::AutoTranslateMode;
use godot::classes::{Range, RichTextLabel, Texture2D};
use godot::prelude::*;
use sightline_core::text;

use crate::binding::NodeRef;

pub struct Field {
    pub name: String,
    node: NodeRef<Node>,
    is_rich: bool,
    /// What the scene gave the properties that have been written, since the instance goes on to serve other markers.
    originals: Vec<(&'static str, Variant)>,
}

impl Field {
    pub fn all_of(root: &Gd<Node>) -> Vec<Self> {
        let nodes = root.find_children("*");
        let named = nodes
            .iter_shared()
            .filter(|node| node.is_unique_name_in_owner() && node.get_owner().as_ref() == Some(root));
        let field_of = |node: Gd<Node>| Self {
            name: node.get_name().to_string(),
            is_rich: node.is_dynamic_class_of::<RichTextLabel>(),
            node: NodeRef::to(&node),
            originals: Vec::new(),
        };
        named.map(field_of).collect()
    }

    pub fn as_range(&self) -> NodeRef<Range> {
        self.node.get().and_then(|node| node.clone().try_cast().ok()).into()
    }

    /// It stays plain text.
    pub fn show_text(&mut self, text: &GString, may_translate: bool) {
        let mode = (!may_translate).then(|| AutoTranslateMode::DISABLED.ord().to_variant());
        self.write("auto_translate_mode", mode);
        if self.is_rich {
            self.write("bbcode_enabled", Some(false.to_variant()));
        }
        self.write("text", Some(text::for_label(&text.to_string()).to_variant()));
    }

    /// For text that Sightline has made, into a node that has been given some by [`Self::show_text`].
    pub fn change_text(&mut self, text: &GString) {
        self.write("text", Some(text.to_variant()));
    }

    pub fn show_color(&mut self, color: Option<Color>) {
        let property = if self.is_rich {
            "theme_override_colors/default_color"
        } else {
            "theme_override_colors/font_color"
        };
        self.write(property, color.map(|color| color.to_variant()));
    }

    /// A value of the marker's data. With none, the node is as the scene has it.
    pub fn show_value(&mut self, value: Option<Variant>, may_translate: bool) {
        let value = value.filter(|value| !value.is_nil());
        let property = value.as_ref().map(|value| match value.get_type() {
            VariantType::BOOL => "visible",
            VariantType::INT | VariantType::FLOAT if self.as_range().get().is_some() => "value",
            _ if value.try_to::<Gd<Texture2D>>().is_ok() => "texture",
            _ => "text",
        });
        for unwanted in
            ["visible", "value", "texture", "text"].into_iter().filter(|&other| Some(other) != property)
        {
            self.write(unwanted, None);
        }
        match property.zip(value) {
            Some(("text", value)) => {
                // The inspector and JSON make floats of whole numbers, and a level is not "12.0".
                let whole = value
                    .try_to::<f64>()
                    .ok()
                    .filter(|number| value.get_type() == VariantType::FLOAT && number.fract() == 0.0);
                self.show_text(
                    &whole.map_or_else(|| value.stringify(), |number| GString::from(&number.to_string())),
                    may_translate,
                );
            }
            Some((property, value)) => self.write(property, Some(value)),
            None => {}
        }
    }

    /// None gives the property back what the scene gave it.
    pub fn write(&mut self, property: &'static str, value: Option<Variant>) {
        let known = self.originals.iter().position(|original| original.0 == property);
        if value.is_some()
            && known.is_none()
            && let Some(node) = self.node.get()
        {
            self.originals.push((property, node.get(property)));
        }
        let value = value.or_else(|| Some(self.originals.swap_remove(known?).1));
        if let Some((value, node)) = value.zip(self.node.get_mut()) {
            node.set(property, &value);
        }
    }
}
