//! How long it takes to find ships that have not been hit.

use crate::game::{Size, Span};
use crate::odds::Berth;

/// A search is cut short once it is this unlikely to be still going on.
const NEGLIGIBLE: f64 = 0.002;

/// A ship that may not have been hit yet.
pub(super) struct HiddenShip<'a> {
    pub(super) length: u8,
    /// The chance that it has not.
    pub(super) unfound: f64,
    /// Where it may then lie.
    pub(super) berths: &'a [Berth],
}

/// One place for one ship, until a shot rules it out.
struct HidingPlace {
    ship: usize,
    span: Span,
    chance: f64,
    /// What a shot that finds the ship here is worth. Short ships are the last to be found.
    worth: f64,
}

/// The mean number of shots until each ship has been hit once, for a shooter who always takes
/// the most promising square. The ships are taken to lie independently of each other.
pub(super) fn shots_to_find(size: Size, hidden: &[HiddenShip<'_>]) -> f64 {
    let mut places = places(hidden);
    let mut worths = vec![0.0; size.area()];
    let mut places_on = vec![Vec::new(); size.area()];
    for (index, place) in places.iter().enumerate() {
        for square in place.span.squares() {
            worths[size.index(square)] += place.worth;
            places_on[size.index(square)].push(index);
        }
    }

    let mut unfound: Vec<f64> = hidden.iter().map(|ship| ship.unfound).collect();
    let mut shots = 0.0;
    for _ in 0..size.area() {
        let goes_on = 1.0 - unfound.iter().map(|chance| 1.0 - chance).product::<f64>();
        if goes_on < NEGLIGIBLE {
            break;
        }
        shots += goes_on;
        for &index in &places_on[highest(&worths)] {
            let place = &mut places[index];
            let (chance, worth) =
                (std::mem::take(&mut place.chance), std::mem::take(&mut place.worth));
            unfound[place.ship] -= chance;
            place.span.squares().for_each(|square| worths[size.index(square)] -= worth);
        }
    }
    shots
}

fn places(hidden: &[HiddenShip<'_>]) -> Vec<HidingPlace> {
    let mut places = Vec::new();
    for (ship, &HiddenShip { length, unfound, berths }) in hidden.iter().enumerate() {
        let chance = unfound / berths.len() as f64;
        let worth = chance / f64::from(length).powi(3);
        for &Berth { span, .. } in berths {
            places.push(HidingPlace { ship, span, chance, worth });
        }
    }
    places
}

/// The index of the first of the highest values. Rounding errors do not break ties.
fn highest(values: &[f64]) -> usize {
    let most = values.iter().copied().fold(0.0, f64::max);
    values.iter().position(|&value| value >= most * (1.0 - 1e-9)).unwrap_or(0)
}
