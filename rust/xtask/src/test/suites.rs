//! The groups of GDScript suites, and the ways in which Godot is run for each.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;

use super::judge::judge;
use super::report::{Report, Verdict};
use super::{Group, Options};
use crate::files::{self, Tree};
use crate::godot::Godot;
use crate::godot::launch::{Display, Renderer};
use crate::library::{self, Profile};
use crate::stage::{self, Stage};
use crate::workspace;

const PHYSICS_ENGINES: [&str; 2] = ["GodotPhysics3D", "Jolt Physics"];
const STAGES: [&str; 2] = ["game", "game-2"];

/// What the groups share, got when the first of them needs it.
#[derive(Default)]
pub struct Engine {
    godot: Option<Godot>,
    contents: Option<Tree>,
}

impl Engine {
    pub fn godot(&mut self) -> Result<&Godot> {
        let godot = self.godot.take().map_or_else(Godot::find, Ok)?;
        Ok(self.godot.insert(godot))
    }

    /// One for each run that goes on at once, since a run's settings are a file in its project.
    fn stages(&mut self, group: Group, options: &Options, count: usize) -> Result<Vec<Stage<'_>>> {
        self.godot()?;
        if group != Group::Editor {
            let build = || stage::contents(library::for_this_machine(Profile::Dev)?);
            let staged = self.contents.take().map_or_else(build, Ok)?;
            let (contents, godot) = (self.contents.insert(staged).clone(), self.godot()?);
            return STAGES.iter().take(count).map(|name| Stage::prepare(godot, name, &contents)).collect();
        }
        let mut contents = stage::contents(library::for_this_machine(options.profile())?)?;
        // The editor takes neither a main loop from the command line nor override.cfg.
        stage::add_settings(&mut contents, "[autoload]\nTestRunner=\"res://tests/runner.gd\"");
        let stage = Stage::prepare(self.godot()?, "editor", &contents)?;
        // The editor would otherwise reopen whatever the last run left open.
        let state = stage.project.folder.join(".godot/editor");
        for name in files::list(&state)?.iter().filter(|name| name.ends_with(".cfg")) {
            files::remove(&state.join(name))?;
        }
        Ok(vec![stage])
    }
}

/// One start of Godot.
struct Run {
    label: String,
    display: Display,
    fps: u32,
    /// For override.cfg.
    settings: String,
}

fn runs(group: Group) -> Vec<Run> {
    let name = group.name();
    let physics = |engine: &str, threaded: bool, fps: u32, detail: &str| Run {
        label: format!("{name}, {engine}{detail}"),
        display: Display::Headless,
        fps,
        settings: format!(
            "[physics]\n3d/physics_engine=\"{engine}\"\n3d/run_on_separate_thread={threaded}\n"
        ),
    };
    let plain = |label, display| Run { label, display, fps: 60, settings: String::new() };
    match group {
        Group::Physics => PHYSICS_ENGINES
            .iter()
            .flat_map(|engine| [physics(engine, false, 60, ""), physics(engine, true, 60, ", threaded")])
            .collect(),
        Group::Timing => [30, 144]
            .into_iter()
            .flat_map(|fps| {
                PHYSICS_ENGINES.map(|engine| physics(engine, false, fps, &format!(", {fps} fps")))
            })
            .collect(),
        Group::Rendered => Renderer::ALL
            .map(|renderer| plain(format!("{name}, {}", renderer.method()), Display::Rendered(renderer)))
            .into(),
        Group::Editor => vec![plain(name, Display::Rendered(Renderer::Compatibility))],
        _ => vec![plain(name, Display::Headless)],
    }
}

/// For the runner, after `--`. None if the filter leaves nothing of the group.
pub fn runner_arguments(group: Group, options: &Options) -> Result<Option<Vec<String>>> {
    let folder = format!("tests/{}", group.name());
    let sources = files::read_tree(&workspace::path(&folder), |name| name.ends_with("_test.gd"))?;
    let suites: Vec<String> = files::under(&folder, sources)
        .into_iter()
        .filter(|(path, source)| may_match(path, &String::from_utf8_lossy(source), options.filter()))
        .map(|(path, _)| format!("--suite={path}"))
        .collect();
    let settings = [
        format!("--filter={}", options.filter()),
        format!("--test-seconds={}", options.test_limit().as_secs()),
    ];
    Ok((!suites.is_empty()).then(|| [&suites[..], &settings, &options.user_args].concat()))
}

pub fn run(group: Group, options: &Options, engine: &mut Engine, report: &mut Report) -> Result<()> {
    let Some(arguments) = runner_arguments(group, options)? else { return Ok(()) };
    let runs = Vec::from_iter(runs(group).into_iter().filter(|run| run.label.contains(&options.variant)));
    // Windows on a desktop would take the focus from each other.
    let at_once = if group == Group::Rendered && !cfg!(target_os = "linux") { 1 } else { STAGES.len() };
    let (stages, report) = (engine.stages(group, options, at_once.min(runs.len()))?, Mutex::new(report));
    let run_in = |run: &Run, stage: &Stage| {
        let started = Instant::now();
        let verdict = run.in_stage(stage, group, options, &arguments)?;
        report.lock().unwrap_or_else(PoisonError::into_inner).add(&run.label, started, verdict);
        Ok(())
    };
    runs.chunks(at_once).try_for_each(|together| {
        std::thread::scope(|scope| {
            let pairs = together.iter().zip(&stages);
            let threads = Vec::from_iter(pairs.map(|(run, stage)| scope.spawn(|| run_in(run, stage))));
            threads.into_iter().try_for_each(|thread| thread.join().expect("a run does not panic"))
        })
    })
}

impl Run {
    fn in_stage(
        &self,
        stage: &Stage,
        group: Group,
        options: &Options,
        arguments: &[String],
    ) -> Result<Verdict> {
        let overrides = stage.project.folder.join("override.cfg");
        let mut launch = stage.project.launch(self.display)?;
        if group == Group::Editor {
            launch.command.args(["--editor", "--language", "en", "--windowed", "--resolution", "1600x900"]);
        } else {
            files::write(&overrides, self.settings.as_bytes())?;
            launch.command.args(["--fixed-fps", &self.fps.to_string(), "res://tests/runner.tscn"]);
        }
        launch.command.arg("--").args(arguments);
        if let Display::Rendered(renderer) = self.display {
            launch.command.arg(format!("--renderer={}", renderer.method()));
        }
        let verdict = judge(&launch.run(options.run_limit(), |_| {})?);
        files::remove(&overrides)?;
        Ok(verdict)
    }
}

/// Spares a filtered run the start of Godot for a group with nothing in it. The runner has the last word.
fn may_match(path: &str, source: &str, filter: &str) -> bool {
    let names = source.lines().filter_map(|line| line.strip_prefix("func ")?.split('(').next());
    let mut tests = names.filter(|name| name.starts_with("test_"));
    // Inherited tests are not in the source.
    let inherits = !source.contains("extends \"res://tests/suite.gd\"");
    inherits || path.contains(filter) || tests.any(|name| format!("{path}::{name}").contains(filter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_matches_the_path_the_name_or_both() {
        let source = "extends \"res://tests/suite.gd\"\nfunc test_zoom():\nfunc helper():";
        let matches = |filter| may_match("tests/logic/camera_test.gd", source, filter);
        assert!(["", "logic/cam", "zoom", "camera_test.gd::test_z"].into_iter().all(matches));
        assert!(!["helper", "picker"].into_iter().any(matches));
        assert!(may_match("tests/logic/a_test.gd", "extends \"res://tests/shared.gd\"", "zoom"));
    }
}
