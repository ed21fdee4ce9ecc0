//! The one place where effects are performed. Nothing here blocks: results come back as messages.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use crate::app::{Effect, Lookup, Msg};
use crate::coach::review::run;
use crate::layout;
use crate::machine::Machine;
use crate::machine::session_io::SessionIo;
use crate::machine::worker::{Duty, Worker};

use super::input::{Input, SessionNumber};
use crate::session::wording;
use crate::store::paper_file::PaperFile;
use crate::store::{self, Found, Home, Store, settings_file};

/// The list of past games goes back this far.
const LISTED_GAMES: usize = 500;

/// What only the event loop can do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Control {
    Bell,
    Suspend,
    Quit,
    Fail(String),
    Share(String),
}

pub(super) struct Performer {
    machine: Arc<dyn Machine>,
    sender: Sender<Input>,
    session_io: SessionIo,
    session: SessionNumber,
    /// A worker for each kind of job, so that a slow one holds up no other.
    layouts: Worker,
    odds: Worker,
    saves: Worker<Store>,
    standings: Worker<Store>,
    assist: Worker<PaperFile>,
    settings: Worker<Option<PathBuf>>,
    /// Kept while the app wants to hear of a server's open invitations.
    watcher: Option<Arc<()>>,
    /// Whether any work was handed out since [`Self::finish_work`].
    is_busy: bool,
}

impl Performer {
    pub(super) fn new(home: &Home, machine: &Arc<dyn Machine>, sender: Sender<Input>) -> Self {
        Self {
            machine: machine.clone(),
            sender,
            session_io: SessionIo::new(Store::new(home), machine),
            session: SessionNumber(0),
            layouts: Worker::new(Duty::Thinking, machine, ()),
            odds: Worker::new(Duty::Thinking, machine, ()),
            saves: Worker::new(Duty::Thinking, machine, Store::new(home)),
            standings: Worker::new(Duty::Thinking, machine, Store::new(home)),
            assist: Worker::new(Duty::Keeping, machine, PaperFile::new(home)),
            settings: Worker::new(Duty::Keeping, machine, home.settings.clone()),
            watcher: None,
            is_busy: false,
        }
    }

    pub(super) fn session(&self) -> SessionNumber {
        self.session
    }

    pub(super) fn perform(&mut self, effect: Effect) -> Option<Control> {
        let sender = self.sender.clone();
        let tell = move |msg| drop(sender.send(Input::Msg(msg)));
        self.is_busy = true;
        match effect {
            Effect::Session(request) => {
                let (sender, session) = (self.sender.clone(), self.session);
                let reply = move |reply| drop(sender.send(Input::Reply(session, reply)));
                self.session_io.perform(request, reply);
            }
            Effect::EndSession => {
                self.session.0 += 1;
                self.session_io.end_session();
            }
            Effect::Suggest { rules, mode, mut rng } => self.layouts.run(move |()| {
                let fleet = layout::suggest(&rules, mode, &mut rng);
                tell(Msg::Suggested { fleet, rng });
            }),
            Effect::CheckRules(rules) => {
                self.layouts.run(move |()| tell(Msg::RulesChecked(layout::check(&rules))));
            }
            Effect::Hint(request) => self.odds.run_latest(move |()| {
                let counsel = request.answer().ok();
                tell(Msg::Hint(request, counsel));
            }),
            Effect::Review(tasks) => self
                .odds
                .run(move |()| run::run(tasks.into_iter(), |finding| tell(Msg::Reviewed(finding)))),
            Effect::Grade(game) => self.saves.run(move |store| {
                let grade = store.grade(&game.file);
                tell(Msg::Graded(game, grade));
            }),
            Effect::Look(Lookup::Standing) => {
                let saved = self.session_io.saved();
                self.standings.run_latest(move |store| {
                    saved.wait();
                    tell(look(store, Lookup::Standing).value);
                });
            }
            Effect::OpenDaily(name) => {
                let saved = self.session_io.saved();
                self.saves.run(move |store| {
                    saved.wait();
                    let today = store::today();
                    tell(Msg::Daily(Box::new(store.daily(today, today, name))));
                });
            }
            Effect::OpenAssist(rules) => self.assist.run(move |file| {
                let (position, note) = file.open(&rules);
                note.into_iter().for_each(|note| tell(Msg::Notice(wording::sentence(&note))));
                tell(Msg::AssistOpened(Box::new(position)));
            }),
            Effect::StepAssist(position, input) => self.assist.run(move |file| {
                let (reply, note) = file.step(&position, &input);
                note.into_iter().for_each(|note| tell(Msg::Notice(wording::sentence(&note))));
                tell(Msg::AssistStepped(reply));
            }),
            Effect::WatchInvitations => {
                let wanted = Arc::downgrade(self.watcher.insert(Arc::new(())));
                self.machine.watch_invitations(Box::new(move |list| {
                    wanted.upgrade().inspect(|_| tell(Msg::Invitations(list))).is_some()
                }));
            }
            Effect::UnwatchInvitations => self.watcher = None,
            Effect::Bell => return Some(Control::Bell),
            Effect::Share(text) => return Some(Control::Share(text)),
            Effect::Look(lookup) => {
                let saved = self.session_io.saved();
                self.saves.run(move |store| {
                    saved.wait();
                    let found = look(store, lookup);
                    if let Some(complaint) = found.complaint() {
                        tell(Msg::Notice(complaint));
                    }
                    tell(found.value);
                });
            }
            Effect::Remember(preference) => self.settings.run(move |file| {
                if let Err(error) = settings_file::save(file.as_deref(), &preference) {
                    tell(Msg::Notice(format!("Not kept for next time: {error:#}")));
                }
            }),
            Effect::Suspend => return Some(Control::Suspend),
            Effect::Quit => return Some(Control::Quit),
            Effect::Fail(cause) => return Some(Control::Fail(cause)),
        }
        None
    }

    pub(super) fn finish_saving(&self) -> Option<String> {
        self.session_io.finish_saving()
    }

    /// Waits for all the work handed out, and says whether there was any.
    pub(super) fn finish_work(&mut self) -> bool {
        if self.is_busy {
            self.session_io.finish_work();
            for barrier in [
                self.layouts.barrier(),
                self.odds.barrier(),
                self.saves.barrier(),
                self.assist.barrier(),
                self.standings.barrier(),
                self.settings.barrier(),
            ] {
                barrier.wait();
            }
        }
        std::mem::take(&mut self.is_busy)
    }
}

impl Drop for Performer {
    fn drop(&mut self) {
        self.settings.barrier().wait();
    }
}

fn look(store: &Store, lookup: Lookup) -> Found<Msg> {
    match lookup {
        Lookup::Unfinished => {
            store.latest_unfinished().map(|saved| Msg::Unfinished(saved.map(Box::new)))
        }
        Lookup::PastGames => store.latest(LISTED_GAMES, |_| true).map(Msg::PastGames),
        Lookup::Stats => store.stats_with_aim().map(Box::new).map(Msg::Stats),
        Lookup::Standing => store.stats().map(Box::new).map(Msg::Standing),
    }
}
