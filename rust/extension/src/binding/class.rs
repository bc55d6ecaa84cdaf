use godot::obj::{Bounds, WithBaseField, bounds};
use godot::prelude::*;

use super::{Diagnostics, is_main_thread, post, read, run_postponed};

/// Declares a class whose properties all follow the same rules: a getter and a setter, a refusal
/// of NaN, a clamp to the range, then [`Assigned::assigned`] with the object no longer bound.
/// Both work on any thread. It also declares an enum of the properties, named after the class.
///
/// Its module needs `#[macro_use]`, and must come before the one with the constructor: godot-rust
/// passes a macro from one to the other.
///
/// A property reads `name: ScriptType => path.within.state, HINT range;` and the last part is optional.
/// `properties(by_id)` gives the class the faster setters of `setter.rs`.
macro_rules! sightline_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident($base:ident, $state:ident);

        properties $(($by_id:ident))? {$(
            $(#[$($attribute:tt)*])*
            $name:ident: $type:ty => $($path:ident).+ $(, $hint:ident $range:expr)?;
        )*}

        signals_and_constants { $($declarations:tt)* }
    ) => {
        pastey::paste! {
            #[derive(GodotClass)]
            $(#[$($class_attribute)*])*
            pub struct $class {
                base: Base<$base>,
                pub(crate) state: $state,
                pub(crate) diagnostics: $crate::binding::Diagnostics,
                unapplied: Vec<[<$class Property>]>,
                $(
                    $(#[$($attribute)*])*
                    #[var(get, set $(, hint = $hint, hint_string = $range.hint().as_str())?)]
                    $name: PhantomVar<$type>,
                )*
            }

            #[derive(Clone, Copy, PartialEq)]
            pub enum [<$class Property>] {
                $([<$name:camel>],)*
            }

            #[godot_api]
            impl $class {
                $($declarations)*

                $(
                    #[func(gd_self, rename = [<get_ $name>])]
                    fn [<read_ $name>](this: Gd<Self>) -> $type {
                        <Self as $crate::binding::Access>::read(this, [<$class Property>]::[<$name:camel>], |state| $crate::binding::Stored::read(&state.$($path).+))
                    }
                )*
            }

            impl $class {
                pub(crate) fn with_state(base: Base<$base>, state: $state) -> Self {
                    let diagnostics = $crate::binding::Diagnostics::new(stringify!($class));
                    Self { base, state, diagnostics, unapplied: Vec::new(), $($name: PhantomVar::default(),)* }
                }

                $(
                    pub fn [<set_ $name>](this: impl $crate::binding::Receiver<Self>, value: $type) {
                        let property = [<$class Property>]::[<$name:camel>];
                        <Self as $crate::binding::Access>::write(this, property, |state, diagnostics| {
                            diagnostics.accepts(stringify!($name), &value).then(|| {
                                $(let value = $crate::binding::Value::limited(value, &$range);)?
                                $crate::binding::Stored::write(&mut state.$($path).+, value)
                            })
                        });
                    }

                    #[inline]
                    fn [<take_ $name>](this: impl $crate::binding::Receiver<Self>, given: $crate::binding::Given<$type>) {
                        match <$type as $crate::binding::Argument>::from_given(given) {
                            Ok(value) => Self::[<set_ $name>](this, value),
                            Err(cause) => $crate::binding::refuse_value(stringify!($class), stringify!($name), &cause),
                        }
                    }

                    pub fn [<get_ $name>](&self) -> $type {
                        <Self as $crate::binding::Access>::read_bound(self, |state| $crate::binding::Stored::read(&state.$($path).+))
                    }
                )*
            }

            // `#[var]` wants a getter that takes `&self`, which would be bound before the thread could be
            // checked. This is where it looks up that getter's name, which the unbound one has taken,
            // and the setter's.
            #[allow(non_upper_case_globals)]
            impl [<__godot_ $class _Funcs>] {
                $(const [<get_ $name>]: &str = stringify!([<get_ $name>]);)*
                $(const [<set_ $name>]: &str = stringify!([<set_ $name>]);)*
            }

            $crate::binding::sightline_setters!($($by_id)? [$class] $($name: $type;)*);

            impl $crate::binding::Class for $class {
                type State = $state;
                type Property = [<$class Property>];

                fn state(&self) -> &$state {
                    &self.state
                }

                fn parts(&mut self) -> (&mut $state, &mut $crate::binding::Diagnostics, &mut Vec<Self::Property>) {
                    (&mut self.state, &mut self.diagnostics, &mut self.unapplied)
                }
            }
        }
    };
}
/// Registers the setters of a class that `sightline_class!` declares.
macro_rules! sightline_setters {
    ([$class:ident] $($name:ident: $type:ty;)*) => {
        pastey::paste! {
            #[godot_api(secondary)]
            impl $class {$(
                #[func(gd_self, rename = [<set_ $name>])]
                fn [<write_ $name>](this: Gd<Self>, value: $crate::binding::Given<$type>) {
                    Self::[<take_ $name>](this, value);
                }
            )*}
        }
    };
    (by_id [$class:ident] $($name:ident: $type:ty;)*) => {
        pastey::paste! {
            godot::sys::shard_execute_pre_main!({
                let mut registrations = $class::__registration_storage().lock().unwrap();
                $(
                    struct [<Set $name:camel>];

                    impl $crate::binding::Setter for [<Set $name:camel>] {
                        type Class = $class;
                        type Value = $crate::binding::Given<$type>;
                        const CLASS: &str = stringify!($class);
                        const NAME: &str = stringify!([<set_ $name>]);

                        #[inline]
                        fn set(this: InstanceId, value: Self::Value) {
                            $class::[<take_ $name>](this, value);
                        }
                    }
                    registrations.0.push($crate::binding::register_setter::<[<Set $name:camel>]>);
                )*
            });
        }
    };
}

pub(crate) use {sightline_class, sightline_setters};

/// The object whose setter is called. godot-rust also checks, at compile time only, that it could be `&mut self`.
pub trait Receiver<T: GodotClass> {
    fn id(&self) -> InstanceId;
    fn into_gd(self) -> Gd<T>;
}

impl<T: GodotClass> Receiver<T> for Gd<T> {
    fn id(&self) -> InstanceId {
        self.instance_id_unchecked()
    }

    fn into_gd(self) -> Self {
        self
    }
}

impl<T: WithBaseField> Receiver<T> for &mut T {
    fn id(&self) -> InstanceId {
        self.base().instance_id()
    }

    fn into_gd(self) -> Gd<T> {
        self.to_gd()
    }
}

impl<T: GodotClass> Receiver<T> for InstanceId {
    #[inline]
    fn id(&self) -> InstanceId {
        *self
    }

    fn into_gd(self) -> Gd<T> {
        Gd::from_instance_id(self)
    }
}

/// Finds an object again, on the main thread.
pub type Finder<T> = Box<dyn FnOnce() -> Option<Gd<T>> + Send>;

/// What the macro declares.
pub trait Class: GodotClass + Bounds<Declarer = bounds::DeclUser> {
    type State;
    type Property: Copy + PartialEq + 'static;

    fn state(&self) -> &Self::State;

    /// The last is the properties that other threads have changed, and that await [`Assigned::assigned`].
    fn parts(&mut self) -> (&mut Self::State, &mut Diagnostics, &mut Vec<Self::Property>);
}

/// Where a class keeps its properties. For one that is [`Assigned`], that is in its own state.
pub trait Access: Class {
    type Values;

    fn read_bound<R>(&self, act: impl FnOnce(&Self::Values) -> R) -> R;

    fn read<R>(this: Gd<Self>, property: Self::Property, act: impl FnOnce(&Self::Values) -> R) -> R;

    /// `write` returns whether the value differs from the last, or None if it was refused.
    fn write(
        this: impl Receiver<Self>,
        property: Self::Property,
        write: impl FnOnce(&mut Self::Values, &mut Diagnostics) -> Option<bool>,
    );
}

/// What a class does after one of its properties is set.
pub trait Assigned: Class {
    /// Changes that run no script and suit any thread. It runs on the setter's.
    fn adjust(&mut self, _property: Self::Property, _differs: bool) {}

    /// Everything else, once the value differs. It runs on the main thread if there is a finder.
    fn assigned(this: Gd<Self>, property: Self::Property);

    /// None while the object is no concern of the main thread's, as in a scene that is loading.
    fn finder(&self) -> Option<Finder<Self>>;

    /// Drops the reference that a getter was given.
    fn let_go_of(_this: Gd<Self>) {}
}

/// To learn a resource's defaults, the engine reads an instance that nothing refers to, and then deletes it
/// itself. Dropping the only reference would delete it first.
pub fn let_go_of_resource<T: Inherits<RefCounted>>(resource: Gd<T>) {
    if resource.upcast_ref::<RefCounted>().get_reference_count() == 1 {
        std::mem::forget(resource);
    }
}

pub fn node_finder<T: Inherits<Node>>(node: Gd<T>) -> Option<Finder<T>> {
    let (id, node) = (node.instance_id(), node.upcast_ref::<Node>());
    (node.is_inside_tree() || node.is_node_ready())
        .then(|| Box::new(move || Gd::try_from_instance_id(id).ok()) as _)
}

impl<T: Assigned> Access for T {
    type Values = T::State;

    fn read_bound<R>(&self, act: impl FnOnce(&T::State) -> R) -> R {
        act(self.state())
    }

    fn read<R>(this: Gd<T>, _property: T::Property, act: impl FnOnce(&T::State) -> R) -> R {
        let value = read(&this, |object| act(object.state()));
        T::let_go_of(this);
        run_postponed();
        value
    }

    fn write(
        this: impl Receiver<T>,
        property: T::Property,
        write: impl FnOnce(&mut T::State, &mut Diagnostics) -> Option<bool>,
    ) {
        let mut this = this.into_gd();
        let mut bound = this.bind_mut();
        let object = &mut *bound;
        let (state, diagnostics, _) = object.parts();
        let differs = write(state, diagnostics).inspect(|&differs| object.adjust(property, differs));
        let is_due = differs == Some(true) && (is_main_thread() || !leave_to_main_thread(object, property));
        drop(bound);
        if is_due {
            T::assigned(this, property);
        }
        run_postponed();
    }
}

/// Returns whether it did. Only the first change since the last were applied takes a lock.
#[cold]
fn leave_to_main_thread<T: Assigned>(object: &mut T, property: T::Property) -> bool {
    if object.parts().2.is_empty() {
        let Some(find) = object.finder() else { return false };
        post(move || {
            let Some(mut this) = find() else { return };
            let properties = std::mem::take(this.bind_mut().parts().2);
            for property in properties {
                if this.is_instance_valid() {
                    T::assigned(this.clone(), property);
                }
            }
        });
    }
    if !object.parts().2.contains(&property) {
        object.parts().2.push(property);
    }
    true
}
