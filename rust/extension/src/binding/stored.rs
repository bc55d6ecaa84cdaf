//! How a property's value is checked, and how it is kept.

use glam::{Vec2, Vec3, Vec3A, Vec4};
use godot::prelude::*;
use sightline_core::text::MAX_LENGTH;

use super::{Range, ToEngine, ToGlam, drop_later};

/// A value as a script gives it.
pub trait Value: Sized {
    /// Why it must be refused.
    fn fault(&self) -> Option<String> {
        None
    }

    fn limited(self, _range: &Range) -> Self {
        self
    }

    fn unless_faulty(self) -> Result<Self, String> {
        self.fault().map_or(Ok(self), Err)
    }
}

impl Value for bool {}
impl Value for StringName {}
impl Value for Callable {}

impl<T: GodotClass> Value for Option<Gd<T>> {}

impl Value for i64 {
    fn limited(self, range: &Range) -> Self {
        range.limit(self as f64) as i64
    }
}

impl Value for GString {
    fn fault(&self) -> Option<String> {
        let length = self.len();
        (length > MAX_LENGTH).then(|| format!("{length} characters is over the limit of {MAX_LENGTH}"))
    }
}

impl Value for f64 {
    fn fault(&self) -> Option<String> {
        (!self.is_finite()).then(|| format!("{self} is not a finite number"))
    }

    fn limited(self, range: &Range) -> Self {
        range.limit(self)
    }
}

macro_rules! vector_value {
    ($type:ty: $($component:ident),+) => {
        impl Value for $type {
            fn fault(&self) -> Option<String> {
                [$(self.$component),+].into_iter().find_map(|component| f64::from(component).fault())
            }

            fn limited(self, range: &Range) -> Self {
                Self { $($component: range.limit(self.$component.into()) as f32),+ }
            }
        }
    };
}

vector_value!(Vector2: x, y);
vector_value!(Vector3: x, y, z);
vector_value!(Color: r, g, b, a);

impl Value for Rect2 {
    fn fault(&self) -> Option<String> {
        self.position.fault().or_else(|| self.size.fault())
    }
}

/// A field that holds a property of the script type `V`.
pub trait Stored<V> {
    fn read(&self) -> V;
    /// Returns whether the value differs from the last.
    fn write(&mut self, value: V) -> bool;
}

macro_rules! stored_as {
    ($field:ty, $value:ty, |$stored:ident| $read:expr, |$given:ident| $write:expr) => {
        impl Stored<$value> for $field {
            fn read(&self) -> $value {
                let $stored = self;
                $read
            }

            fn write(&mut self, $given: $value) -> bool {
                std::mem::replace(self, $write) != *self
            }
        }
    };
}

stored_as!(bool, bool, |stored| *stored, |given| given);
stored_as!(f64, f64, |stored| *stored, |given| given);
stored_as!(f32, f64, |stored| (*stored).into(), |given| given as f32);
stored_as!(i32, i64, |stored| (*stored).into(), |given| given.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
// Masks: -1 is every layer.
stored_as!(u32, i64, |stored| (*stored).into(), |given| given as u32);
stored_as!(Vec2, Vector2, |stored| stored.to_engine(), |given| given.to_glam());
stored_as!(Vec3, Vector3, |stored| Vec3A::from(*stored).to_engine(), |given| given.to_glam().into());
stored_as!(Vec4, Color, |stored| stored.to_engine(), |given| given.limited(&Range::factor(1.0)).to_glam());
stored_as!(Rect2, Rect2, |stored| *stored, |given| given);
stored_as!(GString, GString, |stored| stored.clone(), |given| given);
stored_as!(StringName, StringName, |stored| stored.clone(), |given| given);

/// Whatever the old value alone kept alive may have a script.
fn replace_holder<T: PartialEq + 'static>(field: &mut T, value: T) -> bool {
    let old = std::mem::replace(field, value);
    let differs = old != *field;
    drop_later(old);
    differs
}

impl Stored<Self> for Callable {
    fn read(&self) -> Self {
        self.clone()
    }

    fn write(&mut self, callable: Self) -> bool {
        replace_holder(self, callable)
    }
}

impl<T: Inherits<Resource>> Stored<Self> for Option<Gd<T>> {
    fn read(&self) -> Self {
        self.clone()
    }

    fn write(&mut self, resource: Self) -> bool {
        replace_holder(self, resource)
    }
}

/// An enum that scripts see as numbers. The order of `ALL` is part of the scene format.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[Self];
}

impl<C: Choice> Stored<i64> for C {
    fn read(&self) -> i64 {
        C::ALL.iter().position(|choice| choice == self).unwrap_or_default() as i64
    }

    fn write(&mut self, number: i64) -> bool {
        std::mem::replace(self, C::ALL[number.clamp(0, C::ALL.len() as i64 - 1) as usize]) != *self
    }
}
