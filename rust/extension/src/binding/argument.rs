//! Which values a parameter takes, and the one error for any other.

use godot::global::{push_error, type_string};
use godot::prelude::*;
use sightline_core::text;

/// A property's type as its setter is given it.
pub trait Argument: Sized {
    type Given;

    /// The error says why it is refused.
    fn from_given(given: Self::Given) -> Result<Self, String>;
}

pub type Given<T> = <T as Argument>::Given;

/// For the types that a setter takes as they are.
macro_rules! given_as_it_is {
    ($($type:ty),+) => {$(
        impl $crate::binding::Argument for $type {
            type Given = Self;

            #[inline]
            fn from_given(given: Self) -> Result<Self, String> {
                Ok(given)
            }
        }
    )+};
}

pub(super) use given_as_it_is;

given_as_it_is!(bool, i64, f64, GString, StringName, Callable, Vector2, Vector3, Color, Rect2);

impl<T: Inherits<Resource>> Argument for Option<Gd<T>> {
    type Given = Self;

    fn from_given(given: Self) -> Result<Self, String> {
        Ok(given)
    }
}

/// One parameter of a method, as it is declared.
pub struct Parameter {
    pub name: String,
    /// Nil for a Variant.
    pub kind: VariantType,
    /// Of an object.
    pub class: String,
}

impl Parameter {
    /// Why a value cannot be passed. `converts` says whether the engine converts one type to another.
    #[inline]
    pub fn fault(&self, given: &Variant, converts: impl FnOnce(VariantType) -> bool) -> Option<String> {
        let fits = match (given.get_type(), self.kind) {
            (_, VariantType::NIL) => true,
            (VariantType::OBJECT, VariantType::OBJECT) => {
                given.try_to::<Gd<Object>>().is_ok_and(|object| object.is_class(&self.class))
            }
            (kind, wanted) if kind == wanted => true,
            // The engine would make a number of these, and black of a name that is no colour's.
            (VariantType::FLOAT, VariantType::INT) if !given.to::<f64>().is_finite() => {
                return Some(format!("{given} is not a finite number"));
            }
            (VariantType::STRING, VariantType::COLOR)
                if Color::from_string(&given.to::<GString>()).is_none() =>
            {
                return Some("the text is not the name or code of a colour".into());
            }
            (kind, _) => converts(kind),
        };
        (!fits).then(|| match self.kind {
            VariantType::OBJECT => wrong_type(&self.class, given),
            kind => wrong_type(&name_of(kind), given),
        })
    }
}

#[cold]
pub fn wrong_type(wanted: &str, given: &Variant) -> String {
    format!("its type must be {wanted}, but is {}", type_of(given))
}

pub fn type_of(value: &Variant) -> String {
    match value.try_to::<Gd<Object>>() {
        Ok(object) => object.get_class().to_string(),
        Err(_) if value.get_type() == VariantType::OBJECT => "a freed object".into(),
        Err(_) => name_of(value.get_type()),
    }
}

/// Logs at once, so nothing may be bound.
#[cold]
pub fn refuse_value(class: &str, member: &str, cause: &str) {
    let message = format!("{class}.{member}: {cause}, so it was ignored.");
    push_error(vslice![text::drawable(message.chars())]);
}

fn name_of(kind: VariantType) -> String {
    type_string(kind.ord().into()).to_string()
}
