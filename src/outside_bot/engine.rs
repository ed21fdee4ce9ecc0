//! What a bot has been told of the game, and a built-in bot that obeys orders.

use super::{Answer, Order, ProtocolError};
use crate::bot::{Bot, Dossier, Level};
use crate::game::{Chart, Fleet, ImpossibleReport, Square, Turn};

/// What a bot has been told about the sea that it fires at. Its answers are checked against this.
#[derive(Debug, Default)]
pub(crate) struct Briefing {
    chart: Option<Chart>,
    /// The bot's shots in this volley, which have no results yet.
    volley: Vec<Square>,
}

impl Briefing {
    pub(crate) fn note(&mut self, order: &Order) -> Result<(), ProtocolError> {
        match order {
            Order::Game(rules) => {
                *self = Self { chart: Some(Chart::new(rules)), volley: Vec::new() }
            }
            Order::Result(report) => {
                self.chart.as_mut().ok_or(ProtocolError::NoGame)?.record(report.clone())?;
                self.volley.clear();
            }
            Order::Over { .. } => *self = Self::default(),
            Order::Place | Order::Fire | Order::Incoming(_) => {}
        }
        Ok(())
    }

    /// Takes the bot's answer to [`Order::Fire`], if it is legal.
    pub(crate) fn note_shot(&mut self, square: Square) -> Result<Answer, ProtocolError> {
        let chart = self.chart()?;
        chart.check_target(square)?;
        if self.volley.contains(&square) {
            return Err(ProtocolError::Repeated(square));
        }
        if chart.rules().turn() == Turn::Volley {
            self.volley.push(square);
        }
        Ok(Answer::Shot(square))
    }

    pub(crate) fn chart(&self) -> Result<&Chart, ProtocolError> {
        self.chart.as_ref().ok_or(ProtocolError::NoGame)
    }
}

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
            Order::Place => {
                return Ok(Some(Answer::Fleet(self.bot.place(self.briefing.chart()?.rules())?)));
            }
            Order::Fire => return self.fire().map(Some),
            Order::Game(rules) => {
                self.incoming = Some(Chart::new(rules));
                self.bot = Bot::new(self.level, self.next_seed).with_dossier(self.dossier.clone());
                self.next_seed = self.next_seed.wrapping_add(1);
            }
            Order::Incoming(report) => {
                // An impossible report is left out of what the bot learns.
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

    fn fire(&mut self) -> Result<Answer, ProtocolError> {
        let chart = Some(self.briefing.chart()?).filter(|chart| !chart.afloat().is_empty());
        let shot = chart.and_then(|chart| self.bot.aim_in_volley(chart, &self.briefing.volley));
        self.briefing.note_shot(shot.ok_or(ImpossibleReport::AllSunk)?)
    }
}
