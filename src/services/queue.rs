//! Jobs that are done in order, off the front end's thread.

use std::collections::VecDeque;
use std::iter;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use super::Machine;
use crate::system::pool;
use crate::system::threads::{self, Errand};

type QueuedStep<State> = Box<dyn FnOnce(&mut State) + Send>;

/// Its jobs share a `State` without locks. It has a thread only while it has jobs, and those are
/// still done once it is dropped.
pub(crate) struct Queue<State: Send + 'static> {
    backlog: Arc<Mutex<Backlog<State>>>,
    machine: Weak<dyn Machine>,
    give_to_thread: fn(Errand),
}

struct Backlog<State> {
    jobs: VecDeque<QueuedStep<State>>,
    /// There is none while a thread has it.
    state: Option<State>,
    /// Whether the last job was given to [`Queue::run_latest`].
    is_last_replaceable: bool,
    is_dropped: bool,
}

/// Passes once a queue has done the jobs it had when the barrier was raised.
pub(crate) struct Barrier(Receiver<()>);

impl<State: Send + 'static> Queue<State> {
    /// For jobs that wait on a disk or a keyboard.
    pub(crate) fn new(machine: &Arc<dyn Machine>, state: State) -> Self {
        Self::with(threads::run, machine, state)
    }

    /// For jobs that think. The pool has few threads, so that a thousand bots cannot crowd out a frame.
    pub(crate) fn in_pool(machine: &Arc<dyn Machine>, state: State) -> Self {
        Self::with(|errand| pool::run(iter::once(errand)), machine, state)
    }

    fn with(give_to_thread: fn(Errand), machine: &Arc<dyn Machine>, state: State) -> Self {
        let backlog = Backlog {
            jobs: VecDeque::new(),
            state: Some(state),
            is_last_replaceable: false,
            is_dropped: false,
        };
        Self {
            backlog: Arc::new(Mutex::new(backlog)),
            machine: Arc::downgrade(machine),
            give_to_thread,
        }
    }

    pub(crate) fn run(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        self.add(Box::new(job), false);
    }

    /// The same, but in place of the job before, if that was given this way too and has not started.
    pub(crate) fn run_latest(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        self.add(Box::new(job), true);
    }

    pub(crate) fn barrier(&self) -> Barrier {
        let (reached, barrier) = mpsc::channel();
        if lock(&self.backlog).state.is_none() {
            self.run(move |_| drop(reached));
        }
        Barrier(barrier)
    }

    fn add(&self, job: QueuedStep<State>, is_replaceable: bool) {
        let mut backlog = lock(&self.backlog);
        if is_replaceable && backlog.is_last_replaceable {
            backlog.jobs.pop_back();
        }
        backlog.is_last_replaceable = is_replaceable;
        backlog.jobs.push_back(job);
        self.start(backlog);
    }

    /// Hands the state to a thread, unless one has it.
    fn start(&self, mut backlog: MutexGuard<'_, Backlog<State>>) {
        let Some(state) = backlog.state.take() else { return };
        drop(backlog);
        let (backlog, machine) = (Arc::clone(&self.backlog), Weak::clone(&self.machine));
        (self.give_to_thread)(Box::new(move || work_through(&backlog, state, &machine)));
    }
}

/// Dropping the state may wait for a program to end, so that too is left to a thread.
impl<State: Send + 'static> Drop for Queue<State> {
    fn drop(&mut self) {
        let mut backlog = lock(&self.backlog);
        backlog.is_dropped = true;
        self.start(backlog);
    }
}

fn work_through<State>(
    backlog: &Mutex<Backlog<State>>,
    mut state: State,
    machine: &Weak<dyn Machine>,
) {
    loop {
        let mut waiting = lock(backlog);
        let Some(job) = waiting.jobs.pop_front() else {
            if !waiting.is_dropped {
                waiting.state = Some(state);
            }
            return;
        };
        drop(waiting);
        // A panic has been reported, and the jobs behind it may still be waited for.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| match machine.upgrade() {
            Some(machine) => machine.work(Box::new(|| job(&mut state))),
            None => job(&mut state),
        }));
    }
}

fn lock<State>(backlog: &Mutex<Backlog<State>>) -> MutexGuard<'_, Backlog<State>> {
    backlog.lock().expect("no job runs with the lock")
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
    use crate::services::OwnMachine;

    #[test]
    fn a_job_that_a_newer_one_has_replaced_is_dropped() {
        let ((release, held), (sender, done)) = (mpsc::channel::<()>(), mpsc::channel());
        let queue = Queue::new(&(Arc::new(OwnMachine) as Arc<dyn Machine>), sender);
        queue.run(move |_| assert!(held.recv().is_err()));
        for number in 1..=6 {
            let job = move |done: &mut mpsc::Sender<u8>| done.send(number).unwrap();
            if number == 4 { queue.run(job) } else { queue.run_latest(job) }
        }
        drop((release, queue));
        assert_eq!(done.iter().collect::<Vec<_>>(), [3, 4, 6]);
    }
}
