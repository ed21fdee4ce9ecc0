//! Where the Admiral hides its fleet: where this opponent's search comes last, for as long as
//! that pays.
//!
//! An opponent who learns can turn such hiding against it. So each of their searches is used to
//! judge the hiding that the earlier ones suggested, and the gain or loss goes to its credit. With
//! no credit left the Admiral hides uniformly, which gives nothing away, and later tries again.
//!
//! The constants here are settings with no recorded fit. `benches/opponents.rs` measures the whole.

use std::iter::zip;

use rand::RngExt;

use super::Habit;
use super::lateness::{self, Evasion};
use super::places::PlaceTable;
use crate::game::{Fleet, Rules, Span, Square};
use crate::layout::{self, LayoutError, Mode};
use crate::rng::SeededRng;

/// Even early places keep their order, since the latest may all be taken by other ships.
const EVASION: Evasion = Evasion { fade: 0.95, boldness: 1.0, least: 1e-30 };
/// Credit is in percent. A game in which evading ships would have been found twice as late as
/// random ones earns 50, and one in which they would have been found twice as early costs 100.
const FIRST_CREDIT: u32 = 100;
const MOST_CREDIT: u32 = 250;
/// The games of uniform hiding after the credit runs out.
const REST: u32 = 50;
/// The credit after that.
const SECOND_CHANCE: u32 = 40;
/// How many times each ship is moved, so that none always has the first pick.
const REDRAWS: usize = 2;

/// How the Admiral hides from an opponent whose search it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hiding {
    /// Where they search last.
    Evading { credit: u32 },
    /// Uniformly, for this many more games.
    Resting { games: u32 },
}

impl Hiding {
    pub(super) const FIRST: Self = Self::Evading { credit: FIRST_CREDIT };

    /// How to hide once the opponent's `earlier` searches have been followed by this one.
    pub(super) fn after(self, rules: &Rules, earlier: &[Vec<Square>], search: &[Square]) -> Self {
        match self {
            _ if earlier.is_empty() => self,
            Self::Resting { games: 0 | 1 } => Self::Evading { credit: SECOND_CHANCE },
            Self::Resting { games } => Self::Resting { games: games - 1 },
            Self::Evading { credit } => {
                let lateness = lateness::in_one_game(rules, search);
                let evading = shots_to_find(rules, &lateness, &EVASION.weights(rules, earlier));
                let random = shots_to_find(rules, &lateness, &PlaceTable::new(rules, |_| 1.0));
                let credit = credit as f32 + 100.0 * (1.0 - random / evading);
                if credit < 1.0 {
                    Self::Resting { games: REST }
                } else {
                    Self::Evading { credit: (credit.round() as u32).min(MOST_CREDIT) }
                }
            }
        }
    }
    /// A fleet to hide from an opponent who has made these searches.
    pub(super) fn place(
        self,
        rules: &Rules,
        searches: &[Vec<Square>],
        rng: &mut SeededRng,
    ) -> Result<Fleet, LayoutError> {
        match self {
            _ if searches.is_empty() => Habit::Admiral.fleet(rules, rng),
            Self::Resting { .. } => layout::suggest(rules, Mode::Random, rng),
            Self::Evading { .. } => {
                let start = Habit::Admiral.fleet(rules, rng)?;
                Ok(redraw(&start, &EVASION.weights(rules, searches), rng))
            }
        }
    }
}

/// The mean search shots to the first hit on a ship whose place is drawn by these weights.
fn shots_to_find(rules: &Rules, lateness: &PlaceTable, weights: &PlaceTable) -> f32 {
    let mut sum = 0.0;
    for ship in rules.ships() {
        let places = zip(lateness.of_length(ship.length()), weights.of_length(ship.length()));
        let weighted: f32 = places.map(|(late, weight)| (late + 1.0) * weight).sum();
        sum += weighted / weights.of_length(ship.length()).sum::<f32>();
    }
    sum / rules.ships().len() as f32
}

/// Moves each ship in turn to a free place drawn by its weight. Unlike drawing whole fleets, that
/// cannot fail when every ship favours the same corner.
fn redraw(fleet: &Fleet, weights: &PlaceTable, rng: &mut SeededRng) -> Fleet {
    let (rules, mut spans) = (fleet.rules(), fleet.spans().to_vec());
    for ship in (0..REDRAWS).flat_map(|_| (0..rules.ships().len()).rev()) {
        let old = spans.remove(ship);
        let is_free = |span: &Span| spans.iter().all(|other| other.distance(*span) > rules.gap());
        let free: Vec<Span> = rules.size().spans(old.length()).filter(is_free).collect();
        spans.insert(ship, draw(&free, weights, rng).unwrap_or(old));
    }
    Fleet::new(rules, spans).expect("each ship moved to a free place")
}

/// There is none only through rounding.
fn draw(places: &[Span], weights: &PlaceTable, rng: &mut SeededRng) -> Option<Span> {
    let total: f32 = places.iter().map(|&span| weights.get(span)).sum();
    let mut left = rng.random::<f32>() * total;
    for &span in places {
        left -= weights.get(span);
        if left < 0.0 {
            return Some(span);
        }
    }
    None
}
