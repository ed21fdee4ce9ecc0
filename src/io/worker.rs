//! A thread that runs jobs in order.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// The thread owns a `State`, which its jobs share without locks. It ends when the worker is dropped
/// and its jobs are done.
pub(crate) struct Worker<State = ()> {
    jobs: Sender<Job<State>>,
    /// How many jobs have been given to [`Self::run_latest`].
    latest: Arc<AtomicU64>,
}

/// Passes once a worker has done the jobs it had when the barrier was raised.
pub(crate) struct Barrier(Receiver<()>);

impl<State: Send + 'static> Worker<State> {
    pub(crate) fn new(mut state: State) -> Self {
        let (sender, jobs) = mpsc::channel::<Job<State>>();
        thread::spawn(move || jobs.into_iter().for_each(|job| job(&mut state)));
        Self { jobs: sender, latest: Arc::default() }
    }

    pub(crate) fn run(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        // Only a panic ends the thread early, and that ends the program.
        let _ = self.jobs.send(Box::new(job));
    }

    /// The same, but the job is dropped if another is given this way before it starts.
    pub(crate) fn run_latest(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        let latest = Arc::clone(&self.latest);
        let number = latest.fetch_add(1, Ordering::Relaxed) + 1;
        self.run(move |state| {
            if latest.load(Ordering::Relaxed) == number {
                job(state);
            }
        });
    }

    pub(crate) fn barrier(&self) -> Barrier {
        let (reached, barrier) = mpsc::channel();
        self.run(move |_| drop(reached));
        Barrier(barrier)
    }
}

impl Barrier {
    pub(crate) fn wait(self) {
        let _ = self.0.recv();
    }

    pub(crate) fn wait_at_most(self, limit: Duration) {
        let _ = self.0.recv_timeout(limit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_a_newer_one_has_replaced_is_dropped() {
        let ((release, held), (sender, done)) = (mpsc::channel::<()>(), mpsc::channel());
        let worker = Worker::new(sender);
        worker.run(move |_| assert!(held.recv().is_err()));
        for number in 1..=3 {
            worker.run_latest(move |done| done.send(number).unwrap());
        }
        drop((release, worker));
        assert_eq!(done.iter().collect::<Vec<_>>(), [3]);
    }
}
