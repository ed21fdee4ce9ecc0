//! What every screen may use.

use std::sync::Arc;

use anyhow::Result;
use rand::Rng;

use super::job::{Job, JobAnswer, Owner, Work};
use super::message::{Control, Effect};
use crate::network::OpenInvitation;
use crate::rng::{self, SeededRng};
use crate::services::Machine;
use crate::session::preferences::{Preference, Preferences};
use crate::session::{NewGame, Plan};
use crate::store::{Found, Store};

#[derive(Debug)]
pub(super) struct Context {
    pub(super) preferences: Preferences,
    pub(super) machine: Arc<dyn Machine>,
    pub(super) rng: SeededRng,
    /// News that stops nothing. It stays until the next Enter or Esc.
    pub(super) notice: Option<String>,
    pub(super) effects: Vec<Effect>,
    /// Whether the latest message is known to have changed nothing that is shown.
    pub(super) looks_the_same: bool,
    /// Those that have asked for work, and may still be waiting for it.
    owners: Vec<Owner>,
    remembering: Job<Result<()>>,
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
            owners: Vec::new(),
            remembering: Job::default(),
        }
    }

    pub(super) fn control(&mut self, control: Control) {
        self.effects.push(Effect::Control(control));
    }

    /// Works something out.
    pub(super) fn think<T: Send + 'static>(
        &mut self,
        think: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        self.think_each(vec![think])
    }

    /// The same for many steps, whose answers come in any order.
    pub(super) fn think_each<T: Send + 'static>(
        &mut self,
        steps: Vec<impl FnOnce() -> T + Send + 'static>,
    ) -> Job<T> {
        let job = Job::expecting(steps.len());
        let answering = |step: Box<dyn FnOnce() -> T + Send>| {
            let owner = job.owner();
            Box::new(move || owner.answer(step())) as _
        };
        let steps = steps.into_iter().map(|step| answering(Box::new(step))).collect();
        self.ask(job, Work::Think(steps))
    }

    pub(super) fn read<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&Store) -> T + Send + 'static,
    ) -> Job<T> {
        let job = Job::expecting(1);
        let owner = job.owner();
        self.ask(job, Work::Read(Box::new(move |store| owner.answer(read(store)))))
    }

    pub(super) fn write<T: Send + 'static>(
        &mut self,
        write: impl FnOnce(&Store) -> T + Send + 'static,
    ) -> Job<T> {
        let job = Job::expecting(1);
        let owner = job.owner();
        self.ask(job, Work::Write(Box::new(move |store| owner.answer(write(store)))))
    }

    /// A server's open invitations, now and whenever they change.
    pub(super) fn watch_invitations(&mut self) -> Job<Vec<OpenInvitation>> {
        let job = Job::listening();
        self.effects.push(Effect::WatchInvitations(job.owner()));
        job
    }

    pub(super) fn is_working(&self) -> bool {
        self.owners.iter().any(Owner::is_waiting)
    }

    /// What was found among the saves. Whatever could not be read becomes a notice.
    pub(super) fn noting<T>(&mut self, found: Found<T>) -> T {
        self.notice = found.complaint().or(self.notice.take());
        found.value
    }

    pub(super) fn prefer(&mut self, preference: Preference) {
        if self.preferences.is_changed_by(&preference) {
            self.preferences.set(preference.clone());
            self.remembering = self.write(move |store| store.remember(&preference));
        }
    }

    pub(super) fn receive(&mut self, answer: &mut JobAnswer) {
        if let Some(Err(error)) = self.remembering.take(answer) {
            self.machine.note_fault(&format!("cannot save {error:#}"));
            self.notice = Some(format!("Not kept for next time: {error:#}"));
        }
    }

    /// A game against the preferred opponent under the preferred rules.
    pub(super) fn new_game(&mut self) -> Plan {
        let game = NewGame::Bot { bot: self.preferences.bot(), seed: self.rng.next_u64() };
        Plan::new(game, &self.preferences)
    }

    fn ask<T: Send + 'static>(&mut self, job: Job<T>, work: Work) -> Job<T> {
        self.owners.retain(Owner::is_waiting);
        self.owners.push(job.owner());
        self.effects.push(Effect::Work(job.owner(), work));
        job
    }
}
