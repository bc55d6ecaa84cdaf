//! The `package` group: the release zip, used as a game's developer would use it.

use std::fs::File;
use std::time::Instant;

use anyhow::{Result, ensure};
use zip::ZipArchive;

use super::Options;
use super::report::{Failure, Report, Verdict};
use super::suites::Engine;
use crate::godot::launch::{Display, Launch};
use crate::library::{self, Flavour};
use crate::project::{CHORE_LIMIT, Project};
use crate::{addon, export, files, log, manifest, package, workspace};

const GAME: &str = "tests/package";
/// What the game prints once it has seen all three nodes work.
const SUCCESS: &str = "All three nodes work.";

type Check = fn(&Project) -> Result<()>;
const CHECKS: [(&str, Check); 3] = [
    ("test_the_zip_holds_the_whole_addon", holds_the_whole_addon),
    ("test_the_game_runs_in_the_editor_build", runs_in_the_editor_build),
    ("test_the_exported_game_runs", runs_when_exported),
];

pub fn run(options: &Options, engine: &mut Engine, report: &mut Report) -> Result<()> {
    let named = CHECKS.iter().map(|(name, check)| (format!("{GAME}::{name}"), check));
    let checks: Vec<_> = named.filter(|(name, _)| name.contains(options.filter())).collect();
    if checks.is_empty() {
        return Ok(());
    }
    let godot = engine.godot()?;
    let scratch = tempfile::tempdir()?;
    let zip = scratch.path().join("sightline.zip");
    package::write(&package::Options::default(), &zip)?;

    let started = Instant::now();
    let project =
        Project { godot, folder: scratch.path().join("my gäme"), home: scratch.path().join("home") };
    files::write_tree(&project.folder, &files::read_tree(&workspace::path(GAME), |_| true)?)?;
    ZipArchive::new(File::open(zip)?)?.extract(&project.folder)?;
    project.import()?;

    let mut verdict = Verdict::default();
    for (name, check) in checks {
        match check(&project) {
            Ok(()) => verdict.passed += 1,
            Err(error) => verdict.failures.push(Failure { name, reasons: vec![format!("{error:#}")] }),
        }
    }
    report.add("package", started, verdict);
    Ok(())
}

fn holds_the_whole_addon(project: &Project) -> Result<()> {
    let addon = project.folder.join(addon::FOLDER);
    let libraries = [Flavour::Editor, Flavour::Game].map(library::name);
    let listed = files::read_text(&addon.join(manifest::NAME))?;
    ensure!(
        manifest::libraries(&listed) == libraries,
        "the manifest lists {:?}",
        manifest::libraries(&listed)
    );
    for name in libraries.iter().map(String::as_str).chain(["README.md", "LICENSE"]) {
        ensure!(addon.join(name).is_file(), "{name} is missing");
    }
    let notices = files::read_text(&addon.join(package::notices::NAME))?;
    for text in ["godot-core", "Mozilla Public License Version 2.0", "glam", "Permission is hereby granted"] {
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

fn play(mut launch: Launch) -> Result<()> {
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
