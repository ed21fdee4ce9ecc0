//! What a shot does towards finding the ships not yet hit.
//!
//! The likeliest square is not the best, because a game lasts until its last ship is found, and
//! that is usually the shortest. So the search favours short ships, and keeps to [`Nets`], which
//! leave no gaps to be tried one by one.
//!
//! Worth is on a scale where a sure hit on a ship already found is one. The weights were fitted
//! together over classic games, against uniform fleets and people's, so none is best changed alone.

use std::iter::zip;

use super::balance::Balance;
use super::net::Nets;
use super::outlook::Outlook;
use crate::game::{Rules, Size, Square, Symmetry};

/// For the shortest ship not yet found: a square's chance beside the best square's, and the square
/// of that, since any of the likelier squares will have its turn.
const CHANCE: f64 = 0.49;
const CHANCE_SQUARED: f64 = -0.315;
/// The same chance on the squares beside it. A square that outdoes them serves places that they
/// would serve less well.
const CHANCE_BESIDE: f64 = -0.05;
/// The merit of its net, unless a hit is being followed up.
const NET: f64 = 0.14;
/// The cheaper colour of the chessboard, if the ship has two squares.
const COLOUR: f64 = 0.06;
/// For each other ship: the merit of its net, over its length.
const OTHER_NET: f64 = 0.24;
/// More ships of one length than this make their net worth no more.
const MOST_NETTED: f64 = 2.0;

/// The worth of each square, in reading order.
pub(super) fn worth(outlook: &Outlook, rules: &Rules, facing: Symmetry) -> Vec<f64> {
    let (size, balance) = (rules.size(), Balance::of(rules));
    if outlook.unfound.contains_key(&1) {
        // No net spares any square from being tried, so only the chance of a hit counts.
        let chance = |at| outlook.unfound.values().map(|chances| chances[at]).sum();
        return (0..size.area()).map(chance).collect();
    }
    let has_lead = outlook.struck.iter().any(|&chance| chance > balance.lead);

    let (mut finds, mut plans) = (vec![0.0; size.area()], vec![0.0; size.area()]);
    let mut all_shorter_found = 1.0;
    for (&length, chances) in &outlook.unfound {
        let (nets, best) = (Nets::new(size, length, chances, facing), highest(chances));
        let ships = (chances.iter().sum::<f64>() / f64::from(length)).min(MOST_NETTED);
        // The chance that one of them is the shortest ship not yet found.
        let shortest = ships.min(1.0) * all_shorter_found;
        all_shorter_found -= shortest;

        let searched = zip(size.squares(), chances).enumerate().filter(|(_, (_, it))| **it > 0.0);
        for (at, (square, &chance)) in searched {
            let (relative, merit) = (chance / best, nets.merit(square));
            let as_shortest = (CHANCE + CHANCE_SQUARED * relative) * relative
                + CHANCE_BESIDE * beside(size, chances, square) / best
                + if has_lead { 0.0 } else { NET * merit }
                + if length == 2 && nets.cheapest_has(square) { COLOUR } else { 0.0 };
            let length = f64::from(length);
            plans[at] += shortest * as_shortest + (ships - shortest) * OTHER_NET * merit / length;
            finds[at] += chance / (length * length);
        }
    }
    let (urgency, best) = (balance.search * (1.0 - all_shorter_found), highest(&finds));
    let worth = |(find, plan): (f64, f64)| urgency * find / best + balance.planning * plan.max(0.0);
    zip(finds, plans).map(worth).collect()
}

/// The mean chance on the four sides of a square. There is none beyond the rim.
fn beside(size: Size, chances: &[f64], square: Square) -> f64 {
    size.neighbours(square).map(|side| chances[size.index(side)]).sum::<f64>() / 4.0
}

/// Never zero, so that it can be divided by.
fn highest(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::MIN_POSITIVE, f64::max)
}
