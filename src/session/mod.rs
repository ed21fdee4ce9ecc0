//! A game in progress against any opponent, for any front end, with no I/O.
//!
//! ```text
//!   the player's moves ──►┌─────────┐──► Requests: save, ask the bot, send a line
//!                         │ Session │
//!   Replies to requests ─►└─────────┘──► SessionEvents: a game began, a shot, a handover, an end
//! ```
//!
//! [`Session::stage`] says what it is waiting for. Each kind of opponent keeps its own state, in
//! `versus_bot`, `hot_seat`, `network` or `solo`, and changes the game through a `live_game`.

pub(crate) mod daily;
mod hot_seat;
mod live_game;
mod message;
pub(crate) mod network;
pub(crate) mod outside_bot;
pub(crate) mod par;
mod plan;
pub(crate) mod preferences;
pub(crate) mod record;
mod stage;
pub(crate) mod text_board;
mod versus_bot;
pub(crate) mod wording;

use thiserror::Error;

pub(crate) use message::{Reply, Request, SessionEvent};
pub(crate) use network::peer::{Delay, LinkStatus, Network, Outage, Rematch};
pub(crate) use plan::Plan;
pub(crate) use stage::{Stage, Wait};

use crate::game::{Fleet, Game, Refusal, Side, Square};
use crate::layout::{LayoutError, Mode};
use crate::session::preferences::Preferences;
use crate::session::record::{Name, Opponent, Record};
use hot_seat::HotSeat;
use live_game::LiveGame;
use network::protocol::ChatLine;
use versus_bot::VersusBot;

#[derive(Debug)]
pub(crate) struct Session {
    live: LiveGame,
    versus: Versus,
    /// How fleets are laid out for players who chose to skip placement.
    layout: Option<Mode>,
}

#[derive(Debug)]
enum Versus {
    Bot(VersusBot),
    HotSeat(HotSeat),
    Network(Box<Network>),
    /// Nobody fires back.
    Nobody,
}

/// Why a shot was not fired.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum FireError {
    #[error("wait for {0}")]
    Waiting(Name),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Session {
    pub(crate) fn new(
        Plan { record, file, layout, port, is_open }: Plan,
        preferences: &Preferences,
    ) -> Self {
        let mut live = LiveGame::open(record, file);
        let versus = match live.record.opponent {
            Opponent::Computer(_) => Versus::Bot(VersusBot::start(&mut live, preferences)),
            Opponent::HotSeat => Versus::HotSeat(HotSeat::Unattended),
            Opponent::Remote(_) => {
                Versus::Network(Box::new(Network::connect(port, is_open, &mut live)))
            }
            Opponent::Daily(_) | Opponent::Target => {
                daily::play::start(&mut live);
                Versus::Nobody
            }
        };
        let mut session = Self { live, versus, layout };
        session.follow_up();
        session
    }

    pub(crate) fn record(&self) -> &Record {
        &self.live.record
    }

    pub(crate) fn game(&self) -> &Game {
        self.live.game()
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        match &self.versus {
            Versus::Network(network) => Some(network),
            Versus::Bot(_) | Versus::HotSeat(_) | Versus::Nobody => None,
        }
    }

    /// The side of the person at the keyboard.
    pub(crate) fn player(&self) -> Side {
        match &self.versus {
            Versus::HotSeat(hot_seat) => hot_seat.player(),
            Versus::Bot(_) | Versus::Network(_) | Versus::Nobody => self.record().side(),
        }
    }

    pub(crate) fn stage(&self) -> Stage {
        let by_the_game = match Stage::of(self.record()) {
            Stage::Placing(side) => {
                self.layout.map_or(Stage::Placing(side), |mode| Stage::Waiting(Wait::Layout(mode)))
            }
            stage => stage,
        };
        match &self.versus {
            Versus::Bot(_) | Versus::Nobody => by_the_game,
            Versus::HotSeat(hot_seat) => hot_seat.stage(by_the_game),
            Versus::Network(network) => network.stage(by_the_game, &self.live),
        }
    }

    /// Whether the last try at saving failed.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.live.is_unsaved
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.live.requests)
    }

    pub(crate) fn take_events(&mut self) -> Vec<SessionEvent> {
        std::mem::take(&mut self.live.events)
    }

    /// Takes the fleet that [`Stage::Placing`] asks for.
    pub(crate) fn place(&mut self, fleet: Fleet) {
        if let Stage::Placing(side) = Stage::of(self.record())
            && self.live.play(|game| game.place(side, fleet)).is_ok()
            && self.network().is_some()
        {
            self.live.request(Request::DrawSalt);
        }
        self.follow_up();
    }

    /// Takes the fleet that [`Wait::Layout`] asks for. If there is none, as a host's rules may
    /// cause, placement is left to the player.
    pub(crate) fn lay_out(&mut self, suggestion: Result<Fleet, LayoutError>) {
        match suggestion {
            Ok(fleet) => self.place(fleet),
            Err(error) => {
                self.layout = None;
                self.live.tell(SessionEvent::Notice(error.to_string()));
                self.follow_up();
            }
        }
    }

    /// Ends a [`Stage::Handover`]: the other player now has the keyboard.
    pub(crate) fn take_seat(&mut self) {
        if let Versus::HotSeat(hot_seat) = &mut self.versus {
            hot_seat.take_seat();
        }
    }

    /// Takes the shot, or the whole volley, that [`Stage::Aiming`] asks for.
    pub(crate) fn fire(&mut self, squares: &[Square]) -> Result<(), FireError> {
        let Stage::Aiming(side) = self.stage() else {
            return Err(FireError::Waiting(self.record().opponent_name().clone()));
        };
        match &mut self.versus {
            Versus::Bot(_) => versus_bot::fire(side, squares, &mut self.live)?,
            Versus::HotSeat(_) | Versus::Nobody => {
                self.live.play(|game| game.fire_all(side, squares).map(drop))?
            }
            Versus::Network(network) => network.fire(squares, &mut self.live)?,
        }
        self.follow_up();
        Ok(())
    }

    pub(crate) fn can_resign(&self) -> bool {
        self.game().turn().is_some()
    }

    pub(crate) fn resign(&mut self) {
        let side = self.player();
        if !self.can_resign() || self.live.play(|game| game.resign(side)).is_err() {
            return;
        }
        match &mut self.versus {
            Versus::Bot(_) => versus_bot::prompt(&mut self.live),
            Versus::HotSeat(_) | Versus::Nobody => {}
            Versus::Network(network) => network.announce_resignation(&mut self.live),
        }
        self.follow_up();
    }

    /// Whether the other machine has been gone long enough for the game to be claimed.
    pub(crate) fn can_claim(&self) -> bool {
        // Someone who is here with another game open has abandoned nothing.
        let is_gone = |network: &Network| {
            network.delay() == Delay::Gone && network.status() != LinkStatus::DifferentGame
        };
        self.game().turn().is_some() && self.network().is_some_and(is_gone)
    }

    pub(crate) fn claim(&mut self) {
        if self.can_claim()
            && let Versus::Network(network) = &mut self.versus
        {
            network.claim_abandoned(&mut self.live);
        }
        self.follow_up();
    }

    /// Accepts what [`Stage::CatchingUp`] offers. To decline it is just to leave.
    pub(crate) fn catch_up(&mut self) {
        if let Versus::Network(network) = &mut self.versus {
            network.catch_up(&mut self.live);
        }
        self.follow_up();
    }

    pub(crate) fn toggle_mark(&mut self, square: Square) {
        let side = self.player();
        self.live.record.marks[side].toggle(square);
        self.live.save();
    }

    /// Marks the game as assisted.
    pub(crate) fn note_hint(&mut self) {
        let side = self.player();
        if !self.live.note_assisted(side) {
            return;
        }
        match &self.versus {
            Versus::Network(network) => network.announce_hint(&mut self.live),
            Versus::HotSeat(_) => self.live.tell(SessionEvent::TookHint(side)),
            Versus::Bot(_) | Versus::Nobody => {}
        }
    }

    pub(crate) fn can_chat(&self) -> bool {
        self.network().is_some_and(Network::can_chat)
    }

    pub(crate) fn say(&mut self, line: ChatLine) {
        if let Versus::Network(network) = &mut self.versus {
            network.say(line, &mut self.live);
        }
    }

    pub(crate) fn can_rematch(&self) -> bool {
        let is_closed = |network: &Network| network.status() == LinkStatus::Closed;
        self.stage() == Stage::Over && !self.network().is_some_and(is_closed)
    }

    /// Who has asked for a rematch over the network, while there can be one.
    pub(crate) fn rematch_offer(&self) -> Rematch {
        self.network().filter(|_| self.can_rematch()).map_or(Rematch::Unasked, Network::rematch)
    }

    /// Starts another game between the same players; over a network, once both have asked.
    pub(crate) fn rematch(&mut self, seed: u64, preferences: &Preferences) {
        if !self.can_rematch() {
            return;
        }
        match &mut self.versus {
            Versus::Bot(bot) => *bot = VersusBot::rematch(None, seed, &mut self.live, preferences),
            Versus::HotSeat(hot_seat) => *hot_seat = HotSeat::rematch(&mut self.live),
            Versus::Network(network) => network.offer_rematch(&mut self.live),
            Versus::Nobody => daily::play::rematch(&mut self.live),
        }
        self.follow_up();
    }

    /// Starts a game against [`Record::next_level`], if there is one.
    pub(crate) fn take_on_next_level(&mut self, seed: u64, preferences: &Preferences) {
        if let (Some(level), Versus::Bot(bot)) = (self.live.record.next_level(), &mut self.versus) {
            *bot = VersusBot::rematch(Some(level), seed, &mut self.live, preferences);
        }
    }

    pub(crate) fn receive(&mut self, reply: Reply) {
        match (reply, &mut self.versus) {
            (Reply::SaveFailed(cause), _) => {
                self.live.is_unsaved = true;
                self.live
                    .tell(SessionEvent::Notice(format!("this game is not being saved: {cause}")));
            }
            (Reply::Saved, _) => self.live.is_unsaved = false,
            (Reply::Failed(cause), _) => self.live.tell(SessionEvent::Failed(cause)),
            (reply, Versus::Bot(bot)) => bot.receive(reply, &mut self.live),
            (reply, Versus::Network(network)) => network.receive(reply, &mut self.live),
            (Reply::Par(par), Versus::Nobody) => daily::play::take_par(par, &mut self.live),
            (_, Versus::HotSeat(_) | Versus::Nobody) => {}
        }
        self.follow_up();
    }

    /// Starts whatever the stage now calls for: a handover, or a time limit.
    fn follow_up(&mut self) {
        let stage = self.stage();
        match &mut self.versus {
            Versus::Bot(_) | Versus::Nobody => {}
            Versus::HotSeat(hot_seat) => hot_seat.follow(stage, &mut self.live),
            Versus::Network(network) => network.time(stage, &mut self.live),
        }
    }
}

#[cfg(test)]
mod tests;
