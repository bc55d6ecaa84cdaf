use std::cell::OnceCell;

use godot::builtin::AnyDictionary;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

use super::argument::given_as_it_is;
use super::{Stored, Value, drop_later};

/// A Dictionary of the game's, typed or not. It is shared, and never looked into.
#[derive(Clone, Debug)]
pub struct Data(AnyDictionary);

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
