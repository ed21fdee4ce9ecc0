//! Stepping through a finished game.

use anyhow::Result;

use super::Plain;
use super::boards::{self, Boards};
use super::command;
use crate::game::text;
use crate::session::record::Record;
use crate::session::wording;

const PROMPT: &str = "Press Enter for the next shot, or type back, board, all or quit.";

/// Shows a game a shot at a time. For a script, the whole game is printed at once.
pub(super) fn show(record: &Record, plain: &mut Plain) -> Result<()> {
    let console = &mut plain.console;
    let mut is_stepping = console.is_interactive();
    console.say(wording::sentence(&wording::matchup(record)))?;
    let mut at = 0;
    while at <= record.game.shots().len() {
        let game = record.game.rewound(at);
        let boards = boards::revealed(record, &game, plain.preferences.letters);
        if let Some(shot) = game.shots().last() {
            console.say(wording::shot(record, record.you(), shot))?;
        }
        if plain.boards == Boards::EachRound {
            console.say(format!("\n{boards}\n"))?;
        }
        at += 1;
        while is_stepping && at <= record.game.shots().len() {
            match text::fold(&console.ask(PROMPT)?).as_str() {
                "" => break,
                "back" | "b" => {
                    at = at.saturating_sub(2);
                    break;
                }
                "all" => is_stepping = false,
                "board" => console.say(&boards)?,
                "help" | "?" => console.say(wording::rules(record.rules()).join("\n"))?,
                other => console.say(command::not_a_choice(other))?,
            }
        }
    }
    console.say_all(wording::ending(record))
}
