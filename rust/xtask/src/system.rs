//! What xtask needs of the machine.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{process, workspace};

/// Outside the checkout, so that clones share it and `cargo clean` spares it.
pub fn cache() -> Result<PathBuf> {
    let chosen =
        workspace::variable("SIGHTLINE_CACHE").or_else(|| Some(dirs::cache_dir()?.join("sightline")));
    Ok(std::path::absolute(chosen.context("this user has no cache folder: set SIGHTLINE_CACHE")?)?)
}

/// Each is a command that succeeds if something is installed, and the Debian package that has it.
pub fn require(needs: &[(&str, &str)]) -> Result<()> {
    let works = |command: &str| {
        let mut words = command.split(' ');
        process::stdout(Command::new(words.next().unwrap_or_default()).args(words)).is_ok()
    };
    require_found(&Vec::from_iter(needs.iter().map(|&(command, package)| (works(command), package))))
}

/// Each is whether something was found, and the Debian package that has it.
pub fn require_found(needs: &[(bool, &str)]) -> Result<()> {
    let missing = Vec::from_iter(needs.iter().filter(|(is_found, _)| !is_found).map(|(_, package)| *package));
    ensure!(
        missing.is_empty(),
        "a system package is missing. On Debian or Ubuntu, run:\nsudo apt-get install {}",
        missing.join(" ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_missing_package_is_in_one_line_to_run() {
        let needs = [
            ("no-such-program", "first"),
            ("cargo --version", "present"),
            ("cargo no-such-command", "second"),
        ];
        assert!(require(&needs).unwrap_err().to_string().ends_with("\nsudo apt-get install first second"));
        assert!(require(&needs[1..2]).is_ok());
    }
}
