use godot::classes::Texture2D;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use sightline_core::prompt::FAMILIES;

use crate::binding::{Argument, Data, Stored, Value, drop_later};

/// A Dictionary from the names of buttons to textures. It is shared, so a game may also change it in place.
#[derive(Clone, Debug, Default)]
pub struct ButtonTextures(Data);

impl ButtonTextures {
    pub fn of(&self, button: &str) -> Option<Gd<Texture2D>> {
        self.0.named_values().find(|(name, _)| name == button)?.1.try_to().ok()
    }

    pub fn warning(&self) -> Option<String> {
        let is_known =
            |name: &str| name.split_once('/').is_some_and(|(family, _)| FAMILIES.contains(&family));
        let (name, _) = self.0.named_values().find(|(name, _)| !is_known(name))?;
        Some(format!(
            "Button Textures has \"{name}\", which is no button's name. A name is like xbox/X, and starts with one of: {}.",
            FAMILIES.join(", ")
        ))
    }
}

impl Value for ButtonTextures {
    fn fault(&self) -> Option<String> {
        if self.0.named_values().count() != self.0.count() {
            return Some("each key must be the name of a button, such as \"xbox/X\"".into());
        }
        let (name, _) =
            self.0.named_values().find(|(_, value)| value.try_to::<Option<Gd<Texture2D>>>().is_err())?;
        Some(format!("the value for \"{name}\" is not a Texture2D"))
    }
}

impl Stored<Self> for ButtonTextures {
    fn read(&self) -> Self {
        self.clone()
    }

    fn write(&mut self, textures: Self) -> bool {
        drop_later(std::mem::replace(self, textures));
        true
    }
}

impl Argument for ButtonTextures {
    type Given = Data;

    fn from_given(given: Data) -> Result<Self, String> {
        Ok(Self(given))
    }
}

impl GodotConvert for ButtonTextures {
    type Via = <Data as GodotConvert>::Via;

    fn godot_shape() -> GodotShape {
        Data::godot_shape()
    }
}

impl ToGodot for ButtonTextures {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.to_godot()
    }
}

impl FromGodot for ButtonTextures {
    fn try_from_godot(dictionary: Self::Via) -> Result<Self, ConvertError> {
        Data::try_from_godot(dictionary).map(Self)
    }
}

impl SimpleVar for ButtonTextures {}
impl Export for ButtonTextures {}
