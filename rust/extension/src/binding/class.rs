use godot::obj::{Bounds, WithBaseField, bounds};
use godot::prelude::*;

use super::{is_main_thread, post, run_postponed};

/// Declares a class whose properties all follow the same rules: a getter and a setter, a refusal
/// of NaN, a clamp to the range, then [`Assigned::assigned`] with the object no longer bound.
/// Both work on any thread.
///
/// Its module needs `#[macro_use]`, and must come before the one with the constructor: godot-rust
/// passes a macro from one to the other.
///
/// A property reads `name: ScriptType => path.within.state, HINT range;` and the last part is optional.
macro_rules! sightline_class {
    (
        $(#[$($class_attribute:tt)*])*
        pub struct $class:ident($base:ident, $state:ident);

        properties {$(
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
                unapplied: Vec<&'static str>,
                $(
                    $(#[$($attribute)*])*
                    #[var(get, set $(, hint = $hint, hint_string = $range.hint().as_str())?)]
                    $name: PhantomVar<$type>,
                )*
            }

            #[godot_api]
            impl $class {
                $($declarations)*

                $(
                    #[func(gd_self, rename = [<get_ $name>])]
                    fn [<read_ $name>](this: Gd<Self>) -> $type {
                        let value = $crate::binding::read(&this, Self::[<get_ $name>]);
                        $crate::binding::Assigned::let_go_of(this);
                        $crate::binding::run_postponed();
                        value
                    }

                    #[func(gd_self)]
                    pub fn [<set_ $name>](this: impl $crate::binding::Receiver<Self>, value: $type) {
                        $crate::binding::assign(this.into_gd(), stringify!($name), |bound| {
                            bound.diagnostics.accepts(stringify!($name), &value).then(|| {
                                $(let value = $crate::binding::Value::limited(value, &$range);)?
                                $crate::binding::Stored::write(&mut bound.state.$($path).+, value)
                            })
                        });
                    }
                )*
            }

            impl $class {
                pub(crate) fn with_state(base: Base<$base>, state: $state) -> Self {
                    let diagnostics = $crate::binding::Diagnostics::new(stringify!($class));
                    Self { base, state, diagnostics, unapplied: Vec::new(), $($name: PhantomVar::default(),)* }
                }

                $(
                    pub fn [<get_ $name>](&self) -> $type {
                        $crate::binding::Stored::read(&self.state.$($path).+)
                    }
                )*
            }

            // `#[var]` wants a getter that takes `&self`, which would be bound before the thread could be
            // checked. This is where it looks up that getter's name, which the unbound one has taken.
            #[allow(non_upper_case_globals)]
            impl [<__godot_ $class _Funcs>] {
                $(const [<get_ $name>]: &str = stringify!([<get_ $name>]);)*
            }

            impl $crate::binding::Shared for $class {
                fn unapplied(&mut self) -> &mut Vec<&'static str> {
                    &mut self.unapplied
                }
            }
        }
    };
}
pub(crate) use sightline_class;

/// Finds an object again, on the main thread.
pub type Finder<T> = Box<dyn FnOnce() -> Option<Gd<T>> + Send>;

/// What a class does after one of its properties is set.
pub trait Assigned: GodotClass {
    /// Changes to its own state alone. It runs on the setter's thread.
    fn adjust(&mut self, _property: &'static str, _differs: bool) {}

    /// Everything else, once the value differs. It runs on the main thread if there is a finder.
    fn assigned(this: Gd<Self>, property: &'static str);

    /// None while the object is no concern of the main thread's, as in a scene that is loading.
    fn finder(&self) -> Option<Finder<Self>>;

    /// Drops the reference that a getter was given.
    fn let_go_of(_this: Gd<Self>) {}
}

pub trait Shared: Assigned + Bounds<Declarer = bounds::DeclUser> {
    /// The properties that other threads have changed, and that await [`Assigned::assigned`].
    fn unapplied(&mut self) -> &mut Vec<&'static str>;
}

pub fn node_finder<T: Inherits<Node>>(node: Gd<T>) -> Option<Finder<T>> {
    let (id, node) = (node.instance_id(), node.upcast_ref::<Node>());
    (node.is_inside_tree() || node.is_node_ready())
        .then(|| Box::new(move || Gd::try_from_instance_id(id).ok()) as _)
}

/// `write` returns whether the value differs from the last, or None if it was refused.
#[inline]
pub fn assign<T: Shared>(
    mut this: Gd<T>,
    property: &'static str,
    write: impl FnOnce(&mut T) -> Option<bool>,
) {
    let mut bound = this.bind_mut();
    let object = &mut *bound;
    let differs = write(object).inspect(|&differs| object.adjust(property, differs));
    let is_due = differs == Some(true) && (is_main_thread() || !leave_to_main_thread(object, property));
    drop(bound);
    if is_due {
        T::assigned(this, property);
    }
    run_postponed();
}

/// Returns whether it did. Only the first change since the last were applied takes a lock.
#[cold]
fn leave_to_main_thread<T: Shared>(object: &mut T, property: &'static str) -> bool {
    if object.unapplied().is_empty() {
        let Some(find) = object.finder() else { return false };
        post(move || {
            let Some(mut this) = find() else { return };
            let properties = std::mem::take(this.bind_mut().unapplied());
            for property in properties {
                if this.is_instance_valid() {
                    T::assigned(this.clone(), property);
                }
            }
        });
    }
    if !object.unapplied().contains(&property) {
        object.unapplied().push(property);
    }
    true
}

/// Setters take an unbound `Gd`, so that they can emit signals. godot-rust also checks, at compile
/// time only, that they could take `&mut self`.
pub trait Receiver<T: GodotClass> {
    fn into_gd(self) -> Gd<T>;
}

impl<T: GodotClass> Receiver<T> for Gd<T> {
    fn into_gd(self) -> Gd<T> {
        self
    }
}

impl<T: WithBaseField> Receiver<T> for &mut T {
    fn into_gd(self) -> Gd<T> {
        self.to_gd()
    }
}
