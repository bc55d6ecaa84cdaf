//! `bench`: tests/bench/main.gd on a release build.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::godot::launch::Display;
use crate::library::{self, Profile};
use crate::stage::{self, Stage};
use crate::{log, workspace};

const SCRIPT: &str = "tests/bench/main.gd";
const LIMIT: Duration = Duration::from_secs(1800);

pub fn run(filter: Option<&str>) -> Result<()> {
    ensure!(workspace::path(SCRIPT).is_file(), "{SCRIPT} is missing");
    let godot = Godot::find()?;
    let stage = Stage::prepare(&godot, "bench", &stage::contents(library::for_editor(Profile::Release)?)?)?;
    for (display, flag) in [(Display::Headless, None), (Display::Rendered, Some("--rendered"))] {
        let mut launch = stage.project.launch(display)?;
        launch.command.args([
            "--no-header",
            "--fixed-fps",
            "60",
            "--script",
            &format!("res://{SCRIPT}"),
            "--",
        ]);
        launch.command.args(flag).args(filter);
        log::require_clean("the benchmark", &launch.run(LIMIT, |line| println!("{line}"))?)?;
    }
    Ok(())
}
