//! What the Admiral has learned of one opponent.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::Habit;
use super::admiral::Theory;
use crate::game::{Fleet, text};
use crate::layout::Mode;

/// Beliefs are whole parts of this, so that a dossier can be written down exactly.
const CERTAIN: u32 = 1_000_000;
/// The ways of hiding: uniformly at random, or by a habit.
const WAYS: [Option<Habit>; 5] =
    [None, Some(Habit::People), Some(Habit::Apart), Some(Habit::Rim), Some(Habit::Admiral)];
/// The belief in each before any fleet is seen.
const FIRST_BELIEFS: [u32; WAYS.len()] = [600_000, 200_000, 150_000, 10_000, 40_000];
/// The chance that an opponent starts afresh after a game, which keeps every belief alive.
const CHANGE_OF_HABIT: f64 = 0.01;

/// What has been learned of one opponent from the fleets they revealed.
///
/// It is written as one line: the number of fleets seen, then the belief in each way of hiding
/// them, in parts per million.
///
/// ```
/// use battleship::bot::Dossier;
/// use battleship::game::{Fleet, Rules};
///
/// let mut dossier = Dossier::default();
/// dossier.observe(&Fleet::parse("A1-E1 G1-J1 A3-A5 J4-J6 C10-D10", &Rules::classic())?);
/// assert_eq!(dossier.fleets(), 1);
/// assert_eq!(dossier.to_string().parse(), Ok(dossier));
/// # Ok::<(), battleship::game::PlacementError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dossier {
    fleets: u32,
    beliefs: [u32; WAYS.len()],
}

/// Why some text is not a [`Dossier`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DossierError {
    #[error("\"{0}\" is not an entry of a dossier")]
    UnknownName(String),
    #[error("the dossier gives {0} twice")]
    Repeated(String),
    #[error("in a dossier, {name} takes a whole number from {least} to {CERTAIN}")]
    BadNumber { name: String, least: u32 },
}

impl Default for Dossier {
    fn default() -> Self {
        Self { fleets: 0, beliefs: FIRST_BELIEFS }
    }
}

impl Dossier {
    /// Learns from a revealed fleet, under any rules. Give the oldest first.
    pub fn observe(&mut self, fleet: &Fleet) {
        self.fleets = (self.fleets + 1).min(CERTAIN);
        let theories = Theory::all(fleet.rules(), self);
        let chances = WAYS.map(|way| {
            let theory = theories.iter().find(|theory| theory.habit == way);
            theory.map_or(0.0, |theory| theory.belief_in(fleet.spans()))
        });
        let total: f64 = chances.iter().sum();
        if total > 0.0 {
            for ((belief, chance), first) in self.beliefs.iter_mut().zip(chances).zip(FIRST_BELIEFS)
            {
                let kept = (1.0 - CHANGE_OF_HABIT) * f64::from(CERTAIN) * chance / total;
                *belief = (kept + CHANGE_OF_HABIT * f64::from(first)) as u32;
            }
        }
    }

    /// How many fleets it has seen.
    pub fn fleets(&self) -> usize {
        self.fleets as usize
    }

    /// Each way of hiding and the belief in it. The beliefs need not add up to anything.
    pub(super) fn beliefs(&self) -> impl Iterator<Item = (Option<Habit>, f64)> {
        WAYS.into_iter().zip(self.beliefs.map(f64::from))
    }
}

fn name(way: Option<Habit>) -> String {
    way.map_or_else(|| Mode::Random.to_string(), |habit| habit.to_string())
}

impl fmt::Display for Dossier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fleets {}", self.fleets)?;
        self.beliefs().try_for_each(|(way, belief)| write!(f, " {} {belief}", name(way)))
    }
}

impl FromStr for Dossier {
    type Err = DossierError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let (mut dossier, mut seen) = (Self::default(), Vec::new());
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            // A belief of nothing could never be corrected.
            let (entry, least) = match WAYS.into_iter().position(|way| name(way) == word) {
                Some(way) => (&mut dossier.beliefs[way], 1),
                None if word == "fleets" => (&mut dossier.fleets, 0),
                None => return Err(DossierError::UnknownName(text::excerpt(word))),
            };
            if seen.contains(&word) {
                return Err(DossierError::Repeated(word.into()));
            }
            seen.push(word);
            *entry = (words.next().and_then(|number| number.parse().ok()))
                .filter(|number| (least..=CERTAIN).contains(number))
                .ok_or_else(|| DossierError::BadNumber { name: word.into(), least })?;
        }
        Ok(dossier)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::layout;
    use crate::rng;
    use crate::testing::rules;

    fn favourite(dossier: &Dossier) -> Option<Habit> {
        dossier.beliefs().max_by(|(_, one), (_, other)| one.total_cmp(other)).unwrap().0
    }

    #[test]
    fn it_follows_an_opponent_from_habit_to_habit() {
        let (rules, rng) = (Rules::classic(), &mut rng::stream(0, 0));
        let mut dossier = Dossier::default();
        for way in WAYS.into_iter().rev() {
            for _ in 0..60 {
                let fleet = match way {
                    Some(habit) => habit.fleet(&rules, rng),
                    None => layout::suggest(&rules, Mode::Random, rng),
                };
                dossier.observe(&fleet.unwrap());
                assert_eq!(dossier.to_string().parse().as_ref(), Ok(&dossier));
            }
            assert_eq!(favourite(&dossier), way, "{dossier}");
        }
        assert_eq!(dossier.fleets(), 300);
    }

    #[test]
    fn a_habit_that_the_rules_leave_no_room_for_is_not_ruled_out_for_ever() {
        let mut dossier = Dossier::default();
        dossier.observe(&Fleet::parse("A1-D1 A2-D2 A3-D3", &rules("4x4", "4,4,4")).unwrap());
        assert!(dossier.to_string().parse::<Dossier>().is_ok());
    }

    #[test]
    fn a_missing_entry_takes_its_default() {
        let dossier: Dossier = " rim 7  fleets 2".parse().unwrap();
        assert_eq!(
            dossier.to_string(),
            "fleets 2 random 600000 people 200000 apart 150000 rim 7 admiral 40000"
        );
    }

    #[test]
    fn a_bad_line_is_refused() {
        let cause = |line: &str| line.parse::<Dossier>().unwrap_err().to_string();
        assert_eq!(cause("corner 5"), "\"corner\" is not an entry of a dossier");
        assert_eq!(cause("rim 5 rim 6"), "the dossier gives rim twice");
        for line in ["rim", "rim 0", "rim -1", "rim 1000001", "rim 0.5"] {
            assert_eq!(cause(line), "in a dossier, rim takes a whole number from 1 to 1000000");
        }
    }
}
