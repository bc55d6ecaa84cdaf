//! A scratch project under target/, so that tests and their settings never touch godot_project.

use std::fs::File;

use anyhow::{Result, ensure};

use crate::files::{self, Tree};
use crate::godot::Godot;
use crate::project::Project;
use crate::{addon, workspace};

pub struct Stage<'a> {
    pub project: Project<'a>,
    _lock: File,
}

impl<'a> Stage<'a> {
    /// Brings the stage for `purpose` up to date with `contents`, and imports it if need be.
    pub fn prepare(godot: &'a Godot, purpose: &str, contents: &Tree) -> Result<Self> {
        let name = workspace::variable("SIGHTLINE_STAGE").unwrap_or_else(|| "stage".into());
        // All that does not belong in a stage is deleted, so it must not be just anywhere.
        ensure!(
            name.file_name() == Some(name.as_os_str()),
            "SIGHTLINE_STAGE must be a folder's name, not a path"
        );
        let base = workspace::path("target").join(name).join(purpose);
        let lock = files::lock(&base)?;
        let project = Project { godot, folder: base.join("project"), home: base.join("home") };

        let changed = files::mirror(&project.folder, contents)?;
        let stamp = project.folder.join(".godot/imported_by");
        let version = godot.version.full.as_bytes();
        if changed.iter().any(|name| needs_import(name, contents))
            || !files::read(&stamp).is_ok_and(|old| old == version)
        {
            files::remove(&stamp)?;
            project.import()?;
            files::write(&stamp, version)?;
        }
        Ok(Self { project, _lock: lock })
    }
}

/// The arena's project with the addon, the tests, and the manual for the tests of its samples.
pub fn contents(libraries: Tree) -> Result<Tree> {
    let mut tree = arena(libraries)?;
    // The package's game is a project of its own.
    let tests = files::read_tree(&workspace::path("tests"), |name| !name.starts_with("package/"))?;
    tree.extend(files::under("tests", tests));

    let mut manual = files::read_tree(&workspace::path("docs"), |name| name.ends_with(".md"))?;
    manual.extend(files::read(&workspace::path("README.md")).map(|text| ("README.md".into(), text)));
    tree.extend(files::under("manual", manual));
    Ok(tree)
}

/// The arena's project with the addon.
pub fn arena(libraries: Tree) -> Result<Tree> {
    let is_source = |name: &str| !name.starts_with("addons/") && name != "override.cfg";
    let mut tree = files::read_tree(&workspace::path("godot_project"), is_source)?;
    tree.extend(files::under(addon::FOLDER, addon::assemble(libraries)?));
    Ok(tree)
}

/// Adds to the project's settings. A later value replaces an earlier one.
pub fn add_settings(contents: &mut Tree, settings: &str) {
    contents.entry("project.godot".into()).or_default().extend(format!("\n{settings}\n").bytes());
}

/// An import takes seconds, and the usual edits, to a test or to the Rust, need none.
fn needs_import(name: &str, contents: &Tree) -> bool {
    if name.ends_with(".gd") {
        return contents
            .get(name)
            .is_none_or(|script| String::from_utf8_lossy(script).contains("class_name"));
    }
    !(name.ends_with(".md") || name == "override.cfg" || name.starts_with(&format!("{}/bin/", addon::FOLDER)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_godot_caches_needs_an_import() {
        let contents =
            Tree::from([("a.gd".into(), b"extends Node".into()), ("b.gd".into(), b"class_name B".into())]);
        for name in ["a.gd", "manual/README.md", "addons/sightline/bin/library.so"] {
            assert!(!needs_import(name, &contents), "{name}");
        }
        for name in ["b.gd", "deleted.gd", "icon.svg", "project.godot"] {
            assert!(needs_import(name, &contents), "{name}");
        }
    }
}
