//! Carries out a session's requests off the front end's thread: saves, bots and the network.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::Machine;
use super::worker::{Barrier, Duty, Worker};
use crate::io::entropy;
use crate::layout;
use crate::session::network::protocol::Link;
use crate::session::network::protocol::{LinkEvent, Medium, Salt};
use crate::session::outside_bot::process::BotRunner;
use crate::session::outside_bot::protocol::{Answer, BotSpec, Order};
use crate::session::record::{Computer, Name};
use crate::session::{Reply, Request, par, wording};
use crate::store::Store;
use crate::store::autosave::Autosave;

/// How long an exit waits for a bot's program to finish by itself.
const BOT_EXIT_WAIT: Duration = Duration::from_millis(600);

pub(crate) struct SessionIo {
    store: Store,
    machine: Arc<dyn Machine>,
    /// Saves and sends share a worker, so that nothing is sent before it is saved.
    outbox: Worker<Outbox>,
    /// For the bot, and for any other work that takes a while.
    bot_worker: Worker<Option<RunningBot>>,
    /// Dropping it cancels the alarm.
    alarm: Option<Sender<()>>,
}

struct Outbox {
    autosave: Autosave,
    link: Option<Box<dyn Link>>,
}

struct RunningBot {
    spec: BotSpec,
    runner: BotRunner,
}

impl SessionIo {
    pub(crate) fn new(store: Store, machine: &Arc<dyn Machine>) -> Self {
        let outbox = Outbox { autosave: Autosave::new(store.clone()), link: None };
        Self {
            store,
            machine: machine.clone(),
            outbox: Worker::new(Duty::Keeping, machine, outbox),
            bot_worker: Worker::new(Duty::Thinking, machine, None),
            alarm: None,
        }
    }

    /// Returns at once. Any replies are given to `reply`, on other threads.
    pub(crate) fn perform(
        &mut self,
        request: Request,
        reply: impl Fn(Reply) + Send + Sync + 'static,
    ) {
        match request {
            Request::Begin { file, record } => {
                self.outbox.run(|out| out.autosave.begin(file, *record))
            }
            Request::Save(record) => {
                // Only saves that follow each other are merged, so none overtakes a line sent.
                self.outbox
                    .run_latest(move |out| out.autosave.save(*record).into_iter().for_each(reply));
            }
            Request::Study(rules) => {
                let (store, saved) = (self.store.clone(), self.saved());
                self.bot_worker.run(move |_| {
                    saved.wait();
                    reply(Reply::Studied(store.study(&rules)));
                });
            }
            Request::FindPar(fleet) => {
                self.bot_worker.run(move |_| reply(Reply::Par(par::of(&fleet).round() as usize)));
            }
            Request::StartBot(Computer { bot: BotSpec::Program(_), .. })
                if self.machine.medium() == Medium::Server =>
            {
                reply(Reply::Failed("a server runs no programs".into()));
            }
            Request::StartBot(computer) => {
                self.bot_worker.run(move |bot| reply(start(bot, computer)))
            }
            Request::Order(order) => {
                self.bot_worker.run(move |bot| pass_on(&order, bot).into_iter().for_each(reply));
            }
            Request::FindRemark(record) => self.bot_worker.run(move |_| {
                wording::noticed(&record).map(Reply::Remark).into_iter().for_each(reply);
            }),
            Request::Connect(call) => {
                let (machine, reply) = (Arc::clone(&self.machine), Arc::new(reply));
                self.outbox.run(move |out| {
                    let report = Arc::clone(&reply);
                    match machine.open_link(call, Box::new(move |event| report(Reply::Link(event))))
                    {
                        Ok(link) => out.link = Some(link),
                        Err(cause) => reply(Reply::Link(LinkEvent::Failed(cause))),
                    }
                });
            }
            Request::Send { connection, lines } => self.outbox.run(move |out| {
                if let Some(link) = &out.link {
                    link.send(connection, &lines);
                }
            }),
            Request::CloseInvitation => self.outbox.run(|out| {
                if let Some(link) = &out.link {
                    link.close_invitation();
                }
            }),
            Request::HangUp => self.outbox.run(|out| out.link = None),
            Request::CheckRules(rules) => self.bot_worker.run(move |_| {
                if let Err(error) = layout::check(&rules) {
                    reply(Reply::RulesDoNotFit(error));
                }
            }),
            Request::DrawSalt => reply(match entropy::bytes() {
                Ok(bytes) => Reply::Salt(Salt::from(bytes)),
                Err(error) => Reply::Failed(format!("the system has no random numbers: {error}")),
            }),
            Request::SetAlarm { alarm, after } => {
                let (cancel, cancelled) = mpsc::channel();
                self.alarm = Some(cancel);
                thread::spawn(move || {
                    if cancelled.recv_timeout(after) == Err(RecvTimeoutError::Timeout) {
                        reply(Reply::Rang(alarm));
                    }
                });
            }
        }
    }

    /// Lets the bot go and closes the link.
    pub(crate) fn end_session(&mut self) {
        self.alarm = None;
        self.outbox.run(|out| out.link = None);
        // The old worker may be waiting on a stalled program, which need not hold up the next game.
        self.bot_worker = Worker::new(Duty::Thinking, &self.machine, None);
    }

    /// Passes once everything asked for so far is on disk and sent.
    pub(crate) fn saved(&self) -> Barrier {
        self.outbox.barrier()
    }

    /// Tries a failed save once more, and returns a last word for the player if any game was lost.
    pub(crate) fn finish_saving(&self) -> Option<String> {
        let (sender, outcome) = mpsc::channel();
        self.outbox.run(move |out| drop(sender.send(out.autosave.finish())));
        outcome.recv().ok().flatten()
    }

    /// Waits for the saves, and for the bot to answer what it has been asked.
    pub(crate) fn finish_work(&self) {
        self.saved().wait();
        self.bot_worker.barrier().wait();
    }
}

impl Drop for SessionIo {
    fn drop(&mut self) {
        self.bot_worker.run(|bot| *bot = None);
        self.bot_worker.barrier().wait_at_most(BOT_EXIT_WAIT);
        self.end_session();
        self.saved().wait();
    }
}

/// A program that is already running is kept for a rematch, so that it can learn.
fn start(bot: &mut Option<RunningBot>, Computer { bot: spec, seed, dossier }: Computer) -> Reply {
    let runner = match (&spec, bot.take().filter(|running| running.spec == spec)) {
        (BotSpec::Level(level), _) => Ok(BotRunner::built_in(*level, seed, dossier)),
        (BotSpec::Program(_), Some(running)) => Ok(running.runner),
        (BotSpec::Program(command), None) => BotRunner::program(command),
    };
    match runner {
        Ok(runner) => {
            let name = Name::new(runner.name());
            *bot = Some(RunningBot { spec, runner });
            Reply::BotReady(name)
        }
        Err(forfeit) => Reply::Failed(format!("the bot {forfeit}")),
    }
}

/// Gives the bot an order, and returns its answer if that order has one.
fn pass_on(order: &Order, bot: &mut Option<RunningBot>) -> Option<Reply> {
    match bot.as_mut()?.runner.send(order).transpose()? {
        Ok(Answer::Fleet(fleet)) => Some(Reply::BotFleet(fleet)),
        Ok(Answer::Shot(square)) => Some(Reply::BotShot(square)),
        Err(forfeit) => {
            *bot = None;
            Some(Reply::BotForfeit(forfeit.to_string()))
        }
    }
}
