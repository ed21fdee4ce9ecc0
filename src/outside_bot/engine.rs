//! What a bot has been told of its game, and a built-in bot that obeys a referee's orders.

use anyhow::{Context, Result, ensure};

use super::{Answer, NO_GAME, Order};
use crate::bot::{Bot, Dossier, Level};
use crate::game::{Chart, ImpossibleReport, Refusal, Square, Turn};

/// What a bot has been told about the sea that it fires at. Its shots are checked against this.
#[derive(Debug, Default)]
pub(super) struct BotKnowledge {
    /// There is no chart between games.
    chart: Option<Chart>,
    /// The bot's shots in this volley, which have no results yet.
    volley: Vec<Square>,
}

impl BotKnowledge {
    /// Takes in what an order tells the bot. Fails if that is a result that cannot be true.
    pub(super) fn note(&mut self, order: &Order) -> Result<()> {
        match order {
            Order::Game(rules) => self.chart = Some(Chart::new(rules)),
            Order::Result(report) => self.chart()?.record(report.clone())?,
            Order::Over { .. } => self.chart = None,
            Order::Place | Order::Fire | Order::Incoming(_) => return Ok(()),
        }
        self.volley.clear();
        Ok(())
    }

    /// Takes the bot's answer to [`Order::Fire`], if that is a legal shot.
    pub(super) fn note_shot(&mut self, square: Square) -> Result<Answer> {
        self.chart()?.check_target(square)?;
        ensure!(!self.volley.contains(&square), Refusal::Repeated(square));
        if self.chart()?.rules().turn() == Turn::Volley {
            self.volley.push(square);
        }
        Ok(Answer::Shot(square))
    }

    /// The chart of the sea that the bot fires at. Fails between games.
    pub(super) fn chart(&mut self) -> Result<&mut Chart> {
        self.chart.as_mut().context(NO_GAME)
    }
}

/// A built-in bot that plays game after game against one opponent, and learns from each.
#[derive(Debug)]
pub(crate) struct Engine {
    pub(super) level: Level,
    next_seed: u64,
    /// What the earlier games have shown of the opponent's habits.
    dossier: Dossier,
    /// The bot for the current game.
    bot: Bot,
    knowledge: BotKnowledge,
    /// The opponent's shots in the current game.
    incoming: Option<Chart>,
}

impl Engine {
    /// The first game is played with `seed`, the second with `seed + 1`, and so on.
    pub(crate) fn new(level: Level, seed: u64, dossier: Dossier) -> Self {
        let (bot, knowledge) = (Bot::new(level, seed), BotKnowledge::default());
        Self { level, next_seed: seed, dossier, bot, knowledge, incoming: None }
    }

    /// Carries out an order. Only [`Order::Place`] and [`Order::Fire`] have an answer.
    pub(crate) fn obey(&mut self, order: &Order) -> Result<Option<Answer>> {
        match order {
            Order::Game(rules) => {
                self.incoming = Some(Chart::new(rules));
                self.bot = Bot::new(self.level, self.next_seed).with_dossier(self.dossier.clone());
                self.next_seed = self.next_seed.wrapping_add(1);
            }
            Order::Place => {
                let fleet = self.bot.place(self.knowledge.chart()?.rules())?;
                return Ok(Some(Answer::Fleet(fleet)));
            }
            Order::Fire => {
                let chart = self.knowledge.chart.as_ref().context(NO_GAME)?;
                ensure!(!chart.afloat().is_empty(), ImpossibleReport::AllSunk);
                let shot = self.bot.aim_in_volley(chart, &self.knowledge.volley);
                return self.knowledge.note_shot(shot.ok_or(ImpossibleReport::AllSunk)?).map(Some);
            }
            // An impossible report is left out of what the bot learns.
            Order::Incoming(report) => {
                _ = self.incoming.as_mut().map(|it| it.record(report.clone()))
            }
            // Learning takes a while, and only the Admiral makes use of it.
            Order::Over { fleet, .. } if self.level == Level::Admiral => {
                if let (Some(fired), Some(incoming)) = (&self.knowledge.chart, &self.incoming) {
                    self.dossier.observe_game(fleet.as_ref(), fired, incoming);
                }
            }
            Order::Over { .. } | Order::Result(_) => {}
        }
        self.knowledge.note(order).map(|()| None)
    }
}
