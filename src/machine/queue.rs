//! A thread that runs jobs in order, for those that wait on a disk, a program or a keyboard.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::Machine;

type QueuedStep<State> = Box<dyn FnOnce(&mut State) + Send>;
type Replaceable<State> = Arc<Mutex<Option<QueuedStep<State>>>>;

/// The thread owns a `State`, which its jobs share without locks. It starts with the first job, and
/// ends when the queue is dropped and its jobs are done.
pub(crate) struct Queue<State> {
    jobs: Sender<QueuedStep<State>>,
    /// The thread's whole life, until it is started.
    unstarted: Cell<Option<Box<dyn FnOnce() + Send>>>,
    /// The last job, if it was given to [`Self::run_latest`]. The thread takes it out to run it.
    replaceable: Cell<Option<Replaceable<State>>>,
}

/// Passes once a queue has done the jobs it had when the barrier was raised.
pub(crate) struct Barrier(Receiver<()>);

impl<State: Send + 'static> Queue<State> {
    pub(crate) fn new(machine: &Arc<dyn Machine>, mut state: State) -> Self {
        let (sender, jobs) = mpsc::channel::<QueuedStep<State>>();
        let machine = Arc::downgrade(machine);
        let life = Box::new(move || {
            for job in jobs {
                match machine.upgrade() {
                    Some(machine) => machine.work(Box::new(|| job(&mut state))),
                    None => job(&mut state),
                }
            }
        });
        Self { jobs: sender, unstarted: Cell::new(Some(life)), replaceable: Cell::new(None) }
    }

    pub(crate) fn run(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        self.replaceable.set(None);
        if let Some(life) = self.unstarted.take() {
            thread::spawn(life);
        }
        // The thread ends early only when the program does.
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

impl Barrier {
    pub(crate) fn wait(self) {
        let _ = self.0.recv();
    }

    /// Returns whether it passed in time.
    pub(crate) fn wait_at_most(self, limit: Duration) -> bool {
        self.0.recv_timeout(limit) != Err(mpsc::RecvTimeoutError::Timeout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::OwnMachine;

    #[test]
    fn a_job_that_a_newer_one_has_replaced_is_dropped() {
        let ((release, held), (sender, done)) = (mpsc::channel::<()>(), mpsc::channel());
        let queue = Queue::new(&(Arc::new(OwnMachine) as Arc<dyn Machine>), sender);
        queue.run(move |_| assert!(held.recv().is_err()));
        for number in 1..=6 {
            let job = move |done: &mut Sender<u8>| done.send(number).unwrap();
            if number == 4 { queue.run(job) } else { queue.run_latest(job) }
        }
        drop((release, queue));
        assert_eq!(done.iter().collect::<Vec<_>>(), [3, 4, 6]);
    }
}
