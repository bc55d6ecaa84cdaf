//! Decides from the log of one Godot run which tests passed.
//!
//! The runner says `begin NAME` and `end` around each test, and `done` after the last. In between, the
//! suite says `fail WHY`, `expect TEXT`, `allow TEXT` and `skip WHY`.

use super::report::{Failure, Verdict};
use crate::log::{self, Entry, Severity};
use crate::process::Output;

#[derive(Default)]
struct Test {
    name: String,
    reasons: Vec<String>,
    expected: Vec<String>,
    allowed: Vec<String>,
    /// Why it cannot apply to this engine.
    skipped: Option<String>,
    /// Messages and traces. They are judged at the end, since an `allow` may follow its error.
    logged: Vec<(String, String)>,
}

impl Test {
    fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn note(&mut self, severity: Severity, message: String, trace: String) {
        match severity {
            Severity::Fatal => self.reasons.push(message + &trace),
            Severity::Logged => self.logged.push((message, trace)),
        }
    }

    fn failure(mut self) -> Option<Failure> {
        // The most specific first, so that a vaguer one does not take its message.
        self.expected.sort_by_key(|text| std::cmp::Reverse(text.len()));
        for text in &self.expected {
            match self.logged.iter().position(|(message, _)| message.contains(text)) {
                Some(index) => drop(self.logged.remove(index)),
                None => self.reasons.push(format!("expected an error or warning containing \"{text}\"")),
            }
        }
        self.logged.retain(|(message, _)| !self.allowed.iter().any(|text| message.contains(text)));
        self.reasons.extend(self.logged.into_iter().map(|(message, trace)| message + &trace));
        (!self.reasons.is_empty()).then_some(Failure { name: self.name, reasons: self.reasons })
    }
}

pub fn judge(output: &Output) -> Verdict {
    let mut verdict = Verdict::default();
    let mut outside = Test::named("outside any test (start-up, loading or exit)");
    let mut running: Option<Test> = None;
    let mut done = false;
    for entry in log::parse(&output.lines) {
        let in_test = running.is_some();
        let test = running.as_mut().unwrap_or(&mut outside);
        match entry {
            Entry::Printed(line) => verdict.printed.extend(in_test.then_some(line)),
            Entry::Problem { severity, message, trace } => test.note(severity, message, trace),
            Entry::Protocol { verb, text } => match (verb.as_str(), in_test) {
                ("begin", false) => running = Some(Test::named(&text)),
                ("done", false) => done = true,
                ("end", true) => {
                    let skipped = test.skipped.take();
                    match (running.take().and_then(Test::failure), skipped) {
                        (Some(failure), _) => verdict.failures.push(failure),
                        (None, Some(reason)) => verdict.skipped.push(reason),
                        (None, None) => verdict.passed += 1,
                    }
                }
                ("skip", true) => test.skipped = Some(text),
                ("expect", true) => test.expected.push(text),
                ("allow", true) => test.allowed.push(text),
                ("fail", _) => test.reasons.push(text),
                _ => test.reasons.push(format!("the runner said \"{verb} {text}\" out of turn")),
            },
        }
    }

    let unfinished = (!done || running.is_some()).then(|| "quit before the last test had ended".to_owned());
    if let Some(complaint) = output.ending.complaint().or(unfinished) {
        let blamed = running.as_mut().unwrap_or(&mut outside);
        blamed.reasons.insert(0, format!("Godot {complaint}; its last words:\n{}", log::tail(&output.lines)));
    }
    verdict.failures.extend(running.into_iter().chain([outside]).filter_map(Test::failure));
    verdict
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::process::Ending;

    const AT: &str = "   at: f (a.cpp:1)";

    /// In `lines`, a leading `@` stands for the protocol's mark.
    fn judged(lines: &[&str], ending: Ending) -> Verdict {
        judge(&Output { lines: lines.iter().map(|line| line.replace('@', "@@sightline ")).collect(), ending })
    }

    /// Why the middle one of three tests failed, given what it logged.
    fn reasons(body: &[&str]) -> Vec<String> {
        let lines =
            [&["@begin a", "@end", "@begin b"], body, &["@end", "@begin c", "@end", "@done"]].concat();
        let mut verdict = judged(&lines, Ending::Success);
        assert_eq!(verdict.passed + verdict.failures.len(), 3);
        assert!(verdict.failures.iter().all(|failure| failure.name == "b"));
        verdict.failures.pop().map(|failure| failure.reasons).unwrap_or_default()
    }

    #[test]
    fn a_quiet_test_passes_and_its_prints_are_kept() {
        let verdict = judged(&["Godot Engine", "@begin \"a\"", "hello", "@end", "@done"], Ending::Success);
        assert_eq!((verdict.passed, verdict.failures.len()), (1, 0));
        assert_eq!(verdict.printed, ["hello"]);
    }

    #[test]
    fn a_skipped_test_has_not_passed_and_may_still_fail() {
        let verdict = judged(&["@begin a", "@skip no threads", "@end", "@done"], Ending::Success);
        assert_eq!((verdict.passed, verdict.skipped), (0, vec!["no threads".into()]));
        assert_eq!(reasons(&["@skip no threads", "ERROR: x"]).len(), 1);
    }

    #[test]
    fn a_failed_assertion_fails() {
        assert_eq!(reasons(&[r#"@fail "one\ntwo""#]), ["one\ntwo"]);
    }

    #[test]
    fn anything_logged_fails_the_running_test() {
        for line in
            ["ERROR: x", "WARNING: x", "SCRIPT ERROR: x", "SHADER ERROR: x", "ERROR: [panic a.rs:1]  x"]
        {
            assert_eq!(reasons(&[line, AT]), [format!("{line}\n{AT}")]);
        }
    }

    #[test]
    fn an_expectation_takes_exactly_one_message() {
        assert!(reasons(&["@expect yaw", "ERROR: bad", "yaw", AT]).is_empty());
        assert!(reasons(&["@expect yaw", "@expect bad yaw", "ERROR: bad yaw", "WARNING: yaw"]).is_empty());
        assert_eq!(reasons(&["@expect yaw"]).len(), 1);
        assert_eq!(reasons(&["@expect yaw", "ERROR: yaw", "ERROR: yaw"]).len(), 1);
        assert_eq!(reasons(&["@expect a.cpp", "ERROR: other", AT]).len(), 2);
    }

    #[test]
    fn an_allowance_takes_any_number_of_messages_in_its_own_test() {
        assert!(reasons(&["@allow yaw"]).is_empty());
        assert!(reasons(&["ERROR: yaw", "@allow yaw", "WARNING: yaw"]).is_empty());
        assert_eq!(reasons(&["@allow yaw", "ERROR: pitch"]).len(), 1);
        let lines = ["@begin a", "@allow x", "@end", "@begin b", "ERROR: x", "@end", "@done"];
        assert_eq!(judged(&lines, Ending::Success).failures[0].name, "b");
    }

    #[test]
    fn nothing_excuses_a_panic_or_a_script_error() {
        for line in ["ERROR: [panic a.rs:1]  x", "thread 'x' (1) panicked at a.rs:1:1:", "SCRIPT ERROR: x"] {
            assert!(!reasons(&["@allow x", line]).is_empty(), "{line}");
            assert!(!reasons(&["@expect x", line]).is_empty(), "{line}");
        }
    }

    #[test]
    fn a_leak_at_exit_fails() {
        for leak in
            ["WARNING: ObjectDB instances leaked at exit", "ERROR: 1 RID allocations were leaked at exit."]
        {
            let verdict = judged(&["@begin a", "@allow leak", "@end", "@done", leak], Ending::Success);
            assert_eq!(verdict.failures[0].reasons, [leak]);
        }
    }

    #[test]
    fn a_run_that_is_cut_short_fails_the_running_test() {
        let timed_out = Ending::TimedOut(Duration::from_secs(5));
        for ending in [Ending::Failure("signal: 11".into()), timed_out, Ending::Flooded, Ending::Success] {
            let verdict = judged(&["@begin a", "@end", "@begin b"], ending);
            assert_eq!((verdict.passed, verdict.failures.len()), (1, 1));
            assert_eq!(verdict.failures[0].name, "b");
        }
    }

    #[test]
    fn a_crash_at_exit_fails() {
        assert_eq!(
            judged(&["@begin a", "@end", "@done"], Ending::Failure("signal: 6".into())).failures.len(),
            1
        );
    }

    #[test]
    fn a_runner_that_never_started_fails() {
        assert_eq!(judged(&["Godot Engine"], Ending::Success).failures.len(), 1);
    }
}
