//! Stepping through a finished game.

use anyhow::Result;

use super::Plain;
use super::boards::{self, Boards};
use super::{command, review};
use crate::coach::review::Review;
use crate::coach::story::Story;
use crate::game::text;
use crate::session::record::Record;
use crate::session::wording;

const PROMPT: &str = "Press Enter for the next shot, or type mistake, back, board, all or quit.";

/// Shows a game a shot at a time. For a script, the whole game is printed at once.
pub(super) fn show(record: &Record, plain: &mut Plain) -> Result<()> {
    let mut review = Review::new(&record.game);
    review::without_waiting(record, &mut review, plain);
    let (story, console) = (Story::of(record, &review), &mut plain.console);
    let mut is_stepping = console.is_interactive();
    console.say(wording::sentence(&wording::matchup(record)))?;
    let mut at = 0;
    while at <= record.game.shots().len() {
        let game = record.game.rewound(at);
        let boards = boards::revealed(record, &game, plain.preferences.letters);
        if let Some(shot) = game.shots().last() {
            console.say(wording::shot(record, record.you(), shot))?;
            console.say_all(story.in_words(at - 1, plain.preferences.letters))?;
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
                "mistake" | "m" => {
                    match story.mistakes().into_iter().find(|&index| index + 1 >= at) {
                        Some(index) => {
                            at = index + 1;
                            break;
                        }
                        None => console.say("There are no more mistakes.")?,
                    }
                }
                "all" => is_stepping = false,
                "board" => console.say(&boards)?,
                "help" | "?" => console.say(wording::rules(record.rules()).join("\n"))?,
                other => console.say(command::not_a_choice(other))?,
            }
        }
    }
    console.say_all(wording::ending(record))?;
    console.say_all(story.lines().into_iter().map(|(_, line)| line))
}
