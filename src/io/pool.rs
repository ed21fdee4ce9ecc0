//! The one pool of threads, for all the slow work of a process.
//!
//! Work is taken strictly in turn, a step at a time, so a long review holds up nobody's hint.

use std::collections::{BTreeMap, VecDeque};
use std::iter;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

/// One step can take seconds, so a few long ones must not use up the threads.
const THREADS_PER_CORE: usize = 4;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
static POOL: Mutex<Pool> = Mutex::new(Pool { waiting: VecDeque::new(), threads: 0, idle: 0 });
static WORK_CAME: Condvar = Condvar::new();

struct Pool {
    waiting: VecDeque<Box<dyn FnOnce() + Send>>,
    threads: usize,
    idle: usize,
}

/// Starts the steps in order, on all cores, and returns at once. `steps` is asked for each only when
/// there is a core for it, so ending early cancels the rest.
pub(crate) fn run<Steps>(steps: Steps)
where
    Steps: Iterator<Item: FnOnce()> + Send + 'static,
{
    let lanes = steps.size_hint().1.unwrap_or(usize::MAX).min(*CORES);
    let steps = Arc::new(Mutex::new(steps));
    (0..lanes).for_each(|_| queue_next_step(Arc::clone(&steps)));
}

/// The result for each item, in order, as they come. Dropping them cancels the rest.
pub(crate) fn map<T: Send, U: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    work: impl Fn(T) -> U + Send + Sync + 'static,
) -> impl Iterator<Item = U> {
    let (work, (sender, results)) = (Arc::new(work), mpsc::channel());
    let wanted = Arc::new(());
    let is_wanted = Arc::downgrade(&wanted);
    run(items.take_while(move |_| is_wanted.strong_count() > 0).enumerate().map(
        move |(index, item)| {
            let (work, sender) = (Arc::clone(&work), sender.clone());
            move || drop(sender.send((index, panic::catch_unwind(AssertUnwindSafe(|| work(item))))))
        },
    ));
    let (mut early, mut next) = (BTreeMap::new(), 0);
    iter::from_fn(move || {
        let _kept_with_the_results = &wanted;
        while !early.contains_key(&next) {
            early.extend([results.recv().ok()?]);
        }
        let result = early.remove(&next)?;
        next += 1;
        Some(result.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}

fn queue_next_step<Steps>(steps: Arc<Mutex<Steps>>)
where
    Steps: Iterator<Item: FnOnce()> + Send + 'static,
{
    let mut pool = lock(&POOL);
    pool.waiting.push_back(Box::new(move || {
        let Some(step) = lock(&steps).next() else { return };
        step();
        queue_next_step(steps);
    }));
    if pool.waiting.len() > pool.idle && pool.threads < THREADS_PER_CORE * *CORES {
        // If the system has no thread to give, the work waits for one of those that there are.
        match thread::Builder::new().spawn(serve) {
            Ok(_) => pool.threads += 1,
            Err(error) => assert!(pool.threads > 0, "cannot start a thread: {error}"),
        }
    }
    WORK_CAME.notify_one();
}

fn serve() {
    loop {
        let mut pool = lock(&POOL);
        pool.idle += 1;
        let woken = WORK_CAME.wait_while(pool, |pool| pool.waiting.is_empty());
        let mut pool = woken.unwrap_or_else(PoisonError::into_inner);
        pool.idle -= 1;
        let work = pool.waiting.pop_front();
        drop(pool);
        work.into_iter().for_each(|work| work());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_dropping_them_ends_endless_work() {
        let (working, stopped) = mpsc::channel::<()>();
        let squares = map(0_u64.., move |number| {
            let _kept_with_the_work = &working;
            number * number
        });
        assert_eq!(squares.take(5).collect::<Vec<_>>(), [0, 1, 4, 9, 16]);
        assert!(stopped.recv().is_err());
    }
}
