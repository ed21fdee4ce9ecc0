//! Plays on against all the remaining fleets at once.
//!
//! Each shot splits the fleets by the answer that they would give, and play goes on in each part.
//! Every fleet takes the same number of hits, so only misses are counted.

use super::gunner::{BySquare, Gunner, SearchPlan};
use super::remaining::{Bits, PossibleFleet, Remaining};
use crate::game::{Hits, Sinking, Span};
use crate::odds::{Budget, Exhausted};

/// Choosing a square takes about as long as testing this many fleets.
const CHOOSING_STEPS: usize = 20;

pub(super) struct Playout<'a> {
    remaining: &'a Remaining,
    plan: &'a SearchPlan,
    budget: Budget,
}

/// What a hit tells. Ships of one length are not told apart.
#[derive(PartialEq, Eq)]
enum HitAnswer {
    Hit,
    HitOn { length: u8 },
    Sunk { length: u8 },
    SunkOn(Span),
}

impl<'a> Playout<'a> {
    pub(super) fn new(remaining: &'a Remaining, plan: &'a SearchPlan, budget: Budget) -> Self {
        Self { remaining, plan, budget }
    }

    /// The bit of the square where it would start if left to itself.
    pub(super) fn first_shot(&self) -> Option<usize> {
        let fleets = &self.remaining.fleets;
        Gunner::new(self.remaining, self.plan, fleets, 0, &self.plan.search)
            .aim(fleets, weight(fleets))
    }

    /// The misses to expect if the square with this bit is tried first.
    pub(super) fn misses_from(&mut self, shot: usize) -> Result<f64, Exhausted> {
        let (mut fleets, search) = (self.remaining.fleets.clone(), &self.plan.search);
        let (hit, missed) = split(&mut fleets, |fleet| has(fleet.squares, shot));
        let after_miss = weight(missed) + self.misses(missed, 0, search)?;
        let after_hit = self.misses_after_hit(hit, shot, 0, search)?;
        Ok((after_miss + after_hit) as f64 / weight(&fleets) as f64)
    }

    /// The misses to come, summed by weight over fleets that have all given the same answers, with
    /// hits on `struck`.
    fn misses(
        &mut self,
        mut fleets: &mut [PossibleFleet],
        struck: Bits,
        search: &BySquare,
    ) -> Result<u64, Exhausted> {
        if fleets.len() <= 2 {
            return Ok(last_misses(fleets));
        }
        let mut gunner = Gunner::new(self.remaining, self.plan, fleets, struck, search);
        let (mut misses, mut weight_left) = (0, weight(fleets));
        // The loop follows the misses, and each hit branches off from it.
        while fleets.len() > 2 {
            let Some(shot) = gunner.aim(fleets, weight_left) else { return Ok(misses) };
            self.budget.spend(fleets.len() + CHOOSING_STEPS)?;
            let (hit, missed) = split(fleets, |fleet| has(fleet.squares, shot));
            let fresh_search = gunner.search_after(shot);
            let search = fresh_search.as_ref().unwrap_or(search);
            weight_left -= weight(hit);
            misses += weight_left + self.misses_after_hit(hit, shot, struck, search)?;
            if missed.len() > 2 {
                gunner.rule_out(hit);
            }
            fleets = missed;
        }
        Ok(misses + last_misses(fleets))
    }

    fn misses_after_hit(
        &mut self,
        mut fleets: &mut [PossibleFleet],
        shot: usize,
        struck: Bits,
        search: &BySquare,
    ) -> Result<u64, Exhausted> {
        let struck = struck | 1 << shot;
        let mut misses = 0;
        while fleets.len() > 1 {
            self.budget.spend(fleets.len())?;
            let first = self.answer(&fleets[0], shot, struck);
            let (alike, others) = split(fleets, |fleet| self.answer(fleet, shot, struck) == first);
            misses += self.misses(alike, struck, search)?;
            fleets = others;
        }
        Ok(misses)
    }

    fn answer(&self, fleet: &PossibleFleet, shot: usize, struck: Bits) -> HitAnswer {
        let ships = self.remaining.ships_of(fleet);
        let Some(ship) = ships.iter().find(|ship| has(ship.squares, shot)) else {
            return HitAnswer::Hit;
        };
        let (rules, length) = (&self.remaining.rules, ship.span.length());
        let sinks = ship.squares & !struck == 0;
        match (rules.sinking(), rules.hits()) {
            (Sinking::Cells, _) if sinks => HitAnswer::SunkOn(ship.span),
            (Sinking::Name, _) if sinks => HitAnswer::Sunk { length },
            (_, Hits::Named) => HitAnswer::HitOn { length },
            (_, Hits::Plain) => HitAnswer::Hit,
        }
    }
}

/// Of two fleets the likelier is tried first, which costs the other a miss.
fn last_misses(fleets: &[PossibleFleet]) -> u64 {
    match fleets {
        [one, other] if one.squares != other.squares => one.weight.min(other.weight).into(),
        _ => 0,
    }
}

fn weight(fleets: &[PossibleFleet]) -> u64 {
    fleets.iter().map(|fleet| u64::from(fleet.weight)).sum()
}

/// Moves the fleets that pass the test to the front, and returns them and the rest.
fn split(
    fleets: &mut [PossibleFleet],
    test: impl Fn(&PossibleFleet) -> bool,
) -> (&mut [PossibleFleet], &mut [PossibleFleet]) {
    let mut passed = 0;
    for index in 0..fleets.len() {
        if test(&fleets[index]) {
            fleets.swap(passed, index);
            passed += 1;
        }
    }
    fleets.split_at_mut(passed)
}

fn has(bits: Bits, bit: usize) -> bool {
    bits >> bit & 1 == 1
}
