//! Runs Cargo in the workspace.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message};

use crate::workspace;

/// Every package but the extension. Built together with it, their dependencies' features would be
/// unified with those of the bindings, which would then be compiled once more.
pub const PLAIN_PACKAGES: [&str; 3] = ["--workspace", "--exclude", "sightline"];

pub fn command(subcommand: &str) -> Command {
    let mut command = Command::new(workspace::variable("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(workspace::root()).arg(subcommand);
    command
}

/// Runs a build and returns Cargo's description of each thing built, since only Cargo knows where they go.
pub fn artifacts(command: &mut Command) -> Result<Vec<Artifact>> {
    command.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let output = command.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "the Rust build failed");
    let messages = Message::parse_stream(output.stdout.as_slice()).flatten();
    Ok(messages
        .filter_map(
            |message| if let Message::CompilerArtifact(artifact) = message { Some(artifact) } else { None },
        )
        .collect())
}
