//! Export templates for the web and Windows: the official ones, or else trimmed ones that are built from Debian's source.

mod source;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::cross::{Target, Toolchain};
use crate::godot::{Godot, debian};
use crate::{files, process, system};

/// All else is left out, so every run on one of these also tries a trimmed engine.
const MODULES: [&str; 7] =
    ["gdscript", "freetype", "text_server_fb", "godot_physics_3d", "svg", "csg", "gridmap"];
const OPTIONS: &str = "target=template_release lto=none debug_symbols=no scu_build=yes scu_limit=64 warnings=no \
                       builtin_certs=no modules_enabled_by_default=no";
/// Left out where the library looks every method up on loading. These take single methods out of classes that stay, too.
const WITHOUT: [&str; 4] = ["navigation_2d", "navigation_3d", "physics_2d", "xr"];
const SCONS: &str = "scons==4.10.1";

/// Whether a template has the classes of 3D physics.
#[derive(Clone, Copy, PartialEq)]
pub enum Physics {
    Kept,
    LeftOut,
}

struct Recipe {
    official_name: &'static str,
    options: &'static str,
    /// What SCons writes into `bin`.
    built_name: &'static str,
}

/// The demo and the benchmark use the first, so it is optimised as the official one is. That takes twice as long.
fn recipe(target: Target) -> Result<Recipe> {
    Ok(match target {
        Target::Web => Recipe {
            official_name: "web_dlink_nothreads_release.zip",
            options: "platform=web dlink_enabled=yes threads=no optimize=size",
            built_name: "godot.web.template_release.wasm32.nothreads.dlink.zip",
        },
        Target::WebThreads => Recipe {
            official_name: "web_dlink_release.zip",
            options: "platform=web dlink_enabled=yes threads=yes optimize=none cppdefines=SIZE_EXTRA",
            built_name: "godot.web.template_release.wasm32.dlink.zip",
        },
        Target::WindowsX86_64 => Recipe {
            official_name: "windows_release_x86_64.exe",
            options: "platform=windows arch=x86_64 windows_subsystem=console optimize=none d3d12=no vulkan=no sdl=no accesskit=no",
            built_name: "godot.windows.template_release.x86_64.exe",
        },
        _ => bail!(
            "an export can be run here for web, web-threads and windows-x86_64, and not for {}",
            target.name()
        ),
    })
}

pub fn get(godot: &Godot, target: Target, physics: Physics) -> Result<PathBuf> {
    let recipe = recipe(target)?;
    let folder = if physics == Physics::Kept {
        if let Some(official) = godot.official_template(recipe.official_name)? {
            return Ok(official);
        }
        ensure!(debian::is_host(), "Godot {} has no {} installed", godot.version.full, recipe.official_name);
        target.name()
    } else {
        ensure!(debian::is_host(), "a template with no physics can be built only from Debian's source");
        format!("{}-bare", target.name())
    };
    let home = system::cache()?.join(format!("templates-debian-{}", godot.version.number)).join(folder);
    let (_lock, template) = (files::lock(&home)?, home.join(recipe.built_name));
    if !template.is_file() {
        if target.os() == "windows" {
            system::require(&[("x86_64-w64-mingw32-g++-posix --version", "g++-mingw-w64-x86-64-posix")])?;
        }
        eprintln!(
            "Building Godot's template for {} in {}. This is done once.",
            target.name(),
            home.display()
        );
        let work = home.join("build");
        let built = build(&source::unpacked(&work, &godot.version.number)?, target, &recipe, physics)?;
        files::write(&template, &files::read(&built)?)?;
        files::remove(&work)?;
    }
    Ok(template)
}

fn build(source: &Path, target: Target, recipe: &Recipe, physics: Physics) -> Result<PathBuf> {
    let (toolchain, venv) = (Toolchain::get(&[target])?, source.with_file_name("scons"));
    process::stdout(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
    process::stdout(Command::new(venv.join("bin/pip")).args(["install", SCONS]))?;
    let mut scons = toolchain.command(&venv.join("bin/scons").to_string_lossy())?;
    scons.current_dir(source).args(OPTIONS.split(' ')).args(recipe.options.split(' '));
    let modules = MODULES.iter().filter(|module| physics == Physics::Kept || !module.contains("physics"));
    scons.args(modules.map(|module| format!("module_{module}_enabled=yes")));
    scons.args(WITHOUT.iter().filter(|_| target != Target::Web).map(|part| format!("disable_{part}=yes")));
    if physics == Physics::LeftOut {
        scons.arg("disable_physics_3d=yes");
    }
    if target.os() == "windows" {
        // MinGW's own linker takes many minutes over it. Debian's compiler ignores -fuse-ld, but runs this in its place.
        let linker = source.with_file_name("collect2");
        files::write(
            &linker,
            format!("#!/bin/sh\nexec '{}' \"$@\"\n", toolchain.lld().display()).as_bytes(),
        )?;
        process::run(Command::new("chmod").arg("+x").arg(&linker))?;
        scons.arg("linkflags=-B..");
    }
    process::run(scons.arg(format!("-j{}", std::thread::available_parallelism()?)))?;
    Ok(source.join("bin").join(recipe.built_name))
}
