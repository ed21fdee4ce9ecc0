//! Finds one fleet that agrees with a chart, by local search.
//!
//! Each ship in turn moves to its cheapest berth. Lying on another ship costs, and covering a bare
//! hit pays. The stakes on a cell rise for as long as it is wrong, which breaks any deadlock.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{Berth, Budget, Puzzle};
use crate::rng::SeededRng;

/// A search that takes this many rounds has most likely lost its way, and starts again.
const ROUNDS: usize = 2_000;

/// A berth for each of the puzzle's ships, in their order. Finding none proves nothing.
pub(super) fn find(puzzle: &Puzzle, mut budget: Budget, rng: &mut SeededRng) -> Option<Vec<Berth>> {
    let mut order: Vec<usize> = (0..puzzle.ships.len()).collect();
    loop {
        let mut sea = Sea::new(puzzle);
        let mut fleet: Vec<Option<Berth>> = vec![None; order.len()];
        for _ in 0..ROUNDS {
            for &ship in &order {
                let choices = &puzzle.ships[ship];
                let cells = usize::from(choices.length + 2) << puzzle.grid.gap();
                budget.spend(choices.berths().count() * cells).ok()?;
                fleet[ship].inspect(|berth| sea.load(berth, -1));
                fleet[ship] = Some(sea.cheapest(ship, rng)?).inspect(|berth| sea.load(berth, 1));
            }
            budget.spend(sea.cells.len()).ok()?;
            if !sea.raise_stakes() {
                return fleet.into_iter().collect();
            }
            order.shuffle(rng);
        }
    }
}

struct Sea<'a> {
    puzzle: &'a Puzzle,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Cell {
    is_hit: bool,
    ships: i32,
    stake: i32,
}

impl Cell {
    fn price(self) -> i32 {
        if self.ships > 0 { self.stake } else { -self.stake * i32::from(self.is_hit) }
    }

    fn is_wrong(self) -> bool {
        self.ships > 1 || (self.is_hit && self.ships == 0)
    }
}

impl<'a> Sea<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut cells = vec![Cell { is_hit: false, ships: 0, stake: 1 }; puzzle.grid.slots()];
        puzzle.hits.iter().for_each(|&hit| cells[puzzle.grid.first_cell(hit.into())].is_hit = true);
        Self { puzzle, cells }
    }

    fn load(&mut self, berth: &Berth, ships: i32) {
        self.puzzle.grid.cells_under(berth.span).for_each(|cell| self.cells[cell].ships += ships);
    }

    fn cheapest(&self, ship: usize, rng: &mut SeededRng) -> Option<Berth> {
        let (mut cheapest, mut lowest) = (Vec::new(), i32::MAX);
        for berth in self.puzzle.ships[ship].berths() {
            let cells = self.puzzle.grid.cells_under(berth.span);
            let price = cells.map(|cell| self.cells[cell].price()).sum();
            if price < lowest {
                cheapest.clear();
                lowest = price;
            }
            if price == lowest {
                cheapest.push(*berth);
            }
        }
        cheapest.choose(rng).copied()
    }

    /// Whether any cell was wrong.
    fn raise_stakes(&mut self) -> bool {
        let mut any = false;
        for cell in self.cells.iter_mut().filter(|cell| cell.is_wrong()) {
            cell.stake += 1;
            any = true;
        }
        any
    }
}
