use godot::classes::node::InternalMode;
use godot::obj::WithBaseField;
use godot::prelude::*;

/// Declares a class whose properties all follow the same rules: a getter and a setter, a refusal
/// of NaN, a clamp to the range, then [`Assigned::assigned`] with the object no longer bound.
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
                pub(crate) complaints: $crate::support::Complaints,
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
                    #[func]
                    pub fn [<get_ $name>](&self) -> $type {
                        $crate::support::Stored::read(&self.state.$($path).+)
                    }

                    #[func(gd_self)]
                    pub fn [<set_ $name>](this: impl $crate::support::Receiver<Self>, value: $type) {
                        let mut this = this.into_gd();
                        let mut bound = this.bind_mut();
                        if !bound.complaints.accepts(stringify!($name), &value) {
                            return;
                        }
                        $(let value = $crate::support::Value::limited(value, &$range);)?
                        let differs = $crate::support::Stored::write(&mut bound.state.$($path).+, value);
                        drop(bound);
                        $crate::support::Assigned::assigned(this, stringify!($name), differs);
                    }
                )*
            }

            impl $class {
                pub(crate) fn with_state(base: Base<$base>, state: $state) -> Self {
                    let complaints = $crate::support::Complaints::new(stringify!($class));
                    Self { base, state, complaints, $($name: PhantomVar::default(),)* }
                }
            }
        }
    };
}
pub(crate) use sightline_class;

/// What a class does after one of its properties is set. It may run on a loading thread.
pub trait Assigned: GodotClass {
    fn assigned(this: Gd<Self>, property: &'static str, differs: bool);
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

/// Finds or adds an internal child. A reload of the extension runs constructors again on live nodes.
pub fn hidden_child(mut parent: Gd<Node>, role: &str, create: impl FnOnce() -> Gd<Node>) -> Gd<Node> {
    let name = hidden_name(&parent, role);
    parent.get_node_or_null(&name).unwrap_or_else(|| {
        let mut child = create();
        child.set_name(&name);
        parent.add_child_ex(&child).internal(InternalMode::FRONT).done();
        child
    })
}

/// A game that gives every descendant an owner saves hidden children too. With the parent's id in
/// the name, such a copy neither clashes with the real child nor passes for it.
pub fn hidden_name(parent: &Gd<Node>, role: &str) -> String {
    format!("{role}{}", parent.instance_id())
}
