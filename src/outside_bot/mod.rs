//! Bots that are programs of their own. This file holds the protocol between a referee and a bot,
//! which `docs/reference/bots.md` describes.
//!
//! The referee sends [`Order`]s, and the bot gives an [`Answer`] to two of them. `process` runs a
//! program and checks its answers. The built-in bots hear the same orders through an [`Engine`], so
//! they know nothing that a program could not.

mod engine;
pub(crate) mod process;
mod spec;

use std::fmt;

use anyhow::{Context, Result, bail};

use crate::game::notation::{self, RulesDraft};
use crate::game::{Fleet, Report, Rules, Square, text};
pub(crate) use engine::Engine;
pub(crate) use spec::BotSpec;

/// The longest line that either end accepts. A fleet of twenty ships takes 160 bytes.
pub(crate) const MAX_LINE_BYTES: usize = 1024;
/// The referee's first line, with the protocol's version.
const GREETING: &str = "battleship 1";
const MAX_NAME_CHARS: usize = 20;
const NO_GAME: &str = "no game has begun";
const STRAY_SHIP: &str = "ships are listed straight after the game line";

/// Whether a line is a referee's greeting. Any version will do, since later versions only add
/// lines, and a bot ignores the lines that it does not know.
pub(crate) fn is_greeting(line: &str) -> bool {
    text::first_word(&text::fold(line)).0 == text::first_word(GREETING).0
}

/// Reads `ready NAME`, a bot's answer to the greeting, and returns the name made safe to show.
fn parse_ready(line: &str) -> Result<String> {
    match text::first_word(&text::clean(line)) {
        (word, _) if text::fold(word) != "ready" => bail!("expected \"ready\" and a name"),
        (_, "") => Ok("Bot".into()),
        (_, name) => Ok(text::clean_to(name, MAX_NAME_CHARS)),
    }
}

/// What a referee says to a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// A new game begins. This is the only order that takes several lines.
    Game(Rules),
    /// Asks for the bot's fleet.
    Place,
    /// Asks for a shot. For a volley, the referee asks for every shot before it gives any result.
    Fire,
    /// What the bot's shot did.
    Result(Report),
    /// What the opponent's shot did.
    Incoming(Report),
    /// The game has ended. The fleet is the opponent's, if the referee knows it.
    Over { won: bool, fleet: Option<Fleet> },
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(rules) => Vec::from_iter(notation::rule_lines(rules)).join("\n").fmt(f),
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
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Answer {
    #[strum(transparent)]
    Fleet(Fleet),
    #[strum(transparent)]
    Shot(Square),
}

/// Reads a referee's lines, remembering the rules that later lines depend on.
#[derive(Debug, Default)]
pub(crate) struct OrderReader {
    /// A game whose ships are still being listed.
    announced: Option<RulesDraft>,
    /// The rules of the latest game whose ships have all been listed.
    rules: Option<Rules>,
}

impl OrderReader {
    /// The orders that a line completes. An unknown line completes none. Nothing marks the last
    /// ship of a list, so [`Order::Game`] is returned together with the order that follows it.
    pub(crate) fn hear(&mut self, line: &str) -> Result<Vec<Order>> {
        let line = text::clean(line);
        let (verb, rest) = text::first_word(&line);
        // The verb only chooses a parser. That parser needs the rules, and they are not complete
        // until a known verb has ended the list of ships.
        let parse: fn(&str, &Rules) -> Result<Order> = match text::fold(verb).as_str() {
            "game" => {
                self.announced = Some(RulesDraft::from_game_line(rest)?);
                return Ok(Vec::new());
            }
            "ship" => {
                self.announced.as_mut().context(STRAY_SHIP)?.add_ship(rest)?;
                return Ok(Vec::new());
            }
            "place" => |_, _| Ok(Order::Place),
            "fire" => |_, _| Ok(Order::Fire),
            "result" => |report, rules| Ok(Order::Result(Report::parse(report, rules)?)),
            "incoming" => |report, rules| Ok(Order::Incoming(Report::parse(report, rules)?)),
            "over" => parse_over,
            _ => return Ok(Vec::new()),
        };
        let mut orders = Vec::new();
        if let Some(announced) = self.announced.take() {
            orders.push(Order::Game(self.rules.insert(announced.finish()?).clone()));
        }
        orders.push(parse(rest, self.rules.as_ref().context(NO_GAME)?)?);
        Ok(orders)
    }
}

/// Reads what follows the word `over`, such as `won A1-C1 A3-B3`.
fn parse_over(rest: &str, rules: &Rules) -> Result<Order> {
    let (verdict, fleet) = text::first_word(rest);
    let won = match text::fold(verdict).as_str() {
        "won" => true,
        "lost" => false,
        _ => bail!("a game is over with \"won\" or \"lost\""),
    };
    let fleet = (!fleet.is_empty()).then(|| Fleet::parse(fleet, rules)).transpose()?;
    Ok(Order::Over { won, fleet })
}

#[cfg(test)]
mod tests;
