//! The Admiral hides its fleet where this opponent's search comes last, for as long as that pays.
//!
//! An opponent who learns can turn such hiding against the Admiral, by looking in those places
//! first. So after each game the Admiral asks how soon that game's search would have found ships
//! hidden by the earlier searches, and how soon it would have found ships placed at random. The
//! difference is added to a balance of *credit*, or taken from it. With no credit left the Admiral
//! hides at random, which gives nothing away, and some games later it tries again.
//!
//! The Admiral's `Evasive` theory expects its opponent to hide in the same way.

use std::iter::zip;

use rand::seq::IndexedRandom;

use super::places::{PlaceTable, decay};
use super::simple;
use crate::game::{Chart, Fleet, Outcome, Rules, Ship, Span, Square, SquareSet};
use crate::rng::SeededRng;

/// A place that a search never reached counts as this many shots past the search's end.
const PAST_THE_END: f32 = 3.0;
/// The Admiral's own evasion. The least weight is tiny so that even places searched early keep
/// their order, since other ships may have taken all the late ones.
const EVASION: Evasion = Evasion { fade: 0.95, boldness: 1.0, least: 1e-30 };
/// The credit against a new opponent. Credit is in percent: a game in which evading ships would
/// have been found twice as late as random ones earns 50, and one in which they would have been
/// found twice as early costs 100.
pub(super) const FIRST_CREDIT: u32 = 100;
/// Credit stops at this, so that an opponent who starts to learn is soon noticed.
const MOST_CREDIT: u32 = 250;
/// The games of random hiding after the credit runs out.
const REST_GAMES: u32 = 50;
/// The credit with which the Admiral tries again after a rest.
const SECOND_CHANCE: u32 = 40;
/// How many times each ship is moved, so that none always has the first pick.
const REDRAWS: usize = 2;

/// How the Admiral hides from an opponent whose search it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hiding {
    /// Where the opponent searches last.
    Evading { credit: u32 },
    /// At random, for this many more games.
    Resting { games: u32 },
}

impl Hiding {
    /// How to hide in the next game, now that the opponent has made this `search` after the
    /// `earlier` ones.
    pub(super) fn after(self, rules: &Rules, earlier: &[Vec<Square>], search: &[Square]) -> Self {
        match self {
            _ if earlier.is_empty() => self,
            Self::Resting { games: 0 | 1 } => Self::Evading { credit: SECOND_CHANCE },
            Self::Resting { games } => Self::Resting { games: games - 1 },
            Self::Evading { credit } => {
                let lateness = lateness(rules, search);
                let evading = shots_to_find(rules, &lateness, &EVASION.weights(rules, earlier));
                let random = shots_to_find(rules, &lateness, &PlaceTable::new(rules, |_| 1.0));
                let credit = credit as f32 + 100.0 * (1.0 - random / evading);
                if credit < 1.0 {
                    Self::Resting { games: REST_GAMES }
                } else {
                    Self::Evading { credit: (credit.round() as u32).min(MOST_CREDIT) }
                }
            }
        }
    }
}

/// How many shots a search takes to hit a ship for the first time, if the ship's place is drawn by
/// these weights. It is the average over all places by their weights, and then over the ships.
fn shots_to_find(rules: &Rules, lateness: &PlaceTable, weights: &PlaceTable) -> f32 {
    let to_find = |ship: &Ship| {
        let weights = weights.of_length(ship.length());
        let places = zip(lateness.of_length(ship.length()), weights);
        places.map(|(late, weight)| (late + 1.0) * weight).sum::<f32>()
            / weights.iter().sum::<f32>()
    };
    rules.ships().iter().map(to_find).sum::<f32>() / rules.ships().len() as f32
}

/// Hides a fleet from an opponent who has made these searches, by moving each ship in turn to a
/// free place drawn by its weight. Unlike drawing whole fleets, that cannot fail when every ship
/// favours the same corner.
pub(super) fn evade(fleet: &Fleet, searches: &[Vec<Square>], rng: &mut SeededRng) -> Fleet {
    let (rules, mut spans) = (fleet.rules(), fleet.spans().to_vec());
    let weights = EVASION.weights(rules, searches);
    for ship in (0..REDRAWS).flat_map(|_| (0..rules.ships().len()).rev()) {
        let old = spans.remove(ship);
        let is_free = |span: &Span| spans.iter().all(|other| other.distance(*span) > rules.gap());
        let free: Vec<Span> = rules.size().spans(old.length()).filter(is_free).collect();
        spans.insert(ship, *free.choose_weighted(rng, |&span| weights.get(span)).unwrap_or(&old));
    }
    Fleet::new(rules, spans).expect("each ship moved to a free place")
}

/// A way of hiding where a shooter has searched last.
#[derive(Clone, Copy)]
pub(super) struct Evasion {
    /// Old games are gradually forgotten: each counts for this share of the game after it.
    pub(super) fade: f32,
    /// How strongly late places are preferred. For each shot by which a place is reached sooner, on
    /// average, its weight is multiplied by about `exp(-boldness)`.
    pub(super) boldness: f32,
    /// The least weight of a place. The place that is reached latest weighs one.
    pub(super) least: f32,
}

impl Evasion {
    /// The weight of each place, after these searches with the oldest first.
    pub(super) fn weights(self, rules: &Rules, searches: &[Vec<Square>]) -> PlaceTable {
        // These are each place's lateness and the number of games, with older games counting less.
        let (mut sums, mut games) = (PlaceTable::zeros(rules), 0.0);
        for search in searches {
            sums.fade_and_add(self.fade, &lateness(rules, search));
            games = self.fade * games + 1.0;
        }
        let sums = &sums;
        PlaceTable::per_length(rules, |length| {
            let latest = sums.of_length(length).iter().copied().fold(0.0, f32::max);
            // Counting one game too many keeps the first few from being trusted too far.
            let shots_sooner = move |span| (latest - sums.get(span)) / (games + 1.0);
            move |span| decay(self.boldness * shots_sooner(span)).max(self.least)
        })
    }
}

/// The shots of one game in order, less the hits on ships already found. Such hits show where the
/// ships were, not where the shooter likes to look.
pub(super) fn search_shots(chart: &Chart) -> Vec<Square> {
    let (mut search, mut open_hits, mut sunk_squares) = (Vec::new(), SquareSet::default(), 0);
    for report in chart.reports() {
        if !(report.outcome.is_hit() && simple::follows_up(report.square, open_hits)) {
            search.push(report.square);
        }
        if report.outcome.is_hit() {
            open_hits.insert(report.square);
        }
        if let Outcome::Sunk { ship, .. } = &report.outcome {
            sunk_squares += usize::from(ship.length());
        }
        // Once the sunk ships account for every hit, there is nothing left to follow up.
        if sunk_squares == open_hits.len() {
            (open_hits, sunk_squares) = (SquareSet::default(), 0);
        }
    }
    search
}

/// For each place, how many shots of this search came before the first that fell on it.
fn lateness(rules: &Rules, search: &[Square]) -> PlaceTable {
    let size = rules.size();
    let never = search.len() as f32 + PAST_THE_END;
    let mut turns = vec![never; size.area()];
    for (turn, &square) in search.iter().enumerate() {
        turns[size.index(square)] = turn as f32;
    }
    let first_turn =
        |span: Span| span.squares().map(|at| turns[size.index(at)]).fold(never, f32::min);
    PlaceTable::new(rules, first_turn)
}
