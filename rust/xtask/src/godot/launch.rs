//! Runs Godot, or a game that it exported, with nobody watching.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::files;
use crate::process::{self, Ending, Output};

const LIBRARY_BACKTRACE: &str = "RUST_LIB_BACKTRACE";
/// As large as any window that a test opens.
const XVFB_SCREEN: &str = "--server-args=-screen 0 2560x1440x24 -nolisten tcp";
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
        // The system's software driver may be older, and Debian 12's crashes in Forward+.
        command.envs(own_vulkan_drivers(program).map(|drivers| ("VK_DRIVER_FILES", drivers)));
        match display {
            Display::Headless => command.arg("--headless"),
            Display::Rendered(renderer) => command
                .args(["--rendering-method", renderer.method()])
                .args(["--audio-driver", "Dummy", "--disable-vsync"])
                .env_remove("WAYLAND_DISPLAY"),
        };
        Ok(Self { command, display })
    }

    /// Every run has a limit, because a script error leaves Godot running.
    pub fn run(self, limit: Duration, on_line: impl FnMut(&str)) -> Result<Output> {
        let command = process::cap_memory(self.command);
        if self.display == Display::Headless || !cfg!(target_os = "linux") {
            return capture_without(JOLT_BEHIND, command, limit, on_line);
        }
        ensure!(
            which::which("xvfb-run").is_ok(),
            "rendering needs xvfb-run: install the packages xvfb and xauth"
        );
        // Killing xvfb-run would orphan both Godot and the X server, so the limit is applied inside it.
        let seconds = limit.as_secs().to_string();
        let timed = process::wrap(&["timeout", "--foreground", "--signal=KILL", &seconds], &command);
        let start = Instant::now();
        let on_xvfb = process::wrap(&["xvfb-run", "--auto-servernum", XVFB_SCREEN], &timed);
        let mut output = capture_without(NO_VSYNC, on_xvfb, limit + Duration::from_secs(30), on_line)?;
        if output.ending != Ending::Success && start.elapsed() >= limit {
            output.ending = Ending::TimedOut(limit);
        }
        Ok(output)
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
    if let Some(drivers) = own_vulkan_drivers(program) {
        // A privately unpacked Godot brings its own Mesa, and its Vulkan loader does not look there.
        command.env("VK_ADD_DRIVER_FILES", drivers);
        // With its shader cache on, that Mesa (26.1) often crashes the editor at start-up.
        command.env("MESA_SHADER_CACHE_DISABLE", "true");
    }
    command
}

fn own_vulkan_drivers(program: &Path) -> Option<PathBuf> {
    let prefix = program.ancestors().nth(2).filter(|prefix| *prefix != Path::new("/usr"))?;
    Some(prefix.join("share/vulkan/icd.d")).filter(|folder| folder.is_dir())
}
