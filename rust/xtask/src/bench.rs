//! `bench`: the scripts in tests/bench, on a release build.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cross::Target;
use crate::foreign::Export;
use crate::godot::Godot;
use crate::godot::launch::{Display, Launch, Renderer};
use crate::library::{self, Profile};
use crate::stage::{self, Stage};
use crate::template::Physics;
use crate::{export, log};

const RUNNER: &str = "res://tests/bench/main.tscn";
const LIMIT: Duration = Duration::from_secs(1800);
/// The benchmarks of the town, the HUD and the markers again, in an exported release build.
const EXPORTED: &str = "exported";
/// Each has a process of its own: the heap that one leaves behind changes the next one's figures.
const BENCHMARKS: [(&str, Display); 15] = [
    ("town", Display::Headless),
    ("markers", Display::Headless),
    ("hud", Display::Headless),
    ("views", Display::Headless),
    ("growth", Display::Headless),
    ("scale", Display::Headless),
    ("focus", Display::Headless),
    ("camera", Display::Headless),
    ("camera_cost", Display::Headless),
    ("dissolve", Display::Rendered(Renderer::Compatibility)),
    ("first_dissolve", Display::Rendered(Renderer::Compatibility)),
    ("first_dissolve", Display::Rendered(Renderer::ForwardPlus)),
    ("rendered", Display::Rendered(Renderer::Compatibility)),
    ("rendered_hud", Display::Rendered(Renderer::ForwardPlus)),
    (EXPORTED, Display::Headless),
];

pub fn run(filter: Option<&str>, on: Option<Target>) -> Result<()> {
    let filter = filter.unwrap_or_default();
    let chosen: Vec<_> = BENCHMARKS.into_iter().filter(|(name, _)| name.contains(filter)).collect();
    let names = BENCHMARKS.map(|(name, _)| name).join(", ");
    ensure!(!chosen.is_empty(), "no benchmark has \"{filter}\" in its name. They are: {names}");
    let godot = Godot::find()?;
    if let Some(target) = on {
        let export = Export::of_tests(&godot, target, Physics::Kept, RUNNER)?;
        for (name, display) in
            chosen.into_iter().filter(|&(name, display)| display == Display::Headless && name != EXPORTED)
        {
            log::require_clean(
                "the benchmark",
                &export.run(display, &arguments(name), LIMIT, |line| println!("{line}"))?,
            )?;
        }
        return Ok(());
    }
    let mut contents = stage::contents(library::for_this_machine(Profile::Release)?)?;
    stage::add_settings(&mut contents, &format!("[application]\nrun/main_scene=\"{RUNNER}\""));
    let stage = Stage::prepare(&godot, "bench", &contents)?;
    for (name, display) in chosen {
        if name == EXPORTED {
            for name in ["town", "hud", "markers"] {
                measure(export::for_this_machine(&stage.project, display)?, name)?;
            }
        } else {
            measure(stage.project.launch(display)?, name)?;
        }
    }
    Ok(())
}

fn measure(mut launch: Launch, name: &str) -> Result<()> {
    launch.command.args(arguments(name));
    log::require_clean("the benchmark", &launch.run(LIMIT, |line| println!("{line}"))?)
}

fn arguments(name: &str) -> [String; 5] {
    ["--no-header", "--fixed-fps", "60", "--", name].map(String::from)
}
