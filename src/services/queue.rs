//! A queue of tasks that run one after another, off the front end's thread.

use std::collections::VecDeque;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use super::{Machine, run_catching_panics};
use crate::system::{lock, pool};

type Task<State> = Box<dyn FnOnce(&mut State) + Send>;

/// Runs tasks in order, each with the same `State`. A queue uses a thread only while it has tasks,
/// so a server needs none for an idle visitor. Dropping a queue does not cancel its tasks.
pub(crate) struct Queue<State> {
    backlog: Arc<Mutex<Backlog<State>>>,
    machine: Weak<dyn Machine>,
    /// Whether the tasks run in the thread pool, and not on a thread of their own.
    is_in_pool: bool,
}

struct Backlog<State> {
    tasks: VecDeque<Task<State>>,
    /// The state is `None` while a thread has taken it to run the tasks.
    state: Option<State>,
    /// Whether the last task was given to [`Queue::run_latest`].
    is_last_replaceable: bool,
}

impl<State: Send + 'static> Queue<State> {
    /// A queue for tasks that wait on a disk or a keyboard.
    pub(crate) fn new(machine: &Arc<dyn Machine>, state: State) -> Self {
        let backlog =
            Backlog { tasks: VecDeque::new(), state: Some(state), is_last_replaceable: false };
        let backlog = Arc::new(Mutex::new(backlog));
        Self { backlog, machine: Arc::downgrade(machine), is_in_pool: false }
    }

    /// A queue for tasks that compute. They run in the pool, whose few threads keep a thousand bots
    /// from delaying a frame.
    pub(crate) fn in_pool(machine: &Arc<dyn Machine>, state: State) -> Self {
        Self { is_in_pool: true, ..Self::new(machine, state) }
    }

    pub(crate) fn run(&self, task: impl FnOnce(&mut State) + Send + 'static) {
        self.add(Box::new(task), false);
    }

    /// Like [`Self::run`], but replaces the previous task if that one also came from `run_latest`
    /// and has not started.
    pub(crate) fn run_latest(&self, task: impl FnOnce(&mut State) + Send + 'static) {
        self.add(Box::new(task), true);
    }

    /// Drops the tasks that have not started.
    pub(crate) fn cancel(&self) {
        lock(&self.backlog).tasks.clear();
    }

    /// Waits for the tasks given so far. Returns whether they were done within the limit.
    pub(crate) fn wait(&self, limit: Duration) -> bool {
        let backlog = lock(&self.backlog);
        if backlog.state.is_some() && backlog.tasks.is_empty() {
            return true;
        }
        drop(backlog);
        let (sender, reached) = mpsc::channel::<()>();
        self.run(move |_| drop(sender));
        reached.recv_timeout(limit) != Err(RecvTimeoutError::Timeout)
    }

    fn add(&self, task: Task<State>, is_replaceable: bool) {
        let mut backlog = lock(&self.backlog);
        if is_replaceable && backlog.is_last_replaceable {
            backlog.tasks.pop_back();
        }
        backlog.is_last_replaceable = is_replaceable;
        backlog.tasks.push_back(task);
        // A thread is already running the tasks, or has been started for an earlier one.
        if backlog.state.is_none() || backlog.tasks.len() > 1 {
            return;
        }
        drop(backlog);
        let (backlog, machine) = (Arc::clone(&self.backlog), Weak::clone(&self.machine));
        let work = move || run_backlog(&backlog, &machine);
        // If the system has no thread to spare, the pool does the work.
        if self.is_in_pool || thread::Builder::new().spawn(work.clone()).is_err() {
            pool::spawn(work);
        }
    }
}

/// Runs tasks until none is left, unless another thread is doing so.
fn run_backlog<State>(backlog: &Mutex<Backlog<State>>, machine: &Weak<dyn Machine>) {
    let mut waiting = lock(backlog);
    let Some(mut state) = waiting.state.take() else { return };
    while let Some(task) = waiting.tasks.pop_front() {
        drop(waiting);
        run_catching_panics(machine, || task(&mut state));
        waiting = lock(backlog);
    }
    waiting.state = Some(state);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::OwnMachine;

    #[test]
    fn a_task_that_a_newer_one_has_replaced_is_dropped() {
        let ((release, held), (sender, done)) = (mpsc::channel::<()>(), mpsc::channel());
        let queue = Queue::new(&(Arc::new(OwnMachine) as Arc<dyn Machine>), sender);
        queue.run(move |_| assert!(held.recv().is_err()));
        for number in 1..=6 {
            let task = move |done: &mut mpsc::Sender<u8>| done.send(number).unwrap();
            if number == 4 { queue.run(task) } else { queue.run_latest(task) }
        }
        drop((release, queue));
        assert_eq!(done.iter().collect::<Vec<_>>(), [3, 4, 6]);
    }

    #[test]
    fn cancelling_drops_the_waiting_tasks_and_later_ones_still_run() {
        let ((release, held), (sender, done)) = (mpsc::channel::<()>(), mpsc::channel());
        let queue = Queue::new(&(Arc::new(OwnMachine) as Arc<dyn Machine>), sender);
        queue.run(move |_| assert!(held.recv().is_err()));
        queue.run(|done| done.send(1).unwrap());
        queue.cancel();
        queue.run(|done| done.send(2).unwrap());
        drop((release, queue));
        assert_eq!(done.iter().collect::<Vec<_>>(), [2]);
    }
}
