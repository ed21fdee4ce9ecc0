//! What every screen may use, and how a screen asks for slow work.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use rand::Rng;

use super::{Control, Effect, Transition};
use crate::network::OpenInvitation;
use crate::rng::{self, SeededRng};
use crate::services::Machine;
use crate::session::Plan;
use crate::session::preferences::{Preference, Preferences};
use crate::session::record::Record;
use crate::store::{Found, Store};
use crate::system::pool::Task;

/// The second half of [`Context::load`], with the data that the first half read.
type Loaded = Box<dyn FnOnce(&mut Context) -> Transition + Send>;

pub(crate) struct Context {
    pub(super) preferences: Preferences,
    pub(super) machine: Arc<dyn Machine>,
    pub(super) rng: SeededRng,
    /// A message over the screen, which stays until the next Enter or Esc.
    pub(super) notice: Option<String>,
    pub(super) effects: Vec<Effect>,
    /// Whether the latest message is known to have changed nothing that is shown.
    pub(super) looks_the_same: bool,
    /// Those who are waiting on a server.
    pub(super) lobby: Vec<OpenInvitation>,
    pub(super) watching_lobby: Job<Vec<OpenInvitation>>,
    loading: Job<Loaded>,
    /// The latest write. If it fails, its result is the notice to show.
    writing: Job<Option<String>>,
}

/// Work on another thread, whose results are of type `T`. Dropping the job, as leaving its screen
/// does, cancels whatever has not started. The default job is no work at all.
#[derive(Debug)]
pub(super) struct Job<T> {
    results: Option<Receiver<T>>,
    results_left: usize,
    /// Each task holds a weak reference to this token, and is skipped once the job has been
    /// dropped.
    is_wanted: Arc<()>,
}

impl Context {
    pub(super) fn new(preferences: Preferences, machine: Arc<dyn Machine>, seed: u64) -> Self {
        Self {
            preferences,
            machine,
            rng: rng::stream(seed, 0),
            notice: None,
            effects: Vec::new(),
            looks_the_same: false,
            lobby: Vec::new(),
            watching_lobby: Job::default(),
            loading: Job::default(),
            writing: Job::default(),
        }
    }

    pub(super) fn control(&mut self, control: Control) {
        self.effects.push(Effect::Control(control));
    }

    /// Works something out in the thread pool.
    pub(super) fn think<T: Send + 'static>(
        &mut self,
        think: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        self.think_each(vec![think])
    }

    /// Works out many steps side by side. Their results come in any order.
    pub(super) fn think_each<T: Send + 'static>(
        &mut self,
        steps: Vec<impl FnOnce() -> T + Send + 'static>,
    ) -> Job<T> {
        let (job, sender) = Job::new(steps.len());
        let tasks = steps.into_iter().map(|step| -> Task {
            let (sender, wanted) = (sender.clone(), Arc::downgrade(&job.is_wanted));
            Box::new(move || {
                if wanted.strong_count() > 0 {
                    let _ = sender.send(step());
                }
            })
        });
        self.effects.push(Effect::Think(tasks.collect()));
        job
    }

    /// Reads from the store, after everything that was asked to be written.
    pub(super) fn read<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Store, &dyn Machine) -> T + Send + 'static,
    ) -> Job<T> {
        let (job, sender) = Job::new(1);
        let (wanted, machine) = (Arc::downgrade(&job.is_wanted), Arc::downgrade(&self.machine));
        self.effects.push(Effect::Read(Box::new(move |store| {
            if let Some(machine) = machine.upgrade().filter(|_| wanted.strong_count() > 0) {
                let _ = sender.send(read(store, &*machine));
            }
        })));
        job
    }

    /// Reads what the next screen needs, and then lets `open` say where to go. Keys wait meanwhile,
    /// so no screen is ever shown without its data.
    pub(super) fn load<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Store, &dyn Machine) -> T + Send + 'static,
        open: impl FnOnce(T, &mut Self) -> Transition + Send + 'static,
    ) -> Transition {
        self.loading = self.read(|store, machine| -> Loaded {
            let data = read(store, machine);
            Box::new(|context| open(data, context))
        });
        Transition::Stay
    }

    pub(super) fn is_loading(&self) -> bool {
        self.loading.is_running()
    }

    /// Writes to the store, even if the screen is left first. `write` may return a notice.
    pub(super) fn write(&mut self, write: impl FnOnce(&Store) -> Option<String> + Send + 'static) {
        let (job, sender) = Job::new(1);
        self.writing = job;
        self.effects.push(Effect::Write(Box::new(move |store| drop(sender.send(write(store))))));
    }

    /// Keeps [`Self::lobby`] up to date, until a game starts.
    pub(super) fn watch_lobby(&mut self) {
        let (job, sender) = Job::new(usize::MAX);
        self.watching_lobby = job;
        self.effects.push(Effect::WatchLobby(sender));
    }

    /// Takes the results of [`Self::load`] and [`Self::write`], if they have come.
    pub(super) fn poll(&mut self) -> Transition {
        while let Some(lobby) = self.watching_lobby.take() {
            self.lobby = lobby;
        }
        self.notice = self.writing.take().flatten().or(self.notice.take());
        self.loading.take().map_or(Transition::Stay, |open| open(self))
    }

    /// Unwraps what was found among the saves. Whatever could not be read becomes a notice.
    pub(super) fn warn_of_skipped<T>(&mut self, found: Found<T>) -> T {
        self.notice = found.complaint().or(self.notice.take());
        found.value
    }

    /// Changes a preference, and writes it to the settings file.
    pub(super) fn prefer(&mut self, preference: Preference) {
        if self.preferences.is_changed_by(&preference) {
            self.preferences.set(preference.clone());
            let machine = Arc::clone(&self.machine);
            self.write(move |store| {
                let error = store.remember(&preference).err()?;
                machine.note_fault(&format!("cannot save {error:#}"));
                Some(format!("Not kept for next time: {error:#}"))
            });
        }
    }

    /// A game against the preferred opponent under the preferred rules.
    pub(super) fn new_game(&mut self) -> Plan {
        let Preferences { rules, name, .. } = &self.preferences;
        Record::against(self.preferences.bot(), self.rng.next_u64(), rules, name.clone()).into()
    }
}

impl<T> Job<T> {
    /// A job that will have this many results, and where to send them.
    pub(super) fn new(results_left: usize) -> (Self, mpsc::Sender<T>) {
        let (sender, results) = mpsc::channel();
        (Self { results: Some(results), results_left, is_wanted: Arc::default() }, sender)
    }

    /// Whether any result has yet to be taken.
    pub(super) fn is_running(&self) -> bool {
        self.results_left > 0
    }

    /// The next result, if one has come.
    pub(super) fn take(&mut self) -> Option<T> {
        let result = self.results.as_ref()?.try_recv().ok()?;
        self.results_left -= 1;
        Some(result)
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { results: None, results_left: 0, is_wanted: Arc::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::OwnMachine;

    #[test]
    fn dropping_a_job_cancels_the_steps_that_have_not_started() {
        let mut context = Context::new(Preferences::default(), Arc::new(OwnMachine), 1);
        let step = |number: u8| move || if number == 1 { number } else { panic!("it ran") };
        let mut job = context.think_each(vec![step(1), step(2)]);
        let Some(Effect::Think(mut tasks)) = context.effects.pop() else { panic!() };
        tasks.remove(0)();
        assert_eq!((job.take(), job.take(), job.is_running()), (Some(1), None, true));
        drop(job);
        tasks.remove(0)();
    }
}
