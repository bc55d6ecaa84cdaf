//! Counts results and prints them: a line for each run, and details only of failures.

use std::time::Instant;

const MAX_REASONS: usize = 8;

/// The outcome of one run of a test program.
#[derive(Debug, Default)]
pub struct Verdict {
    pub passed: usize,
    pub failures: Vec<Failure>,
    /// For each test that cannot apply to the engine, why not.
    pub skipped: Vec<String>,
    /// What the tests printed on purpose.
    pub printed: Vec<String>,
}

#[derive(Debug)]
pub struct Failure {
    pub name: String,
    pub reasons: Vec<String>,
}

#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
}

impl Report {
    pub fn add(&mut self, label: &str, started: Instant, mut verdict: Verdict) {
        verdict.skipped.sort();
        for alike in verdict.skipped.chunk_by(|a, b| a == b) {
            println!("{} skipped [{label}]: {}", alike.len(), alike[0]);
        }
        for line in &verdict.printed {
            println!("{line}");
        }
        for Failure { name, reasons } in &verdict.failures {
            let mut shown = reasons[..reasons.len().min(MAX_REASONS)].join("\n");
            if reasons.len() > MAX_REASONS {
                shown += &format!("\nand {} more", reasons.len() - MAX_REASONS);
            }
            self.fail(&format!("{name} [{label}]"), &shown);
        }
        self.passed += verdict.passed;
        let outcome = match verdict.failures.len() {
            0 => "ok".into(),
            count => format!("{count} FAILED"),
        };
        let count = verdict.passed + verdict.failures.len();
        println!("{label:<36} {count:>5} run {:>6.1} s  {outcome}", started.elapsed().as_secs_f32());
    }

    pub fn fail(&mut self, name: &str, reason: &str) {
        self.failed += 1;
        println!("FAIL {name}\n    {}", reason.replace('\n', "\n    "));
    }

    pub fn total(&self) -> usize {
        self.passed + self.failed
    }

    pub fn require_tests_since(&mut self, earlier_total: usize, name: &str) {
        if self.total() == earlier_total {
            self.fail(name, "no tests ran");
        }
    }

    pub fn is_success(&self) -> bool {
        self.failed == 0
    }

    pub fn summary(&self) -> String {
        format!("{} passed, {} failed", self.passed, self.failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_with_no_tests_fails_although_others_passed() {
        let mut report = Report::default();
        report.add("logic", Instant::now(), Verdict { passed: 3, ..Verdict::default() });
        report.require_tests_since(0, "logic");
        assert!(report.is_success());
        report.require_tests_since(3, "physics");
        assert!(!report.is_success());
        assert_eq!(report.summary(), "3 passed, 1 failed");
    }
}
