//! Runs other programs.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// An error logged in every frame of a headless run would otherwise fill the memory. The errors that
/// a walk of a million steps provokes come to a third of this.
const MAX_LINES: usize = 1_000_000;
const MAX_LINE_BYTES: u64 = 16_384;
const POLL: Duration = Duration::from_millis(20);
/// Far above what any test needs, so that only a runaway allocation meets it.
const MAX_MEMORY_BYTES: u64 = 8 << 30;

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Success,
    /// Holds the exit code or the signal, in words.
    Failure(String),
    TimedOut(Duration),
    Flooded,
}

impl Ending {
    pub fn complaint(&self) -> Option<String> {
        match self {
            Self::Success => None,
            Self::Failure(status) => Some(format!("crashed or gave up ({status})")),
            Self::TimedOut(limit) => Some(format!("timed out after {} s", limit.as_secs())),
            Self::Flooded => Some(format!("was stopped after printing {MAX_LINES} lines")),
        }
    }
}

pub struct Output {
    /// Standard output and standard error, in the order written.
    pub lines: Vec<String>,
    pub ending: Ending,
}

/// Runs `command` on the user's terminal, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}

/// Runs `command` and returns its standard output. Its standard error shows only if it fails.
pub fn stdout(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    if !output.status.success() {
        bail!("{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// `command` as the last arguments of `wrapper`, with its environment and folder.
pub fn wrap(wrapper: &[&str], command: &Command) -> Command {
    let mut wrapped = Command::new(wrapper[0]);
    wrapped.args(&wrapper[1..]).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => wrapped.env(name, value),
            None => wrapped.env_remove(name),
        };
    }
    if let Some(folder) = command.get_current_dir() {
        wrapped.current_dir(folder);
    }
    wrapped
}

/// Caps the memory of `command`, where the system has a way to.
pub fn cap_memory(command: Command) -> Command {
    if cfg!(target_os = "linux") && which::which("prlimit").is_ok() {
        // Not the address space, of which software renderers reserve far more than they use.
        wrap(&["prlimit", &format!("--data={MAX_MEMORY_BYTES}"), "--core=0"], &command)
    } else {
        command
    }
}

/// Runs `command` for at most `limit`, showing each line to `on_line` as it comes.
pub fn capture(mut command: Command, limit: Duration, mut on_line: impl FnMut(&str)) -> Result<Output> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child =
        command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    // The command holds the writing ends, and the pipe stays open until they are gone.
    drop(command);

    let (sender, receiver) = mpsc::sync_channel(1024);
    thread::spawn(move || {
        let mut reader = BufReader::new(reader);
        let mut line = Vec::new();
        while reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
            if sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()).is_err() {
                break;
            }
            line.clear();
        }
    });

    let start = Instant::now();
    let mut lines = Vec::new();
    let mut keep = |line: String| {
        on_line(&line);
        lines.push(line);
        lines.len() < MAX_LINES
    };
    let ending = loop {
        match receiver.recv_timeout(POLL).map(&mut keep) {
            Ok(true) => {}
            Ok(false) => break Ending::Flooded,
            Err(quiet) => match child.try_wait()? {
                Some(status) if status.success() => break Ending::Success,
                Some(status) => break Ending::Failure(status.to_string()),
                None if quiet == RecvTimeoutError::Disconnected => thread::sleep(POLL),
                None => {}
            },
        }
        if start.elapsed() > limit {
            break Ending::TimedOut(limit);
        }
    };
    child.kill()?;
    child.wait()?;
    if matches!(ending, Ending::Success | Ending::Failure(_)) {
        // The last lines may still be on their way, but a grandchild may hold the pipe for ever.
        while receiver.recv_timeout(Duration::from_secs(2)).is_ok_and(&mut keep) {}
    }
    Ok(Output { lines, ending })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, limit: Duration) -> Output {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        capture(command, limit, |_| {}).unwrap()
    }

    #[test]
    fn both_streams_arrive_in_order_with_the_exit_code() {
        let output = shell("echo 1; echo 2 >&2; printf 3; exit 7", Duration::from_secs(60));
        assert_eq!(output.lines, ["1", "2", "3"]);
        assert!(matches!(output.ending, Ending::Failure(status) if status.contains('7')));
    }

    #[test]
    fn a_program_that_hangs_is_stopped() {
        let limit = Duration::from_millis(100);
        assert_eq!(shell("exec sleep 600", limit).ending, Ending::TimedOut(limit));
    }

    #[test]
    fn a_program_that_floods_is_stopped() {
        assert_eq!(shell("exec yes", Duration::from_secs(60)).ending, Ending::Flooded);
    }
}
