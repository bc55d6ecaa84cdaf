//! The `package` group: the zip, used as a game's developer would use it.

use std::time::Instant;

use anyhow::Result;

use super::Options;
use super::report::{Failure, Report, Verdict};
use super::suites::Engine;
use crate::game::{self, CHECKS, GAME};
use crate::package;

pub fn run(options: &Options, engine: &mut Engine, report: &mut Report) -> Result<()> {
    let named = CHECKS.iter().map(|(name, check)| (format!("{GAME}::{name}"), check));
    let checks: Vec<_> = named.filter(|(name, _)| name.contains(options.filter())).collect();
    if checks.is_empty() {
        return Ok(());
    }
    let godot = engine.godot()?;
    let scratch = tempfile::tempdir()?;
    let zip = scratch.path().join("sightline.zip");
    let profile = options.profile();
    package::write(package::build(profile, false)?, &zip)?;

    let started = Instant::now();
    let project = game::with_addon(godot, &zip, scratch.path())?;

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
