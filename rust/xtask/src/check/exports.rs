//! Whether an export from this machine takes the right library.

use anyhow::{Result, ensure};

use crate::cross::Target;
use crate::export;
use crate::files::{self, Tree};
use crate::package::archive;
use crate::project::Project;

/// The editor only looks at a template's architecture and copies it, so the library stands in for one.
pub fn check(target: Target, project: &Project, addon: &Tree) -> Result<String> {
    let ((os, architecture), name) = (target.tags(), target.library());
    let library = &addon[&name];
    let template =
        project.folder.with_file_name(format!("template.{}", if os == "macos" { "zip" } else { "exe" }));
    let bundle = || {
        let contents = [
            ("MacOS/godot_macos_release.universal".into(), library.clone()),
            ("Info.plist".into(), b"<plist/>".into()),
        ];
        archive::pack(&files::under("macos_template.app/Contents", contents.into()))
    };
    files::write(&template, &if os == "macos" { bundle()? } else { library.clone() })?;
    export::export(project, os, architecture, &template, "")?;
    let shipped = files::read_tree(&export::folder_of(project), |path| path.contains("sightline"))?;
    let is_right =
        |(path, contents): (&String, &Vec<u8>)| path.ends_with(&name["bin/".len()..]) && contents == library;
    ensure!(shipped.len() == 1 && shipped.iter().all(is_right), "it holds {:?}", shipped.keys());
    Ok(format!("it holds {}", shipped.into_keys().collect::<String>()))
}
