//! What the tests need of the machine, checked before anything is built.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::suites::Engine;
use super::{Group, Options};
use crate::godot::debian;
use crate::{files, process, system};

/// Returns the PATH for the Rust tests. Debian's Godot is unpacked with all that the tests need.
pub fn check(options: &Options, engine: &mut Engine) -> Result<OsString> {
    let (path, has_curl) = (env::var_os("PATH").unwrap_or_default(), which::which("curl").is_ok());
    let draws = [Group::Rendered, Group::Editor].into_iter().any(|group| options.wants(group))
        || !options.on.is_empty();
    if !cfg!(target_os = "linux") || (has_curl && !draws) {
        return Ok(path);
    }
    if let Some(root) = debian::root_of(&engine.godot()?.program) {
        return debian::path_with(root);
    }
    let has_font = |language: &str| {
        process::stdout(Command::new("fc-list").arg(format!(":lang={language}")))
            .is_ok_and(|fonts| !fonts.is_empty())
    };
    let has_vulkan =
        files::list(Path::new("/usr/share/vulkan/icd.d")).is_ok_and(|drivers| !drivers.is_empty());
    system::require_found(&[
        (has_curl, "curl"),
        (!draws || which::which("Xvfb").is_ok(), "xvfb"),
        (!draws || has_vulkan, "mesa-vulkan-drivers libgl1-mesa-dri"),
        (!draws || has_font("zh"), "fontconfig fonts-noto-cjk"),
        (!draws || (has_font("ar") && has_font("he")), "fonts-noto-core"),
    ])?;
    Ok(path)
}
