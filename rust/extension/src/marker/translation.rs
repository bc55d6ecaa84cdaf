use godot::prelude::*;
use sightline_core::marker::Key;

use super::store::{SharedStore, Store};

/// Translates the text that is new, or all of it. A Translation may be a script, which may free `layer`.
pub fn translate<T: Inherits<Node>>(shared: &SharedStore, layer: &Gd<T>, is_new_language: bool) {
    let mut store = shared.borrow_mut();
    let mut keys = std::mem::take(&mut store.untranslated);
    if is_new_language {
        keys = store.layer.markers.keys().to_vec();
    }
    let due: Vec<_> = keys.into_iter().filter_map(|key| Some((key, translatable(&store, key)?))).collect();
    drop(store);
    for (key, text) in due.into_iter().take_while(|_| layer.is_instance_valid()) {
        let label = layer.upcast_ref::<Node>().atr(&text);
        let store = &mut *shared.borrow_mut();
        if translatable(store, key) == Some(text)
            && let Some((index, entry)) = store.entry_mut(key)
        {
            let extras = entry.extras.get_or_insert_default();
            (extras.label, extras.revision) = (label, extras.revision + 1);
            store.layer.markers.invalidate_shape(index);
        }
    }
}

fn translatable(store: &Store, key: Key) -> Option<GString> {
    let properties = &store.owner_at(store.index_of(key)?)?.record.lock().properties;
    (properties.auto_translate && !properties.text.is_empty()).then(|| properties.text.clone())
}
