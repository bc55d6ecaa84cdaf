//! What is known of a resource or a node is kept once, for as long as anyone holds it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::thread::LocalKey;

pub(super) type Known<K, V> = RefCell<HashMap<K, Weak<V>>>;

/// `create` may run scripts.
pub(super) fn shared<K: Eq + std::hash::Hash, V>(
    known: &'static LocalKey<Known<K, V>>,
    key: K,
    create: impl FnOnce() -> V,
) -> Rc<V> {
    known.with_borrow(|known| known.get(&key).and_then(Weak::upgrade)).unwrap_or_else(|| {
        let value = Rc::new(create());
        known.with_borrow_mut(|known| {
            // Sweeping only when the map would grow keeps it both bounded and cheap.
            if known.len() == known.capacity() {
                known.retain(|_, value| value.strong_count() > 0);
                known.reserve(known.len());
            }
            known.insert(key, Rc::downgrade(&value));
        });
        value
    })
}
