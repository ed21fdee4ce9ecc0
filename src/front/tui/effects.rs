//! The one place where effects are performed. Nothing here blocks: results come back as messages.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use super::input::Input;
use crate::app::{Effect, Lookup, Msg};
use crate::io::session_io::{Letter, News, Services};
use crate::io::settings_file;
use crate::io::store::{Found, Home, Store};
use crate::io::worker::Worker;
use crate::odds::Odds;
use crate::play::session::Request;

/// The list of past games goes back this far.
const LISTED_GAMES: usize = 500;

/// What only the event loop can do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Control {
    Suspend,
    Quit,
    Fail(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Network {
    Allowed,
    Refused,
}

pub(super) struct Performer {
    services: Services,
    sender: Sender<Input>,
    /// A lane for each kind of work, so that a slow one holds up no other.
    odds: Worker,
    saves: Worker<Store>,
    settings: Worker<Option<PathBuf>>,
    network: Network,
    /// Whether any work was handed out since [`Self::settle`].
    is_busy: bool,
}

impl Performer {
    pub(super) fn new(home: &Home, sender: Sender<Input>, network: Network) -> Self {
        let letters = sender.clone();
        let post = move |letter| drop(letters.send(Input::Letter(letter)));
        Self {
            services: Services::new(Store::new(home), post),
            sender,
            odds: Worker::new(()),
            saves: Worker::new(Store::new(home)),
            settings: Worker::new(home.settings.clone()),
            network,
            is_busy: false,
        }
    }

    pub(super) fn open(&self, letter: Letter) -> Option<Msg> {
        self.services.open(letter).map(|news| match news {
            News::Reply(reply) => Msg::Reply(reply),
            News::Warning(warning) => Msg::Notice(warning),
        })
    }

    pub(super) fn perform(&mut self, effect: Effect) -> Option<Control> {
        let sender = self.sender.clone();
        let tell = move |msg| drop(sender.send(Input::Msg(msg)));
        self.is_busy = true;
        match effect {
            Effect::Session(Request::Connect(..)) if self.network == Network::Refused => {}
            Effect::Session(request) => self.services.perform(request),
            Effect::EndSession => self.services.end_session(),
            Effect::Odds(chart) => {
                self.odds.run(move |()| tell(Msg::Odds { odds: Odds::of(&chart).ok(), chart }));
            }
            Effect::Look(lookup) => {
                let saved = self.services.saved();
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

    /// Waits for all the work handed out, and says whether there was any.
    pub(super) fn settle(&mut self) -> bool {
        if self.is_busy {
            self.services.settle();
            for barrier in [self.odds.barrier(), self.saves.barrier(), self.settings.barrier()] {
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
        Lookup::Games => store.latest(LISTED_GAMES, |_| true).map(Msg::Games),
        Lookup::Stats => store.stats().map(Msg::Stats),
    }
}
