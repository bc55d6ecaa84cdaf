//! A private X server, for one run.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::debian;

/// As large as any window that a test opens.
const SCREEN: [&str; 3] = ["-screen", "0", "2560x1440x24"];
/// An entry of an X authority file for any display, up to its 16 secret bytes.
const COOKIE_HEAD: &[u8] = b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";

pub struct Xvfb {
    server: Child,
    display: String,
    authority: NamedTempFile,
}

impl Xvfb {
    /// The one that was unpacked into `root`, or else the system's.
    pub fn start(root: Option<&Path>) -> Result<Self> {
        let (mut authority, mut secret) = (NamedTempFile::new()?, [0; 16]);
        File::open("/dev/urandom")?.read_exact(&mut secret)?;
        authority.write_all(&[COOKIE_HEAD, &secret].concat())?;

        let mut command = Command::new(root.map_or("Xvfb".into(), |root| root.join("usr/bin/Xvfb")));
        if let Some(root) = root {
            let drivers = root.join(format!("usr/lib/{}-linux-gnu/dri", std::env::consts::ARCH));
            command.current_dir(root.join("usr/bin")).env("LIBGL_DRIVERS_PATH", drivers);
            debian::use_own_egl(&mut command, root);
            command.arg("-xkbdir").arg(root.join("usr/share/X11/xkb"));
        }
        command
            .args(SCREEN)
            .args(["-nolisten", "tcp", "-noreset", "-displayfd", "1", "-auth"])
            .arg(authority.path());
        let complaints = NamedTempFile::new()?;
        let server =
            command.stdout(Stdio::piped()).stderr(complaints.reopen()?).spawn().context("cannot run Xvfb")?;
        let mut xvfb = Self { server, display: ":".into(), authority };
        // It writes its number once it is ready.
        BufReader::new(xvfb.server.stdout.take().context("Xvfb has no output")?)
            .read_line(&mut xvfb.display)?;
        ensure!(xvfb.display.len() > 1, "Xvfb did not start:\n{}", std::io::read_to_string(complaints)?);
        Ok(xvfb)
    }

    /// Has `command` open its windows here.
    pub fn admit(&self, command: &mut Command) {
        command
            .env("DISPLAY", self.display.trim())
            .env("XAUTHORITY", self.authority.path())
            .env_remove("WAYLAND_DISPLAY");
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Asked, and not killed, so that it removes its socket.
        _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        _ = self.server.wait();
    }
}
