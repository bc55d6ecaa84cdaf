//! Hands the in-editor help to `cargo xtask reference`. The engine has no way to export an extension's.

use std::path::PathBuf;

use godot::prelude::*;

pub fn write_if_asked() {
    let Some(folder) = std::env::var_os("SIGHTLINE_HELP_FOLDER").map(PathBuf::from) else { return };
    for (number, xml) in godot::docs::__gather_xml_docs().enumerate() {
        if let Err(error) = std::fs::write(folder.join(format!("{number}.xml")), xml) {
            godot_error!("Sightline: cannot write the help to {}: {error}", folder.display());
        }
    }
}
