//! Carries out a session's requests off the front end's thread: saves, bots and the network.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::io::worker::{Barrier, Worker};

use crate::io::bot_runner::BotRunner;
use crate::io::entropy;
use crate::io::store::{Slot, Store};
use crate::io::tcp_link::Link;
use crate::play::bot_protocol::BotSpec;
use crate::play::link_protocol::Salt;
use crate::play::record::{Computer, Name};
use crate::play::session::{Reply, Request};

/// How long an exit waits for a bot's program to finish by itself.
const DISMISSAL: Duration = Duration::from_millis(600);

/// News for a front end, to be opened with [`Services::open`].
#[derive(Debug)]
pub(crate) struct Letter {
    session: u64,
    news: News,
}

#[derive(Debug)]
pub(crate) enum News {
    Reply(Reply),
    /// Something the player should know, which stops nothing.
    Warning(String),
}

pub(crate) struct Services {
    store: Store,
    post: Arc<dyn Fn(Letter) + Send + Sync>,
    /// Counts sessions, so that a late reply to one never reaches the next.
    session: u64,
    /// Saves and sends share a lane, so that nothing is sent before it is saved.
    outbox: Worker<Outbox>,
    referee: Worker<Option<Hired>>,
}

struct Outbox {
    slot: Slot,
    has_warned: bool,
    link: Option<Link>,
}

struct Hired {
    bot: BotSpec,
    contestant: BotRunner,
}

impl Services {
    pub(crate) fn new(store: Store, post: impl Fn(Letter) + Send + Sync + 'static) -> Self {
        let outbox = Outbox { slot: Slot::new(store.clone()), has_warned: false, link: None };
        let (outbox, referee) = (Worker::new(outbox), Worker::new(None));
        Self { store, post: Arc::new(post), session: 0, outbox, referee }
    }

    /// The news in a letter, unless it is a reply to a session that has ended.
    pub(crate) fn open(&self, Letter { session, news }: Letter) -> Option<News> {
        (session == self.session || matches!(news, News::Warning(_))).then_some(news)
    }

    pub(crate) fn perform(&self, request: Request) {
        let (post, session) = (Arc::clone(&self.post), self.session);
        let tell = move |news| post(Letter { session, news });
        match request {
            Request::Begin { file, record } => self.outbox.run(|out| out.slot.begin(file, *record)),
            Request::Save(record) => self.outbox.run(move |out| {
                if let Err(error) = out.slot.save(*record)
                    && !out.has_warned
                {
                    out.has_warned = true;
                    tell(News::Warning(format!("This game is not being saved: {error:#}")));
                }
            }),
            Request::Study(rules) => {
                let (store, saved) = (self.store.clone(), self.saved());
                self.referee.run(move |_| {
                    saved.wait();
                    tell(News::Reply(Reply::Studied(store.study(&rules))));
                });
            }
            Request::Hire(computer) => {
                self.referee.run(move |hired| tell(News::Reply(hire(hired, computer))));
            }
            Request::Order(order) => self.referee.run(move |hired| {
                match hired.as_mut().map(|hired| hired.contestant.send(&order)) {
                    None | Some(Ok(None)) => {}
                    Some(Ok(Some(answer))) => tell(News::Reply(Reply::Answer(answer))),
                    Some(Err(forfeit)) => {
                        *hired = None;
                        tell(News::Reply(Reply::Forfeit(forfeit.to_string())));
                    }
                }
            }),
            Request::Connect(invitation, patience) => self.outbox.run(move |out| {
                let report = move |event| tell(News::Reply(Reply::Link(event)));
                out.link = Some(Link::open(invitation, patience, report));
            }),
            Request::Send { connection, lines } => self.outbox.run(move |out| {
                if let Some(link) = &out.link {
                    link.send(connection, &lines);
                }
            }),
            Request::HangUp => self.outbox.run(|out| out.link = None),
            Request::DrawSalt => tell(News::Reply(match entropy::bytes() {
                Ok(bytes) => Reply::Salt(Salt::from(bytes)),
                Err(error) => Reply::Failed(format!("the system has no random numbers: {error}")),
            })),
            Request::Alarm { after, number } => drop(thread::spawn(move || {
                thread::sleep(after);
                tell(News::Reply(Reply::Alarm { number }));
            })),
        }
    }

    /// Lets the bot go and closes the link.
    pub(crate) fn end_session(&mut self) {
        self.session += 1;
        self.outbox.run(|out| out.link = None);
        // The old lane may be waiting on a stalled program, which need not hold up the next game.
        self.referee = Worker::new(None);
    }

    /// Passes once everything asked for so far is on disk and sent.
    pub(crate) fn saved(&self) -> Barrier {
        self.outbox.barrier()
    }

    /// Waits for the saves, and for the bot to answer what it has been asked.
    pub(crate) fn settle(&self) {
        self.saved().wait();
        self.referee.barrier().wait();
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        self.referee.run(|hired| *hired = None);
        self.referee.barrier().wait_at_most(DISMISSAL);
        self.end_session();
        self.saved().wait();
    }
}

/// A program that is already running is kept for a rematch, so that it can learn.
fn hire(hired: &mut Option<Hired>, Computer { bot, seed, dossier }: Computer) -> Reply {
    let contestant = match (&bot, hired.take().filter(|hired| hired.bot == bot)) {
        (BotSpec::Level(level), _) => Ok(BotRunner::built_in(*level, seed, dossier)),
        (BotSpec::Program(_), Some(running)) => Ok(running.contestant),
        (BotSpec::Program(command), None) => BotRunner::program(command),
    };
    match contestant {
        Ok(contestant) => {
            let name = Name::new(contestant.name());
            *hired = Some(Hired { bot, contestant });
            Reply::Hired(name)
        }
        Err(forfeit) => Reply::Failed(format!("the bot {forfeit}")),
    }
}
