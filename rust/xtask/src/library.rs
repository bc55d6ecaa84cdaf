//! Builds the extension, and names its libraries as the manifest does.

use std::env::consts::{ARCH, DLL_SUFFIX, OS};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::files::{self, Tree};
use crate::{cargo, workspace};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Dev,
    Release,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    /// With help and gizmos: for the editor, and games that it runs.
    Editor,
    /// For exported games.
    Game,
}

impl std::fmt::Display for Flavour {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(if *self == Self::Editor { "editor" } else { "game" })
    }
}

/// The library's path within the addon, on this platform.
pub fn name(flavour: Flavour) -> String {
    name_for(OS, if ARCH == "aarch64" { "arm64" } else { ARCH }, flavour)
}

/// `variant` is an architecture or, on the web, "threads".
pub fn name_for(os: &str, variant: &str, flavour: Flavour) -> String {
    match (os, variant) {
        ("windows", _) => format!("bin/sightline.{os}.{flavour}.{variant}.dll"),
        ("macos", _) => format!("bin/libsightline.{os}.{flavour}.dylib"),
        ("web", "wasm32") => format!("bin/sightline.{os}.{flavour}.wasm"),
        ("web", _) => format!("bin/sightline.{os}.{flavour}.{variant}.wasm"),
        _ => format!("bin/libsightline.{os}.{flavour}.{variant}.so"),
    }
}

/// Builds one library. The next build with the same profile and target overwrites it.
pub fn build(profile: Profile, flavour: Flavour, target: Option<&str>) -> Result<PathBuf> {
    let mut command = cargo::command("build");
    command.args(["--package", "sightline"]);
    command.args((profile == Profile::Release).then_some("--release"));
    command.args((flavour == Flavour::Game).then_some("--no-default-features"));
    command.args(target.map(|target| format!("--target={target}")));
    cargo::artifacts(&mut command)?
        .into_iter()
        .filter(|artifact| artifact.target.name == "sightline")
        .flat_map(|artifact| artifact.filenames)
        .find(|path| path.as_str().ends_with(DLL_SUFFIX))
        .map(PathBuf::from)
        .context("cargo built no library for the package `sightline`")
}

/// The editor's library alone: SIGHTLINE_LIBRARY if that is set, else a fresh build.
pub fn for_editor(profile: Profile) -> Result<Tree> {
    let contents = match workspace::variable("SIGHTLINE_LIBRARY") {
        Some(prebuilt) => files::read(&prebuilt).context("SIGHTLINE_LIBRARY")?,
        None => files::read(&build(profile, Flavour::Editor, None)?)?,
    };
    Ok(Tree::from([(name(Flavour::Editor), contents)]))
}
