//! The `rust` group: the tests that need no engine.

use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use super::Options;
use super::report::{Failure, Report, Verdict};
use crate::process::{self, Output};
use crate::{cargo, log};

pub fn run(options: &Options, path: &OsStr, report: &mut Report) -> Result<()> {
    let artifacts = cargo::artifacts(cargo::command("test").args(cargo::PLAIN_PACKAGES).arg("--no-run"))?;
    // Run directly rather than through Cargo, so that the time limit ends the test and not just Cargo.
    let mut commands = Vec::new();
    for artifact in artifacts.iter().filter(|artifact| artifact.profile.test) {
        if let (Some(program), Some(package)) = (&artifact.executable, artifact.manifest_path.parent()) {
            let mut command = Command::new(program);
            command.current_dir(package).env("CARGO_MANIFEST_DIR", package);
            commands.push(process::cap_memory(command));
        }
    }
    let mut doctests = cargo::command("test");
    doctests.args(cargo::PLAIN_PACKAGES).args(["--doc", "--"]);
    commands.push(doctests);

    let started = Instant::now();
    let mut verdict = Verdict::default();
    for mut command in commands {
        command.args(&options.filter).env("PATH", path);
        count(&process::capture(command, options.run_limit(), |_| {})?, &mut verdict);
    }
    report.add("rust", started, verdict);
    Ok(())
}

fn count(output: &Output, verdict: &mut Verdict) {
    let earlier = verdict.failures.len();
    for line in output.lines.iter().filter_map(|line| line.strip_prefix("test ")) {
        if line.ends_with(" ... ok") {
            verdict.passed += 1;
        } else if let Some(name) = line.strip_suffix(" ... FAILED") {
            let heading = format!("---- {} stdout ----", name.trim_end_matches(" - should panic"));
            let after = output.lines.iter().skip_while(|line| **line != heading).skip(1);
            let own = after.take_while(|line| !line.starts_with("---- ") && *line != "failures:");
            let reason = own.map(String::as_str).collect::<Vec<_>>().join("\n").trim().to_owned();
            verdict.failures.push(Failure { name: name.into(), reasons: vec![reason] });
        }
    }
    if let Some(complaint) = output.ending.complaint().filter(|_| verdict.failures.len() == earlier) {
        let reasons = vec![complaint, log::tail(&output.lines)];
        verdict.failures.push(Failure { name: "a Rust test program".into(), reasons });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Ending;

    fn counted(text: &str) -> Verdict {
        let mut verdict = Verdict::default();
        let lines = text.lines().map(String::from).collect();
        count(&Output { lines, ending: Ending::Failure("exit status: 101".into()) }, &mut verdict);
        verdict
    }

    #[test]
    fn a_failure_comes_with_its_own_output() {
        let verdict = counted(
            "test a ... ok\ntest b ... FAILED\ntest c ... ignored\nfailures:\n---- b stdout ----\nwhy\n\nfailures:\n b",
        );
        assert_eq!((verdict.passed, verdict.failures.len()), (1, 1));
        assert_eq!(verdict.failures[0].reasons, ["why"]);
    }

    #[test]
    fn a_program_that_dies_fails_although_no_test_did() {
        assert_eq!(counted("test a ... ok\nfatal runtime error: stack overflow").failures.len(), 1);
    }
}
