//! The one place where effects are performed. Nothing here blocks: answers come back as messages.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use super::input::Input;
use crate::app::job::Work;
use crate::app::{Control, Effect, Msg};
use crate::services::{Machine, Workers};
use crate::store::Store;

pub(super) struct Performer {
    pub(super) workers: Workers,
    machine: Arc<dyn Machine>,
    sender: Sender<Input>,
    /// Whether any work was handed out since [`Self::finish_work`].
    is_busy: bool,
}

impl Performer {
    pub(super) fn new(store: Store, machine: Arc<dyn Machine>, sender: Sender<Input>) -> Self {
        Self { workers: Workers::new(store, &machine), machine, sender, is_busy: false }
    }

    /// Hands back what only the event loop can do.
    pub(super) fn perform(&mut self, effect: Effect) -> Option<Control> {
        let sender = self.sender.clone();
        let tell = move |answer| drop(sender.send(Input::Msg(Msg::Answer(answer))));
        self.is_busy = true;
        match effect {
            Effect::Work(owner, Work::Think(steps)) => {
                let wanted = steps.into_iter().take_while(move |_| owner.is_waiting());
                self.workers.think(wanted.map(move |step| {
                    let tell = tell.clone();
                    move || tell(step())
                }));
            }
            Effect::Work(owner, Work::Read(read)) => self.workers.read(move |store| {
                if owner.is_waiting() {
                    tell(read(store));
                }
            }),
            Effect::Work(_, Work::Write(write)) => {
                self.workers.write(move |store| tell(write(store)))
            }
            Effect::Session(owner, request) => {
                self.workers.perform(request, move |reply| tell(owner.answer(reply)));
            }
            Effect::EndSession => self.workers.end_session(),
            Effect::WatchInvitations(owner) => {
                self.machine.watch_invitations(Box::new(move |list| {
                    if owner.is_waiting() {
                        tell(owner.answer(list));
                    }
                    owner.is_waiting()
                }))
            }
            Effect::Control(control) => return Some(control),
        }
        None
    }

    /// Waits for all the work handed out, and says whether there was any.
    pub(super) fn finish_work(&mut self) -> bool {
        if self.is_busy {
            self.workers.finish_work(Duration::MAX);
        }
        std::mem::take(&mut self.is_busy)
    }
}
