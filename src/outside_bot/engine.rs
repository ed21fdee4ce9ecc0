//! A built-in bot that obeys orders.

use super::{Answer, Briefing, Order, ProtocolError};
use crate::bot::{Bot, Dossier, Level};
use crate::game::{Chart, Fleet, ImpossibleReport};

/// Plays game after game against one opponent, learning from each.
#[derive(Debug)]
pub(crate) struct Engine {
    level: Level,
    next_seed: u64,
    dossier: Dossier,
    bot: Bot,
    briefing: Briefing,
    /// The opponent's shots in this game.
    incoming: Option<Chart>,
}

impl Engine {
    /// The first game is played with `seed`, the second with `seed + 1`, and so on.
    pub(crate) fn new(level: Level, seed: u64, dossier: Dossier) -> Self {
        let bot = Bot::new(level, seed);
        Self { level, next_seed: seed, dossier, bot, briefing: Briefing::default(), incoming: None }
    }

    pub(crate) fn obey(&mut self, order: &Order) -> Result<Option<Answer>, ProtocolError> {
        // The briefing forgets a game when it is over.
        if let Order::Over { fleet, .. } = order {
            self.learn(fleet.as_ref());
        }
        self.briefing.note(order)?;
        match order {
            Order::Place => return self.place().map(Some),
            Order::Fire => return self.fire().map(Some),
            Order::Game(rules) => {
                self.incoming = Some(Chart::new(rules));
                self.bot = Bot::new(self.level, self.next_seed).with_dossier(self.dossier.clone());
                self.next_seed = self.next_seed.wrapping_add(1);
            }
            Order::Incoming(report) => {
                // A false report is the referee's affair, and only teaches nothing.
                if let Some(incoming) = &mut self.incoming {
                    let _ = incoming.record(report.clone());
                }
            }
            Order::Over { .. } | Order::Result(_) => {}
        }
        Ok(None)
    }

    fn learn(&mut self, fleet: Option<&Fleet>) {
        // Learning takes a while, and only the Admiral makes use of it.
        if self.level == Level::Admiral
            && let (Ok(fired), Some(incoming)) = (self.briefing.chart(), &self.incoming)
        {
            self.dossier.observe_game(fleet, fired, incoming);
        }
    }

    fn place(&self) -> Result<Answer, ProtocolError> {
        Ok(Answer::Fleet(self.bot.place(self.briefing.chart()?.rules())?))
    }

    fn fire(&mut self) -> Result<Answer, ProtocolError> {
        let chart = self.briefing.chart()?;
        let shot = if chart.afloat().is_empty() {
            None
        } else {
            self.bot.aim_in_volley(chart, self.briefing.volley())
        };
        let square = shot.ok_or(ImpossibleReport::AllSunk)?;
        self.briefing.note_shot(square)?;
        Ok(Answer::Shot(square))
    }
}
