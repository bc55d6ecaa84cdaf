//! `test`: every kind of test, and one count at the end.

mod exported;
mod judge;
mod needs;
mod package;
mod report;
mod rust;
mod suites;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::cross::Target;
use crate::library::Profile;
use report::Report;

#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests whose "path::test_name" contains this
    filter: Option<String>,
    /// Run only this group; may be repeated
    #[arg(long, value_name = "GROUP")]
    only: Vec<Group>,
    /// Run the suites in an export, and not on this machine's engine: web, web-threads or windows-x86_64
    #[arg(long, value_name = "TARGET", value_delimiter = ',')]
    on: Vec<Target>,
    /// Of the ways in which a group is run, only those whose label contains this, such as "Jolt" or "mobile"
    #[arg(long, value_name = "TEXT", default_value = "")]
    variant: String,
    /// The limit for each run of Godot, and for each test in it [default: 900 and 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    /// Give the `editor` and `package` groups a release build, which compiles the Godot bindings once more
    #[arg(long)]
    release: bool,
    /// For the suites, which read `--name=value` with `argument("name", default)`
    #[arg(last = true)]
    user_args: Vec<String>,
}

impl Options {
    /// The suite that draws every scene, saving each picture in `folder`.
    pub fn for_pictures(folder: &Path) -> Self {
        Self {
            filter: Some("pictures_test".into()),
            only: vec![Group::Rendered],
            on: Vec::new(),
            variant: "gl_compatibility".into(),
            time_limit: Some(1800),
            release: false,
            user_args: vec![format!("--pictures={}", folder.display())],
        }
    }

    fn wants(&self, group: Group) -> bool {
        self.only.is_empty() || self.only.contains(&group)
    }

    /// For the groups that try what users get.
    fn profile(&self) -> Profile {
        if self.release { Profile::Release } else { Profile::Dev }
    }

    fn filter(&self) -> &str {
        self.filter.as_deref().unwrap_or_default()
    }

    fn run_limit(&self) -> Duration {
        Duration::from_secs(self.time_limit.unwrap_or(900).into())
    }

    fn test_limit(&self) -> Duration {
        Duration::from_secs(self.time_limit.unwrap_or(120).into())
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Rust,
    Logic,
    Physics,
    Timing,
    Rendered,
    Editor,
    Package,
    /// Only with --on web or web-threads
    Browser,
    /// Only with --on, and when it is named. It builds a template with no 3D physics
    Bare,
}

impl Group {
    fn name(self) -> String {
        self.to_possible_value().expect("no group is hidden").get_name().into()
    }
}

pub fn run(options: &Options) -> ExitCode {
    let mut report = Report::default();
    if let Err(error) = run_groups(options, &mut report) {
        report.fail("the run", &format!("{error:#}"));
    }
    report.require_tests_since(0, &format!("filter \"{}\"", options.filter()));
    println!("{}", report.summary());
    if report.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run_groups(options: &Options, report: &mut Report) -> Result<()> {
    let mut engine = suites::Engine::default();
    let path = needs::check(options, &mut engine)?;
    if !options.on.is_empty() {
        return options
            .on
            .iter()
            .try_for_each(|&target| exported::run(target, options, engine.godot()?, report));
    }
    for &group in Group::value_variants()
        .iter()
        .filter(|&&group| !matches!(group, Group::Browser | Group::Bare) && options.wants(group))
    {
        let before = report.total();
        match group {
            Group::Rust => rust::run(options, &path, report),
            Group::Package => package::run(options, &mut engine, report),
            _ => suites::run(group, options, &mut engine, report),
        }
        .with_context(|| group.name())?;
        if options.filter().is_empty() {
            report.require_tests_since(before, &group.name());
        }
    }
    Ok(())
}
