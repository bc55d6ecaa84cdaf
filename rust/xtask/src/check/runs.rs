//! Runs what can be run of other platforms' libraries: under qemu, Wine and Node.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cross::{self, Target, Toolchain};
use crate::foreign::wine::{self, Wine};
use crate::godot::debian;
use crate::godot::launch::{Display, Launch};
use crate::process::{self, Ending};
use crate::project::Project;
use crate::{addon, files, game, log, system, workspace};

/// It includes compiling.
const LIMIT: Duration = Duration::from_secs(1200);

/// Each result comes with what was tried.
pub fn check(
    target: Target,
    project: &Project,
    toolchain: &Toolchain,
) -> Vec<(&'static str, Result<String>)> {
    let library = project.folder.join(addon::FOLDER).join(target.library());
    match target {
        Target::LinuxArm64 => vec![("the game under qemu", under_qemu(project))],
        Target::WindowsX86_64 => match Wine::prepare(toolchain) {
            Ok(wine) => vec![
                ("the library under Wine", under_wine(&wine, toolchain, &library)),
                ("the core's tests under Wine", test_core(&wine, toolchain)),
            ],
            Err(error) => vec![("Wine", Err(error))],
        },
        Target::Web | Target::WebThreads => {
            vec![("in Node", in_node(target, toolchain, &library))]
        }
        _ => Vec::new(),
    }
}

fn scratch() -> PathBuf {
    workspace::path("target/check")
}

fn source(name: &str) -> PathBuf {
    workspace::path("rust/xtask/src/check").join(name)
}

fn lines_of(command: Command) -> Result<Vec<String>> {
    let output = process::capture(command, LIMIT, |_| {})?;
    ensure!(
        output.ending == Ending::Success,
        "it {}:\n{}",
        output.ending.complaint().unwrap_or_default(),
        log::tail(&output.lines)
    );
    Ok(output.lines)
}

fn loads(loader: Command) -> Result<String> {
    let lines = lines_of(loader)?;
    ensure!(lines.iter().any(|line| line == "It loads."), "the loader said:\n{}", log::tail(&lines));
    Ok("it loads".into())
}

fn under_qemu(project: &Project) -> Result<String> {
    ensure!(debian::is_host(), "this check takes its engine from Debian, and so runs only there");
    let root = debian::arm64_root(&system::cache()?)?;
    let mut launch = Launch::new(&root.join("usr/bin/godot"), Display::Headless, &project.home)?;
    launch.command.arg("--path").arg(&project.folder).env("QEMU_LD_PREFIX", root);
    launch.command = process::wrap(&["qemu-aarch64"], &launch.command);
    game::play(launch).map(|()| "all three nodes work".into())
}

fn under_wine(wine: &Wine, toolchain: &Toolchain, library: &Path) -> Result<String> {
    let loader = files::create_folder(scratch())?.join("load.exe");
    wine::compile(toolchain, &source("load.c"), &[], &loader)?;
    // Through a plain name, since the loader takes no Unicode.
    files::write(&loader.with_file_name("sightline.dll"), &files::read(library)?)?;
    loads(wine.wrap(Command::new(loader).arg("sightline.dll")))
}

fn test_core(wine: &Wine, toolchain: &Toolchain) -> Result<String> {
    let mut cargo = cross::cargo_for(toolchain, &[Target::WindowsX86_64], "test")?;
    wine.admit(&mut cargo);
    cargo
        .args(["--package=sightline-core", "--tests"])
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNULLVM_RUNNER", "wine");
    let passed =
        lines_of(cargo)?.iter().filter(|line| line.starts_with("test ") && line.ends_with(" ok")).count();
    ensure!(passed > 0, "no test ran");
    Ok(format!("{passed} passed"))
}

/// The loader has all of the C library, as the engine's web build does, and wants every import at once.
fn in_node(target: Target, toolchain: &Toolchain, library: &Path) -> Result<String> {
    let loader = files::create_folder(scratch())?.join(format!("load-{}.js", target.name()));
    let mut compiler = toolchain.command("emcc")?;
    compiler
        .arg(source("load.c"))
        .arg("-o")
        .arg(&loader)
        .args((target == Target::WebThreads).then_some("-pthread"));
    compiler.args([
        "-O0",
        "-sMAIN_MODULE=1",
        "-sNODERAWFS",
        "-sALLOW_MEMORY_GROWTH",
        "-sSUPPORT_LONGJMP=wasm",
        "-sASSERTIONS=0",
    ]);
    process::stdout(compiler.args(["-sAUTO_NATIVE_LIBRARIES=0", "-sAUTO_JS_LIBRARIES=0", "-sEXIT_RUNTIME"]))?;
    let mut node = toolchain.command("node")?;
    node.arg(loader).arg(library);
    loads(node)
}
