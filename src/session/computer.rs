//! Playing a bot, built in or not. It is told only what the bot protocol carries.

use super::{Request, Session};
use crate::bot::{Dossier, Level};
use crate::game::{Shot, Side};
use crate::protocol::{Answer, BotSpec, Order};
use crate::record::Opponent;

/// Against the computer the player fires first.
const BOT: Side = Side::Second;

impl Session {
    pub(super) fn brief_computer(&mut self, learning: bool) {
        let Some(computer) = self.record.computer() else { return };
        let is_admiral = computer.bot == BotSpec::Level(Level::Admiral);
        if is_admiral && learning && !self.game().is_placed(BOT) {
            self.requests.push(Request::Study(self.record.rules().clone()));
        } else {
            self.hire_computer(computer.dossier.clone());
        }
    }

    /// Starts the bot and brings it up to date.
    pub(super) fn hire_computer(&mut self, dossier: Dossier) {
        let Opponent::Computer(computer) = &mut self.record.opponent else { return };
        computer.dossier = dossier;
        self.requests.push(Request::Hire(computer.clone()));
        self.order(Order::Game(self.record.rules().clone()));
        if !self.game().is_placed(BOT) {
            self.order(Order::Place);
        }
        self.tell_computer(0);
        self.prompt_computer();
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        let taken = match answer {
            Answer::Fleet(fleet) => self.record.game.place(BOT, fleet).map(|()| self.save()),
            // The player may have resigned while the bot was thinking.
            Answer::Shot(_) if self.game().turn() != Some(BOT) => Ok(()),
            Answer::Shot(square) => self.fire_here(BOT, square),
        };
        if let Err(refusal) = taken {
            self.forfeit(format!("made an illegal move: {refusal}"));
        }
    }

    /// Passes on every shot after the first `told`.
    pub(super) fn tell_computer(&mut self, told: usize) {
        let Opponent::Computer(_) = self.record.opponent else { return };
        let order = |Shot { by, report }| {
            if by == BOT { Order::Result(report) } else { Order::Incoming(report) }
        };
        let untold = self.record.game.shots()[told..].iter().cloned();
        self.requests.extend(untold.map(order).map(Request::Order));
    }

    /// Asks for a shot if one is due, or says that the game is over.
    pub(super) fn prompt_computer(&mut self) {
        if let Some(winner) = self.game().winner() {
            let fleet = self.game().fleet(BOT.other()).cloned();
            self.order(Order::Over { won: winner == BOT, fleet });
        } else if self.game().turn() == Some(BOT) {
            self.order(Order::Fire);
        }
    }

    fn order(&mut self, order: Order) {
        self.requests.extend(self.record.computer().map(|_| Request::Order(order)));
    }
}
