//! Threads for work that waits, and their priority.
//!
//! A thread that has finished rests, and is given the next work. On a server, a few such threads
//! cost far less than one for each visitor.

use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// A thread that would be one more ends.
const MOST_RESTING: usize = 16;
#[cfg(target_os = "linux")]
const LOWEST_PRIORITY: i32 = 19;

/// The last to have worked is the next, since the processor's caches still hold it.
static RESTING: Mutex<Vec<Sender<Errand>>> = Mutex::new(Vec::new());

pub(crate) type Errand = Box<dyn FnOnce() + Send>;

/// Starts the errand at once, on a thread that it has to itself. If the system has no thread to give,
/// the caller does it.
pub(crate) fn run(errand: Errand) {
    let rested = resting().pop();
    match rested.or_else(start_thread) {
        Some(thread) => thread.send(errand).expect("the thread waits for an errand"),
        None => errand(),
    }
}

fn start_thread() -> Option<Sender<Errand>> {
    let (sender, errands) = mpsc::channel::<Errand>();
    let own = sender.clone();
    let life = move || {
        for errand in errands {
            errand();
            // Once it has given way, it cannot get its priority back for somebody else's errand.
            let mut resting = (!has_given_way()).then(resting);
            match resting.as_mut().filter(|others| others.len() < MOST_RESTING) {
                Some(others) => others.push(own.clone()),
                None => return,
            }
        }
    };
    thread::Builder::new().spawn(life).ok().map(|_| sender)
}

fn resting() -> MutexGuard<'static, Vec<Sender<Errand>>> {
    RESTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets this thread, and those that it starts, have only the time that no frame needs. Only Linux
/// gives each thread a priority of its own.
#[cfg(feature = "ssh")]
pub(crate) fn give_way() {
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};

        // A thread that is merely nice keeps its core for milliseconds after a frame has become due.
        let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        let thread = thread_priority::thread_native_id();
        // Neither needs a privilege, and the work gets done either way.
        let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
        let _ =
            rustix::process::setpriority_process(Some(rustix::thread::gettid()), LOWEST_PRIORITY);
    }
}

#[cfg(target_os = "linux")]
fn has_given_way() -> bool {
    rustix::process::getpriority_process(Some(rustix::thread::gettid())) == Ok(LOWEST_PRIORITY)
}

#[cfg(not(target_os = "linux"))]
fn has_given_way() -> bool {
    false
}
