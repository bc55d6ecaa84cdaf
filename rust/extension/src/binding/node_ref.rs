use godot::meta::ClassId;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use godot::register::property::SimpleVar;
use sightline_core::focus::NodeId;

use super::argument::{Argument, wrong_type};
use super::{Diagnostics, Stored, Value};

/// A node that may be gone. Cloning, comparing or returning a freed `Gd` panics; this does not.
pub struct NodeRef<T: GodotClass>(Option<Gd<T>>);

impl<T: Inherits<Node>> NodeRef<T> {
    pub fn to(node: &Gd<T>) -> Self {
        Self(node.is_instance_valid().then(|| node.clone()))
    }

    /// Of none if that node has been freed, or is of another class.
    pub fn by_id(id: impl Into<Option<NodeId>>) -> Self {
        Self(id.into().and_then(|id| Gd::try_from_instance_id(InstanceId::try_from_i64(id.0)?).ok()))
    }

    #[inline]
    pub fn get(&self) -> Option<&Gd<T>> {
        self.0.as_ref().filter(|node| node.is_instance_valid())
    }

    #[inline]
    pub fn get_mut(&mut self) -> Option<&mut Gd<T>> {
        self.0.as_mut().filter(|node| node.is_instance_valid())
    }

    #[inline]
    pub fn in_tree(&self) -> Option<&Gd<T>> {
        self.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }

    /// For callers that check it themselves.
    #[inline]
    pub fn maybe_freed(&self) -> Option<&Gd<T>> {
        self.0.as_ref()
    }

    /// Of the node that was assigned, even once it is freed.
    #[inline]
    pub fn id(&self) -> Option<InstanceId> {
        self.0.as_ref().map(Gd::instance_id_unchecked)
    }
}

impl<T: GodotClass> std::fmt::Debug for NodeRef<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.as_ref().map(Gd::instance_id_unchecked).fmt(formatter)
    }
}

impl<T: GodotClass> Default for NodeRef<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Inherits<Node>> Clone for NodeRef<T> {
    fn clone(&self) -> Self {
        Self(self.get().cloned())
    }
}

impl<T: Inherits<Node>> PartialEq for NodeRef<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl<T: Inherits<Node>> From<Option<Gd<T>>> for NodeRef<T> {
    fn from(node: Option<Gd<T>>) -> Self {
        Self(node.filter(Gd::is_instance_valid))
    }
}

impl<T: GodotClass> GodotConvert for NodeRef<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl<T: Inherits<Node>> ToGodot for NodeRef<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.get().cloned()
    }
}

impl<T: Inherits<Node>> FromGodot for NodeRef<T> {
    fn try_from_godot(node: Self::Via) -> Result<Self, ConvertError> {
        Ok(node.into())
    }

    fn try_from_variant(variant: &Variant) -> Result<Self, ConvertError> {
        if is_null_or_freed(variant) { Ok(Self(None)) } else { variant.try_to().map(Self) }
    }
}

impl<T: Inherits<Node>> SimpleVar for NodeRef<T> {}

impl<T: Inherits<Node> + Bounds<Exportable = bounds::Yes>> Export for NodeRef<T> {
    fn as_node_class() -> Option<ClassId> {
        Some(T::class_id())
    }
}

impl<T: GodotClass> Value for NodeRef<T> {}

/// A Variant, for the reason that [`node_argument`] gives.
impl<T: Inherits<Node>> Argument for NodeRef<T> {
    type Given = Variant;

    fn from_given(given: Variant) -> Result<Self, String> {
        Self::try_from_variant(&given).map_err(|_| wrong_type(&T::class_id().to_string(), &given))
    }
}

impl<T: Inherits<Node>> Stored<Self> for NodeRef<T> {
    fn read(&self) -> Self {
        self.clone()
    }

    fn write(&mut self, node: Self) -> bool {
        std::mem::replace(self, node) != *self
    }
}

pub(super) fn is_null_or_freed(variant: &Variant) -> bool {
    variant.is_nil() || (variant.get_type() == VariantType::OBJECT && !variant.booleanize())
}

/// Reads a method's node argument. Null or freed is quietly none; another type gets an error.
///
/// Such arguments are Variants, since typed GDScript hands a freed node to a typed parameter as a
/// dangling pointer, which nothing can check.
pub fn node_argument<T: Inherits<Node>>(
    argument: &Variant,
    method: &'static str,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Gd<T>>, ()> {
    let node = NodeRef::try_from_variant(argument);
    node.map(|node| node.0).map_err(|_| diagnostics.wrong_argument(method, T::class_id(), argument))
}

/// A node as the core names it.
pub fn node_id<T: GodotClass>(node: &Gd<T>) -> NodeId {
    NodeId(node.instance_id_unchecked().to_i64())
}
