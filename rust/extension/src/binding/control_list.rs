use godot::builtin::AnyArray;
use godot::classes::Control;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

use super::argument::{given_as_it_is, type_of};
use super::node_ref::is_null_or_freed;
use super::{NodeRef, Stored, Value};

/// An `Array[Control]` whose elements may be null or freed, and that takes an untyped array too.
#[derive(Clone, Debug)]
pub struct ControlList(AnyArray);

type TypedControls = Array<Option<Gd<Control>>>;

impl ControlList {
    pub fn controls(&self) -> impl Iterator<Item = NodeRef<Control>> {
        self.0.iter_shared().map(|element| element.try_to().unwrap_or_default())
    }
}

impl Default for ControlList {
    fn default() -> Self {
        Self(TypedControls::new().upcast_any_array())
    }
}

impl GodotConvert for ControlList {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        TypedControls::godot_shape()
    }
}

impl ToGodot for ControlList {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone()
    }
}

impl FromGodot for ControlList {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array))
    }
}

impl SimpleVar for ControlList {}

impl Export for ControlList {}

given_as_it_is!(ControlList);

impl Value for ControlList {
    fn fault(&self) -> Option<String> {
        let stranger = self.0.iter_shared().find(|element| element.try_to::<NodeRef<Control>>().is_err())?;
        Some(format!("it must hold only Controls, but has an element of type {}", type_of(&stranger)))
    }
}

impl Stored<ControlList> for ControlList {
    /// Freed elements become null: the engine would follow their pointers in `duplicate()`, and crash.
    fn read(&self) -> Self {
        let list = if self.0.is_read_only() { self.0.duplicate_shallow() } else { self.0.clone() };
        if let Ok(mut typed) = list.clone().try_cast_array::<Option<Gd<Control>>>() {
            for index in (0..list.len()).filter(|&index| is_null_or_freed(&list.at(index))) {
                typed.set(index, Gd::null_arg());
            }
        }
        Self(list)
    }

    /// A typed array is shared, so that `keep_out.append()` works. Any other is copied into one.
    fn write(&mut self, list: Self) -> bool {
        let typed = list.0.clone().try_cast_array::<Option<Gd<Control>>>();
        let typed = typed.unwrap_or_else(|_| list.controls().map(|control| control.get().cloned()).collect());
        self.0 = typed.upcast_any_array();
        true
    }
}
