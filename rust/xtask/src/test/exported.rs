//! `test --on`: the suites in an export for another platform.

use std::time::Instant;

use anyhow::Result;

use super::judge::judge;
use super::report::Report;
use super::suites::runner_arguments;
use super::{Group, Options};
use crate::cross::Target;
use crate::foreign::Export;
use crate::godot::Godot;
use crate::godot::launch::{Display, Renderer};
use crate::template::Physics;

const WINDOW: Display = Display::Rendered(Renderer::Compatibility);
const GROUPS: [(Group, Display); 4] = [
    (Group::Logic, Display::Headless),
    (Group::Physics, Display::Headless),
    (Group::Rendered, WINDOW),
    (Group::Browser, WINDOW),
];

pub fn run(target: Target, options: &Options, godot: &Godot, report: &mut Report) -> Result<()> {
    if GROUPS.iter().any(|&(group, _)| options.wants(group)) {
        run_on(target, Physics::Kept, &GROUPS, options, godot, report)?;
    }
    if options.only.contains(&Group::Bare) {
        run_on(target, Physics::LeftOut, &[(Group::Bare, WINDOW)], options, godot, report)?;
    }
    Ok(())
}

fn run_on(
    target: Target,
    physics: Physics,
    groups: &[(Group, Display)],
    options: &Options,
    godot: &Godot,
    report: &mut Report,
) -> Result<()> {
    let export = Export::of_tests(godot, target, physics, "res://tests/runner.tscn")?;
    for &(group, display) in groups {
        let applies = options.wants(group) && (group != Group::Browser || target.os() == "web");
        let Some(for_runner) = runner_arguments(group, options)?.filter(|_| applies) else { continue };
        // A browser's own tests go by its clock.
        let for_engine = if group == Group::Browser { &["--"][..] } else { &["--fixed-fps", "60", "--"] };
        let arguments = Vec::from_iter(for_engine.iter().map(|&word| word.into()).chain(for_runner));
        let started = Instant::now();
        let output = export.run(display, &arguments, options.run_limit(), |_| {})?;
        report.add(&format!("{}, {}", group.name(), target.name()), started, judge(&output));
    }
    Ok(())
}
