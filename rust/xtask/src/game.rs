//! The small game in which a zip is tried.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use zip::ZipArchive;

use crate::godot::Godot;
use crate::godot::launch::{Display, Launch};
use crate::project::{CHORE_LIMIT, Project};
use crate::{addon, export, files, log, manifest, package, workspace};

pub const GAME: &str = "tests/package";
/// What the game prints once it has seen all three nodes work.
const SUCCESS: &str = "All three nodes work.";

type Check = fn(&Project) -> Result<()>;
pub const CHECKS: [(&str, Check); 3] = [
    ("test_the_zip_holds_the_whole_addon", holds_the_whole_addon),
    ("test_the_game_runs_in_the_editor_build", runs_in_the_editor_build),
    ("test_the_exported_game_runs", runs_when_exported),
];

/// Copies it into `scratch`, unzips the addon into it and imports it.
pub fn with_addon<'a>(godot: &'a Godot, zip: &Path, scratch: &Path) -> Result<Project<'a>> {
    let project = Project { godot, folder: scratch.join("my gäme"), home: scratch.join("home") };
    files::write_tree(&project.folder, &files::read_tree(&workspace::path(GAME), |_| true)?)?;
    ZipArchive::new(File::open(zip)?)?.extract(&project.folder)?;
    project.import().map(|()| project)
}

fn holds_the_whole_addon(project: &Project) -> Result<()> {
    let addon = project.folder.join(addon::FOLDER);
    let (text, held) = (files::read_text(&addon.join(manifest::NAME))?, files::list(&addon.join("bin"))?);
    let mut listed = manifest::libraries(&text);
    listed.sort_unstable();
    ensure!(
        listed == held.iter().map(|name| format!("bin/{name}")).collect::<Vec<_>>(),
        "the manifest lists {listed:?}, and the zip holds {held:?}"
    );
    for name in ["README.md", "LICENSE", "CHANGELOG.md", "VERSION"] {
        ensure!(addon.join(name).is_file(), "{name} is missing");
    }
    let notices = files::read_text(&addon.join(package::notices::NAME))?;
    for text in [
        "godot-core",
        "Mozilla Public License Version 2.0",
        "glam",
        "wide",
        "libunwind",
        "Permission is hereby granted",
    ] {
        ensure!(notices.contains(text), "the notices lack \"{text}\"");
    }
    Ok(())
}

fn runs_in_the_editor_build(project: &Project) -> Result<()> {
    play(project.launch(Display::Headless)?)
}

fn runs_when_exported(project: &Project) -> Result<()> {
    play(export::for_this_machine(project, Display::Headless)?)
}

pub fn play(mut launch: Launch) -> Result<()> {
    // A script error would otherwise leave the game running until the limit.
    launch.command.args(["--fixed-fps", "60", "--quit-after", "600"]);
    let output = launch.run(CHORE_LIMIT, |_| {})?;
    log::require_clean("the game", &output)?;
    ensure!(
        output.lines.iter().any(|line| line == SUCCESS),
        "the game never finished:\n{}",
        log::tail(&output.lines)
    );
    Ok(())
}
