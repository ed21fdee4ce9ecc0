//! What a shot does towards finding the ships not yet hit.
//!
//! The likeliest square is not the best, because a game lasts until its last ship is found, and
//! that is usually the shortest. So the search favours short ships, and keeps to a [`Net`] for
//! each length, which leaves no gaps to be tried one by one.

use std::iter::zip;

use super::balance::Balance;
use super::net::Net;
use super::outlook::Outlook;
use crate::game::{Rules, Sinking, Symmetry};

/// More ships of one length than this make their net worth no more.
const MOST_NETTED: f64 = 2.0;

/// The worth of each square, in reading order.
pub(super) fn worth(outlook: &Outlook, rules: &Rules, facing: Symmetry) -> Option<Vec<f64>> {
    let (size, balance) = (rules.size(), Balance::of(rules));
    let (&shortest, shortest_chances) = outlook.unfound.first_key_value()?;
    if shortest == 1 {
        // No net spares any square from being tried, so only the chance of a hit counts.
        let chance = |at| outlook.unfound.values().map(|chances| chances[at]).sum();
        return Some((0..size.area()).map(chance).collect());
    }

    let mut finds = vec![0.0; size.area()];
    let mut nets = vec![0.0; size.area()];
    for (&length, chances) in &outlook.unfound {
        let by_square = zip(size.squares(), chances.iter().copied());
        let net = Net::cheapest(length, by_square.clone(), facing)?;
        let netted = ships(length, chances).min(MOST_NETTED);
        let length = f64::from(length);
        for (at, (square, chance)) in by_square.enumerate() {
            finds[at] += chance / (length * length);
            if chance > 0.0 && net.contains(square) {
                nets[at] += balance.net * netted / (length * length * length);
            }
        }
    }
    // The search matters less when the shortest ship may be the one already hit. With secret
    // sinkings that ship may be long finished, so any that is left keeps the search going.
    let unfound = match rules.sinking() {
        Sinking::None => {
            outlook.unfound.iter().map(|(&length, chances)| ships(length, chances)).sum()
        }
        _ => ships(shortest, shortest_chances),
    };
    let urgency = balance.search * unfound.min(1.0);
    let best = finds.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    Some(zip(finds, nets).map(|(find, net)| urgency * (find / best + net)).collect())
}

/// How many ships of this length the chances add up to.
fn ships(length: u8, chances: &[f64]) -> f64 {
    chances.iter().sum::<f64>() / f64::from(length)
}
