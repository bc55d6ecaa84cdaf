//! Debian's own Godot 4, unpacked privately. The stable releases package only Godot 3, and installing
//! the testing suite's build would replace the system's libc, so it gets its own copy of every library.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::apt::{Apt, SUITE, Wanted};
use crate::{files, process};

pub const RELEASE_TEMPLATE: &str = "godot-template-release";

/// Each is the name of a package and of the program in it.
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", RELEASE_TEMPLATE];
/// The system's drivers are built against other versions of the libraries that Godot brings.
const DRIVERS: [&str; 6] =
    ["libgl1", "libglx-mesa0", "libgl1-mesa-dri", "libegl1", "libvulkan1", "mesa-vulkan-drivers"];
/// What the tests need: an X server, fonts for Chinese, Arabic and Hebrew, and the downloader.
const TEST_PACKAGES: [&str; 5] = ["xvfb", "fontconfig", "fonts-noto-cjk", "fonts-noto-core", "curl"];
const TEST_PROGRAMS: [&str; 4] = ["Xvfb", "xkbcomp", "setxkbmap", "curl"];
/// Raise it when more is unpacked, and older caches are made again.
const EDITION: &[u8] = b"3";

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

pub fn editor(cache: &Path) -> Result<PathBuf> {
    let packages = [&PROGRAMS[..], &DRIVERS, &TEST_PACKAGES, &["patchelf"]].concat();
    Ok(unpacked(cache, None, &packages, relocate)?.join("usr/bin/godot"))
}

/// The root of a system that has the arm64 editor, for qemu.
pub fn arm64_root(cache: &Path) -> Result<PathBuf> {
    unpacked(cache, Some("arm64"), &PROGRAMS[..1], |root| {
        process::run(Command::new("ln").args(["-s", "usr/lib"]).arg(root.join("lib")))
    })
}

/// `architecture` is the machine's own unless it is given.
fn unpacked(
    cache: &Path,
    architecture: Option<&'static str>,
    packages: &[&str],
    finish: fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let home = cache.join(["debian", SUITE].into_iter().chain(architecture).collect::<Vec<_>>().join("-"));
    let (root, ready) = (home.join("root"), home.join("ready"));
    if !files::read(&ready).is_ok_and(|edition| edition == EDITION) {
        eprintln!("Unpacking Debian's Godot ({SUITE}) into {}; nothing is installed.", home.display());
        files::remove(&home)?;
        let apt = Apt::private(home.join("apt"), architecture.map_or(Wanted::Native, Wanted::Foreign))?;
        apt.unpack(packages, &root)?;
        finish(&root)?;
        files::remove(&apt.state)?;
        files::write(&ready, EDITION)?;
    }
    Ok(root)
}

/// Points the programs at the loader and the libraries beside them.
fn relocate(root: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let mut names = files::list(&libraries)?;
    names.retain(|name| !name.contains('/') && name.contains(".so"));
    let loader = names.iter().find(|name| name.starts_with("ld-linux"));
    let loader = libraries.join(loader.context("Debian's packages hold no loader for this processor")?);
    ensure!(
        !root.to_string_lossy().contains(':'),
        "a library path cannot hold the colon in {}",
        root.display()
    );

    // patchelf comes with the rest, so that the user need not install it.
    let patchelf = || {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(&libraries).arg(root.join("usr/bin/patchelf"));
        command
    };
    // A library's own RUNPATH would hide the program's RPATH from its dependencies.
    for library in names.iter().map(|name| libraries.join(name)).filter(|path| !path.is_symlink()) {
        if process::stdout(patchelf().arg("--print-rpath").arg(&library))
            .is_ok_and(|path| !path.trim().is_empty())
        {
            process::stdout(patchelf().arg("--remove-rpath").arg(&library))?;
        }
    }
    let search = format!("{0}:{0}/pulseaudio", libraries.display());
    for program in PROGRAMS.into_iter().chain(TEST_PROGRAMS) {
        let mut command = patchelf();
        command.arg("--set-interpreter").arg(&loader).args(["--force-rpath", "--set-rpath", &search]);
        process::stdout(command.arg(root.join("usr/bin").join(program)))?;
    }
    use_own_keyboard_compiler(&root.join("usr/bin/Xvfb"))?;
    let fonts = format!(
        "<fontconfig><dir prefix='relative'>../../usr/share/fonts</dir><cachedir>{}</cachedir></fontconfig>",
        root.join("var/cache/fontconfig").display()
    );
    files::write(&root.join("etc/fonts/fonts.conf"), fonts.as_bytes()).map(drop)
}

/// Xvfb runs xkbcomp from a folder that is fixed when it is compiled. That becomes the folder that it is started in.
fn use_own_keyboard_compiler(server: &Path) -> Result<()> {
    const FOLDER: &[u8] = b"\0/usr/bin\0";
    let mut program = files::read(server)?;
    let place = program.windows(FOLDER.len()).position(|bytes| bytes == FOLDER);
    program[place.context("Debian's Xvfb names no folder for xkbcomp")?..][..3].copy_from_slice(b"\0.\0");
    Ok(fs::write(server, program)?)
}

/// Has `command` draw with the Mesa in `root`.
pub fn use_own_egl(command: &mut Command, root: &Path) {
    command.env("__EGL_VENDOR_LIBRARY_DIRS", root.join("usr/share/glvnd/egl_vendor.d"));
}

/// The PATH, and after it the programs in `root`.
pub fn path_with(root: &Path) -> Result<OsString> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    Ok(std::env::join_paths(std::env::split_paths(&path).chain([root.join("usr/bin")]))?)
}

/// The root that `program` was unpacked into, if it was.
pub fn root_of(program: &Path) -> Option<&Path> {
    program.ancestors().nth(3).filter(|root| root.with_file_name("ready").is_file())
}
