//! `lint`: every check that runs no test.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::godot::Godot;
use crate::godot::launch::Display;
use crate::library::{self, Profile};
use crate::project::CHORE_LIMIT;
use crate::stage::{self, Stage};
use crate::{cargo, files, imports, log, process, reference, workspace};

type Check = fn() -> Result<()>;

pub fn run() -> Result<()> {
    let checks: [(&str, Check); 7] = [
        ("rustfmt", || process::run(cargo::command("fmt").args(["--all", "--check"]))),
        ("imports", imports::check),
        ("clippy", clippy),
        ("gdlint", || gdtoolkit("gdlint", &[])),
        ("gdformat", || gdtoolkit("gdformat", &["--check"])),
        ("GDScript types", types),
        ("docs/reference", reference::check),
    ];
    let mut failed = Vec::new();
    for (name, check) in checks {
        match check() {
            Ok(()) => println!("{name}: ok"),
            Err(error) => {
                println!("{name}: FAILED: {error:#}");
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "lint failed: {}", failed.join(", "));
    Ok(())
}

fn clippy() -> Result<()> {
    let extension = ["--package", "sightline", "--no-default-features"];
    for packages in [&cargo::PLAIN_PACKAGES[..], &extension[..2], &extension[..]] {
        process::run(cargo::command("clippy").args(packages).args([
            "--all-targets",
            "--",
            "--deny",
            "warnings",
        ]))?;
    }
    Ok(())
}

fn gdtoolkit(tool: &str, args: &[&str]) -> Result<()> {
    let program =
        which::which(tool).ok().with_context(|| format!("{tool} is missing: `pip install gdtoolkit`"))?;
    let mut command = Command::new(program);
    command.current_dir(workspace::root()).args(args);
    for folder in ["addons", "godot_project", "tests", "rust"] {
        let names = files::list(&workspace::path(folder))?;
        let scripts = names.iter().filter(|name| name.ends_with(".gd") && !name.starts_with("addons/"));
        command.args(scripts.map(|name| format!("{folder}/{name}")));
    }
    process::run(&mut command)
}

/// Has Godot compile every script that users may copy, with a missing type as an error.
fn types() -> Result<()> {
    let godot = Godot::find()?;
    let mut contents = stage::arena(library::for_this_machine(Profile::Dev)?)?;
    let scripts: Vec<String> = contents.keys().filter(|name| name.ends_with(".gd")).cloned().collect();
    contents.insert("load_scripts.gd".into(), include_bytes!("load_scripts.gd").into());
    contents.insert("untyped.gd".into(), b"var untyped = 1\n".into());
    let stage = Stage::prepare(&godot, "lint", &contents)?;
    let strict = "[debug]\ngdscript/warnings/enable=true\ngdscript/warnings/untyped_declaration=2\n";
    files::write(&stage.project.folder.join("override.cfg"), strict.as_bytes())?;

    let load = |scripts: &[String]| {
        let mut launch = stage.project.launch(Display::Headless)?;
        launch.command.args(["--script", "res://load_scripts.gd", "--"]).args(scripts);
        launch.run(CHORE_LIMIT, |_| {})
    };
    // Were a later Godot to rename the setting, this check would pass everything without a word.
    let refused = load(&["untyped.gd".into()])?.lines.iter().any(|line| line.contains("has no static type"));
    ensure!(refused, "Godot accepted an untyped script, so this check proves nothing");
    log::require_clean("compiling godot_project", &load(&scripts)?)
}
