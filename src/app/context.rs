//! What every screen is given: the preferences, and the means to change screens and to start
//! background work.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use super::{Effect, GameScreen, Screen, Transition};
use crate::network::OpenInvitation;
use crate::rng::{self, SeededRng};
use crate::services::{Machine, Startup, Workers};
use crate::session::Plan;
use crate::session::preferences::{Preference, Preferences};
use crate::store::{Found, Store};
use crate::system::lock;

/// Called by a worker to tell the runtime that a [`Job`] has a result.
pub(crate) type Wake = Arc<dyn Fn() + Send + Sync>;

/// The second half of [`Context::load`], with the data that the first half read.
type Loaded = Box<dyn FnOnce(&mut Context) + Send>;

pub(crate) struct Context {
    pub(super) preferences: Preferences,
    pub(super) machine: Arc<dyn Machine>,
    pub(super) rng: SeededRng,
    /// A message over the screen, which stays until the next Enter or Esc.
    pub(super) notice: Option<String>,
    /// The effects that the current update will return.
    pub(super) effects: Vec<Effect>,
    /// The transition that the app makes as soon as the screen that asked for it returns.
    pub(super) transition: Option<Transition>,
    /// Whether the current update is known to have changed nothing that is shown.
    pub(super) looks_the_same: bool,
    /// The invitations in a server's lobby.
    pub(super) lobby: Vec<OpenInvitation>,
    pub(super) lobby_updates: Job<Vec<OpenInvitation>>,
    pub(super) loading: Job<Loaded>,
    /// Gets a notice for each write that fails.
    write_failures: Job<String>,
    pub(super) wake: Wake,
}

/// Which steps of a long job wake the app. Every wake-up costs a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WakeAfter {
    EachStep,
    LastStep,
}

impl Context {
    pub(super) fn new(startup: &Startup, wake: Wake) -> Self {
        Self {
            preferences: startup.preferences.clone(),
            machine: Arc::clone(&startup.machine),
            rng: rng::stream(startup.seed, 0),
            notice: startup.notice.clone(),
            effects: Vec::new(),
            transition: None,
            looks_the_same: false,
            lobby: Vec::new(),
            lobby_updates: Job::default(),
            loading: Job::default(),
            write_failures: Job::default(),
            wake,
        }
    }

    /// Asks for a transition. If one has been asked for already, the first stands.
    pub(super) fn go(&mut self, transition: Transition) {
        self.transition.get_or_insert(transition);
    }

    pub(super) fn open(&mut self, screen: impl Into<Screen>) {
        self.go(Transition::Open(screen.into()));
    }

    pub(super) fn replace(&mut self, screen: impl Into<Screen>) {
        self.go(Transition::Replace(screen.into()));
    }

    pub(super) fn close(&mut self) {
        self.go(Transition::Close);
    }

    pub(super) fn play(&mut self, plan: impl Into<Plan>) {
        self.go(Transition::Play(Box::new(plan.into())));
    }

    /// Closes the top screen, and calls `f` with the game under it.
    pub(super) fn in_game(&mut self, f: impl FnOnce(&mut GameScreen, &mut Self) + Send + 'static) {
        self.go(Transition::InGame(Box::new(f)));
    }

    /// Asks the runtime to call `start` with the workers, once this update has returned.
    pub(super) fn start_work(&mut self, start: impl FnOnce(&mut Workers) + Send + 'static) {
        self.effects.push(Effect::Work(Box::new(start)));
    }

    /// Works something out in the thread pool.
    pub(super) fn compute<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        let job = Job::new(1);
        let reporter = job.reporter(&self.wake);
        self.start_work(|workers| workers.compute(move || reporter.run(work)));
        job
    }

    /// Works out many steps side by side. Their results come in any order.
    pub(super) fn compute_steps<T: Send + 'static>(
        &mut self,
        steps: Vec<impl FnOnce() -> T + Send + 'static>,
        when: WakeAfter,
    ) -> Job<T> {
        let job = Job::new(steps.len());
        let (steps_left, wake) = (AtomicUsize::new(steps.len()), Arc::clone(&self.wake));
        let wake_if_due: Wake = Arc::new(move || {
            if steps_left.fetch_sub(1, Ordering::SeqCst) == 1 || when == WakeAfter::EachStep {
                wake();
            }
        });
        let tasks = Vec::from_iter(steps.into_iter().map(|step| {
            let reporter = job.reporter(&wake_if_due);
            move || reporter.run(step)
        }));
        self.start_work(|workers| workers.compute_steps(tasks));
        job
    }

    /// Reads from the store, after everything that was asked to be written.
    pub(super) fn read<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Store, &dyn Machine) -> T + Send + 'static,
    ) -> Job<T> {
        let job = Job::new(1);
        let reporter = job.reporter(&self.wake);
        self.start_work(|workers| {
            workers.read(move |store, machine| reporter.run(|| read(store, machine)));
        });
        job
    }

    /// Reads what the next screen needs, and then calls `open` with it. Keys wait meanwhile, so no
    /// screen is ever shown without its data.
    pub(super) fn load<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Store, &dyn Machine) -> T + Send + 'static,
        open: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.loading = self.read(|store, machine| -> Loaded {
            let data = read(store, machine);
            Box::new(|context| open(context, data))
        });
    }

    /// Writes to the store, even if the screen is left first. `write` may return a notice for the
    /// player, to say that it has failed.
    pub(super) fn write(
        &mut self,
        write: impl FnOnce(&Store, &dyn Machine) -> Option<String> + Send + 'static,
    ) {
        let reporter = self.write_failures.reporter(&self.wake);
        self.start_work(|workers| {
            workers.write(move |store, machine| {
                write(store, machine).map_or((), |it| reporter.send(it))
            });
        });
    }

    /// Keeps [`Self::lobby`] up to date, until a game starts.
    pub(super) fn watch_lobby(&mut self) {
        let reporter = self.lobby_updates.reporter(&self.wake);
        let machine = Arc::clone(&self.machine);
        self.start_work(move |_| machine.watch_lobby(Box::new(move |lobby| reporter.send(lobby))));
    }

    /// Takes the results of the context's own jobs, if any have come.
    pub(super) fn poll(&mut self) {
        while let Some(lobby) = self.lobby_updates.take() {
            self.lobby = lobby;
        }
        self.notice = self.write_failures.take().or(self.notice.take());
        if let Some(open) = self.loading.take() {
            open(self);
        }
    }

    /// Unwraps what was found among the saves. Whatever could not be read becomes a notice.
    pub(super) fn warn_of_skipped<T>(&mut self, found: Found<T>) -> T {
        self.notice = found.complaint().or(self.notice.take());
        found.value
    }

    /// Changes a preference, and writes it to the settings file.
    pub(super) fn set_preference(&mut self, preference: Preference) {
        if self.preferences.is_changed_by(&preference) {
            self.preferences.set(preference.clone());
            self.write(move |store, machine| {
                let error = store.remember(&preference).err()?;
                machine.note_fault(&format!("cannot save {error:#}"));
                Some(format!("Not kept for next time: {error:#}"))
            });
        }
    }
}

/// A screen's end of some background work, whose results are of type `T`. Dropping the job, as
/// leaving its screen does, cancels whatever has not started.
///
/// The default job expects no results. It stands for no work at all, or receives a stream of
/// results that has no set end.
#[derive(Debug)]
pub(super) struct Job<T> {
    /// Reporters hold this queue weakly, which is how they learn that the job has been dropped.
    results: Arc<Mutex<VecDeque<T>>>,
    results_left: usize,
}

/// A worker's end of a [`Job`].
#[derive(Clone)]
pub(super) struct Reporter<T> {
    results: Weak<Mutex<VecDeque<T>>>,
    wake: Wake,
}

impl<T> Job<T> {
    fn new(results_left: usize) -> Self {
        Self { results: Arc::default(), results_left }
    }

    pub(super) fn reporter(&self, wake: &Wake) -> Reporter<T> {
        Reporter { results: Arc::downgrade(&self.results), wake: Arc::clone(wake) }
    }

    /// Whether any expected result has yet to be taken.
    pub(super) fn is_running(&self) -> bool {
        self.results_left > 0
    }

    /// The next result, if one has come.
    pub(super) fn take(&mut self) -> Option<T> {
        let result = lock(&self.results).pop_front()?;
        self.results_left = self.results_left.saturating_sub(1);
        Some(result)
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T> Reporter<T> {
    /// Sends a result and wakes the app, unless the job has been dropped.
    pub(super) fn send(&self, result: T) {
        if let Some(results) = self.results.upgrade() {
            lock(&results).push_back(result);
            (self.wake)();
        }
    }

    /// Does the work and sends its result. The work is skipped if the job has been dropped.
    fn run(&self, work: impl FnOnce() -> T) {
        if self.results.strong_count() > 0 {
            self.send(work());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::mpsc::{self, Receiver};
    use std::time::Duration;

    use super::*;
    use crate::services::OwnMachine;

    #[test]
    fn dropping_a_job_cancels_the_steps_that_have_not_started() {
        let mut job = Job::new(2);
        let reporter = job.reporter(&(Arc::new(|| ()) as Wake));
        reporter.run(|| 1);
        assert_eq!((job.take(), job.take(), job.is_running()), (Some(1), None, true));
        drop(job);
        reporter.run(|| panic!("it ran"));
    }

    /// A context, the workers for its effects, and a channel with a message for each waking.
    fn context_in(home: &Path) -> (Context, Workers, Receiver<()>) {
        let (store, machine) = (Store::at(home), Arc::new(OwnMachine) as _);
        let workers = Workers::new(store.clone(), &machine);
        let startup = Startup::new(store, machine, Preferences::default(), 1);
        let (sender, wakings) = mpsc::channel();
        (Context::new(&startup, Arc::new(move || sender.send(()).unwrap())), workers, wakings)
    }

    fn do_the_work(context: &mut Context, workers: &mut Workers) {
        for effect in context.effects.drain(..) {
            let Effect::Work(start) = effect else { panic!("only work was asked for") };
            start(workers);
        }
        workers.finish_work(Duration::MAX);
    }

    #[test]
    fn a_long_job_wakes_the_app_only_as_often_as_its_screen_asks() {
        let home = tempfile::tempdir().unwrap();
        let (mut context, mut workers, wakings) = context_in(home.path());
        for (when, expected) in [(WakeAfter::EachStep, 50), (WakeAfter::LastStep, 1)] {
            let mut job = context.compute_steps(vec![|| (); 50], when);
            do_the_work(&mut context, &mut workers);
            assert_eq!(wakings.try_iter().count(), expected);
            assert_eq!(std::iter::from_fn(|| job.take()).count(), 50);
        }
    }

    #[test]
    fn a_failed_write_is_reported_even_if_another_write_follows_at_once() {
        let home = tempfile::tempdir().unwrap();
        let (mut context, mut workers, _wakings) = context_in(home.path());
        context.write(|_, _| Some("The disk is full.".into()));
        context.write(|_, _| None);
        do_the_work(&mut context, &mut workers);
        context.poll();
        assert_eq!(context.notice.as_deref(), Some("The disk is full."));
    }
}
