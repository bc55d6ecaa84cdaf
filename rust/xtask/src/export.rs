//! Exports a project as its developer would.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::godot::launch::{Display, Launch};
use crate::project::{CHORE_LIMIT, Project};
use crate::{files, log};

/// Exports a release build, and returns the command that plays it.
pub fn for_this_machine(project: &Project, display: Display) -> Result<Launch> {
    let architecture = match (OS, ARCH) {
        ("macos", _) => "universal",
        (_, "aarch64") => "arm64",
        (_, other) => other,
    };
    let program = export(project, OS, architecture, &project.godot.release_template()?, "")?;
    let mut game = Launch::new(&program, display, &project.home)?;
    game.command.current_dir(folder_of(project));
    Ok(game)
}

/// Where an export is written.
pub fn folder_of(project: &Project) -> PathBuf {
    project.folder.with_file_name("exported gäme")
}

/// Returns the game's program. `os` and `architecture` are as the engine's feature tags, and `options` are more lines for the preset.
pub fn export(
    project: &Project,
    os: &str,
    architecture: &str,
    template: &Path,
    options: &str,
) -> Result<PathBuf> {
    let (platform, file, program) = match os {
        "windows" => ("Windows Desktop", "game.exe", "game.exe"),
        "macos" => ("macOS", "game.app", "game.app/Contents/MacOS/game"),
        "web" => ("Web", "index.html", "index.html"),
        _ => ("Linux", "game", "game"),
    };
    files::write(
        &project.folder.join("export_presets.cfg"),
        (preset(platform, architecture, template)? + options).as_bytes(),
    )?;
    files::remove(&folder_of(project))?;
    let exported = files::create_folder(folder_of(project))?;
    let mut export = project.launch(Display::Headless)?;
    export.command.args(["--export-release", "game"]).arg(exported.join(file));
    log::require_clean("the export", &export.run(CHORE_LIMIT, |_| {})?)?;
    Ok(exported.join(program))
}

fn preset(platform: &str, architecture: &str, template: &Path) -> Result<String> {
    let template = serde_json::to_string(template.to_str().context("the template's path is not Unicode")?)?;
    // Only a Mac needs the game signed, ad hoc, and only there is the template a real one.
    let signing = u8::from(OS == "macos");
    Ok(format!(
        r#"[preset.0]
name="game"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter="*.txt,*.json,*.md"
exclude_filter=""
script_export_mode=0

[preset.0.options]
custom_template/release={template}
binary_format/architecture="{architecture}"
application/bundle_identifier="org.example.game"
application/modify_resources=false
codesign/codesign={signing}
codesign/entitlements/disable_library_validation=true
"#
    ))
}
