//! Runs jobs one after another, however many each of them adds.

use std::cell::{Cell, RefCell};

/// Longer than a chain through every marker of a full layer, and more than several such layers can
/// owe. Only jobs that never stop reach either.
const LONGEST_CHAIN: usize = 300_000;
const MOST_WAITING: usize = 4_000_000;

/// Jobs went on adding jobs, and those that were left have been dropped.
#[derive(Debug, PartialEq)]
pub struct Runaway;

#[derive(Default)]
pub struct Queue {
    waiting: RefCell<Vec<Box<dyn FnOnce()>>>,
    is_draining: Cell<bool>,
}

impl Queue {
    pub fn push(&self, job: impl FnOnce() + 'static) {
        self.waiting.borrow_mut().push(Box::new(job));
    }

    /// From inside a job it does nothing, and the loop that is running that job goes on to the rest.
    pub fn drain(&self) -> Result<(), Runaway> {
        struct Draining<'a>(&'a Cell<bool>);
        impl Drop for Draining<'_> {
            fn drop(&mut self) {
                self.0.set(false);
            }
        }

        if self.is_draining.replace(true) {
            return Ok(());
        }
        let _draining = Draining(&self.is_draining);
        let mut links = 0;
        while let waiting = self.waiting.take()
            && !waiting.is_empty()
        {
            links += 1;
            if links > LONGEST_CHAIN || waiting.len() > MOST_WAITING {
                return Err(Runaway);
            }
            waiting.into_iter().for_each(|job| job());
        }
        Ok(())
    }
}
