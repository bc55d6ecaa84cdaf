//! Finds a Godot that can load the addon, or fetches one.

pub mod apt;
pub mod debian;
pub mod launch;
mod official;
mod version;
pub mod xvfb;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::system::cache;
use crate::{files, process, workspace};
use official::Release;
use version::Version;

const NAMES_ON_PATH: [&str; 3] = ["godot4", "godot", "Godot"];

pub struct Godot {
    pub program: PathBuf,
    pub version: Version,
}

impl Godot {
    /// GODOT4_BIN, else the release that SIGHTLINE_GODOT names, else the first on PATH that is new enough, else one from the cache, fetched if need be.
    pub fn find() -> Result<Self> {
        if let Some(program) = workspace::variable("GODOT4_BIN") {
            return Self::at(&program).context("GODOT4_BIN");
        }
        if let Some(number) = workspace::variable("SIGHTLINE_GODOT") {
            let _lock = files::lock(&cache()?)?;
            return Self::at(
                &Release::numbered(&number.to_string_lossy()).editor(&cache()?).context("SIGHTLINE_GODOT")?,
            );
        }
        for program in NAMES_ON_PATH.iter().filter_map(|name| which::which_all(name).ok()).flatten() {
            match Self::at(&program) {
                Ok(godot) => return Ok(godot),
                Err(error) => eprintln!("Passing over a Godot on PATH: {error:#}"),
            }
        }
        let cache = cache()?;
        let _lock = files::lock(&cache)?;
        let fetched =
            if debian::is_host() { debian::editor(&cache) } else { Release::pinned().editor(&cache) };
        Self::at(&fetched.context("cannot fetch Godot (set GODOT4_BIN to use your own)")?)
    }

    fn at(program: &Path) -> Result<Self> {
        let found = which::which(program).ok();
        let program = found.with_context(|| format!("{} is not a program", program.display()))?;
        let mut command = Command::new(&program);
        command.arg("--version");
        let output = process::capture(command, Duration::from_secs(60), |_| {})?;
        let version = output.lines.iter().find_map(|line| Version::parse(line));
        let version = version.with_context(|| format!("{} reports no Godot version", program.display()))?;
        ensure!(
            version.is_supported(),
            "{} is Godot {}, but Sightline needs 4.4 or later",
            program.display(),
            version.number
        );
        Ok(Self { program: std::path::absolute(program)?, version })
    }

    /// The template that exports a release build for this platform.
    pub fn release_template(&self) -> Result<PathBuf> {
        if let Some(template) = workspace::variable("GODOT4_TEMPLATE") {
            ensure!(template.is_file(), "GODOT4_TEMPLATE: {} is not a file", template.display());
            return Ok(std::path::absolute(template)?);
        }
        let beside = self.program.canonicalize()?.with_file_name(debian::RELEASE_TEMPLATE);
        if beside.is_file() {
            return Ok(beside);
        }
        self.official_template(&official::template_name()?)?.with_context(|| {
            format!(
                "Godot {} has no export template installed: set GODOT4_TEMPLATE to its release template",
                self.version.full
            )
        })
    }

    /// One that the editor has installed, or else that of an official release.
    pub fn official_template(&self, name: &str) -> Result<Option<PathBuf>> {
        let installed = dirs::data_dir().map(|data| {
            let godot = if cfg!(target_os = "linux") { "godot" } else { "Godot" };
            data.join(godot).join("export_templates").join(self.version.template_folder()).join(name)
        });
        let installed = installed.filter(|path| path.is_file());
        if installed.is_some() || !self.version.is_official_release() {
            return Ok(installed);
        }
        let cache = cache()?;
        let _lock = files::lock(&cache)?;
        Release::numbered(&self.version.number).template(&cache, name).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_is_not_godot_is_named_in_the_error() {
        let error = |program: &Path| Godot::at(program).err().unwrap().to_string();
        assert!(error(Path::new("no/such/godot")).ends_with("godot is not a program"));
        assert!(error(Path::new(env!("CARGO"))).ends_with("reports no Godot version"));
    }
}
