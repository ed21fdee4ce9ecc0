//! A game in progress against any opponent, for any front end, with no I/O.
//!
//! A front end passes in the player's moves and the [`Reply`]s from outside, has the [`Request`]s
//! that result carried out, and asks [`Session::stage`] what to show. What is particular to a bot
//! is in `computer`, and to another machine in `link` and `remote`.

mod breach;
mod computer;
mod link;
mod message;
mod plan;
mod remote;

use thiserror::Error;

use breach::Breach;
pub(crate) use link::LinkState;
pub(crate) use message::{Reply, Request};
pub(crate) use plan::{Plan, Start};

use crate::bot::Dossier;
use crate::game::{Fleet, Game, Refusal, Side, Square};
use crate::layout::{self, LayoutError, Mode};
use crate::play::link_protocol::Message;
use crate::play::preferences::Preferences;
use crate::play::record::{Computer, Name, Opponent, Record, Remote};
use crate::rng::SeededRng;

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
    layout: Option<Mode>,
    restarts: usize,
    /// Until a bot is hired for this game, whatever is heard from one is about the last.
    has_bot: bool,
    contact: link::Contact,
    failure: Option<String>,
    requests: Vec<Request>,
}

impl Session {
    pub(crate) fn new(Plan { record, file, layout }: Plan, preferences: &Preferences) -> Self {
        let mut session = Self {
            requests: vec![Request::Begin { file, record: Box::new(record.clone()) }],
            record,
            layout,
            restarts: 0,
            has_bot: false,
            contact: link::Contact::default(),
            failure: None,
        };
        match session.record.opponent.clone() {
            Opponent::Computer(computer) => session.brief_computer(computer, preferences),
            Opponent::HotSeat => {}
            Opponent::Remote(remote) => session.connect(remote),
        }
        session
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        &self.record.game
    }

    /// Goes up whenever the game is replaced by another.
    pub(crate) fn restarts(&self) -> usize {
        self.restarts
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
        // A shot must not overtake our commitment, or the report on our last.
        let may_fire = remote.is_none_or(|remote| {
            matches!(remote, Remote { salt: Some(_), aimed: None, .. })
                && self.contact.state == LinkState::InStep
        });
        match (unplaced, game.turn()) {
            _ if remote.is_some() && !self.contact.has_met => Stage::Meeting,
            _ if self.record.is_finished() => Stage::Over,
            _ if game.ending().is_some() => Stage::Verifying,
            (Some(side), _) => Stage::Placing(side),
            (None, Some(side)) if is_here(side) && may_fire => Stage::Aiming(side),
            (None, _) => Stage::Waiting,
        }
    }

    /// Takes the fleet that [`Stage::Placing`] asks for.
    pub(crate) fn place(&mut self, fleet: Fleet) {
        if let Stage::Placing(side) = self.stage()
            && self.record.game.place(side, fleet).is_ok()
        {
            match self.record.opponent {
                Opponent::Remote(_) => self.requests.push(Request::DrawSalt),
                Opponent::Computer(_) | Opponent::HotSeat => self.save(),
            }
        }
    }

    /// Places suggested fleets instead, if the plan said to. A mode that a host's rules do not
    /// allow is given up, which leaves it to the player.
    pub(crate) fn lay_out(&mut self, rng: &mut SeededRng) -> Result<(), LayoutError> {
        while let (Some(mode), Stage::Placing(_)) = (self.layout, self.stage()) {
            let suggested = layout::suggest(self.record.rules(), mode, rng);
            let fleet = suggested.inspect_err(|_| self.layout = None)?;
            self.place(fleet);
        }
        Ok(())
    }

    /// Takes the shot that [`Stage::Aiming`] asks for.
    pub(crate) fn fire(&mut self, square: Square) -> Result<(), Declined> {
        let Stage::Aiming(side) = self.stage() else {
            return Err(Declined::Waiting(self.record.opponent_name().clone()));
        };
        self.record.game.check_shot(side, square)?;
        match self.record.opponent {
            Opponent::Computer(_) => self.fire_with_computer(side, square)?,
            Opponent::HotSeat => self.fire_here(side, square)?,
            Opponent::Remote(_) => self.fire_remotely(square),
        }
        Ok(())
    }

    /// Not while our own shot is about to be answered, for it may be the one that wins.
    pub(crate) fn can_resign(&self) -> bool {
        let is_clear = |remote: &Remote| {
            remote.salt.is_some()
                && (remote.aimed.is_none() || self.contact.state != LinkState::InStep)
        };
        self.game().turn().is_some() && self.record.remote().is_none_or(is_clear)
    }

    pub(crate) fn resign(&mut self, side: Side) {
        if self.can_resign() && self.record.game.resign(side).is_ok() {
            self.save();
            match self.record.opponent {
                Opponent::Computer(_) => self.prompt_computer(),
                Opponent::HotSeat => {}
                Opponent::Remote(_) => self.announce_resignation(),
            }
        }
    }

    pub(crate) fn toggle_mark(&mut self, side: Side, square: Square) {
        self.record.marks[side].toggle(square);
        self.save();
    }

    pub(crate) fn note_hint(&mut self, side: Side) {
        if !self.record.assisted[side] {
            self.record.assisted[side] = true;
            self.save();
            self.send([Message::Assisted]);
        }
    }

    pub(crate) fn can_rematch(&self) -> bool {
        self.stage() == Stage::Over && self.contact.state != LinkState::Closed
    }

    /// Starts another game between the same players; over a network, once both have asked.
    pub(crate) fn rematch(&mut self, seed: u64, preferences: &Preferences) {
        let again =
            |opponent| Record::new(self.record.rules(), self.record.names.clone(), opponent);
        match &self.record.opponent {
            _ if !self.can_rematch() => {}
            Opponent::Computer(Computer { bot, .. }) => {
                let computer = Computer { bot: bot.clone(), seed, dossier: Dossier::default() };
                self.begin(again(Opponent::Computer(computer.clone())));
                self.brief_computer(computer, preferences);
            }
            Opponent::HotSeat => self.begin(again(Opponent::HotSeat)),
            Opponent::Remote(_) => self.offer_rematch(),
        }
    }

    pub(crate) fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Studied(dossier) => self.hire_computer(dossier),
            Reply::Hired(name) => {
                self.has_bot = true;
                self.name_opponent(name);
            }
            Reply::Answer(_) | Reply::Forfeit(_) if !self.has_bot || self.record.is_finished() => {}
            Reply::Answer(answer) => self.take_answer(answer),
            Reply::Forfeit(reason) => self.forfeit(reason),
            Reply::Link(event) => self.follow_link(event),
            Reply::Salt(salt) => self.commit(salt),
            Reply::Alarm { number } => self.stop_waiting_for_reveal(number),
            Reply::Failed(reason) => self.fail(reason),
        }
    }

    fn fire_here(&mut self, side: Side, square: Square) -> Result<(), Refusal> {
        self.record.game.fire(side, square)?;
        self.save();
        Ok(())
    }

    fn begin(&mut self, record: Record) {
        self.requests.push(Request::Begin { file: None, record: Box::new(record.clone()) });
        self.record = record;
        self.restarts += 1;
        self.has_bot = false;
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

    fn save(&mut self) {
        if self.record.is_worth_saving() {
            self.requests.push(Request::Save(Box::new(self.record.clone())));
        }
    }
}

#[cfg(test)]
mod tests;
