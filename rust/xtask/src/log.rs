//! Splits Godot's output into messages. Text is all there is: Godot 4.4 lets no script see its errors.

use anyhow::{Result, bail};

use crate::process::Output;

/// Starts each line that tests/runner.gd and tests/suite.gd address to xtask.
const PROTOCOL: &str = "@@sightline ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    /// An error or a warning, which a test may expect.
    Logged,
    /// A script error, a panic or a crash, which nothing excuses.
    Fatal,
}

#[derive(Debug, PartialEq)]
pub enum Entry {
    Protocol { verb: String, text: String },
    Problem { severity: Severity, message: String, trace: String },
    Printed(String),
}

fn severity(line: &str) -> Option<Severity> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    if starts(&["SCRIPT ERROR:", "SHADER ERROR:", "handle_crash:", "CrashHandlerException:"])
        || ["[panic ", "[panic]", " panicked at "].iter().any(|mark| line.contains(mark))
    {
        Some(Severity::Fatal)
    } else {
        starts(&["ERROR:", "WARNING:"]).then_some(Severity::Logged)
    }
}

fn is_trace(line: &str) -> bool {
    line.starts_with(' ')
        && ["at: ", "GDScript backtrace", "["].iter().any(|mark| line.trim().starts_with(mark))
}

pub fn parse(lines: &[String]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for line in lines {
        // On macOS, Godot 4.4 colours its errors even in a pipe.
        let line = &anstream::adapter::strip_str(line).to_string();
        if let Some((before, rest)) = line.split_once(PROTOCOL) {
            // `printraw` leaves a line open, so the mark need not come first.
            entries.extend((!before.is_empty()).then(|| Entry::Printed(before.into())));
            let (verb, text) = rest.split_once(' ').unwrap_or((rest, ""));
            // Text is sent as a JSON string, so that it stays on one line.
            let text = serde_json::from_str(text).unwrap_or_else(|_| text.to_owned());
            entries.push(Entry::Protocol { verb: verb.into(), text });
        } else if let Some(severity) = severity(line) {
            entries.push(Entry::Problem { severity, message: line.clone(), trace: String::new() });
        } else if let Some(Entry::Problem { message, trace, .. }) = entries.last_mut()
            && (is_trace(line) || trace.is_empty())
        {
            // A message runs on until the line that says where it came from.
            let part = if is_trace(line) { trace } else { message };
            part.push('\n');
            part.push_str(line);
        } else {
            entries.push(Entry::Printed(line.clone()));
        }
    }
    entries
}

/// Fails, showing why, unless the run ended well and logged nothing.
pub fn require_clean(what: &str, output: &Output) -> Result<()> {
    let mut problems = 0;
    for entry in parse(&output.lines) {
        if let Entry::Problem { message, trace, .. } = entry {
            problems += 1;
            if problems <= 20 {
                eprintln!("{message}{trace}");
            }
        }
    }
    match output.ending.complaint() {
        Some(complaint) if problems == 0 => bail!("{what} {complaint}\n{}", tail(&output.lines)),
        Some(complaint) => bail!("{what} {complaint}"),
        None if problems > 0 => bail!("{what} logged {problems} error(s) or warning(s)"),
        None => Ok(()),
    }
}

/// The end of a log, which is all there is to go on when a program dies without a word.
pub fn tail(lines: &[String]) -> String {
    lines[lines.len().saturating_sub(12)..].join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Ending;

    fn output(text: &str, ending: Ending) -> Output {
        Output { lines: text.lines().map(String::from).collect(), ending }
    }

    #[test]
    fn a_message_is_kept_apart_from_its_trace_and_from_later_prints() {
        let log =
            output("ERROR: one\ntwo\n   at: f (a.cpp:1)\n       [0] g (a.gd:2)\n  hello", Ending::Success);
        let (message, trace) =
            ("ERROR: one\ntwo".into(), "\n   at: f (a.cpp:1)\n       [0] g (a.gd:2)".into());
        assert_eq!(
            parse(&log.lines),
            [Entry::Problem { severity: Severity::Logged, message, trace }, Entry::Printed("  hello".into())]
        );
    }

    #[test]
    fn a_coloured_error_is_still_an_error() {
        let log = output("\x1b[1;31mERROR:\x1b[0;91m one\x1b[0m", Ending::Success);
        let (message, trace) = ("ERROR: one".into(), String::new());
        assert_eq!(parse(&log.lines), [Entry::Problem { severity: Severity::Logged, message, trace }]);
    }

    #[test]
    fn only_a_silent_successful_run_is_clean() {
        assert!(require_clean("run", &output("Godot Engine v4", Ending::Success)).is_ok());
        assert!(require_clean("run", &output("WARNING: odd", Ending::Success)).is_err());
        assert!(require_clean("run", &output("", Ending::Failure("signal: 6".into()))).is_err());
    }
}
