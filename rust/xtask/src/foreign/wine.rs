//! A Windows of xtask's own, which neither logs nor offers to fetch .NET.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cross::Toolchain;
use crate::{files, process, workspace};

/// For [`system::require`](crate::system::require).
pub const NEED: (&str, &str) = ("wine --version", "wine wine64");

pub struct Wine {
    prefix: PathBuf,
}

impl Wine {
    pub fn prepare(toolchain: &Toolchain) -> Result<Self> {
        let wine = Self { prefix: files::create_folder(workspace::path("target/wine"))? };
        let shim = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !shim.exists() {
            process::stdout(&mut wine.wrap(Command::new("wineboot").arg("--init")))?;
        }
        // A newer Wine has its own.
        if !shim.exists() {
            let source = workspace::path("rust/xtask/src/foreign/bcryptprimitives.c");
            compile(toolchain, &source, &["-shared", "-ladvapi32"], &shim)?;
        }
        Ok(wine)
    }

    pub fn wrap(&self, command: &Command) -> Command {
        let mut wrapped = process::wrap(&["wine"], command);
        self.admit(&mut wrapped);
        wrapped
    }

    /// Has any Wine that `command` starts be this one.
    pub fn admit(&self, command: &mut Command) {
        command
            .env("WINEPREFIX", &self.prefix)
            .env("WINEDEBUG", "-all")
            .env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    }
}

/// One file of C, for Windows.
pub fn compile(toolchain: &Toolchain, source: &Path, options: &[&str], output: &Path) -> Result<()> {
    let mut compiler = toolchain.command("python")?;
    compiler.args(["-m", "ziglang", "cc", "-target", "x86_64-windows-gnu"]).arg(source).args(options);
    process::stdout(compiler.arg("-o").arg(output)).map(drop)
}
