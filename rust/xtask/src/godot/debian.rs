//! Debian's own Godot 4, unpacked privately. The stable releases package only Godot 3, and installing
//! the testing suite's build would replace the system's libc, so it gets its own copy of every library.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{files, process};

pub const RELEASE_TEMPLATE: &str = "godot-template-release";

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// Each is the name of a package and of the program in it.
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", RELEASE_TEMPLATE];
/// The system's drivers are built against other versions of the libraries that Godot brings.
const DRIVERS: [&str; 6] =
    ["libgl1", "libglx-mesa0", "libgl1-mesa-dri", "libegl1", "libvulkan1", "mesa-vulkan-drivers"];

pub fn is_host() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

pub fn editor(cache: &Path) -> Result<PathBuf> {
    let packages = [&PROGRAMS[..], &DRIVERS, &["patchelf"]].concat();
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
    if !ready.exists() {
        eprintln!("Unpacking Debian's Godot ({SUITE}) into {}; nothing is installed.", home.display());
        files::remove(&home)?;
        let apt = Apt::private(home.join("apt"), architecture)?;
        apt.unpack(packages, &root)?;
        finish(&root)?;
        files::remove(&apt.state)?;
        files::write(&ready, b"")?;
    }
    Ok(root)
}

/// An apt that needs no privileges and believes that nothing is installed, so that it fetches libc too.
struct Apt {
    state: PathBuf,
    architecture: Option<&'static str>,
}

impl Apt {
    fn private(state: PathBuf, architecture: Option<&'static str>) -> Result<Self> {
        let indexes = process::stdout(Command::new("apt-get").args(["update", "--print-uris"]))?;
        let mirror = mirror(&indexes).context("apt has no Debian mirror configured")?;
        let source = format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n");
        files::write(&state.join("sources.list"), source.as_bytes())?;
        files::write(&state.join("status"), b"")?;
        for folder in ["sources.list.d", "lists/partial", "cache/archives/partial"] {
            files::create_folder(state.join(folder))?;
        }
        let apt = Self { state, architecture };
        process::stdout(apt.command()?.args(["update", "--error-on=any"]))?;
        Ok(apt)
    }

    fn command(&self) -> Result<Command> {
        let mut command = Command::new("apt-get");
        for (option, name) in [
            ("Dir::Etc::SourceList", "sources.list"),
            ("Dir::Etc::SourceParts", "sources.list.d"),
            ("Dir::State::Lists", "lists"),
            ("Dir::State::Status", "status"),
            ("Dir::Cache", "cache"),
        ] {
            command.arg("-o").arg(format!("{option}={}", self.state.join(name).display()));
        }
        for option in ["APT::Architecture", "APT::Architectures"] {
            command.args(self.architecture.map(|architecture| format!("--option={option}={architecture}")));
        }
        // The user that apt normally downloads as cannot write into someone's cache folder.
        let user = process::stdout(Command::new("id").arg("-un"))?;
        command.arg("-o").arg(format!("APT::Sandbox::User={}", user.trim()));
        Ok(command)
    }

    fn unpack(&self, packages: &[&str], root: &Path) -> Result<()> {
        eprintln!("Downloading Godot and its libraries");
        let install = ["install", "--yes", "--download-only", "--no-install-recommends"];
        process::stdout(self.command()?.args(install).args(packages))?;
        let archives = self.state.join("cache/archives");
        let names: Vec<_> =
            files::list(&archives)?.into_iter().filter(|name| name.ends_with(".deb")).collect();
        eprintln!("Unpacking {} packages", names.len());
        for name in names {
            process::stdout(Command::new("dpkg-deb").arg("--extract").arg(archives.join(name)).arg(root))?;
        }
        Ok(())
    }
}

/// The Debian archive among the lines of `apt-get update --print-uris`.
fn mirror(indexes: &str) -> Option<&str> {
    let archives = indexes.lines().filter_map(|line| line.strip_prefix('\'')?.split_once("/dists/"));
    // Third parties often call their archive "debian" too, but seldom with Debian's own suites and component.
    let is_debian = |index: &str| {
        let suites =
            ["bullseye", "bookworm", "trixie", SUITE, "stable", "oldstable", "testing", "unstable", "sid"];
        index.split_once("/main/").is_some_and(|(suite, _)| suites.contains(&suite))
    };
    let candidates: Vec<&str> = archives.filter(|(_, index)| is_debian(index)).map(|(url, _)| url).collect();
    let named = candidates.iter().find(|url| url.ends_with("/debian") || url.ends_with("/debian.list"));
    named.or(candidates.first()).copied()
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
    for program in PROGRAMS {
        let mut command = patchelf();
        command.arg("--set-interpreter").arg(&loader).args(["--force-rpath", "--set-rpath", &search]);
        process::stdout(command.arg(root.join("usr/bin").join(program)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_told_from_other_archives() {
        let others = "'https://vendor.example/linux/debian/dists/bookworm/stable/binary-amd64/Packages.xz' a 0\n\
                      'http://mirror.example/debian-security/dists/bookworm-security/main/i18n/en.xz' b 0\n";
        let debian = "'https://browser.example/deb/dists/stable/main/binary-amd64/Packages.xz' c 0\n\
                      'http://mirror.example/debian/dists/bookworm/main/binary-amd64/Packages.xz' d 0\n";
        assert_eq!(mirror(others), None);
        assert_eq!(mirror(&format!("{others}{debian}")), Some("http://mirror.example/debian"));
    }
}
