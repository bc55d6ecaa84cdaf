//! The Create dialog makes every new Control 40 pixels wide. A layer is given its parent's size back,
//! and a compass, radar or ring its own.

use godot::classes::{Control, EditorInterface};
use godot::prelude::*;

use crate::binding::Connection;
use crate::view::{IndicatorLayer, fill_parent, lay_out_new};

const CREATED: &str = "node_created";

/// The scene dock emits its signal as the last step of its undoable action, and so again on a redo.
/// The dock is no public class. Were it to change, a new layer would still warn of its size.
pub fn watch() -> Option<Connection> {
    let editor = EditorInterface::singleton().get_base_control()?;
    let docks = editor.find_children_ex("*").type_("SceneTreeDock").owned(false).done();
    let dock = docks.iter_shared().find(|dock| dock.has_signal(CREATED))?;
    Some(Connection::new(&dock, CREATED, |arguments| {
        match arguments.first().map(|node| node.try_to::<Gd<Control>>()) {
            Some(Ok(mut layer)) if layer.is_dynamic_class_of::<IndicatorLayer>() => fill_parent(&mut layer),
            Some(Ok(mut control)) => lay_out_new(&mut control),
            _ => {}
        }
    }))
}
