//! The one pool of threads, for all the slow work of a process.
//!
//! Work is taken a step at a time. First steps go first, and have threads kept for them, so however
//! many long reviews there are, they hold up nobody's hint.

use std::collections::{BTreeMap, VecDeque};
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::{env, iter, thread};

/// One step can take seconds, so a few long ones must not use up the threads.
const THREADS_PER_CORE: usize = 4;

const MOST_CORES: usize = 1024;

/// The variable is the one that Rust programs commonly obey. A bot's author may need one copy of
/// their program at a time.
static CORES: LazyLock<usize> = LazyLock::new(|| {
    let asked = env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    asked.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get).min(MOST_CORES)
});
static POOL: LazyLock<Mutex<Pool>> = LazyLock::new(Mutex::default);
static WORK_CAME: Condvar = Condvar::new();
static THREAD_START: OnceLock<fn()> = OnceLock::new();

type Step = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Pool {
    first_steps: VecDeque<Step>,
    later_steps: VecDeque<Step>,
    later_steps_running: usize,
    threads: usize,
    idle: usize,
}

/// Has each of the pool's threads call this before it takes any work. The first starts now, while the
/// system still has threads to give.
#[cfg(feature = "ssh")]
pub(crate) fn start_threads_with(start: fn()) {
    THREAD_START.get_or_init(|| start);
    run(iter::once(|| ()));
}

/// Starts the steps in order, on all cores, and returns at once. `steps` is asked for each only when
/// there is a core for it, so ending early cancels the rest.
pub(crate) fn run<Steps>(steps: Steps)
where
    Steps: Iterator<Item: FnOnce()> + Send + 'static,
{
    let lanes = steps.size_hint().1.unwrap_or(usize::MAX).min(*CORES);
    let steps = Arc::new(Mutex::new(steps));
    (0..lanes).for_each(|lane| queue_next_step(Arc::clone(&steps), lane == 0));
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

fn queue_next_step<Steps>(steps: Arc<Mutex<Steps>>, is_first: bool)
where
    Steps: Iterator<Item: FnOnce()> + Send + 'static,
{
    let mut pool = lock(&POOL);
    let queue = if is_first { &mut pool.first_steps } else { &mut pool.later_steps };
    queue.push_back(Box::new(move || {
        let Some(step) = lock(&steps).next() else { return };
        step();
        if lock(&steps).size_hint().1 != Some(0) {
            queue_next_step(steps, false);
        }
    }));
    let waiting = pool.first_steps.len() + pool.later_steps.len();
    if waiting > pool.idle && pool.threads < THREADS_PER_CORE * *CORES {
        // If the system has no thread to give, the work waits for one of those that there are.
        match thread::Builder::new().spawn(serve) {
            Ok(_) => pool.threads += 1,
            Err(error) => assert!(pool.threads > 0, "cannot start a thread: {error}"),
        }
    }
    WORK_CAME.notify_one();
}

fn serve() {
    THREAD_START.get().into_iter().for_each(|start| start());
    let mut pool = lock(&POOL);
    loop {
        let has_room = pool.later_steps_running < (THREADS_PER_CORE - 1) * *CORES;
        if let Some(step) = pool.first_steps.pop_front() {
            drop(pool);
            step();
            pool = lock(&POOL);
        } else if has_room && let Some(step) = pool.later_steps.pop_front() {
            pool.later_steps_running += 1;
            drop(pool);
            step();
            pool = lock(&POOL);
            pool.later_steps_running -= 1;
        } else {
            pool.idle += 1;
            pool = WORK_CAME.wait(pool).unwrap_or_else(PoisonError::into_inner);
            pool.idle -= 1;
        }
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
