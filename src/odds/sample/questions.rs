//! The questions that build a fleet, in the order they are asked: "where is this ship?" or "what
//! lies on this cell?".
//!
//! Each place is an answer only to the first question that it bears on, so every fleet comes from
//! exactly one series of answers. If two series led to the same fleet, it would be drawn too often.

use super::forecast::Forecast;
use crate::game::{Span, Square};
use crate::odds::grown_board::Footprint;
use crate::odds::puzzle::{Place, Puzzle, ShipPlaces, ShipSet};

/// What is asked once the sunk ships are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approach {
    /// What lies on each hit, and then where each other ship is. It suits a board with room.
    HitsFirst,
    /// What lies on each cell, line by line. It packs a crowded board without leaving holes.
    CellByCell,
}

/// The questions for one approach and one direction of reading the board.
pub(super) struct BuildPlan {
    pub(super) approach: Approach,
    pub(super) questions: Vec<Question>,
    /// How many of the cells asked about may stay empty.
    pub(super) spare_cells: usize,
}

pub(super) struct Question {
    pub(super) topic: Topic,
    pub(super) answers: Vec<Answer>,
    /// The ships that no later question can place. A fleet that still lacks one is a dead end.
    pub(super) due: ShipSet,
    /// For each ship, what a partial fleet's weight is multiplied by if the ship is still waiting
    /// when this question is asked. See [`BuildPlan::look_ahead`].
    pub(super) prospects_left: Vec<f64>,
}

/// What a question asks about. A ship must lie on a hit, but a cell may stay empty.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Ship(usize),
    Hit(Footprint),
    Cell(Footprint),
}

/// A place that answers a question.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) span: Span,
    pub(super) footprint: Footprint,
    /// The ships that may take this place.
    pub(super) ships: ShipSet,
    /// The forecast's weight for this place, divided by the ship's prospects in later questions.
    /// See [`BuildPlan::look_ahead`].
    pub(super) weight: f64,
}

impl BuildPlan {
    /// The low three bits of `direction` choose the corner from which the board is read, and
    /// whether by rows or by columns.
    pub(super) fn new(forecast: &Forecast, approach: Approach, direction: usize) -> Self {
        let puzzle = forecast.puzzle;
        let (board, sunk, ships) = (puzzle.board, puzzle.sunk, puzzle.ships.len());
        let cells = cells_to_ask_about(puzzle, approach, direction);

        // The sunk ships come first, then the cells, and then any ships that those leave unplaced.
        let mut topics: Vec<Topic> = (0..sunk).map(Topic::Ship).collect();
        let mut question_of_cell = vec![usize::MAX; board.slots()];
        for &cell in &cells {
            question_of_cell[cell] = topics.len();
            topics.push(Topic::of_cell(puzzle, cell));
        }
        if approach == Approach::HitsFirst {
            topics.extend((sunk..ships).map(Topic::Ship));
        }
        let mut questions = Vec::from_iter(topics.into_iter().map(|topic| {
            let (answers, due) = Default::default();
            Question { topic, answers, due, prospects_left: vec![1.0; ships] }
        }));

        for &Place { span, ship, slot, hits } in puzzle.ships.iter().flat_map(ShipPlaces::places) {
            let twins = puzzle.ships[ship].twins;
            let (question, ships) = if ship < sunk {
                (ship, ShipSet::only(ship))
            } else if approach == Approach::HitsFirst && hits == 0 {
                // The question about a ship afloat comes after those about the cells.
                (ship + cells.len(), ShipSet::only(ship))
            } else if twins.first() == Some(ship) {
                // On a cell, the first of several twins answers for them all.
                let questions = board.cells_under(span).map(|cell| question_of_cell[cell]);
                (questions.min().expect("a place has cells"), twins)
            } else {
                continue;
            };
            let (footprint, weight) = (board.footprint(span), forecast.weights[ship][slot]);
            questions[question].answers.push(Answer { span, footprint, ships, weight });
        }
        let spare_cells = cells.len().saturating_sub(puzzle.cells_needed());
        let mut plan = Self { approach, questions, spare_cells };
        plan.look_ahead(ships);
        plan
    }

    /// Lets the beam judge a partial fleet by what is still to come.
    ///
    /// A fleet that is waiting for a ship is worth keeping only if that ship has good places left.
    /// So its weight includes each waiting ship's *prospects*: the total weight of the ship's
    /// places in the questions still to be asked. Each question shrinks the prospects by the factor
    /// `prospects_left`. An answer that places the ship divides the prospects out again, so they
    /// leave no trace in a finished fleet.
    ///
    /// When going cell by cell, the prospects are an average over the questions still to come
    /// rather than a total, because the beam already allows for the room that is left.
    fn look_ahead(&mut self, ships: usize) {
        // Going backwards, this is the total weight of each ship's places in the later questions.
        let mut later = vec![0.0; ships];
        for (questions_after, question) in self.questions.iter_mut().rev().enumerate() {
            // These turn a total into the prospects, before this question and after it.
            let (count_before, count_after) = match self.approach {
                Approach::HitsFirst => (1.0, 1.0),
                Approach::CellByCell => (questions_after as f64 + 1.0, questions_after as f64),
            };
            let mut from_here = later.clone();
            for answer in &question.answers {
                answer.ships.iter().for_each(|ship| from_here[ship] += answer.weight);
            }
            let mut prospects = vec![0.0; ships];
            for ship in 0..ships {
                let before = from_here[ship] / count_before;
                if later[ship] > 0.0 {
                    prospects[ship] = later[ship] / count_after;
                    question.prospects_left[ship] = prospects[ship] / before;
                } else {
                    prospects[ship] = before;
                    question.due.insert(ship);
                }
            }
            for answer in &mut question.answers {
                answer.weight /= answer.ships.first().map_or(1.0, |ship| prospects[ship]);
            }
            later = from_here;
        }
    }
}

impl Topic {
    fn of_cell(puzzle: &Puzzle, cell: usize) -> Self {
        let (column, row) = puzzle.board.column_and_row(cell);
        let is_hit = Square::new(column, row).is_some_and(|square| puzzle.hit_set.contains(square));
        let footprint = Footprint::of_cell(column, row);
        if is_hit { Self::Hit(footprint) } else { Self::Cell(footprint) }
    }
}

/// The cells that get a question, in order: the hits, and when going cell by cell, also every other
/// cell that a ship could take.
fn cells_to_ask_about(puzzle: &Puzzle, approach: Approach, direction: usize) -> Vec<usize> {
    let mut cells = match approach {
        Approach::HitsFirst => puzzle.hits.iter().map(|&hit| puzzle.board.cell(hit)).collect(),
        Approach::CellByCell => puzzle.usable_cells(),
    };
    cells.sort_by_key(|&cell| {
        let (column, row) = puzzle.board.column_and_row(cell);
        let column = if direction & 1 == 0 { column } else { u8::MAX - column };
        let row = if direction & 2 == 0 { row } else { u8::MAX - row };
        if direction & 4 == 0 { (row, column) } else { (column, row) }
    });
    cells
}
