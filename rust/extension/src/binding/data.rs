use std::cell::OnceCell;

use godot::builtin::AnyDictionary;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

use super::argument::given_as_it_is;
use super::{Stored, Value, drop_later};

/// A Dictionary of the game's, typed or not. It is shared.
#[derive(Clone, Debug)]
pub struct Data(AnyDictionary);

impl Data {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Those whose keys are text. Asking a typed Dictionary for a key of another type would log an error.
    pub fn named_values(&self) -> impl Iterator<Item = (String, Variant)> {
        let is_text =
            |key: &Variant| matches!(key.get_type(), VariantType::STRING | VariantType::STRING_NAME);
        self.0.iter_shared().filter(move |(key, _)| is_text(key)).map(|(key, value)| (key.to_string(), value))
    }

    /// The same Dictionary with one more entry, or a copy if it would not take that.
    pub fn with(&self, key: &str, value: &Variant) -> Self {
        let own = self.0.clone().try_cast_var_dictionary().ok().filter(|own| !own.is_read_only());
        let mut dictionary = own.unwrap_or_else(|| self.0.iter_shared().collect());
        dictionary.set(key, value);
        Self(dictionary.upcast_any_dictionary())
    }
}

impl Default for Data {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl GodotConvert for Data {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for Data {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone()
    }
}

impl FromGodot for Data {
    fn try_from_godot(dictionary: AnyDictionary) -> Result<Self, ConvertError> {
        Ok(Self(dictionary))
    }
}

impl SimpleVar for Data {}
impl Export for Data {}
impl Value for Data {}
given_as_it_is!(Data);

/// Made when it is first read, since few markers have one. Scripts may change it in place, so every
/// assignment counts as a change.
impl Stored<Data> for OnceCell<Data> {
    fn read(&self) -> Data {
        self.get_or_init(Data::default).clone()
    }

    fn write(&mut self, data: Data) -> bool {
        drop_later(std::mem::replace(self, data.into()));
        true
    }
}
