//! `bench`: the scripts in tests/bench, on a release build.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::godot::launch::{Display, Renderer};
use crate::library::{self, Profile};
use crate::log;
use crate::stage::{self, Stage};

const RUNNER: &str = "res://tests/bench/main.gd";
const LIMIT: Duration = Duration::from_secs(1800);
/// Each has a process of its own: the heap that one leaves behind changes the next one's figures.
const BENCHMARKS: [(&str, Display); 8] = [
    ("markers", Display::Headless),
    ("hud", Display::Headless),
    ("growth", Display::Headless),
    ("scale", Display::Headless),
    ("focus", Display::Headless),
    ("camera", Display::Headless),
    ("rendered", Display::Rendered(Renderer::Compatibility)),
    ("rendered_hud", Display::Rendered(Renderer::ForwardPlus)),
];

pub fn run(filter: Option<&str>) -> Result<()> {
    let filter = filter.unwrap_or_default();
    let chosen: Vec<_> = BENCHMARKS.into_iter().filter(|(name, _)| name.contains(filter)).collect();
    let names = BENCHMARKS.map(|(name, _)| name).join(", ");
    ensure!(!chosen.is_empty(), "no benchmark has \"{filter}\" in its name. They are: {names}");
    let godot = Godot::find()?;
    let stage = Stage::prepare(&godot, "bench", &stage::contents(library::for_editor(Profile::Release)?)?)?;
    for (name, display) in chosen {
        let mut launch = stage.project.launch(display)?;
        launch.command.args(["--no-header", "--fixed-fps", "60", "--script", RUNNER, "--", name]);
        log::require_clean("the benchmark", &launch.run(LIMIT, |line| println!("{line}"))?)?;
    }
    Ok(())
}
