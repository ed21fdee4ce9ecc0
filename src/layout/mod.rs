//! Suggested fleets: random legal layouts, which may be asked to lie close together or far apart.
//!
//! ```
//! use battleship::game::Rules;
//! use battleship::layout::{Mode, suggest};
//! use rand::SeedableRng;
//!
//! let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(7);
//! let fleet = suggest(&Rules::classic(), Mode::Sparse, &mut rng)?;
//! assert_eq!(fleet.spans().len(), 5);
//! # Ok::<(), battleship::layout::LayoutError>(())
//! ```

mod packing;

use std::iter;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use strum::VariantArray;
use thiserror::Error;

use crate::game::{Fleet, Rules, Ship, Size, Span, Symmetry};
use crate::rng;

/// After this many random fleets have all been illegal, the board counts as crowded. The fleet of
/// the Russian rules takes about 4,000 tries.
const MAX_DRAWS: usize = 200_000;
/// How many random moves are tried for each ship, to vary a fleet that a search has found.
const MOVES_PER_SHIP: usize = 3_000;

/// How a suggested fleet lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Every legal fleet is equally likely.
    Random,
    /// Every ship shares an edge with another.
    Tight,
    /// Two or more empty squares lie between any two ships, diagonals included.
    Sparse,
}

/// Why no fleet was suggested.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LayoutError {
    #[error("a tight fleet needs ships that touch, which these rules forbid")]
    TightWithoutTouching,
    #[error("a tight fleet needs at least two ships")]
    TightAlone,
    #[error("the fleet does not fit on a {size} board{}", gap_in_words(*gap))]
    NoRoom { size: Size, gap: u8 },
    #[error("found no way to fit the fleet on a {size} board{}", gap_in_words(*gap))]
    GaveUp { size: Size, gap: u8 },
    #[error("found no way to fit the fleet along the rim of a {0} board")]
    RimTooShort(Size),
}

fn gap_in_words(gap: u8) -> &'static str {
    match gap {
        0 => "",
        1 => " without touching",
        _ => " with two squares between ships",
    }
}

/// How far apart the ships must lie, to suit both the mode and the rules.
#[derive(Clone, Copy)]
struct Spacing {
    /// The fewest empty squares between any two ships.
    gap: u8,
    /// Whether every ship must share an edge with another.
    tight: bool,
}

impl Spacing {
    fn new(rules: &Rules, mode: Mode) -> Result<Self, LayoutError> {
        match mode {
            Mode::Random => Ok(Self { gap: rules.gap(), tight: false }),
            Mode::Sparse => Ok(Self { gap: 2, tight: false }),
            Mode::Tight if !rules.touching() => Err(LayoutError::TightWithoutTouching),
            Mode::Tight if rules.ships().len() == 1 => Err(LayoutError::TightAlone),
            Mode::Tight => Ok(Self { gap: 0, tight: true }),
        }
    }

    /// Whether a ship on this span keeps the gap from all the other ships.
    fn has_room(self, span: Span, others: &[Span]) -> bool {
        others.iter().all(|other| other.distance(span) > self.gap)
    }

    /// Whether the ships are tight, if that is required.
    fn is_tight_enough(self, spans: &[Span]) -> bool {
        !self.tight || is_tight(spans)
    }
}

/// Whether every ship shares an edge with another.
pub(crate) fn is_tight(spans: &[Span]) -> bool {
    spans.iter().all(|span| spans.iter().any(|other| other.shares_edge(*span)))
}

/// A legal fleet that suits the mode. The work that it takes is bounded.
///
/// Every such fleet is equally likely, unless the board is so crowded that random tries find none.
/// Then a search finds one and its ships are moved at random, which is varied but not exactly
/// uniform.
pub fn suggest(rules: &Rules, mode: Mode, rng: &mut impl Rng) -> Result<Fleet, LayoutError> {
    let spacing = Spacing::new(rules, mode)?;
    let places = places(rules, |_| 1);
    let spans = match draw(&places, spacing, rng) {
        Some(spans) => spans,
        None => {
            // The search always finds the same fleet. Turning or flipping that fleet at random adds
            // variety even when the ships have no room to be moved.
            let symmetry = Symmetry::new(rules.size(), rng.next_u64());
            let turned = packing::pack(rules, spacing)?.into_iter().map(|span| symmetry.span(span));
            shuffle_ships(turned.collect(), &places, spacing, rng)
        }
    };
    Ok(Fleet::new(rules, spans).expect("the spacing is at least as strict as the rules"))
}

/// Whether the ships of these rules fit on their board at all.
pub(crate) fn check(rules: &Rules) -> Result<(), LayoutError> {
    suggest(rules, Mode::Random, &mut rng::stream(0, 0)).map(drop)
}

/// A random legal fleet, whose chance is in proportion to the product of its spans' weights. There
/// is none if the board is too crowded for random tries to find one.
pub(crate) fn draw_weighted(
    rules: &Rules,
    weight: impl Fn(Span) -> u8,
    rng: &mut impl Rng,
) -> Option<Vec<Span>> {
    draw(&places(rules, weight), Spacing::new(rules, Mode::Random).ok()?, rng)
}

/// For each ship, every span that it can lie on. A span is listed as many times as its weight, so
/// that a uniform choice from the list is a weighted choice of a span.
fn places(rules: &Rules, weight: impl Fn(Span) -> u8) -> Vec<Vec<Span>> {
    let repeated = |span| iter::repeat_n(span, weight(span).into());
    let of_ship = |ship: &Ship| rules.size().spans(ship.length()).flat_map(repeated).collect();
    rules.ships().iter().map(of_ship).collect()
}

/// Chooses a random place for each ship until they all keep the spacing, or the tries run out. Any
/// clash starts the whole fleet again. Redrawing only the ship that clashed would be biased.
fn draw(places: &[Vec<Span>], spacing: Spacing, rng: &mut impl Rng) -> Option<Vec<Span>> {
    let mut spans = Vec::with_capacity(places.len());
    'fleet: for _ in 0..MAX_DRAWS {
        spans.clear();
        for places_of_ship in places {
            let span = *places_of_ship.choose(rng)?;
            if !spacing.has_room(span, &spans) {
                continue 'fleet;
            }
            spans.push(span);
        }
        if spacing.is_tight_enough(&spans) {
            return Some(spans);
        }
    }
    None
}

/// Moves one ship at a time to a random place, wherever the spacing allows.
fn shuffle_ships(
    mut spans: Vec<Span>,
    places: &[Vec<Span>],
    spacing: Spacing,
    rng: &mut impl Rng,
) -> Vec<Span> {
    for _ in 0..MOVES_PER_SHIP * spans.len() {
        let ship = rng.random_range(0..spans.len());
        let Some(&span) = places[ship].choose(rng) else { continue };
        if spacing.has_room(span, &spans[..ship]) && spacing.has_room(span, &spans[ship + 1..]) {
            let before = std::mem::replace(&mut spans[ship], span);
            if !spacing.is_tight_enough(&spans) {
                spans[ship] = before;
            }
        }
    }
    spans
}

#[cfg(test)]
mod tests;
