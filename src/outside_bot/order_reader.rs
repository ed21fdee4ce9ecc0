//! The bot's end of the wire: lines in, orders out.

use super::{Order, ProtocolError};
use crate::game::notation::RulesDraft;
use crate::game::{Fleet, Report, Rules, text};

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
