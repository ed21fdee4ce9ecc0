//! Bots that are programs of their own. This file is what a referee and a bot say to each other, as
//! `docs/reference/bots.md` describes it, and `process` runs the program.
//!
//! The referee sends [`Order`]s, and the bot gives an [`Answer`] to two of them. The built-in bots
//! hear the same orders through an [`Engine`], so they know nothing that a program could not.

mod engine;
pub(crate) mod process;
mod spec;

use std::fmt;

use thiserror::Error;

use crate::game::notation::{self, RulesDraft};
use crate::game::{
    Fleet, ImpossibleReport, NotationError, PlacementError, Report, Rules, RulesError, Square, text,
};
use crate::layout::LayoutError;

pub(crate) use engine::{Briefing, Engine};
pub(crate) use spec::BotSpec;

/// The longest line that either end accepts. A fleet of twenty ships takes 160 bytes.
pub(crate) const MAX_LINE_BYTES: usize = 1024;

/// Why a line makes no sense, or an order cannot be obeyed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum ProtocolError {
    #[error("no game has begun")]
    NoGame,
    #[error("ships are listed straight after the game line")]
    StrayShip,
    #[error("a game is over with \"won\" or \"lost\"")]
    NoVerdict,
    #[error("expected \"ready\" and a name")]
    NotReady,
    #[error("{0} is in the volley twice")]
    Repeated(Square),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Placement(#[from] PlacementError),
    #[error(transparent)]
    Impossible(#[from] ImpossibleReport),
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

/// The referee's first line, with the protocol's version.
const GREETING: &str = "battleship 1";

const MAX_NAME_CHARS: usize = 20;

/// Whether a line is a greeting, of any version: later ones only add lines, which bots ignore.
pub(crate) fn is_greeting(line: &str) -> bool {
    text::first_word(&text::fold(line)).0 == text::first_word(GREETING).0
}

/// The name in a bot's answer to the greeting, fit to show.
fn name_in(line: &str) -> Result<String, ProtocolError> {
    match text::first_word(&text::clean(line)) {
        (word, _) if text::fold(word) != "ready" => Err(ProtocolError::NotReady),
        (_, "") => Ok("Bot".into()),
        (_, name) => Ok(text::clean_to(name, MAX_NAME_CHARS)),
    }
}

/// What a referee says to a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// A new game begins. This is the one order of several lines.
    Game(Rules),
    /// Asks for the bot's fleet.
    Place,
    /// Asks for a shot. A volley is several of these, and then their results.
    Fire,
    /// What the bot's shot did.
    Result(Report),
    /// What the opponent's shot did.
    Incoming(Report),
    /// The end, with the opponent's fleet if the referee knows it.
    Over { won: bool, fleet: Option<Fleet> },
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(rules) => {
                f.write_str(&notation::rule_lines(rules).collect::<Vec<_>>().join("\n"))
            }
            Self::Place => f.write_str("place"),
            Self::Fire => f.write_str("fire"),
            Self::Result(report) => write!(f, "result {report}"),
            Self::Incoming(report) => write!(f, "incoming {report}"),
            Self::Over { won, fleet } => {
                f.write_str(if *won { "over won" } else { "over lost" })?;
                fleet.iter().try_for_each(|fleet| write!(f, " {fleet}"))
            }
        }
    }
}

/// What a bot says to `place` and `fire`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Fleet(Fleet),
    Shot(Square),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fleet(fleet) => fleet.fmt(f),
            Self::Shot(square) => square.fmt(f),
        }
    }
}

/// Reads a referee's lines, remembering the rules that later lines depend on.
#[derive(Debug, Default)]
pub(crate) struct OrderReader {
    /// A game whose ships are still being listed.
    announced: Option<RulesDraft>,
    rules: Option<Rules>,
}

impl OrderReader {
    /// The orders that a line completes. An unknown line gives none. Nothing marks the last ship,
    /// so [`Order::Game`] comes together with the order after it.
    pub(crate) fn hear(&mut self, line: &str) -> Result<Vec<Order>, ProtocolError> {
        let line = text::clean(line);
        let (verb, rest) = text::first_word(&line);
        let order: fn(&str, &Rules) -> Result<Order, ProtocolError> = match &*text::fold(verb) {
            "game" => {
                self.announced = Some(RulesDraft::from_game_line(rest)?);
                return Ok(Vec::new());
            }
            "ship" => {
                self.announced.as_mut().ok_or(ProtocolError::StrayShip)?.add_ship(rest)?;
                return Ok(Vec::new());
            }
            "place" => |_, _| Ok(Order::Place),
            "fire" => |_, _| Ok(Order::Fire),
            "result" => |report, rules| Ok(Order::Result(Report::parse(report, rules)?)),
            "incoming" => |report, rules| Ok(Order::Incoming(Report::parse(report, rules)?)),
            "over" => over,
            _ => return Ok(Vec::new()),
        };
        let mut orders = Vec::new();
        if let Some(announced) = self.announced.take() {
            orders.push(Order::Game(self.rules.insert(announced.finish()?).clone()));
        }
        orders.push(order(rest, self.rules.as_ref().ok_or(ProtocolError::NoGame)?)?);
        Ok(orders)
    }
}

fn over(rest: &str, rules: &Rules) -> Result<Order, ProtocolError> {
    let (verdict, fleet) = text::first_word(rest);
    let won = match &*text::fold(verdict) {
        "won" => true,
        "lost" => false,
        _ => return Err(ProtocolError::NoVerdict),
    };
    let fleet = (!fleet.is_empty()).then(|| Fleet::parse(fleet, rules)).transpose()?;
    Ok(Order::Over { won, fleet })
}

#[cfg(test)]
mod tests;
