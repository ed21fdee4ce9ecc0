//! Fires where a shot is worth most: for its chance of striking a ship already hit, and for what
//! it does towards finding the others.
//!
//! The likeliest square is not the best, because a game lasts until its last ship is found, and
//! that is usually the shortest. So the search favours short ships, and keeps to a [`Net`] for
//! each length, which leaves no gaps to be tried one by one.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so every machine picks the same square.

mod estimate;
mod net;
mod outlook;
mod theory;

use std::iter::zip;

use net::Net;
use outlook::Outlook;
pub(super) use theory::Theory;

use super::Dossier;
use crate::game::{Chart, Size, Square, Symmetry};

/// A square this likely to hold a ship already hit is tried before any search.
const LEAD: f64 = 0.1;
/// What the best square to search is worth, where a sure hit on a ship already found is worth one.
const SEARCH_WORTH: f64 = 0.4;
/// What a square in a ship's net gains, where the best square to search is worth one, before it is
/// divided by the cube of the ship's length.
const NET_WORTH: f64 = 2.5;
/// More ships of one length than this make their net worth no more.
const MOST_NETTED: f64 = 2.0;

pub(super) fn aim(chart: &Chart, dossier: &Dossier, facing: Symmetry) -> Option<Square> {
    let size = chart.rules().size();
    let outlook = Outlook::of(chart, &Theory::all(chart.rules(), dossier))?;
    let search = search(&outlook, size, facing)?;
    let struck = |square| outlook.struck[size.index(square)];
    let worth = |square| struck(square) + search[size.index(square)];
    size.squares()
        .map(|square| facing.square(square))
        .filter(|&square| !chart.is_tried(square) && worth(square) > 0.0)
        .max_by_key(|&square| (struck(square) > LEAD, rounded(worth(square))))
}

/// What a shot at each square does towards finding the ships not yet hit.
fn search(outlook: &Outlook, size: Size, facing: Symmetry) -> Option<Vec<f64>> {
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
                nets[at] += NET_WORTH * netted / (length * length * length);
            }
        }
    }
    // The search matters less when the shortest ship may be the one already hit.
    let urgency = SEARCH_WORTH * ships(shortest, shortest_chances).min(1.0);
    let best = finds.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    Some(zip(finds, nets).map(|(find, net)| urgency * (find / best + net)).collect())
}

/// How many ships of this length the chances add up to.
fn ships(length: u8, chances: &[f64]) -> f64 {
    chances.iter().sum::<f64>() / f64::from(length)
}

/// Drops rounding errors, so that equal choices tie and the game's facing decides between them.
fn rounded(worth: f64) -> u64 {
    (worth * 1e5).round() as u64
}

#[cfg(test)]
mod tests;
