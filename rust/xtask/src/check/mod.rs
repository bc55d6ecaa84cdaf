//! `check-package`: all that a Linux machine can find out about the libraries of a zip.

mod exports;
mod formats;
mod runs;
mod signature;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::cross::{Target, Toolchain};
use crate::foreign::wine;
use crate::godot::Godot;
use crate::package::archive;
use crate::{game, system};

pub fn run(zip: &Path) -> Result<()> {
    let addon = archive::addon_in(zip).with_context(|| format!("cannot read {}", zip.display()))?;
    let held =
        Target::value_variants().iter().copied().filter(|target| addon.contains_key(&target.library()));
    let targets: Vec<_> = held.collect();
    ensure!(
        targets.contains(&Target::LinuxX86_64),
        "the zip must hold linux-x86_64, whose editor tries the others"
    );
    let needs =
        [(Target::WindowsX86_64, wine::NEED), (Target::LinuxArm64, ("qemu-aarch64 --version", "qemu-user"))];
    system::require(&Vec::from_iter(
        needs.into_iter().filter_map(|(target, need)| targets.contains(&target).then_some(need)),
    ))?;
    let toolchain = Toolchain::get(&Vec::from_iter(Target::all().filter(|target| targets.contains(target))))?;
    let (godot, scratch) = (Godot::find()?, tempfile::tempdir()?);
    let project = game::with_addon(&godot, zip, scratch.path())?;

    let mut failures = 0;
    let mut report = |name: &str, result: Result<String>| {
        failures += usize::from(result.is_err());
        println!("{name}: {}", result.unwrap_or_else(|error| format!("FAILED: {error:#}")));
    };
    for (name, check) in game::CHECKS {
        report(name, check(&project).map(|()| "ok".into()));
    }
    for target in targets {
        report(&target.library(), formats::check(target, &addon[&target.library()]));
        if target.is_desktop() {
            report(&format!("{}, exported", target.name()), exports::check(target, &project, &addon));
        }
        for (what, result) in runs::check(target, &project, &toolchain) {
            report(&format!("{}, {what}", target.name()), result);
        }
    }
    ensure!(failures == 0, "{failures} of the checks failed");
    Ok(())
}
