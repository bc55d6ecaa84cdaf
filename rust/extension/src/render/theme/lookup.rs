use godot::classes::theme::DataType;
use godot::classes::{Control, Theme, ThemeDb, Window};
use godot::prelude::*;

use super::overrides::is_overridden;
use crate::binding::lineage;

/// Finds the items that a game has set for a Control's own type. The engine's search cannot tell a
/// font that is set from a theme's default one, which would then hide the font of the theme's Labels.
pub struct ThemeItems<'a> {
    control: &'a Control,
    types: [GString; 2],
    /// The nearest first.
    themes: Vec<Gd<Theme>>,
}

impl<'a> ThemeItems<'a> {
    pub fn of(control: &'a Gd<Control>) -> Self {
        let themes = lineage(control.clone().upcast()).map_while(|node| match node.try_cast::<Control>() {
            Ok(control) => Some(control.get_theme()),
            Err(node) => Some(node.try_cast::<Window>().ok()?.get_theme()),
        });
        // In the editor the default theme lists every item, for the Theme editor's sake.
        let is_games_own = |theme: &Option<Gd<Theme>>| *theme != ThemeDb::singleton().get_default_theme();
        Self {
            control,
            types: [GString::from(&control.get_theme_type_variation()), control.get_class()],
            themes: themes
                .chain([ThemeDb::singleton().get_project_theme()])
                .filter(is_games_own)
                .flatten()
                .collect(),
        }
    }

    pub fn get<T: FromGodot>(&self, kind: DataType, name: &str) -> Option<T> {
        let in_themes = || {
            let mut places =
                self.themes.iter().flat_map(|theme| self.types.iter().map(move |type_| (theme, type_)));
            let (theme, type_) =
                places.find(|(theme, type_)| theme.get_theme_item_list(kind, *type_).contains(name))?;
            let type_ = StringName::from(type_);
            theme.has_theme_item(kind, name, &type_).then(|| theme.get_theme_item(kind, name, &type_))
        };
        self.overridden(kind, name).or_else(in_themes)?.try_to().ok()
    }

    fn overridden(&self, kind: DataType, name: &str) -> Option<Variant> {
        let control = self.control;
        is_overridden(control, kind, name).then(|| match kind {
            DataType::COLOR => control.get_theme_color(name).to_variant(),
            DataType::FONT => control.get_theme_font(name).to_variant(),
            DataType::FONT_SIZE => control.get_theme_font_size(name).to_variant(),
            DataType::STYLEBOX => control.get_theme_stylebox(name).to_variant(),
            _ => control.get_theme_constant(name).to_variant(),
        })
    }
}
