//! Does the background work for one player: computing, reading, saving and sending.
//!
//! Computing, reading and the bot run in the thread pool. Writing and sending share one queue, the
//! outbox, so that no move is sent to a friend before it is saved.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, mem, thread};

use super::queue::Queue;
use super::{Machine, run_catching_panics};
use crate::layout;
use crate::network::{Hex, Link, LinkEvent, Medium};
use crate::outside_bot::process::{BotRunner, TIME_LIMIT};
use crate::outside_bot::{Answer, BotSpec, Order};
use crate::session::record::{Computer, Name};
use crate::session::{BotReply, DiskReply, Reply, Request, par};
use crate::store::Store;
use crate::store::autosave::Autosave;
use crate::system::entropy;
use crate::system::pool::{self, Task};

/// How long an exit waits for a bot's program to finish by itself.
const BOT_EXIT_WAIT: Duration = Duration::from_millis(600);

pub(crate) struct Workers {
    store: Store,
    machine: Arc<dyn Machine>,
    outbox: Queue<Outbox>,
    bot: Queue<Option<RunningBot>>,
    /// The thread that times the session's alarm waits on this channel. Dropping the sender cancels
    /// the alarm.
    alarm: Option<Sender<()>>,
    /// Each task in the pool holds a copy of the sender, so the receiver disconnects when all are
    /// done.
    in_pool: (Sender<()>, Receiver<()>),
}

/// The save file and the link to a friend, which only the tasks in the outbox may use.
struct Outbox {
    autosave: Autosave,
    link: Option<Box<dyn Link>>,
}

struct RunningBot {
    spec: BotSpec,
    runner: BotRunner,
}

impl Workers {
    pub(crate) fn new(store: Store, machine: &Arc<dyn Machine>) -> Self {
        let outbox = Outbox { autosave: Autosave::new(store.clone()), link: None };
        Self {
            store,
            machine: Arc::clone(machine),
            outbox: Queue::new(machine, outbox),
            bot: Queue::in_pool(machine, None),
            alarm: None,
            in_pool: mpsc::channel(),
        }
    }

    /// Runs a task that the player is waiting for in the pool.
    pub(crate) fn compute(&self, work: impl FnOnce() + Send + 'static) {
        pool::spawn(self.task(work));
    }

    /// Runs the steps of a long job, such as a review, where they cannot delay anyone's bot.
    pub(crate) fn compute_steps(&self, steps: Vec<impl FnOnce() + Send + 'static>) {
        pool::spawn_steps(steps.into_iter().map(|step| self.task(step)).collect());
    }

    /// Runs a read in the pool, after all the writes that were asked for so far. The read waits its
    /// turn in the outbox, because waiting in the pool for a stalled disk would hold up the bots.
    pub(crate) fn read(&self, read: impl FnOnce(&Store, &dyn Machine) + Send + 'static) {
        let (store, machine) = (self.store.clone(), Arc::downgrade(&self.machine));
        let task = self.task(move || machine.upgrade().map_or((), |it| read(&store, &*it)));
        self.outbox.run(|_| pool::spawn(task));
    }

    /// Makes a task that [`Self::finish_work`] waits for, and that is skipped if the player has
    /// left. It holds the machine weakly, so a slow hint keeps no visitor's place on a server.
    fn task(&self, work: impl FnOnce() + Send + 'static) -> Task {
        let (machine, in_pool) = (Arc::downgrade(&self.machine), self.in_pool.0.clone());
        Box::new(move || {
            if machine.upgrade().is_some_and(|machine| !machine.has_player_left()) {
                run_catching_panics(&machine, work);
            }
            drop(in_pool);
        })
    }

    /// Writes to the store. Writes happen in order, and an exit waits for them.
    pub(crate) fn write(&self, write: impl FnOnce(&Store, &dyn Machine) + Send + 'static) {
        let (store, machine) = (self.store.clone(), Arc::clone(&self.machine));
        self.outbox.run(move |_| write(&store, &*machine));
    }

    /// Starts on a session's request. Any replies are given to `reply`, on other threads.
    pub(crate) fn perform(
        &mut self,
        request: Request,
        reply: impl Fn(Reply) + Clone + Send + Sync + 'static,
    ) {
        match request {
            Request::Begin { file, record } => self.outbox.run(move |outbox| {
                if let Some(refusal) = outbox.autosave.begin(file, *record) {
                    reply(Reply::Disk(refusal));
                }
            }),
            Request::Save(record) => {
                // A save replaces the last task in the outbox, if that is a save that has not
                // started. A save with a line for the friend queued after it is never replaced, so
                // no line is sent before its move is saved.
                let machine = Arc::clone(&self.machine);
                self.outbox.run_latest(move |outbox| {
                    let outcome = outbox.autosave.save(record);
                    if let DiskReply::Failed(cause) = &outcome {
                        machine.note_fault(&format!("cannot save: {cause}"));
                    }
                    // If another window has taken the game over, the friend must not hear of the
                    // move.
                    outbox.link.take_if(|_| matches!(outcome, DiskReply::Taken(_)));
                    reply(Reply::Disk(outcome));
                });
            }
            Request::Suggest { rules, mode, mut rng } => self.compute(move || {
                let fleet = layout::suggest(&rules, mode, &mut rng);
                reply(Reply::Suggestion { fleet, rng });
            }),
            Request::FindPar(fleet) => {
                self.compute(move || reply(Reply::Par(par::of(&fleet).round() as usize)));
            }
            Request::KeepChallenge(challenge) => self.write(move |store, _| {
                if let Err(error) = store.keep_challenge(challenge) {
                    reply(Reply::Disk(DiskReply::Failed(format!("{error:#}"))));
                }
            }),
            Request::Study(rules) => {
                self.read(move |store, _| reply(BotReply::Studied(store.study(&rules)).into()));
            }
            Request::StartBot(Computer { bot: BotSpec::Program(_), .. })
                if self.machine.medium() == Medium::Server =>
            {
                reply(Reply::Failed("a server runs no programs".into()));
            }
            Request::StartBot(computer) => self.bot.run(move |bot| reply(start(bot, computer))),
            Request::Order(order) => {
                self.bot.run(move |bot| send_order(&order, bot).map_or((), reply))
            }
            Request::Connect(call) => {
                let machine = Arc::clone(&self.machine);
                let report = move |event| reply(Reply::Link(event));
                self.outbox.run(move |outbox| {
                    match machine.open_link(call, Box::new(report.clone())) {
                        Ok(link) => outbox.link = Some(link),
                        Err(cause) => report(LinkEvent::Failed(cause)),
                    }
                });
            }
            Request::Send { connection, lines } => {
                self.use_link(move |link| link.send(connection, &lines))
            }
            Request::TellServer(note) => self.use_link(|link| link.tell_server(note)),
            Request::NoteWaiting(is_waiting) => self.machine.note_waiting(is_waiting),
            Request::HangUp => self.outbox.run(|outbox| outbox.link = None),
            Request::CheckRules(rules) => self.compute(move || {
                if let Err(error) = layout::check(&rules) {
                    reply(Reply::RulesDoNotFit(error));
                }
            }),
            Request::DrawSalt => reply(match entropy::bytes() {
                Ok(bytes) => Reply::Salt(Hex(bytes)),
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

    /// Stops the bot, closes the link and releases the save.
    pub(crate) fn end_session(&mut self) {
        self.alarm = None;
        self.machine.note_waiting(false);
        self.outbox.run(|outbox| {
            outbox.link = None;
            outbox.autosave.close();
        });
        self.bot.cancel();
        // Dropping a bot may wait for its program to end, so that is left to the queue.
        self.bot.run(|bot| *bot = None);
        // The old queue may be waiting on a stalled program, which need not hold up the next game.
        self.bot = Queue::in_pool(&self.machine, None);
    }

    /// Tries a failed save once more. If any game was lost, the error is the message to print on
    /// exit.
    pub(crate) fn finish_saving(&self) -> anyhow::Result<()> {
        let (sender, outcome) = mpsc::channel();
        self.outbox.run(move |outbox| drop(sender.send(outbox.autosave.finish())));
        outcome.recv().unwrap_or(Ok(()))
    }

    /// Waits for all the work that was asked for so far, but for writes no longer than
    /// `disk_limit`. Returns whether the writes were done in time.
    pub(crate) fn finish_work(&mut self, disk_limit: Duration) -> bool {
        let is_written = self.outbox.wait(disk_limit);
        self.bot.wait(Duration::MAX);
        let (sender, none_left) = mem::replace(&mut self.in_pool, mpsc::channel());
        drop(sender);
        let _ = none_left.recv();
        is_written
    }

    /// Uses the link, if one is open, after all the saves that were asked for so far.
    fn use_link(&self, act: impl FnOnce(&dyn Link) + Send + 'static) {
        self.outbox.run(|outbox| outbox.link.as_deref().map_or((), act));
    }
}

/// Gives the bot a moment to exit, and waits for every write.
impl Drop for Workers {
    fn drop(&mut self) {
        self.bot.run(|bot| *bot = None);
        self.bot.wait(BOT_EXIT_WAIT);
        self.end_session();
        self.outbox.wait(Duration::MAX);
    }
}

/// Starts a bot. A program that is already running is kept for a rematch, so that it can learn.
fn start(bot: &mut Option<RunningBot>, computer: Computer) -> Reply {
    let Computer { bot: spec, folder, seed, dossier } = computer;
    let is_program = matches!(spec, BotSpec::Program(_));
    let folder = folder.or_else(|| env::current_dir().ok()).filter(|_| is_program);
    let runner = match (&spec, bot.take().filter(|running| running.spec == spec)) {
        (BotSpec::Level(level), _) => Ok(BotRunner::built_in(*level, seed, dossier)),
        (BotSpec::Program(_), Some(running)) => Ok(running.runner),
        (BotSpec::Program(command), None) => {
            BotRunner::program(command, folder.as_deref(), TIME_LIMIT, None)
        }
    };
    match runner {
        Ok(runner) => {
            let name = Name::new(runner.name());
            *bot = Some(RunningBot { spec, runner });
            BotReply::Ready { name, folder }.into()
        }
        Err(forfeit) => Reply::Failed(format!("the bot {forfeit}")),
    }
}

/// Gives the bot an order, and returns its answer if that order has one.
fn send_order(order: &Order, bot: &mut Option<RunningBot>) -> Option<Reply> {
    Some(Reply::Bot(match bot.as_mut()?.runner.send(order).transpose()? {
        Ok(Answer::Fleet(fleet)) => BotReply::Fleet(fleet),
        Ok(Answer::Shot(square)) => BotReply::Shot(square),
        Err(forfeit) => {
            *bot = None;
            BotReply::Forfeit(forfeit.to_string())
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::services::OwnMachine;
    use crate::testing::mini_record;

    #[test]
    fn a_running_computation_does_not_hold_the_machine() {
        let home = tempfile::tempdir().unwrap();
        let machine: Arc<dyn Machine> = Arc::new(OwnMachine);
        let workers = Workers::new(Store::at(home.path()), &machine);
        let (watched, (sender, holders)) = (Arc::downgrade(&machine), mpsc::channel());
        workers.compute(move || sender.send(watched.strong_count()).unwrap());
        // Only this test and the workers hold it.
        assert_eq!(holders.recv(), Ok(2));
    }

    #[test]
    fn a_bot_answers_however_many_reads_wait_for_a_disk_that_has_stalled() {
        let (home, machine) = (tempfile::tempdir().unwrap(), Arc::new(OwnMachine) as _);
        let mut workers = Workers::new(Store::at(home.path()), &machine);
        let ((_disk, stalled), (sender, replies)) = (mpsc::channel::<()>(), mpsc::channel());
        workers.write(move |_, _| assert!(stalled.recv().is_err()));
        (0..5000).for_each(|_| workers.read(|_, _| {}));
        let computer = mini_record("A1").computer().unwrap().clone();
        workers.perform(Request::StartBot(computer), move |reply| drop(sender.send(reply)));
        let reply = replies.recv_timeout(Duration::from_secs(60));
        assert!(matches!(reply, Ok(Reply::Bot(BotReply::Ready { .. }))));
    }
}
