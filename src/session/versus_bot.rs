//! Playing a bot, whether it is built in or a program of its own. Either kind is told only what the
//! bot protocol carries.

use rand::Rng;

use super::preferences::Preferences;
use super::record::{Computer, Opponent, Record};
use super::{BotReply, LiveGame, Reply, Request, Session, Stage, Versus};
use crate::bot::{Dossier, Level};
use crate::game::{Game, Refusal, Shot, Side, Square};
use crate::outside_bot::{BotSpec, Order};

/// Against the computer the player fires first.
const BOT: Side = Side::Second;

#[derive(Debug)]
pub(super) enum VersusBot {
    /// The bot is a program, and the save does not say in which folder it ran. So its command is
    /// not run until the player agrees.
    Unapproved,
    /// The bot is not ready yet, so any answer from it belongs to the previous game.
    Starting,
    /// The bot is ready. `volley` holds its shots so far, in a turn that has several at once.
    Playing { volley: Vec<Square> },
}

impl Session {
    /// Lets the bot's program run, at [`Stage::Approving`]. A player declines by leaving the game.
    pub(crate) fn approve(&mut self) {
        if self.stage() == Stage::Approving {
            self.against(|bot: &mut VersusBot, live| {
                start_bot(live);
                *bot = VersusBot::Starting;
            });
        }
    }

    /// After a game against the computer, starts one against this level.
    pub(crate) fn start_game_against(&mut self, level: Level, preferences: &Preferences) {
        let (seed, name) = (self.rng.next_u64(), self.record().names[BOT.other()].clone());
        let record = Record::against(BotSpec::Level(level), seed, self.game().rules(), Some(name));
        self.against(|bot: &mut VersusBot, live| {
            live.begin(record);
            *bot = VersusBot::open(false, preferences, live);
        });
    }
}

impl VersusBot {
    /// Starts the bot. A new game's Admiral first studies the player's past games, if it may.
    pub(super) fn open(is_saved: bool, preferences: &Preferences, live: &mut LiveGame) -> Self {
        let lacks_folder =
            |it: &Computer| matches!(it.bot, BotSpec::Program(_)) && it.folder.is_none();
        if is_saved && live.record.computer().is_some_and(lacks_folder) {
            return Self::Unapproved;
        }
        let is_admiral = live.record.level() == Some(Level::Admiral);
        if is_admiral && preferences.learning && !live.game().is_placed(BOT) {
            live.request(Request::Study(live.record.rules().clone()));
        } else {
            start_bot(live);
        }
        Self::Starting
    }
}

impl Versus for VersusBot {
    fn stage(&self, by_the_record: Stage, _: &LiveGame) -> Stage {
        match self {
            Self::Unapproved if by_the_record != Stage::Over => Stage::Approving,
            _ => by_the_record,
        }
    }

    fn fire(&mut self, side: Side, squares: &[Square], live: &mut LiveGame) -> Result<(), Refusal> {
        fire(side, squares, live)
    }

    fn on_resigned(&mut self, live: &mut LiveGame) {
        prompt(live);
    }

    fn rematch(&mut self, seed: u64, preferences: &Preferences, live: &mut LiveGame) {
        let Some(last) = live.record.computer().cloned() else { return };
        let opponent = Opponent::Computer(Computer { seed, dossier: Dossier::default(), ..last });
        let game = Game::new(live.record.rules());
        live.begin(Record::new(game, live.record.names.clone(), opponent));
        *self = Self::open(false, preferences, live);
    }

    fn receive(&mut self, reply: Reply, live: &mut LiveGame) {
        let Reply::Bot(reply) = reply else { return };
        let Opponent::Computer(computer) = &mut live.record.opponent else { return };
        let moved = match (reply, &mut *self) {
            (BotReply::Studied(dossier), _) => {
                computer.dossier = dossier;
                return start_bot(live);
            }
            (BotReply::Ready { name, folder }, _) => {
                computer.folder = folder;
                *self = Self::Playing { volley: Vec::new() };
                return live.name_opponent(name);
            }
            (_, Self::Unapproved | Self::Starting) => return,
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
fn fire(side: Side, squares: &[Square], live: &mut LiveGame) -> Result<(), Refusal> {
    let known = live.game().shots().len();
    live.play(|game| game.fire_all(side, squares))?;
    report_shots_after(known, live);
    Ok(())
}

/// Asks for the bot's shots if they are due, or tells it that the game is over.
fn prompt(live: &mut LiveGame) {
    if let Some(winner) = live.game().winner() {
        let fleet = live.game().fleet(BOT.other()).cloned();
        live.request(Request::Order(Order::Over { won: winner == BOT, fleet }));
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

/// Adds a shot to the bot's volley, and fires the volley once it is complete.
fn take_shot(square: Square, volley: &mut Vec<Square>, live: &mut LiveGame) -> Result<(), Refusal> {
    volley.push(square);
    if volley.len() < live.game().shots_at_once() {
        return Ok(());
    }
    fire(BOT, &std::mem::take(volley), live)
}

/// Tells the bot of every shot after the first `known`, and then prompts it.
fn report_shots_after(known: usize, live: &mut LiveGame) {
    for Shot { by, report } in &live.record.game.shots()[known..] {
        let order = if *by == BOT { Order::Result } else { Order::Incoming };
        live.requests.push(Request::Order(order(report.clone())));
    }
    prompt(live);
}
