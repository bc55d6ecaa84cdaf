use std::cell::RefCell;
use std::rc::Rc;

use sightline_core::queue::{Queue, Runaway};

/// A job that adds `copies` of itself, for `links` generations.
fn breed(queue: &Rc<Queue>, log: &Rc<RefCell<Vec<u32>>>, copies: u32, links: u32) {
    let (own_queue, log) = (queue.clone(), log.clone());
    queue.push(move || {
        log.borrow_mut().push(links);
        let before = log.borrow().len();
        (0..copies * links.min(1)).for_each(|_| breed(&own_queue, &log, copies, links - 1));
        assert_eq!(own_queue.drain(), Ok(()));
        assert_eq!(log.borrow().len(), before, "a job ran inside another");
    });
}

#[test]
fn jobs_run_in_the_order_in_which_they_were_added() {
    let (queue, log) = Default::default();
    breed(&queue, &log, 2, 2);
    assert_eq!(queue.drain(), Ok(()));
    assert_eq!(*log.borrow(), [2, 1, 1, 0, 0, 0, 0]);
}

#[test]
fn a_chain_through_a_full_layer_is_finished() {
    let (queue, log) = Default::default();
    breed(&queue, &log, 1, 250_000);
    assert_eq!(queue.drain(), Ok(()));
    assert_eq!(log.borrow().len(), 250_001);
}

#[test]
fn jobs_that_never_stop_are_dropped_and_the_queue_works_afterwards() {
    for copies in [1, 9] {
        let (queue, log) = Default::default();
        breed(&queue, &log, copies, u32::MAX);
        assert_eq!(queue.drain(), Err(Runaway));
        log.borrow_mut().clear();
        breed(&queue, &log, 1, 1);
        assert_eq!(queue.drain(), Ok(()));
        assert_eq!(*log.borrow(), [1, 0]);
    }
}
