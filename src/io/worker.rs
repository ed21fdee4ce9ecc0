//! A thread that runs jobs in order.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::machine::Machine;
use super::visit::Stop;

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// The thread owns a `State`, which its jobs share without locks. It starts with the first job, and
/// ends when the worker is dropped and its jobs are done.
pub(crate) struct Worker<State = ()> {
    jobs: Sender<Job<State>>,
    /// The thread's whole life, until it is started.
    unstarted: Cell<Option<Box<dyn FnOnce() + Send>>>,
    /// How many jobs have been given to [`Self::run_latest`].
    latest: Arc<AtomicU64>,
}

/// What a worker's jobs are for, which matters on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// Quick jobs that must not be lost, such as saves.
    Keeping,
    /// Slow ones. They give way to every visitor's frames, and are dropped once theirs has left.
    Thinking,
}

/// Passes once a worker has done the jobs it had when the barrier was raised.
pub(crate) struct Barrier(Receiver<()>);

impl<State: Send + 'static> Worker<State> {
    pub(crate) fn new(duty: Duty, machine: &Machine, state: State) -> Self {
        let (sender, jobs) = mpsc::channel::<Job<State>>();
        let machine = machine.clone();
        let life = Box::new(move || work(duty, &machine, state, jobs));
        Self { jobs: sender, unstarted: Cell::new(Some(life)), latest: Arc::default() }
    }

    pub(crate) fn run(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        if let Some(life) = self.unstarted.take() {
            thread::spawn(life);
        }
        // The thread ends early only when the program or the visit does.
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
        match self.unstarted.take() {
            None => self.run(move |_| drop(reached)),
            unstarted => self.unstarted.set(unstarted),
        }
        Barrier(barrier)
    }
}

fn work<State>(duty: Duty, machine: &Machine, mut state: State, jobs: Receiver<Job<State>>) {
    let Some(visit) = machine.visit() else {
        return jobs.into_iter().for_each(|job| job(&mut state));
    };
    if duty == Duty::Thinking {
        machine.give_way();
    }
    for job in jobs {
        if duty == Duty::Thinking && visit.stopped().is_some() {
            return;
        }
        // Otherwise the front end would wait for ever for the job's result.
        if panic::catch_unwind(AssertUnwindSafe(|| job(&mut state))).is_err() {
            return visit.stop(Stop::Panic);
        }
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
        let worker = Worker::new(Duty::Thinking, &Machine::Own, sender);
        worker.run(move |_| assert!(held.recv().is_err()));
        for number in 1..=3 {
            worker.run_latest(move |done| done.send(number).unwrap());
        }
        drop((release, worker));
        assert_eq!(done.iter().collect::<Vec<_>>(), [3]);
    }
}
