//! Runs Godot, or a game that it exported, with nobody watching.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::debian;
use super::xvfb::Xvfb;
use crate::files;
use crate::process::{self, Output};

const VULKAN_DRIVERS: &str = "usr/share/vulkan/icd.d";
const LIBRARY_BACKTRACE: &str = "RUST_LIB_BACKTRACE";
/// Xvfb has no refresh to wait for, and Godot warns of that at start-up whichever mode it is asked for.
const NO_VSYNC: [&str; 2] = ["WARNING: Could not set V-Sync mode", "at: set_use_vsync "];
/// Ticks run flat out in a test, and on a busy machine Jolt's threads fall behind. It waits for them.
const JOLT_BEHIND: [&str; 2] =
    ["WARNING: Jolt Physics job system exceeded the maximum number of jobs", "at: CreateJob "];

#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    Headless,
    /// On a private X server under Linux, and on the desktop elsewhere.
    Rendered(Renderer),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Renderer {
    Compatibility,
    Mobile,
    ForwardPlus,
}

impl Display {
    pub fn arguments(self) -> Vec<&'static str> {
        match self {
            Self::Headless => vec!["--headless"],
            Self::Rendered(renderer) => {
                vec!["--rendering-method", renderer.method(), "--audio-driver", "Dummy", "--disable-vsync"]
            }
        }
    }
}

impl Renderer {
    pub const ALL: [Self; 3] = [Self::Compatibility, Self::Mobile, Self::ForwardPlus];

    /// As the engine names it.
    pub fn method(self) -> &'static str {
        match self {
            Self::Compatibility => "gl_compatibility",
            Self::Mobile => "mobile",
            Self::ForwardPlus => "forward_plus",
        }
    }
}

/// An engine command that has yet to run.
pub struct Launch {
    pub command: Command,
    display: Display,
    /// Where Debian's Godot was unpacked, if it is that one.
    root: Option<PathBuf>,
}

impl Launch {
    /// Settings, caches and `user://` go to `home`, so that the user's own neither matter nor change.
    pub fn new(program: &Path, display: Display, home: &Path) -> Result<Self> {
        let mut command = command(program);
        let variables: &[&str] = match std::env::consts::OS {
            "windows" => &["APPDATA", "LOCALAPPDATA"],
            "macos" => &["HOME"],
            _ => &["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"],
        };
        for variable in variables {
            command.env(variable, files::create_folder(home.join(variable.to_lowercase()))?);
        }
        // With RUST_BACKTRACE on, a debug build takes a backtrace at every bind, which slows the tests severalfold.
        command.env(LIBRARY_BACKTRACE, std::env::var_os(LIBRARY_BACKTRACE).unwrap_or_else(|| "0".into()));
        let root = debian::root_of(program).map(Path::to_path_buf);
        if let Some(root) = &root {
            // The system's software driver may be older, and Debian 12's crashes in Forward+.
            command.env("VK_DRIVER_FILES", root.join(VULKAN_DRIVERS)).env("PATH", debian::path_with(root)?);
        }
        command.args(display.arguments());
        Ok(Self { command, display, root })
    }

    /// Every run has a limit, because a script error leaves Godot running.
    pub fn run(self, limit: Duration, on_line: impl FnMut(&str)) -> Result<Output> {
        let mut command = process::cap_memory(self.command);
        if self.display == Display::Headless || !cfg!(target_os = "linux") {
            return capture_without(JOLT_BEHIND, command, limit, on_line);
        }
        let xvfb = Xvfb::start(self.root.as_deref())?;
        xvfb.admit(&mut command);
        capture_without(NO_VSYNC, command, limit, on_line)
    }
}

/// Leaves out the lines that start with one of `noise`.
fn capture_without(
    noise: [&str; 2],
    command: Command,
    limit: Duration,
    mut on_line: impl FnMut(&str),
) -> Result<Output> {
    let matters = |line: &str| !noise.iter().any(|start| line.trim_start().starts_with(start));
    let mut output = process::capture(command, limit, |line| {
        if matters(line) {
            on_line(line);
        }
    })?;
    output.lines.retain(|line| matters(line));
    Ok(output)
}

/// The engine, with nothing else set.
pub fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    // Containers run everything as root.
    command.env("GODOT_SILENCE_ROOT_WARNING", "1");
    if let Some(root) = debian::root_of(program) {
        // A privately unpacked Godot brings its own Mesa, and its Vulkan loader does not look there.
        command.env("VK_ADD_DRIVER_FILES", root.join(VULKAN_DRIVERS));
        debian::use_own_egl(&mut command, root);
        command.env("FONTCONFIG_FILE", root.join("etc/fonts/fonts.conf"));
        command
            .env("XKB_CONFIG_ROOT", root.join("usr/share/X11/xkb"))
            .env("XLOCALEDIR", root.join("usr/share/X11/locale"));
        // With its shader cache on, that Mesa (26.1) often crashes the editor at start-up.
        command.env("MESA_SHADER_CACHE_DISABLE", "true");
    }
    command
}
