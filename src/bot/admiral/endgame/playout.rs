//! Plays on against all the remaining fleets at once, always at the likeliest square.
//!
//! Each shot splits the fleets by the answer that they would give, and play goes on in each part.
//! Every fleet takes the same number of hits, so only misses are counted.

use super::remaining::{Bits, PossibleFleet, Remaining};
use crate::game::{Hits, Sinking, Span};
use crate::odds::{Budget, Exhausted};

/// Choosing a square takes about as long as testing this many fleets.
const CHOOSING_STEPS: usize = 20;

pub(super) struct Playout<'a> {
    remaining: &'a Remaining,
    budget: Budget,
}

/// What a hit tells. Ships of one length are not told apart.
#[derive(PartialEq, Eq)]
enum Told {
    Hit,
    HitOn { length: u8 },
    Sunk { length: u8 },
    SunkOn(Span),
}

impl<'a> Playout<'a> {
    pub(super) fn new(remaining: &'a Remaining, budget: Budget) -> Self {
        Self { remaining, budget }
    }

    /// The bit of the square where it would start if left to itself.
    pub(super) fn first_shot(&self) -> Option<usize> {
        Coverage::of(&self.remaining.fleets, 0).likeliest()
    }

    /// The misses to come if the square with this bit is tried first, summed over the fleets by weight.
    pub(super) fn misses_from(&mut self, shot: usize) -> Result<u64, Exhausted> {
        let mut fleets = self.remaining.fleets.clone();
        let (hit, missed) = split(&mut fleets, |fleet| has(fleet.squares, shot));
        Ok(weight(missed) + self.misses(missed, 0)? + self.misses_after_hit(hit, shot, 0)?)
    }

    /// The misses to come for fleets that have all given the same answers, with hits on `struck`.
    fn misses(&mut self, mut fleets: &mut [PossibleFleet], struck: Bits) -> Result<u64, Exhausted> {
        if fleets.len() <= 2 {
            return Ok(last_misses(fleets));
        }
        let mut coverage = Coverage::of(fleets, struck);
        let (mut misses, mut weight_left) = (0, weight(fleets));
        // The loop follows the misses, and each hit branches off from it.
        while fleets.len() > 2 {
            let Some(shot) = coverage.likeliest() else { return Ok(misses) };
            self.budget.spend(fleets.len() + CHOOSING_STEPS)?;
            let (hit, missed) = split(fleets, |fleet| has(fleet.squares, shot));
            weight_left -= u64::from(coverage.weights[shot]);
            if missed.len() > 2 {
                coverage.remove(hit, struck);
            }
            misses += weight_left + self.misses_after_hit(hit, shot, struck)?;
            fleets = missed;
        }
        Ok(misses + last_misses(fleets))
    }

    fn misses_after_hit(
        &mut self,
        mut fleets: &mut [PossibleFleet],
        shot: usize,
        struck: Bits,
    ) -> Result<u64, Exhausted> {
        let struck = struck | 1 << shot;
        let mut misses = 0;
        while fleets.len() > 1 {
            self.budget.spend(fleets.len())?;
            let first = self.told(&fleets[0], shot, struck);
            let (alike, others) = split(fleets, |fleet| self.told(fleet, shot, struck) == first);
            misses += self.misses(alike, struck)?;
            fleets = others;
        }
        Ok(misses)
    }

    fn told(&self, fleet: &PossibleFleet, shot: usize, struck: Bits) -> Told {
        let ships = self.remaining.ships_of(fleet);
        let Some(ship) = ships.iter().find(|ship| has(ship.squares, shot)) else {
            return Told::Hit;
        };
        let (rules, length) = (&self.remaining.rules, ship.span.length());
        let sinks = ship.squares & !struck == 0;
        match (rules.sinking(), rules.hits()) {
            (Sinking::Cells, _) if sinks => Told::SunkOn(ship.span),
            (Sinking::Name, _) if sinks => Told::Sunk { length },
            (_, Hits::Named) => Told::HitOn { length },
            (_, Hits::Plain) => Told::Hit,
        }
    }
}

/// The weight of some fleets on each square not yet fired at.
struct Coverage {
    weights: [u32; Bits::BITS as usize],
    /// Every square that has had any.
    squares: Bits,
}

impl Coverage {
    fn of(fleets: &[PossibleFleet], struck: Bits) -> Self {
        let mut coverage = Self { weights: [0; Bits::BITS as usize], squares: 0 };
        for fleet in fleets {
            coverage.squares |= fleet.squares & !struck;
            for_each_bit(fleet.squares & !struck, |bit| coverage.weights[bit] += fleet.weight);
        }
        coverage
    }

    fn remove(&mut self, fleets: &[PossibleFleet], struck: Bits) {
        for fleet in fleets {
            for_each_bit(fleet.squares & !struck, |bit| self.weights[bit] -= fleet.weight);
        }
    }

    fn likeliest(&self) -> Option<usize> {
        let (mut likeliest, mut most) = (None, 0);
        for_each_bit(self.squares, |bit| {
            if self.weights[bit] > most {
                (likeliest, most) = (Some(bit), self.weights[bit]);
            }
        });
        likeliest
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

fn for_each_bit(bits: Bits, mut visit: impl FnMut(usize)) {
    // Two words of the machine's own size are much quicker than one of twice that.
    for (offset, mut word) in [(0, bits as u64), (64, (bits >> 64) as u64)] {
        while word != 0 {
            visit(offset + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
