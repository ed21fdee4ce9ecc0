//! What passes between a session and its front end: the plan that opens it, its requests for I/O,
//! the replies to them, and the events that it has to show.

use std::path::PathBuf;
use std::time::Duration;

use super::preferences::{Preference, Preferences};
use super::record::{Computer, Name, PaperOdds, Record, Saved};
use super::solo::Challenge;
use crate::bot::Dossier;
use crate::game::{Chart, Fleet, Game, PerSide, Rules, Shot, Side, Square};
use crate::layout::{LayoutError, Mode};
use crate::network::{Call, ChatLine, Connection, LinkEvent, Salt, ServerNote};
use crate::outside_bot::Order;
use crate::rng::SeededRng;

/// A game to play, new or resumed, and the options for this sitting.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) record: Record,
    /// The save that the game comes from, unless it is new.
    pub(crate) file: Option<PathBuf>,
    /// If set, the player's fleet is laid out this way and placement is skipped.
    pub(crate) layout: Option<Mode>,
    /// Moves a resumed network game to another port.
    pub(crate) port: Option<u16>,
    /// Whether a server shows the host's invitation to all its visitors.
    pub(crate) is_open: bool,
    /// Whether a game on paper is to stop showing the odds.
    pub(crate) hides_odds: bool,
}

impl Plan {
    /// A game on paper with no answers yet, under the preferred rules and name.
    pub(crate) fn on_paper(odds: PaperOdds, Preferences { rules, name, .. }: &Preferences) -> Self {
        Record::on_paper(Game::on_paper(&Chart::new(rules), 0), odds, name.clone()).into()
    }

    /// The names that were chosen for a new hot seat, to be offered for the next one.
    pub(crate) fn players_to_remember(&self) -> Option<Preference> {
        let chosen =
            |side| Some(self.record.names[side].clone()).filter(|name| !name.is_hot_seat_default());
        let is_new = self.file.is_none() && self.record.is_hot_seat();
        is_new.then(|| Preference::Players(PerSide::from_fn(chosen)))
    }
}

impl From<Record> for Plan {
    fn from(record: Record) -> Self {
        Self { record, file: None, layout: None, port: None, is_open: false, hides_odds: false }
    }
}

impl From<Saved> for Plan {
    fn from(Saved { file, record, .. }: Saved) -> Self {
        Self { file: Some(file), ..record.into() }
    }
}

/// Work that a session needs done. Requests are carried out in the order that they are made.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// Switch to saving this game, in its existing file or else in a new one.
    Begin { file: Option<PathBuf>, record: Box<Record> },
    /// Save the game that was last begun.
    Save(Box<Record>),
    /// Search for a fleet. The reply returns the generator, so that one seed decides every
    /// suggestion.
    Suggest { rules: Rules, mode: Mode, rng: SeededRng },
    /// Learn the player's habits from past games under these rules.
    Study(Rules),
    /// Work out how many shots the Admiral needs for this fleet.
    FindPar(Fleet),
    /// Remember that the player made this challenge, so that their own try at it is practice.
    KeepChallenge(Challenge),
    /// Start a bot, and reply once it is ready.
    StartBot(Computer),
    /// Pass a line of the bot protocol to the bot that was last started.
    Order(Order),
    /// Open the link to another machine. Each of its events comes back as a reply.
    Connect(Call),
    /// Send lines to the other machine, once the saves that were requested before are done.
    Send { connection: Connection, lines: Vec<String> },
    /// Pass a note to the server that carries the link, if one does.
    TellServer(ServerNote),
    /// Note whether the player is waiting for a friend, so that a server does not count them as
    /// idle.
    NoteWaiting(bool),
    /// Close the link for good.
    HangUp,
    /// Search for a fleet under a host's rules. There is a reply only if none is found.
    CheckRules(Rules),
    /// Get secret random bytes from the operating system, for the commitment to the player's fleet.
    DrawSalt,
    /// Reply with [`Reply::Rang`] after a delay. This cancels any earlier alarm.
    SetAlarm { alarm: Alarm, after: Duration },
}

/// What came of a [`Request`].
#[derive(Clone, Debug)]
pub(crate) enum Reply {
    /// Answers [`Request::Study`], [`Request::StartBot`] or [`Request::Order`].
    Bot(BotReply),
    /// Something has happened to the link that [`Request::Connect`] opened.
    Link(LinkEvent),
    /// Answers [`Request::CheckRules`].
    RulesDoNotFit(LayoutError),
    /// Answers [`Request::DrawSalt`].
    Salt(Salt),
    /// Answers [`Request::SetAlarm`].
    Rang(Alarm),
    /// Answers [`Request::Save`], or says why a game cannot be begun or a challenge kept.
    Disk(DiskReply),
    /// Answers [`Request::Suggest`].
    Suggestion { fleet: Result<Fleet, LayoutError>, rng: SeededRng },
    /// Answers [`Request::FindPar`].
    Par(usize),
    /// The game cannot go on, through no fault of either side's play.
    Failed(String),
}

#[derive(Clone, Debug)]
pub(crate) enum BotReply {
    /// What the player's past games show of their habits.
    Studied(Dossier),
    /// The bot has started. If it is a program, `folder` is its working folder.
    Ready { name: Option<Name>, folder: Option<PathBuf> },
    /// Where the bot puts its ships.
    Fleet(Fleet),
    /// Where the bot fires. A volley comes one shot at a time.
    Shot(Square),
    /// Why the bot cannot go on, worded to follow its name.
    Forfeit(String),
}

/// What came of a save. A save that was overtaken by a later one gets no reply.
#[derive(Clone, Debug)]
pub(crate) enum DiskReply {
    Saved(Box<Record>),
    Failed(String),
    /// Another window has the game, so it cannot go on in this one.
    Taken(String),
}

impl From<BotReply> for Reply {
    fn from(reply: BotReply) -> Self {
        Self::Bot(reply)
    }
}

/// The number of an alarm. An old alarm may ring just as it is replaced, and is then ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alarm(pub(super) u64);

/// Something that happened, for a front end to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SessionEvent {
    /// A game was opened, or replaced by another.
    Began,
    /// Either side has fired, and the shot has been saved if it can be.
    Shot(Shot),
    /// The game is over. Over a network, the result may still have to be checked.
    Ended { winner: Side },
    /// The other player has looked at the odds, for the first time in this game.
    TookHint(Side),
    /// Either player has sent a line of chat.
    Said { by: Side, line: ChatLine },
    /// The other player has asked for a rematch.
    RematchOffered,
    /// It is the player's turn, after a wait long enough for them to have looked away.
    TurnCame,
    /// A problem to tell the player about, while the game goes on.
    Notice(String),
    /// Why the game cannot go on.
    Failed(String),
}

impl SessionEvent {
    /// Whether this event rings the terminal's bell, for a player who may be looking elsewhere.
    pub(crate) fn rings_for(&self, player: Side) -> bool {
        match self {
            Self::Said { by, .. } => *by != player,
            _ => matches!(self, Self::TurnCame | Self::RematchOffered),
        }
    }
}
