//! A game in progress against any opponent, for any front end, with no I/O.
//!
//! A front end passes in the player's moves and the [`Reply`]s from outside, has the [`Request`]s
//! that result carried out, and asks [`Session::stage`] what to show.

mod computer;
mod link;
mod remote;

use std::path::PathBuf;
use std::time::Duration;

use thiserror::Error;

pub(crate) use link::LinkState;

use crate::bot::Dossier;
use crate::dice::Dice;
use crate::game::{Fleet, Game, Refusal, Rules, Side, Square};
use crate::layout::{self, LayoutError, Mode};
use crate::peer::{Connection, Invitation, LinkEvent, Salt};
use crate::protocol::{Answer, Order};
use crate::record::{Computer, Name, Opponent, Record, Saved};

/// What to open a front end on.
#[derive(Debug)]
pub(crate) enum Start {
    Menu,
    Play(Plan),
    Replay(Record),
}

/// A game to play, new or resumed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) record: Record,
    /// Where it was saved before.
    pub(crate) file: Option<PathBuf>,
    /// Skips placement.
    pub(crate) layout: Option<Mode>,
}

impl From<Record> for Plan {
    fn from(record: Record) -> Self {
        Self { record, file: None, layout: None }
    }
}

impl From<Saved> for Plan {
    fn from(Saved { file, record, .. }: Saved) -> Self {
        Self { record, file: Some(file), layout: None }
    }
}

/// Something a session needs done, in this order.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// Later saves are of this game, and go to its file or a new one.
    Begin {
        file: Option<PathBuf>,
        record: Box<Record>,
    },
    Save(Box<Record>),
    /// Learn the player's habits from past games under these rules.
    Study(Rules),
    Hire(Computer),
    Order(Order),
    /// A patient guest keeps calling until the host is back.
    Connect {
        invitation: Invitation,
        patient: bool,
    },
    Send {
        connection: Connection,
        lines: Vec<String>,
    },
    HangUp,
    DrawSalt,
    /// Ring after a while, naming the network game it was set in.
    Alarm {
        after: Duration,
        game: u32,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Reply {
    Studied(Dossier),
    Hired(Option<Name>),
    Answer(Answer),
    Forfeit(String),
    Link(LinkEvent),
    Salt(Salt),
    Alarm {
        game: u32,
    },
    /// The game cannot go on, through no fault of either side's play.
    Failed(String),
}

/// What the session is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The other machine, for the first time.
    Meeting,
    /// A fleet from the person on this side.
    Placing(Side),
    /// A shot from the person on this side.
    Aiming(Side),
    /// The opponent's fleet, shot or report, or the link.
    Waiting,
    /// The other machine's fleet, to check its reports by.
    Verifying,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Declined {
    #[error("wait for {0}")]
    Waiting(Name),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

#[derive(Debug)]
pub(crate) struct Session {
    record: Record,
    link: link::Link,
    failure: Option<String>,
    requests: Vec<Request>,
}

impl Session {
    /// With `learning`, the Admiral may study the player's past games.
    pub(crate) fn new(record: Record, file: Option<PathBuf>, learning: bool) -> Self {
        let requests = vec![Request::Begin { file, record: Box::new(record.clone()) }];
        let link = link::Link::default();
        let mut session = Self { record, link, failure: None, requests };
        match session.record.opponent {
            Opponent::Computer(_) => session.brief_computer(learning),
            Opponent::HotSeat => {}
            Opponent::Remote(_) => session.connect(),
        }
        session
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        &self.record.game
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub(crate) fn stage(&self) -> Stage {
        let (game, remote) = (self.game(), self.record.remote());
        let is_here = |side: Side| self.record.you().is_none_or(|you| you == side);
        let unplaced = Side::BOTH.into_iter().find(|&side| is_here(side) && !game.is_placed(side));
        let is_free = remote.is_none_or(|remote| remote.aimed.is_none() && self.link.is_in_step());
        if remote.is_some() && !self.link.has_met() {
            Stage::Meeting
        } else if self.record.is_finished() {
            Stage::Over
        } else if game.ending().is_some() {
            Stage::Verifying
        } else if let Some(side) = unplaced {
            Stage::Placing(side)
        } else {
            game.turn()
                .filter(|&side| is_here(side) && is_free)
                .map_or(Stage::Waiting, Stage::Aiming)
        }
    }

    /// Takes the fleet that [`Stage::Placing`] asks for.
    pub(crate) fn place(&mut self, fleet: Fleet) {
        let Stage::Placing(side) = self.stage() else { return };
        if self.record.game.place(side, fleet).is_ok() {
            self.requests.extend(self.record.remote().map(|_| Request::DrawSalt));
            self.save();
        }
    }

    /// Places suggested fleets instead, if there is a mode. One that a host's rules do not allow is
    /// given up, which leaves it to the player.
    pub(crate) fn lay_out(
        &mut self,
        mode: &mut Option<Mode>,
        dice: &mut Dice,
    ) -> Result<(), LayoutError> {
        while let (Some(wanted), Stage::Placing(_)) = (*mode, self.stage()) {
            let fleet =
                layout::suggest(self.record.rules(), wanted, dice).inspect_err(|_| *mode = None)?;
            self.place(fleet);
        }
        Ok(())
    }

    /// Takes the shot that [`Stage::Aiming`] asks for.
    pub(crate) fn fire(&mut self, square: Square) -> Result<(), Declined> {
        let Stage::Aiming(side) = self.stage() else {
            return Err(Declined::Waiting(self.record.opponent_name().clone()));
        };
        if self.record.remote().is_some() {
            self.record.game.check_shot(side, square)?;
            self.fire_remotely(square);
        } else {
            self.fire_here(side, square)?;
        }
        Ok(())
    }

    pub(crate) fn can_resign(&self) -> bool {
        self.game().turn().is_some()
    }

    pub(crate) fn resign(&mut self, side: Side) {
        if self.can_resign() && self.record.game.resign(side).is_ok() {
            self.save();
            self.prompt_computer();
            self.resign_remotely();
        }
    }

    pub(crate) fn toggle_mark(&mut self, side: Side, square: Square) {
        self.record.marks[side].toggle(square);
        self.save();
    }

    pub(crate) fn note_hint(&mut self, side: Side) {
        if !std::mem::replace(&mut self.record.assisted[side], true) {
            self.save();
        }
    }

    /// Starts another game between the same players; over a network, once both have asked.
    pub(crate) fn rematch(&mut self, seed: u64, learning: bool) {
        let opponent = match &self.record.opponent {
            _ if self.stage() != Stage::Over => return,
            Opponent::Remote(_) => return self.offer_rematch(),
            Opponent::HotSeat => Opponent::HotSeat,
            Opponent::Computer(Computer { bot, .. }) => {
                Opponent::Computer(Computer { bot: bot.clone(), seed, dossier: Dossier::default() })
            }
        };
        self.begin(Record::new(self.record.rules(), self.record.names.clone(), opponent));
        self.brief_computer(learning);
    }

    pub(crate) fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Studied(dossier) => self.hire_computer(dossier),
            Reply::Hired(name) => self.name_opponent(name),
            Reply::Answer(answer) => self.take_answer(answer),
            Reply::Forfeit(reason) if self.game().ending().is_none() => self.forfeit(reason),
            Reply::Forfeit(_) => {}
            Reply::Link(event) => self.follow_link(event),
            Reply::Salt(salt) => self.commit(salt),
            Reply::Alarm { game } => self.stop_waiting_for_reveal(game),
            Reply::Failed(reason) => self.fail(reason),
        }
    }

    fn fire_here(&mut self, side: Side, square: Square) -> Result<(), Refusal> {
        self.record.game.fire(side, square)?;
        self.save();
        self.tell_computer(self.game().shots().len() - 1);
        self.prompt_computer();
        Ok(())
    }

    fn begin(&mut self, record: Record) {
        self.requests.push(Request::Begin { file: None, record: Box::new(record.clone()) });
        self.record = record;
    }

    fn name_opponent(&mut self, name: Option<Name>) {
        let opponent = self.record.side().other();
        if let Some(name) = name {
            self.record.names[opponent] = name;
        }
    }

    fn forfeit(&mut self, reason: String) {
        self.record.game.forfeit(self.record.side().other(), reason);
        self.save();
    }

    fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
    }

    /// There is nothing worth keeping until the game could be carried on from it.
    fn save(&mut self) {
        let is_ready = match &self.record.opponent {
            Opponent::Computer(_) => self.game().is_placed(Side::Second),
            Opponent::HotSeat => true,
            Opponent::Remote(remote) => remote.salt.is_some(),
        };
        if is_ready && self.game().is_placed(self.record.side()) {
            self.requests.push(Request::Save(Box::new(self.record.clone())));
        }
    }
}

#[cfg(test)]
mod tests;
