//! The header of a log, which says which columns count.

use anyhow::{Result, bail, ensure};

use super::sheet::SheetLine;
use super::words::{OutcomeWord, is_square, words};
use crate::game::text;

pub(super) const TWO_PLAYERS: &str =
    "the file holds two players' shots; keep only one player's columns";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// The square, or its letter or number.
    Square,
    /// The square if no other column has it, and otherwise the shot's number.
    Shot,
    Result,
    /// `hit` or `miss`, or else whether it was a hit.
    Hit,
    /// Whether it sank a ship, or which.
    Sunk,
    Ship,
    /// Whose shot it was.
    Player,
    Game,
    Ignored,
}

pub(super) struct Columns {
    columns: Vec<Column>,
    first_row: Option<Vec<String>>,
}

impl Column {
    /// The last word that is known decides: `player_move` is a square, and `shot result` a result.
    fn named(name: &str) -> Self {
        let known = |word: &String| match word.as_str() {
            "square" | "cell" | "coord" | "coords" | "coordinate" | "coordinates" | "target"
            | "position" | "pos" | "location" | "guess" | "column" | "col" | "letter" | "row"
            | "x" | "y" => Some(Self::Square),
            "result" | "outcome" | "answer" | "reply" | "response" | "report" | "status"
            | "miss" => Some(Self::Result),
            "shot" | "move" => Some(Self::Shot),
            "hit" => Some(Self::Hit),
            "sunk" | "sank" => Some(Self::Sunk),
            "ship" | "span" | "squares" | "cells" => Some(Self::Ship),
            "player" | "shooter" | "attacker" | "who" | "by" | "side" | "team" => {
                Some(Self::Player)
            }
            "game" | "match" => Some(Self::Game),
            _ => None,
        };
        words(name).iter().rev().find_map(known).unwrap_or(Self::Ignored)
    }
}

impl Columns {
    /// The columns, if this line is a header that names a square and a result.
    pub(super) fn of(line: &SheetLine<'_>) -> Option<Self> {
        let mut columns: Vec<Column> = line.cells.iter().map(|cell| Column::named(cell)).collect();
        let shot = if columns.contains(&Column::Square) { Column::Ignored } else { Column::Square };
        columns.iter_mut().filter(|it| **it == Column::Shot).for_each(|column| *column = shot);
        let has = |column| columns.contains(&column);
        let is_header = has(Column::Square)
            && (has(Column::Result) || has(Column::Hit))
            && !words(line.text).windows(2).any(is_square);
        is_header.then_some(Self { columns, first_row: None })
    }

    /// What the cells that count say, as one report.
    pub(super) fn report(&mut self, row: &SheetLine<'_>) -> Result<String> {
        self.check_one_game(&row.cells)?;
        let (mut said, mut ship, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
        for (at, cell) in row.cells.iter().enumerate() {
            // A cell beyond the header may be the rest of a report, so it is never dropped unless it
            // follows one that was.
            let column = self.columns.get(at).or(self.columns.last());
            match (column.copied().unwrap_or(Column::Ignored), yes_or_no(cell)) {
                (Column::Ignored, _) => ignored.push(words(cell)),
                (Column::Player | Column::Game, _) | (Column::Sunk, Some(false)) => {}
                (Column::Hit, Some(is_hit)) => said.push(if is_hit { "hit" } else { "miss" }),
                (Column::Sunk, Some(true)) => said.push("sunk"),
                (Column::Sunk, None) if is_a_name(cell) => said.extend(["sunk", cell]),
                _ if text::fold(cell) == "none" => {}
                (Column::Ship, _) => ship.push(cell.as_str()),
                _ => said.push(cell),
            }
        }
        let is_outcome = |cell: &Vec<String>| OutcomeWord::parse(&cell.concat()).is_some();
        let hides_a_shot =
            ignored.iter().any(|cell| is_square(cell)) && ignored.iter().any(is_outcome);
        ensure!(!hides_a_shot, TWO_PLAYERS);
        Ok([said, ship].concat().join(" "))
    }

    fn check_one_game(&mut self, row: &[String]) -> Result<()> {
        let first_row = self.first_row.get_or_insert_with(|| row.to_vec());
        for ((column, first), cell) in self.columns.iter().zip(&*first_row).zip(row) {
            match column {
                _ if cell.is_empty() || text::fold(cell) == text::fold(first) => {}
                Column::Player => {
                    bail!("the file holds two players' shots; keep only one player's rows")
                }
                Column::Game => bail!("the file holds several games; keep only one game's rows"),
                _ => {}
            }
        }
        Ok(())
    }
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match text::fold(cell).as_str() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" | "none" => Some(false),
        _ => None,
    }
}

fn is_a_name(cell: &str) -> bool {
    words(cell).first().is_some_and(|word| OutcomeWord::parse(word).is_none())
}
