//! Work that can run a script but arises while something is bound or borrowed: logging, which a
//! Logger hears, and letting go of a resource, which may have a script or hold one.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

type Work = Box<dyn FnOnce()>;

thread_local! {
    // The main thread ends after the engine, when nothing of the engine's can be dropped.
    static POSTPONED: ManuallyDrop<RefCell<Vec<Work>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Runs `work` as the engine's present call into Sightline returns.
pub fn postpone(work: impl FnOnce() + 'static) {
    POSTPONED.with(|postponed| postponed.borrow_mut().push(Box::new(work)));
}

pub fn drop_later<T: 'static>(value: T) {
    postpone(move || drop(value));
}

/// Nothing may be bound or borrowed.
#[inline]
pub fn run_postponed() {
    while POSTPONED.with(|postponed| !postponed.borrow().is_empty()) {
        POSTPONED.with(|postponed| postponed.take()).into_iter().for_each(|work| work());
    }
}
