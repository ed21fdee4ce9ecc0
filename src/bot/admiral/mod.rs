//! Fires where a shot is worth most: for its chance of striking a ship already hit, and for what
//! it does towards finding the others.
//!
//! The dossier gives a belief in each [`Theory`] of how the opponent hides, and the [`Prior`] makes
//! those exact for one game. At each shot the reports weigh them into an [`Outlook`]. `search` says
//! what each square does towards finding ships.
//!
//! `weights` holds the fitted constants and says how they were fitted. Those in the other files
//! of this folder are settings with no recorded fit.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so every machine picks the same square.

mod estimate;
mod learning;
mod notice;
mod outlook;
mod prior;
mod search;
mod spacing;
mod theory;
mod weights;

pub(super) use notice::noticed;
use outlook::Outlook;
pub(super) use prior::{Experience, Prior};
use search::rounded;
use spacing::Puzzles;
pub(super) use theory::Theory;
use weights::{Balance, SINKING};

use crate::game::{Chart, Rules, Square, SquareSet, Symmetry};

/// A square this likely to hold a ship must almost surely be tried some time, so it is tried first.
const LIKELY: f64 = 0.9;

pub(super) fn aim(
    chart: &Chart,
    allowed: &SquareSet,
    prior: &Prior,
    facing: Symmetry,
) -> Option<Square> {
    let (rules, puzzles) = (chart.rules(), Puzzles::new(chart));
    let outlook = Outlook::of(&puzzles, prior)?;
    let search = search::worth(&outlook, rules, facing);
    let squares = facing.squares().filter(|&square| allowed.contains(square));
    best_first(squares, rules, &outlook, &search).first().copied()
}

/// The squares worth a shot: those almost sure to hit, then those that follow up a hit, then the
/// rest, each in order of worth. The later square wins a tie.
fn best_first(
    squares: impl Iterator<Item = Square>,
    rules: &Rules,
    outlook: &Outlook,
    search: &[f64],
) -> Vec<Square> {
    let (size, Balance { lead, planning, .. }) = (rules.size(), Balance::of(rules));
    let worth =
        |at: usize| outlook.struck[at] + planning * SINKING * outlook.sinks[at] + search[at];
    let mut shots: Vec<Square> =
        squares.filter(|&square| worth(size.index(square)) > 0.0).collect();
    shots.sort_by_cached_key(|&square| {
        let at = size.index(square);
        (outlook.chance(at) > LIKELY, outlook.struck[at] > lead, rounded(worth(at)))
    });
    shots.reverse();
    shots
}

#[cfg(test)]
mod tests;
