//! Running a review's tasks on all cores.

use std::sync::Mutex;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::{Finding, Review, Task};

/// Starts the tasks in order, hands over each finding as it comes, and returns when all are done.
pub(crate) fn run(tasks: impl Iterator<Item = Task> + Send, found: impl Fn(Finding) + Sync + Send) {
    let work = || tasks.par_bridge().filter_map(Task::run).for_each(found);
    // A pool of its own, so that on a server no review waits for another to finish.
    match ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// The same, for a caller that only waits. `on_each` lets it show progress. If the player leaves,
/// the review is left incomplete.
pub(crate) fn complete(
    review: &mut Review,
    tasks: Vec<Task>,
    is_wanted: impl Fn() -> bool + Sync + Send,
    on_each: impl Fn() + Sync + Send,
) {
    let review = Mutex::new(review);
    run(tasks.into_iter().take_while(|_| is_wanted()), |finding| {
        review.lock().expect("no thread panics with the lock").take(finding);
        on_each();
    });
}
