//! Playing a bot, built in or not. It is told only what the bot protocol carries.

use super::BotReply;
use super::live_game::LiveGame;
use super::message::{Request, SessionEvent};
use super::preferences::Preferences;
use super::record::{Computer, Name, Opponent, Record};
use crate::bot::{Dossier, Level};
use crate::game::{Refusal, Shot, Side, Square};
use crate::outside_bot::{BotSpec, Order};

/// Against the computer the player fires first.
const BOT: Side = Side::Second;

#[derive(Debug)]
pub(super) enum VersusBot {
    /// A save does not say where its program lies, so nothing is run until the player agrees.
    Unapproved,
    /// Whatever is heard from a bot now is about the game before.
    Starting,
    Playing {
        /// Its shots so far in a volley that is not complete.
        volley: Vec<Square>,
    },
}

impl VersusBot {
    pub(super) fn resume(live: &mut LiveGame, preferences: &Preferences) -> Self {
        match live.record.computer() {
            Some(Computer { bot: BotSpec::Program(_), folder: None, .. }) => Self::Unapproved,
            _ => Self::start(live, preferences),
        }
    }

    pub(super) fn approve(&mut self, live: &mut LiveGame) {
        if matches!(self, Self::Unapproved) {
            start_bot(live);
            *self = Self::Starting;
        }
    }

    pub(super) fn start(live: &mut LiveGame, preferences: &Preferences) -> Self {
        if live.record.is_against_admiral() && preferences.learning && !live.game().is_placed(BOT) {
            live.request(Request::Study(live.record.rules().clone()));
        } else {
            start_bot(live);
        }
        Self::Starting
    }

    /// Another game against the same bot, or against the level given.
    pub(super) fn rematch(
        level: Option<Level>,
        seed: u64,
        live: &mut LiveGame,
        preferences: &Preferences,
    ) -> Self {
        let mut opponent = live.record.opponent.clone();
        if let Opponent::Computer(computer) = &mut opponent {
            computer.bot = level.map_or(computer.bot.clone(), BotSpec::Level);
            computer.seed = seed;
            computer.dossier = Dossier::default();
        }
        live.begin(Record::new(live.record.rules(), live.record.names.clone(), opponent));
        live.name_opponent(level.and_then(|level| Name::new(level.title())));
        Self::start(live, preferences)
    }

    pub(super) fn receive(&mut self, reply: BotReply, live: &mut LiveGame) {
        let moved = match (reply, &mut *self) {
            (BotReply::Studied(dossier), _) => {
                if let Opponent::Computer(computer) = &mut live.record.opponent {
                    computer.dossier = dossier;
                }
                return start_bot(live);
            }
            (BotReply::Ready { name, folder }, _) => {
                if let Opponent::Computer(computer) = &mut live.record.opponent {
                    computer.folder = folder;
                }
                *self = Self::Playing { volley: Vec::new() };
                return live.name_opponent(name);
            }
            (BotReply::Remark(remark), _) if live.record.is_finished() => {
                return live.tell(SessionEvent::Remark(remark));
            }
            (BotReply::Remark(_), _) | (_, Self::Unapproved | Self::Starting) => return,
            _ if live.record.is_finished() => return,
            (BotReply::Forfeit(reason), _) => return live.forfeit(reason),
            (BotReply::Fleet(fleet), _) => live.play(|game| game.place(BOT, fleet)),
            (BotReply::Shot(square), Self::Playing { volley }) => take_shot(square, volley, live),
        };
        if let Err(refusal) = moved {
            live.forfeit(format!("made an illegal move: {refusal}"));
        }
    }
}

/// Fires either side's shots, and keeps the bot up to date.
pub(super) fn fire(side: Side, squares: &[Square], live: &mut LiveGame) -> Result<(), Refusal> {
    let known = live.game().shots().len();
    live.play(|game| game.fire_all(side, squares))?;
    report_shots_after(known, live);
    Ok(())
}

/// Asks for the bot's shots if they are due, or tells it that the game is over.
pub(super) fn prompt(live: &mut LiveGame) {
    if let Some(winner) = live.game().winner() {
        let fleet = live.game().fleet(BOT.other()).cloned();
        live.request(Request::Order(Order::Over { won: winner == BOT, fleet }));
        live.request(Request::FindRemark(Box::new(live.record.clone())));
    } else if live.game().turn() == Some(BOT) {
        for _ in 0..live.game().shots_at_once() {
            live.request(Request::Order(Order::Fire));
        }
    }
}

/// Starts the bot and brings it up to date.
fn start_bot(live: &mut LiveGame) {
    let Some(computer) = live.record.computer().cloned() else { return };
    live.request(Request::StartBot(computer));
    live.request(Request::Order(Order::Game(live.record.rules().clone())));
    if !live.game().is_placed(BOT) {
        live.request(Request::Order(Order::Place));
    }
    report_shots_after(0, live);
}

fn take_shot(square: Square, volley: &mut Vec<Square>, live: &mut LiveGame) -> Result<(), Refusal> {
    volley.push(square);
    if volley.len() < live.game().shots_at_once() {
        return Ok(());
    }
    fire(BOT, &std::mem::take(volley), live)
}

fn report_shots_after(known: usize, live: &mut LiveGame) {
    for Shot { by, report } in &live.record.game.shots()[known..] {
        let order = if *by == BOT { Order::Result } else { Order::Incoming };
        live.requests.push(Request::Order(order(report.clone())));
    }
    prompt(live);
}
