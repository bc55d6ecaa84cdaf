use godot::meta::ClassId;
use godot::meta::conv::ByValue;
use godot::meta::shape::{ClassHeritage, GodotShape};
use godot::prelude::*;

use crate::binding::NodeRef;

/// A FocusPicker to scripts. That class imports this one, so it is named here and not imported.
#[derive(Clone, Debug)]
pub struct PickerArgument(pub NodeRef<Node>);

impl GodotConvert for PickerArgument {
    type Via = Option<Gd<Node>>;

    fn godot_shape() -> GodotShape {
        let class_id = ClassId::new_dynamic("FocusPicker");
        GodotShape::Class { class_id, heritage: ClassHeritage::Node, is_nullable: true }
    }
}

impl ToGodot for PickerArgument {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.get().cloned()
    }
}

impl FromGodot for PickerArgument {
    fn try_from_godot(node: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(node.into()))
    }
}
