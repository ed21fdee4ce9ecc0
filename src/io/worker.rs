//! A thread that runs jobs in order.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// The thread owns a `State`, which its jobs share without locks. It ends when the worker is dropped
/// and its jobs are done.
pub(crate) struct Worker<State = ()>(Sender<Job<State>>);

/// Passes once a worker has done the jobs it had when the barrier was raised.
pub(crate) struct Barrier(Receiver<()>);

impl<State: Send + 'static> Worker<State> {
    pub(crate) fn new(mut state: State) -> Self {
        let (sender, jobs) = mpsc::channel::<Job<State>>();
        thread::spawn(move || jobs.into_iter().for_each(|job| job(&mut state)));
        Self(sender)
    }

    pub(crate) fn run(&self, job: impl FnOnce(&mut State) + Send + 'static) {
        // Only a panic ends the thread early, and that ends the program.
        let _ = self.0.send(Box::new(job));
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

    pub(crate) fn wait_at_most(self, patience: Duration) {
        let _ = self.0.recv_timeout(patience);
    }
}
