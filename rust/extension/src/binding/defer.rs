use godot::prelude::*;

/// Runs `act` with the engine's next deferred calls, when no change of the tree is under way.
pub fn defer(act: impl FnOnce() + 'static) {
    let mut act = Some(act);
    let call = move |_: &[&Variant]| {
        if let Some(act) = act.take() {
            act();
        }
    };
    Callable::from_fn("sightline", call).call_deferred(&[]);
}
