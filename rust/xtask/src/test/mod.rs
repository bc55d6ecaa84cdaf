//! `test`: every kind of test, and one count at the end.

mod judge;
mod package;
mod report;
mod rust;
mod suites;

use std::process::ExitCode;
use std::time::Duration;

use clap::ValueEnum;

use report::Report;

#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests whose "path::test_name" contains this
    filter: Option<String>,
    /// Run only this group; may be repeated
    #[arg(long, value_name = "GROUP")]
    only: Vec<Group>,
    /// Of the ways in which a group is run, only those whose label contains this, such as "Jolt" or "mobile"
    #[arg(long, value_name = "TEXT", default_value = "")]
    variant: String,
    /// The limit for each run of Godot, and for each test in it [default: 900 and 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    /// Give the `package` group release builds, which compiles the Godot bindings twice more
    #[arg(long)]
    release: bool,
    /// For the suites, which read `--name=value` with `argument("name", default)`
    #[arg(last = true)]
    user_args: Vec<String>,
}

impl Options {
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
}

impl Group {
    fn name(self) -> String {
        self.to_possible_value().expect("no group is hidden").get_name().into()
    }
}

pub fn run(options: &Options) -> ExitCode {
    let mut report = Report::default();
    let mut engine = suites::Engine::default();
    for &group in Group::value_variants() {
        if !options.only.is_empty() && !options.only.contains(&group) {
            continue;
        }
        let before = report.total();
        let result = match group {
            Group::Rust => rust::run(options, &mut report),
            Group::Package => package::run(options, &mut engine, &mut report),
            _ => suites::run(group, options, &mut engine, &mut report),
        };
        if let Err(error) = result {
            report.fail(&group.name(), &format!("{error:#}"));
            // Short of a missing display, what stops one group (no Godot, a broken build) would stop the rest.
            if matches!(group, Group::Rendered | Group::Editor) {
                continue;
            }
            break;
        }
        if options.filter().is_empty() {
            report.require_tests_since(before, &group.name());
        }
    }
    report.require_tests_since(0, &format!("filter \"{}\"", options.filter()));
    println!("{}", report.summary());
    if report.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
