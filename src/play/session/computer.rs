//! Playing a bot, built in or not. It is told only what the bot protocol carries.

use super::{Request, Session};
use crate::bot::{Dossier, Level};
use crate::game::{Refusal, Shot, Side, Square};
use crate::play::bot_protocol::{Answer, BotSpec, Order};
use crate::play::preferences::Preferences;
use crate::play::record::{Computer, Opponent};

/// Against the computer the player fires first.
const BOT: Side = Side::Second;

impl Session {
    pub(super) fn brief_computer(&mut self, computer: Computer, preferences: &Preferences) {
        let is_admiral = computer.bot == BotSpec::Level(Level::Admiral);
        if is_admiral && preferences.learning && !self.game().is_placed(BOT) {
            self.requests.push(Request::Study(self.record.rules().clone()));
        } else {
            self.hire_computer(computer.dossier);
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
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        let taken = match answer {
            Answer::Fleet(fleet) => self.record.game.place(BOT, fleet).map(|()| self.save()),
            Answer::Shot(square) => self.fire_with_computer(BOT, square),
        };
        if let Err(refusal) = taken {
            self.forfeit(format!("made an illegal move: {refusal}"));
        }
    }

    pub(super) fn fire_with_computer(&mut self, side: Side, square: Square) -> Result<(), Refusal> {
        let told = self.game().shots().len();
        self.fire_here(side, square)?;
        self.tell_computer(told);
        Ok(())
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

    /// Passes on every shot after the first `told`, and what follows from them.
    fn tell_computer(&mut self, told: usize) {
        for Shot { by, report } in &self.record.game.shots()[told..] {
            let order = if *by == BOT { Order::Result } else { Order::Incoming };
            self.requests.push(Request::Order(order(report.clone().into())));
        }
        self.prompt_computer();
    }

    fn order(&mut self, order: Order) {
        self.requests.push(Request::Order(order));
    }
}
