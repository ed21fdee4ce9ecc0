//! The two rayon pools that do all the slow computing in a process.
//!
//! A bot's shot or a hint is a single task, and a player is waiting for it. Those tasks have a pool
//! of their own, so however many reviews are running in the other pool, none delays a shot.

use std::sync::{Arc, LazyLock, Mutex};
use std::{thread, vec};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::lock;

/// The pool for single tasks has more threads than cores. A hint on a large board can take seconds,
/// and a few such hints must not occupy every thread.
const THREADS_PER_CORE: usize = 4;

static SINGLE_TASKS: LazyLock<ThreadPool> = LazyLock::new(|| pool(THREADS_PER_CORE));
static STEPS: LazyLock<ThreadPool> = LazyLock::new(|| pool(1));

fn pool(threads_per_core: usize) -> ThreadPool {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let pool = ThreadPoolBuilder::new().num_threads(threads_per_core * cores);
    pool.build().expect("the system can start a few threads")
}

pub(crate) type Task = Box<dyn FnOnce() + Send>;

/// Starts a task, and returns at once. A panic in it aborts the process.
pub(crate) fn spawn(task: impl FnOnce() + Send + 'static) {
    SINGLE_TASKS.spawn(task);
}

/// Starts the steps of one long job, in order and on all cores, and returns at once. Long jobs take
/// turns step by step, so the review of a huge game does not hold up another visitor's review.
pub(crate) fn spawn_steps(steps: Vec<Task>) {
    let steps = Arc::new(Mutex::new(steps.into_iter()));
    (0..STEPS.current_num_threads()).for_each(|_| queue_next_step(Arc::clone(&steps)));
}

/// Runs one step of a job, and then queues the next behind the steps of other jobs.
fn queue_next_step(steps: Arc<Mutex<vec::IntoIter<Task>>>) {
    STEPS.spawn(move || {
        let Some(step) = lock(&steps).next() else { return };
        step();
        // rayon runs work that is spawned inside a pool before that pool's older work. Going
        // through the other pool puts the next step at the back of the queue.
        spawn(|| queue_next_step(steps));
    });
}

/// Starts both pools, and rayon's global pool, at a low priority, so that drawing a frame always
/// comes first.
#[cfg(feature = "ssh")]
pub(crate) fn start_at_low_priority() {
    // A thread inherits the priority of the thread that starts it.
    thread::scope(|scope| {
        scope.spawn(|| {
            lower_priority();
            LazyLock::force(&SINGLE_TASKS);
            LazyLock::force(&STEPS);
            rayon::spawn(|| ());
        });
    });
}

/// Lowers the priority of this thread for good. Only Linux gives each thread a priority of its own.
#[cfg(feature = "ssh")]
pub(crate) fn lower_priority() {
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};

        const NICEST: i32 = 19;

        // The idle policy gives the core up at once. With only a high nice value, the thread would
        // keep it for milliseconds after a frame is due.
        let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        let thread = thread_priority::thread_native_id();
        // Neither call needs a privilege, and the work gets done even if they fail.
        let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
        let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), NICEST);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn no_step_of_a_long_job_takes_a_thread_from_the_single_tasks() {
        let (sender, threads) = mpsc::channel();
        let step = |sender: mpsc::Sender<Option<usize>>| -> Task {
            Box::new(move || sender.send(SINGLE_TASKS.current_thread_index()).unwrap())
        };
        spawn_steps(vec![sender; 200].into_iter().map(step).collect());
        assert_eq!(Vec::from_iter(threads), [None; 200]);
    }

    #[test]
    fn a_short_job_does_not_wait_for_the_end_of_a_long_one() {
        static IS_SHORT_JOB_DONE: AtomicBool = AtomicBool::new(false);
        let (sender, steps_done) = mpsc::channel();
        let long_step = |sender: mpsc::Sender<bool>| -> Task {
            Box::new(move || match IS_SHORT_JOB_DONE.load(Ordering::SeqCst) {
                true => sender.send(true).unwrap_or(()),
                false => thread::sleep(Duration::from_millis(10)),
            })
        };
        spawn_steps(vec![sender; 2000].into_iter().map(long_step).collect());
        spawn_steps(vec![Box::new(|| IS_SHORT_JOB_DONE.store(true, Ordering::SeqCst))]);
        assert!(steps_done.iter().count() > 1000);
    }
}
