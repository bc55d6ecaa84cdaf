//! `cargo xtask`: builds, runs, tests and packages Sightline.

mod addon;
mod bench;
mod cargo;
mod check;
mod cross;
mod export;
mod files;
mod foreign;
mod game;
mod godot;
mod imports;
mod library;
mod lint;
mod log;
mod manifest;
mod package;
mod pictures;
mod play;
mod process;
mod project;
mod reference;
mod stage;
mod system;
mod template;
mod test;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Builds, runs, tests and packages Sightline.
///
/// Godot is taken from GODOT4_BIN, then from PATH, and is otherwise fetched into a cache folder.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the addon and play the arena
    Demo {
        /// Export it for the web into target/web-demo, and serve that
        #[arg(long, conflicts_with = "godot_args")]
        web: bool,
        /// Only export it
        #[arg(long, requires = "web")]
        no_serve: bool,
        /// Passed on to Godot
        #[arg(last = true)]
        godot_args: Vec<String>,
    },
    /// Build the addon and open the arena in the editor
    Editor {
        /// Passed on to Godot
        #[arg(last = true)]
        godot_args: Vec<String>,
    },
    /// Run the Rust tests, and the GDScript suites in Godot
    Test(test::Options),
    /// Check formatting, lints and types of the Rust and the GDScript
    Lint,
    /// Run the benchmarks on a release build, headless and then rendered
    Bench {
        /// Run only the benchmarks whose name contains this
        filter: Option<String>,
        /// Run the headless ones in an export for web, web-threads or windows-x86_64
        #[arg(long, value_name = "TARGET")]
        on: Option<cross::Target>,
    },
    /// Copy a release build of the addon into a Godot project
    Install {
        /// The folder that holds project.godot
        project_dir: PathBuf,
    },
    /// Write target/dist/sightline-VERSION.zip
    Package(package::Options),
    /// Check each library of a zip that `package --all` or `--target` wrote, as far as Linux can
    CheckPackage {
        /// [default: the one in target/dist]
        zip: Option<PathBuf>,
    },
    /// Write docs/reference from the in-editor help
    Reference,
    /// Retake the pictures in docs/images, the README's moving one included. Needs ffmpeg
    Pictures,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Demo { web: true, no_serve, .. } => play::on_the_web(!no_serve),
        Task::Demo { godot_args, .. } => play::demo(&godot_args),
        Task::Editor { godot_args } => play::editor(&godot_args),
        Task::Test(options) => return test::run(&options),
        Task::CheckPackage { zip } => check::run(&zip.unwrap_or_else(package::default_zip)),
        Task::Reference => reference::write(),
        Task::Pictures => pictures::run(),
        Task::Lint => lint::run(),
        Task::Bench { filter, on } => bench::run(filter.as_deref(), on),
        Task::Install { project_dir } => package::install(&project_dir),
        Task::Package(options) => package::run(&options).map(|zip| println!("Wrote {}", zip.display())),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
