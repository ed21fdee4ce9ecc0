//! The odds of the empty classic board on one thread, against plain enumeration.
//!
//! `cargo bench --bench odds -- --include-ignored` runs the slow baseline too.

use std::error::Error;

use battleship::game::{Chart, Outcome, Report, Rules, Ship};
use battleship::odds::Odds;
use divan::black_box;

const CLASSIC_FLEETS: u128 = 30_093_975_536;

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 30)]
fn classic() {
    assert_eq!(layouts(&Rules::classic()), Some(CLASSIC_FLEETS));
}

#[divan::bench(sample_count = 10)]
fn classic_no_touch() -> Option<u128> {
    layouts(&Rules::classic().with_touching(false))
}

#[divan::bench(sample_count = 10)]
fn russian_sampled() -> Option<u128> {
    layouts(&Rules::russian())
}

/// Sixteen hits in a block, which four ships could cover either way round.
#[divan::bench(sample_count = 10)]
fn tangle_sampled() -> Result<Odds, Box<dyn Error>> {
    let ships =
        [5, 5, 5, 5, 2, 2, 2, 2, 2, 2].map(|length| Ship::new(&format!("{length}-ship"), length));
    let rules = Rules::new("20x20".parse()?, ships.into_iter().collect::<Result<_, _>>()?)?;
    let mut chart = Chart::new(&rules);
    for square in rules.size().squares().filter(|at| at.row() < 4 && at.column() < 4) {
        chart.record(Report::new(square, Outcome::Hit))?;
    }
    Ok(Odds::of(black_box(&chart))?)
}

/// Five nested loops over bit masks. It only counts the fleets, which is less than the odds need.
#[divan::bench(sample_count = 1)]
#[ignore = "takes half a minute"]
fn classic_by_enumeration() {
    let ships = black_box([5, 4, 3, 3, 2]).map(masks);
    assert_eq!(u128::from(enumerate(&ships, 0)), CLASSIC_FLEETS);
}

fn layouts(rules: &Rules) -> Option<u128> {
    Odds::of(black_box(&Chart::new(rules))).ok()?.layouts()
}

fn enumerate(ships: &[Vec<u128>], taken: u128) -> u64 {
    let Some((ship, rest)) = ships.split_first() else { return 1 };
    let free = ship.iter().filter(|&mask| mask & taken == 0);
    if rest.is_empty() {
        free.count() as u64
    } else {
        free.map(|mask| enumerate(rest, taken | mask)).sum()
    }
}

/// Every place for a ship on the classic board, with a bit for each square.
fn masks(length: usize) -> Vec<u128> {
    let mask = |first: usize, step: usize| (0..length).map(|at| 1 << (first + at * step)).sum();
    let starts = (0..10).flat_map(|line| (0..=10 - length).map(move |start| (line, start)));
    starts
        .flat_map(|(line, start)| [mask(10 * line + start, 1), mask(10 * start + line, 10)])
        .collect()
}
