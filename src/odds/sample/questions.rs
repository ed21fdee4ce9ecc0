//! The questions that build a fleet, in the order they are asked: "where is this ship?" or "what
//! lies on this cell?". Each berth is an answer to the first question that it bears on, so every
//! fleet comes from exactly one series of answers.

use super::forecast::Forecast;
use crate::game::Span;
use crate::odds::Puzzle;
use crate::odds::grown_board::Footprint;
use crate::odds::puzzle::ShipSet;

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
    pub(super) kind: QuestionKind,
    pub(super) answers: Vec<Candidate>,
    /// The ships that no later question can place.
    pub(super) due: ShipSet,
    /// For each ship, the share of its prospects that is left if it is not placed now. See
    /// [`BuildPlan::look_ahead`].
    pub(super) prospects_left: Vec<f64>,
}

/// What a question asks about. A ship must lie on a hit, but a cell may stay empty.
#[derive(Clone, Copy)]
pub(super) enum QuestionKind {
    Ship(usize),
    Hit(Footprint),
    Cell(Footprint),
}

/// A berth that answers a question.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) span: Span,
    pub(super) footprint: Footprint,
    /// The ships that may take this berth.
    pub(super) ships: ShipSet,
    /// The forecast's weight for this berth, divided by the ship's prospects in later questions.
    pub(super) weight: f64,
}

impl BuildPlan {
    /// The low three bits of `direction` choose the corner from which the board is read, and
    /// whether by rows or by columns.
    pub(super) fn new(forecast: &Forecast, approach: Approach, direction: usize) -> Self {
        let puzzle = forecast.puzzle;
        let cells = cells_to_ask_about(puzzle, approach, direction);
        let spare_cells = cells.len().saturating_sub(puzzle.cells_needed());
        let mut plan = Self { approach, questions: Vec::new(), spare_cells };
        let positions = plan.ask_questions(puzzle, cells);
        plan.add_answers(forecast, &positions);
        plan.look_ahead(puzzle.ships.len());
        plan
    }

    /// Asks about the sunk ships, then the cells, and then any ships that those leave unplaced.
    fn ask_questions(
        &mut self,
        puzzle: &Puzzle,
        cells: Vec<(usize, QuestionKind)>,
    ) -> QuestionIndex {
        let mut ask = |kind| {
            let (answers, prospects_left) = (Vec::new(), vec![1.0; puzzle.ships.len()]);
            let due = ShipSet::default();
            self.questions.push(Question { kind, answers, due, prospects_left });
            self.questions.len() - 1
        };
        let mut of_ship: Vec<_> =
            (0..puzzle.sunk).map(|ship| ask(QuestionKind::Ship(ship))).collect();
        let mut of_cell = vec![usize::MAX; puzzle.grid.slots()];
        for (cell, kind) in cells {
            of_cell[cell] = ask(kind);
        }
        if self.approach == Approach::HitsFirst {
            let afloat = puzzle.sunk..puzzle.ships.len();
            of_ship.extend(afloat.map(|ship| ask(QuestionKind::Ship(ship))));
        }
        QuestionIndex { of_ship, of_cell }
    }

    /// Makes each berth an answer to the first question that it bears on. For a cell, the first of
    /// several twins answers for them all.
    fn add_answers(&mut self, forecast: &Forecast, positions: &QuestionIndex) {
        let puzzle = forecast.puzzle;
        for (ship, choices) in puzzle.ships.iter().enumerate() {
            for (berth, weight) in forecast.berths(ship) {
                let is_loose = self.approach == Approach::HitsFirst && berth.hits == 0;
                let (question, ships) = if ship < puzzle.sunk || is_loose {
                    (positions.of_ship[ship], ShipSet::only(ship))
                } else if choices.twins.first() == Some(ship) {
                    (positions.first_of(puzzle.grid.cells_under(berth.span)), choices.twins)
                } else {
                    continue;
                };
                let footprint = puzzle.grid.footprint(berth.span);
                let candidate = Candidate { span: berth.span, footprint, ships, weight };
                self.questions[question].answers.push(candidate);
            }
        }
    }

    /// Works out each ship's prospects, which are the total weight of its berths in the questions
    /// still to come. When going cell by cell, that total is divided by the number of those
    /// questions, because the beam already allows for the room that is left.
    fn look_ahead(&mut self, ships: usize) {
        let mut later = vec![0.0; ships];
        for (questions_after, question) in self.questions.iter_mut().rev().enumerate() {
            let (share_before, share_after) = match self.approach {
                Approach::HitsFirst => (1.0, 1.0),
                Approach::CellByCell => (questions_after as f64 + 1.0, questions_after as f64),
            };
            let mut from_here = later.clone();
            for answer in &question.answers {
                answer.ships.iter().for_each(|ship| from_here[ship] += answer.weight);
            }
            let mut prospects = vec![0.0; ships];
            for ship in 0..ships {
                let before = from_here[ship] / share_before;
                if later[ship] > 0.0 {
                    prospects[ship] = later[ship] / share_after;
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

/// Where the question about each ship, and each cell, comes in a plan.
struct QuestionIndex {
    of_ship: Vec<usize>,
    of_cell: Vec<usize>,
}

impl QuestionIndex {
    fn first_of(&self, cells: impl Iterator<Item = usize>) -> usize {
        cells.map(|cell| self.of_cell[cell]).min().expect("a berth has cells")
    }
}

/// The cells that get a question: the hits, and when going cell by cell, also every other cell that
/// a ship could take.
fn cells_to_ask_about(
    puzzle: &Puzzle,
    approach: Approach,
    direction: usize,
) -> Vec<(usize, QuestionKind)> {
    let grid = puzzle.grid;
    let mut is_hit = vec![false; grid.slots()];
    puzzle.hits.iter().for_each(|&hit| is_hit[grid.first_cell(hit.into())] = true);
    let mut cells = match approach {
        Approach::HitsFirst => (0..is_hit.len()).filter(|&cell| is_hit[cell]).collect(),
        Approach::CellByCell => puzzle.usable_cells(),
    };
    cells.sort_by_key(|&cell| {
        let (column, row) = grid.column_and_row(cell);
        let column = if direction & 1 == 0 { column } else { u8::MAX - column };
        let row = if direction & 2 == 0 { row } else { u8::MAX - row };
        if direction & 4 == 0 { (row, column) } else { (column, row) }
    });
    let kind = |cell| {
        let (column, row) = grid.column_and_row(cell);
        let footprint = Footprint::of_cell(column, row);
        if is_hit[cell] { QuestionKind::Hit(footprint) } else { QuestionKind::Cell(footprint) }
    };
    cells.into_iter().map(|cell| (cell, kind(cell))).collect()
}
