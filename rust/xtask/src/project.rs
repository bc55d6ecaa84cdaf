//! A Godot project on disk that holds the addon.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::godot::Godot;
use crate::godot::launch::{Display, Launch};
use crate::{addon, files, log, manifest};

/// For work that takes seconds: importing, exporting and loading scripts.
pub const CHORE_LIMIT: Duration = Duration::from_secs(300);

pub struct Project<'a> {
    pub godot: &'a Godot,
    pub folder: PathBuf,
    /// Stands in for the user's settings and cache folders.
    pub home: PathBuf,
}

impl Project<'_> {
    pub fn launch(&self, display: Display) -> Result<Launch> {
        let mut launch = Launch::new(&self.godot.program, display, &self.home)?;
        launch.command.arg("--path").arg(&self.folder);
        Ok(launch)
    }

    /// Builds the caches without which a game finds neither its textures nor its named classes.
    pub fn import(&self) -> Result<()> {
        register_extension(&self.folder)?;
        let mut launch = self.launch(Display::Headless)?;
        launch.command.arg("--import");
        log::require_clean("importing the project", &launch.run(CHORE_LIMIT, |_| {})?)
    }
}

/// Has Godot load the addon at start-up. If a headless import comes upon it instead, Godot aborts at exit.
pub fn register_extension(project: &Path) -> Result<()> {
    let path = project.join(".godot/extension_list.cfg");
    let entry = format!("res://{}/{}", addon::FOLDER, manifest::NAME);
    let listed = fs::read_to_string(&path).unwrap_or_default();
    if !listed.lines().any(|line| line == entry) {
        let list: String = listed.lines().chain([entry.as_str()]).flat_map(|line| [line, "\n"]).collect();
        files::write(&path, list.as_bytes())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_addon_is_registered_once_beside_other_extensions() {
        let project = tempfile::tempdir().unwrap();
        let list = project.path().join(".godot/extension_list.cfg");
        files::write(&list, b"res://other.gdextension").unwrap();
        register_extension(project.path()).unwrap();
        register_extension(project.path()).unwrap();
        let expected = "res://other.gdextension\nres://addons/sightline/sightline.gdextension\n";
        assert_eq!(files::read_text(&list).unwrap(), expected);
    }
}
