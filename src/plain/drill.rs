//! A round of drills in plain mode: each position is described, and the player types a square.

use anyhow::Result;
use rand::Rng;

use super::boards::{self, Boards};
use super::command::Command;
use super::{Plain, spoken};
use crate::coach::drill::{Drill, DrillRequest};
use crate::game::Square;
use crate::session::wording;

const PROMPT: &str = "Type a square, or open, board, status, a row or column, or menu.";

/// Returns at the end of the round, or when the player asks for the menu.
pub(super) fn play(plain: &mut Plain) -> Result<()> {
    let (request, today) = (DrillRequest::Due(None), plain.machine.today());
    let (mut round, note) = plain.store.deal(request, today, plain.rng.next_u64());
    plain.console.say_all(&note)?;
    // A fault in the file of drills is told once in a round.
    let mut has_complained = note.is_some();
    loop {
        let place = round.place();
        let Some(drill) = round.drill_mut() else { return plain.console.say_all(round.result()) };
        plain.console.say(format!("\n{place}."))?;
        let is_finished = ask(drill, plain)?;
        if let Some(is_solved) = drill.is_solved()
            && let Some(note) = plain.store.note_drill(&drill.card, (!is_solved).then_some(today))
            && !std::mem::replace(&mut has_complained, true)
        {
            plain.console.say(note)?;
        }
        if !is_finished {
            return Ok(());
        }
        round.at += 1;
    }
}

/// Plays one drill. Returns false if the player left it for the menu.
fn ask(drill: &mut Drill, plain: &mut Plain) -> Result<bool> {
    let (letters, chart) = (plain.preferences.letters, drill.chart.clone());
    let board = boards::sea("Enemy waters", &chart, &[], letters);
    let status = spoken::enemy_status(&chart).join(" ");
    let rules = wording::rules(chart.rules()).join("\n");
    plain.console.say_all((plain.boards == Boards::EachRound).then_some(&board))?;
    plain.console.say_all(chart.rules().preset().is_none().then_some(&rules))?;
    plain.console.say_all([&status, &drill.words(letters).join(" ")])?;
    while !drill.is_over() {
        let line = plain.console.ask(PROMPT)?;
        let reply = match Command::parse(&line) {
            _ if line.eq_ignore_ascii_case("menu") => return Ok(false),
            _ if line.eq_ignore_ascii_case("open") => Ok(spoken::open_water(&chart, letters)),
            Some(Command::Board) => Ok(board.clone()),
            Some(Command::Status) => Ok(status.clone()),
            Some(Command::Help) => Ok(rules.clone()),
            Some(Command::RowOrColumn(label)) => {
                spoken::row_or_column(&label, "Enemy waters", &chart, &[], letters)
            }
            _ => (line.parse::<Square>().map_err(|cause| cause.to_string()))
                .and_then(|square| drill.answer(square))
                .map(|()| drill.words(letters).join(" ")),
        };
        plain.console.say(reply.unwrap_or_else(|cause| wording::sentence(&cause)))?;
    }
    Ok(true)
}
