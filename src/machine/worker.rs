//! A thread that runs jobs in order.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::Machine;

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;
type Slot<State> = Arc<Mutex<Option<Job<State>>>>;

/// The thread owns a `State`, which its jobs share without locks. It starts with the first job, and
/// ends when the worker is dropped and its jobs are done.
pub(crate) struct Worker<State = ()> {
    jobs: Sender<Job<State>>,
    /// The thread's whole life, until it is started.
    unstarted: Cell<Option<Box<dyn FnOnce() + Send>>>,
    /// The last job, if it was given to [`Self::run_latest`]. The thread takes it out to run it.
    replaceable: Cell<Option<Slot<State>>>,
}

/// What a worker's jobs are for. On a server, it decides what becomes of them when the visitor leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// They must not be lost, like saves.
    Keeping,
    /// They are only for the player to see, and are dropped.
    Thinking,
}

/// Passes once a worker has done the jobs it had when the barrier was raised.
pub(crate) struct Barrier(Receiver<()>);

impl<State: Send + 'static> Worker<State> {
    pub(crate) fn new(duty: Duty, machine: &Arc<dyn Machine>, state: State) -> Self {
        let (sender, jobs) = mpsc::channel::<Job<State>>();
        let machine = machine.clone();
        let life = Box::new(move || work(duty, &*machine, state, jobs));
        Self { jobs: sender, unstarted: Cell::new(Some(life)), replaceable: Cell::new(None) }
    }

    pub(crate) fn run(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        self.replaceable.set(None);
        if let Some(life) = self.unstarted.take() {
            thread::spawn(life);
        }
        // The thread ends early only when the program or the visit does.
        let _ = self.jobs.send(Box::new(job));
    }

    /// The same, but in place of the job before, if that was given this way too and has not started.
    pub(crate) fn run_latest(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        let slot = self.replaceable.take().unwrap_or_default();
        let replaced = slot.lock().expect("no job runs with the lock").replace(Box::new(job));
        if replaced.is_none() {
            let slot = Arc::clone(&slot);
            self.run(move |state| {
                let job = slot.lock().expect("no job runs with the lock").take();
                job.into_iter().for_each(|job| job(state));
            });
        }
        self.replaceable.set(Some(slot));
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

fn work<State>(duty: Duty, machine: &dyn Machine, mut state: State, jobs: Receiver<Job<State>>) {
    for job in jobs {
        if duty == Duty::Thinking && machine.has_player_left() {
            return;
        }
        machine.work(Box::new(|| job(&mut state)));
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
        let worker = Worker::new(
            Duty::Thinking,
            &(Arc::new(crate::machine::OwnMachine) as Arc<dyn Machine>),
            sender,
        );
        worker.run(move |_| assert!(held.recv().is_err()));
        for number in 1..=6 {
            let job = move |done: &mut Sender<u8>| done.send(number).unwrap();
            if number == 4 { worker.run(job) } else { worker.run_latest(job) }
        }
        drop((release, worker));
        assert_eq!(done.iter().collect::<Vec<_>>(), [3, 4, 6]);
    }
}
