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

/// The library's path within the addon, on this platform.
pub fn name() -> String {
    name_for(OS, if ARCH == "aarch64" { "arm64" } else { ARCH })
}

/// `variant` is an architecture or, on the web, "threads".
pub fn name_for(os: &str, variant: &str) -> String {
    match (os, variant) {
        ("windows", _) => format!("bin/sightline.{os}.{variant}.dll"),
        ("macos", _) => format!("bin/libsightline.{os}.dylib"),
        ("web", "wasm32") => format!("bin/sightline.{os}.wasm"),
        ("web", _) => format!("bin/sightline.{os}.{variant}.wasm"),
        _ => format!("bin/libsightline.{os}.{variant}.so"),
    }
}

/// Builds one library. The next build with the same profile and target overwrites it.
pub fn build(profile: Profile, target: Option<&str>) -> Result<PathBuf> {
    let mut command = cargo::command("build");
    command.args(["--package", "sightline"]);
    command.args((profile == Profile::Release).then_some("--release"));
    command.args(target.map(|target| format!("--target={target}")));
    cargo::artifacts(&mut command)?
        .into_iter()
        .filter(|artifact| artifact.target.name == "sightline")
        .flat_map(|artifact| artifact.filenames)
        .find(|path| path.as_str().ends_with(DLL_SUFFIX))
        .map(PathBuf::from)
        .context("cargo built no library for the package `sightline`")
}

/// This machine's library: SIGHTLINE_LIBRARY if that is set, else a fresh build.
pub fn for_this_machine(profile: Profile) -> Result<Tree> {
    let contents = match workspace::variable("SIGHTLINE_LIBRARY") {
        Some(prebuilt) => files::read(&prebuilt).context("SIGHTLINE_LIBRARY")?,
        None => files::read(&build(profile, None)?)?,
    };
    Ok(Tree::from([(name(), contents)]))
}
