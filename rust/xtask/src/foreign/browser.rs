//! Runs a web export in a real window of Chromium, whose page talks to xtask's server.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::server::{Site, reply};
use crate::godot::xvfb::Xvfb;
use crate::process::{self, Ending, Output};

/// For [`system::require`](crate::system::require).
pub const NEEDS: [(&str, &str); 2] = [("chromium --version", "chromium"), ("which xdotool", "xdotool")];
pub const PAGE: &str = include_str!("page.html");
const FLAGS: &str = "--no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic \
                     --disable-hang-monitor --use-angle=swiftshader --enable-unsafe-swiftshader --kiosk --window-position=0,0 \
                     --window-size=1280,720";

/// The engine says these as it quits on the web, with or without the addon.
const AT_EXIT: [&str; 4] = [
    "ERROR: Pages in use exist at exit in PagedAllocator: N16WorkerThreadPool",
    "at: ~PagedAllocator",
    "ERROR: Attempt of waiting to finish on a thread that was never started.",
    "at: wait_to_finish (",
];

struct Browser(Child);

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn run(
    folder: &Path,
    xvfb: &Xvfb,
    arguments: &[String],
    limit: Duration,
    mut on_line: impl FnMut(&str),
) -> Result<Output> {
    let (site, profile) = (Site::open(folder, 0)?, tempfile::tempdir()?);
    let mut command = Command::new("chromium");
    command.args(FLAGS.split(' ')).arg(format!("--user-data-dir={}", profile.path().display()));
    // Chromium will not start as root with its sandbox on.
    command.args((process::stdout(Command::new("id").arg("-u"))?.trim() == "0").then_some("--no-sandbox"));
    xvfb.admit(command.arg(site.address()).stdout(Stdio::null()).stderr(Stdio::null()));
    let mut browser = Browser(command.spawn().context("cannot run chromium")?);

    let (start, mut lines) = (Instant::now(), Vec::new());
    let ending = loop {
        if let Some(status) = browser.0.try_wait()? {
            break Ending::Failure(format!("Chromium's {status}"));
        } else if start.elapsed() > limit {
            break Ending::TimedOut(limit);
        }
        let Some(mut request) = site.server.recv_timeout(Duration::from_secs(1))? else { continue };
        let (body, mut answer) = (std::io::read_to_string(request.as_reader())?, String::new());
        match request.url() {
            "/arguments" => answer = serde_json::to_string(arguments)?,
            "/log" => lines.extend(body.lines().inspect(|line| on_line(line)).map(String::from)),
            "/input" => give_input(&body, xvfb)?,
            "/exit" => break if body.is_empty() { Ending::Success } else { Ending::Failure(body) },
            _ => {
                site.send_file(request);
                continue;
            }
        }
        reply(Some(answer.as_bytes()), "text/plain", request);
    };
    lines.retain(|line: &String| !AT_EXIT.iter().any(|start| line.trim_start().starts_with(start)));
    Ok(Output { lines, ending })
}

/// Through the X server, as a player's comes. A browser grants a capture, and ends one, only for that.
fn give_input(wish: &str, xvfb: &Xvfb) -> Result<()> {
    let mut xdotool = Command::new("xdotool");
    match Vec::from_iter(wish.split(' '))[..] {
        ["click"] => xdotool.args(["mousemove", "640", "360", "click", "1"]),
        ["move", x, y] => xdotool.args(["mousemove_relative", "--", x, y]),
        [act @ ("key" | "mousedown" | "mouseup"), which] => xdotool.args([act, which]),
        ["focus"] => xdotool.args(["search", "--onlyvisible", "--class", "chromium", "windowfocus"]),
        _ => bail!("a test asked for the input \"{wish}\", which is not known"),
    };
    xvfb.admit(&mut xdotool);
    process::stdout(&mut xdotool).map(drop)
}
