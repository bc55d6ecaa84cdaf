//! `demo` and `editor`: the arena, with a person at the controls.

use anyhow::{Result, ensure};

use crate::cross::Target;
use crate::foreign::Export;
use crate::foreign::server::Site;
use crate::godot::{Godot, launch};
use crate::library::{self, Profile};
use crate::project::Project;
use crate::{addon, files, process, workspace};

/// The one that Godot's editor serves on.
const WEB_PORT: u16 = 8060;

pub fn demo(godot_args: &[String]) -> Result<()> {
    start("demo", &[], godot_args)
}

pub fn on_the_web(serves: bool) -> Result<()> {
    let (godot, folder) = (Godot::find()?, workspace::path("target/web-demo"));
    files::mirror(&folder, &files::read_tree(&Export::of_arena(&godot, Target::Web)?.folder(), |_| true)?)?;
    println!("Wrote {}", folder.display());
    if serves {
        let site = Site::open(&folder, WEB_PORT)?;
        println!("Open {} in a browser. Ctrl+C stops the server.", site.address());
        site.server.incoming_requests().for_each(|request| site.send_file(request));
    }
    Ok(())
}

pub fn editor(godot_args: &[String]) -> Result<()> {
    start("editor", &["--editor"], godot_args)
}

fn start(task: &str, mode: &[&str], godot_args: &[String]) -> Result<()> {
    ensure!(
        has_display() || godot_args.iter().any(|arg| arg == "--headless"),
        "there is no display: run this on a desktop, or as `xvfb-run -a cargo xtask {task}`, \
         or with no window as `cargo xtask {task} -- --headless --quit-after 300`"
    );
    let godot = Godot::find()?;
    let project = Project {
        godot: &godot,
        folder: workspace::path("godot_project"),
        home: workspace::path("target/demo-home"),
    };
    files::mirror(
        &project.folder.join(addon::FOLDER),
        &addon::assemble(library::for_this_machine(Profile::Dev)?)?,
    )?;
    // The editor imports by itself, and must open even when the project has errors to mend.
    if mode.is_empty() {
        project.import()?;
    } else {
        crate::project::register_extension(&project.folder)?;
    }
    process::run(
        launch::command(&godot.program).arg("--path").arg(&project.folder).args(mode).args(godot_args),
    )
}

fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| workspace::variable(name).is_some())
}
