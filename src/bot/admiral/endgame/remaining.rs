//! Lists every fleet that still agrees with a chart.

use crate::game::{Chart, Rules, Span, Square, SquareSet, Symmetry};
use crate::odds::{Berth, Budget, Cover, Exhausted, Puzzle};

/// The weights of the fleets add up to about this, which times any priority fits in 32 bits.
const ALL_WEIGHT: f64 = (1_u32 << 24) as f64;
/// Enough to list the covers of any chart with few fleets left.
const LISTING: Budget = Budget::new(500_000);

/// A set of the squares in [`Remaining::squares`], with a bit for each.
pub(super) type Bits = u128;

/// The fleets left, over the untried squares that may hold a ship.
pub(super) struct Remaining {
    pub(super) rules: Rules,
    pub(super) squares: Vec<Square>,
    pub(super) fleets: Vec<PossibleFleet>,
    /// The ships afloat of the first fleet, then those of the second, and so on.
    ships: Vec<PlacedShip>,
    afloat: usize,
}

/// One of the fleets left.
#[derive(Clone, Copy)]
pub(super) struct PossibleFleet {
    /// The untried squares of its ships.
    pub(super) squares: Bits,
    pub(super) weight: u32,
    /// Its position in the list as it was made.
    number: u32,
}

/// A ship afloat in one of the fleets.
#[derive(Clone, Copy)]
pub(super) struct PlacedShip {
    /// Its untried squares.
    pub(super) squares: Bits,
    pub(super) span: Span,
    pub(super) is_struck: bool,
    /// What it counts for in a search. Short ships count for more.
    pub(super) priority: u8,
}

impl PlacedShip {
    fn new(&Berth { span, hits, .. }: &Berth, bit: impl Fn(Square) -> Bits) -> Self {
        let priority = (u8::MAX / span.length() / span.length()).max(1);
        Self { squares: span.squares().map(bit).sum(), span, is_struck: hits > 0, priority }
    }
}

impl Remaining {
    /// The fleets, unless there may be more than `most`, or they spread over too many squares.
    /// The squares come in the order of the game's `facing`, which breaks ties.
    pub(super) fn list(
        chart: &Chart,
        puzzle: &Puzzle,
        facing: Symmetry,
        most: usize,
        belief_in: impl Fn(&[Span]) -> f64,
    ) -> Option<Self> {
        let covers = covers(puzzle, most).ok()?;
        let (size, afloat) = (chart.rules().size(), puzzle.ships.len() - puzzle.sunk);
        let squares = squares_in_reach(chart, puzzle, facing);
        if squares.len() > Bits::BITS as usize {
            return None;
        }
        let mut bits = vec![0; size.area()];
        for (bit, &square) in squares.iter().enumerate() {
            bits[size.index(square)] = 1 << bit;
        }

        let (mut ships, mut beliefs, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        for OpenCover { mut berths, free, copies } in covers {
            for_each_completion(puzzle, &mut berths, &free, &mut |berths| {
                spans.clear();
                spans.extend(berths.iter().map(|berth| berth.span));
                beliefs.push(copies * belief_in(&spans));
                let placed = |berth| PlacedShip::new(berth, |square| bits[size.index(square)]);
                ships.extend(berths[puzzle.sunk..].iter().map(placed));
            });
        }

        let rules = chart.rules().clone();
        let mut remaining = Self { rules, squares, fleets: Vec::new(), ships, afloat };
        remaining.weigh_fleets(&beliefs);
        (!remaining.fleets.is_empty()).then_some(remaining)
    }

    /// Gives each fleet a whole weight in proportion to the belief in it, and drops those with none.
    fn weigh_fleets(&mut self, beliefs: &[f64]) {
        let total: f64 = beliefs.iter().sum();
        for (number, belief) in (0..).zip(beliefs) {
            let weight = (ALL_WEIGHT * belief / total) as u32;
            let mut fleet = PossibleFleet { squares: 0, weight, number };
            fleet.squares = self.ships_of(&fleet).iter().map(|ship| ship.squares).sum();
            if weight > 0 {
                self.fleets.push(fleet);
            }
        }
    }

    pub(super) fn ships_of(&self, fleet: &PossibleFleet) -> &[PlacedShip] {
        &self.ships[fleet.number as usize * self.afloat..][..self.afloat]
    }
}

/// The untried squares that some ship afloat could lie on.
fn squares_in_reach(chart: &Chart, puzzle: &Puzzle, facing: Symmetry) -> Vec<Square> {
    let berths = puzzle.ships[puzzle.sunk..].iter().flat_map(|ship| ship.berths());
    let reach: SquareSet = berths.flat_map(|berth| berth.span.squares()).collect();
    facing.squares().filter(|&square| reach.contains(square) && !chart.is_tried(square)).collect()
}

pub(super) fn for_each_bit(bits: Bits, mut visit: impl FnMut(usize)) {
    // Two words of the machine's own size are much quicker than one of twice that.
    for (offset, mut word) in [(0, bits as u64), (64, (bits >> 64) as u64)] {
        while word != 0 {
            visit(offset + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// Ships that cover the hits, and those still to be placed.
struct OpenCover {
    berths: Vec<Berth>,
    free: Vec<usize>,
    /// How many fleets each completion stands for, since ships of one length can trade places.
    copies: f64,
}

/// Every cover, unless they may have more than `most` completions between them.
fn covers(puzzle: &Puzzle, most: usize) -> Result<Vec<OpenCover>, Exhausted> {
    let (mut covers, mut fleets) = (Vec::new(), 0.0);
    puzzle.for_each_cover(&mut { LISTING }, |cover: &Cover, _| {
        let free: Vec<usize> = cover.free_ships().collect();
        let (mut completions, mut orders) = (1.0, 1.0);
        for (at, &ship) in free.iter().enumerate() {
            let is_twin =
                |&&other: &&usize| puzzle.ships[other].length == puzzle.ships[ship].length;
            completions *= puzzle.ships[ship].loose.len() as f64;
            orders *= free[..=at].iter().filter(is_twin).count() as f64;
        }
        fleets += completions / orders;
        if completions > 0.0 {
            covers.push(OpenCover {
                berths: cover.berths.clone(),
                free,
                copies: cover.copies as f64 * orders,
            });
        }
        if fleets > most as f64 { Err(Exhausted) } else { Ok(()) }
    })?;
    Ok(covers)
}

/// Visits each way to add the `free` ships to `berths`, taking ships of one length in one order.
fn for_each_completion(
    puzzle: &Puzzle,
    berths: &mut Vec<Berth>,
    free: &[usize],
    visit: &mut impl FnMut(&[Berth]),
) {
    let Some((&ship, others)) = free.split_first() else { return visit(berths) };
    let ship = &puzzle.ships[ship];
    let twin = berths.last().filter(|last| last.hits == 0 && last.span.length() == ship.length);
    let first = twin.and_then(|twin| ship.loose.iter().position(|berth| berth.span == twin.span));
    for berth in &ship.loose[first.unwrap_or(0)..] {
        if puzzle.fits(berth, berths) {
            berths.push(*berth);
            for_each_completion(puzzle, berths, others, visit);
            berths.pop();
        }
    }
}
