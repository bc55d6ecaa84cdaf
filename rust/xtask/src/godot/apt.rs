//! Fetches from Debian's testing suite, through the mirror that apt already uses.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{files, process};

pub const SUITE: &str = "forky";
pub const STABLE: &str = "trixie";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Native,
    /// Programs for another architecture.
    Foreign(&'static str),
    Sources,
}

/// An apt that needs no privileges and believes that nothing is installed, so that it fetches libc too.
pub struct Apt {
    pub state: PathBuf,
    architecture: Option<&'static str>,
}

impl Apt {
    pub fn private(state: PathBuf, wanted: Wanted) -> Result<Self> {
        let architecture = if let Wanted::Foreign(name) = wanted { Some(name) } else { None };
        let indexes = process::stdout(Command::new("apt-get").args(["update", "--print-uris"]))?;
        let mirror = mirror(&indexes).context("apt has no Debian mirror configured")?;
        let line = |kind: &str, suite: &str| format!("{kind} [signed-by={KEYRING}] {mirror} {suite} main\n");
        let source = if wanted == Wanted::Sources {
            line("deb-src", SUITE) + &line("deb-src", STABLE)
        } else {
            line("deb", SUITE)
        };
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

    pub fn unpack(&self, packages: &[&str], root: &Path) -> Result<()> {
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

    /// Each is a package and a suite, as in `godot/forky`.
    pub fn download_sources(&self, packages: &[String], folder: &Path) -> Result<()> {
        process::stdout(
            self.command()?
                .current_dir(folder)
                .args(["source", "--download-only", "--tar-only"])
                .args(packages),
        )
        .map(drop)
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
