//! How well a fleet was hidden.

use super::aim::fits_scale;
use crate::bot::Bot;
use crate::game::{Fleet, Game, Ship, Span};
use crate::session::par;

/// The Admiral's mean shots as a stranger, against classic fleets laid at random:
/// `battleship arena admiral --series 1`.
const STRANGER: f64 = 44.3;
/// Within this many shots of that, a fleet is neither easy nor hard. It is a judgement.
const ORDINARY: f64 = 3.0;
/// On a board of more squares than this, one game can take the Admiral seconds.
const LARGE_BOARD: usize = 15 * 15;
/// Under some rules one game takes minutes, so it is played this many turns at a time.
const TURNS_IN_A_STEP: usize = 8;

/// What the Admiral makes of a fleet that it meets as a stranger.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HidingVerdict {
    /// The mean shots to sink it.
    pub(crate) shots: f64,
    /// The same for any fleet, where that is known.
    usual: Option<f64>,
    /// The ship that is found latest.
    ship: Ship,
    span: Span,
    /// The mean number of the shot that first hits it.
    found_at: f64,
    games: usize,
    /// In how many of the games a ship was found by a shot that followed up a hit on another.
    given_away: usize,
}

/// The Admiral's games against a fleet. They are played in short steps, so that they can be given up.
pub(super) struct Trials {
    fleet: Fleet,
    admirals: Vec<Bot>,
    /// The last may be unfinished.
    games: Vec<Game>,
}

impl Trials {
    pub(super) fn new(fleet: &Fleet) -> Self {
        let mut admirals = par::admirals(fleet.rules());
        if fleet.rules().size().area() > LARGE_BOARD {
            admirals.truncate(1);
        }
        Self { fleet: fleet.clone(), admirals, games: vec![Game::solo(fleet.clone())] }
    }

    /// So many are sure to be enough.
    pub(super) fn steps(&self) -> usize {
        self.admirals.len() * self.fleet.rules().size().area().div_ceil(TURNS_IN_A_STEP)
    }

    /// Only the step that ends the last game has a result.
    pub(super) fn step(&mut self) -> Option<HidingVerdict> {
        let admiral = &self.admirals[self.games.len() - 1];
        let game = self.games.last_mut().filter(|game| game.turn().is_some())?;
        for _ in 0..TURNS_IN_A_STEP {
            par::take_turn(game, admiral);
            if game.turn().is_none() {
                return self.end_game();
            }
        }
        None
    }

    fn end_game(&mut self) -> Option<HidingVerdict> {
        if self.games.len() == self.admirals.len() {
            return HidingVerdict::of(&self.fleet, &self.games);
        }
        self.games.push(Game::solo(self.fleet.clone()));
        None
    }
}

impl HidingVerdict {
    fn of(fleet: &Fleet, games: &[Game]) -> Option<Self> {
        let (rules, spans) = (fleet.rules(), fleet.spans());
        let mean = |shots: &dyn Fn(&Game) -> usize| {
            games.iter().map(shots).sum::<usize>() as f64 / games.len() as f64
        };
        let found_at = spans.iter().map(|&span| mean(&|game| 1 + first_hit(game, span)));
        let (last, found_at) =
            found_at.enumerate().max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(Self {
            shots: mean(&|game| game.shots().len()),
            usual: fits_scale(rules).then_some(STRANGER),
            ship: rules.ships()[last].clone(),
            span: spans[last],
            found_at,
            games: games.len(),
            given_away: games.iter().filter(|game| is_given_away(game, spans)).count(),
        })
    }

    /// The figure and its reason, for `Your` fleet or `Ann's`.
    pub(crate) fn sentences(&self, whose: &str) -> [String; 2] {
        let Self { shots, ship, span, found_at, games, given_away, .. } = self;
        let extra = self.usual.map(|usual| shots - usual);
        let rating = match extra {
            Some(extra) if extra > ORDINARY => "was hard to find: it takes",
            Some(extra) if extra < -ORDINARY => "was easy to find: it takes",
            Some(_) => "was hidden as well as most: it takes",
            None => "takes",
        };
        let usual =
            self.usual.map(|usual| format!(", and {usual:.0} is usual")).unwrap_or_default();
        let is_easy = extra.is_some_and(|extra| extra < -ORDINARY);
        let place = if span.length() == 1 { span.first().to_string() } else { span.to_string() };
        let reason = match is_easy && 2 * given_away > *games {
            true => {
                format!("Ships that touch gave each other away in {given_away} of {games} tries.")
            }
            false => {
                format!("The {ship} on {place} hides longest, until about shot {found_at:.0}.")
            }
        };
        [format!("{whose} fleet {rating} the Admiral about {shots:.0} shots{usual}."), reason]
    }
}

/// The index of the shot that found a ship.
fn first_hit(game: &Game, span: Span) -> usize {
    game.shots().iter().take_while(|shot| !span.contains(shot.report.square)).count()
}

/// Whether some ship was first hit next to a hit on another that was still afloat.
fn is_given_away(game: &Game, spans: &[Span]) -> bool {
    spans.iter().any(|&span| {
        let found = first_hit(game, span);
        let (Some(shot), Some(before)) = (game.shots().get(found), game.chart_before(found)) else {
            return false;
        };
        before.open_hits().any(|hit| Span::from(hit).shares_edge(shot.report.square.into()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::testing::rules;

    fn hiding(fleet: &str) -> HidingVerdict {
        let mut trials = Trials::new(&Fleet::parse(fleet, &Rules::classic()).unwrap());
        let mut results: Vec<HidingVerdict> =
            (0..trials.steps()).filter_map(|_| trials.step()).collect();
        assert_eq!((results.len(), trials.games.len()), (1, 8));
        results.remove(0)
    }

    #[test]
    fn hiding_is_the_admirals_mean_with_a_reason() {
        let heap = hiding("C3-G3 C4-F4 C5-E5 C6-E6 F5-F6");
        let [rating, reason] = heap.sentences("Your");
        assert!(heap.shots < 35.0 && rating.starts_with("Your fleet was easy to find"), "{rating}");
        assert!(reason.starts_with("Ships that touch gave each other away"), "{reason}");

        // The two that touch are found like any others, and the Destroyer decides the game.
        let cornered = hiding("C3-G3 C4-F4 B7-D7 H6-H8 J9-J10");
        let [rating, reason] = cornered.sentences("Your");
        assert!(cornered.shots > 47.3 && rating.ends_with("and 44 is usual."), "{rating}");
        assert!(reason.starts_with("The Destroyer on J9-J10 hides longest"), "{reason}");
    }

    #[test]
    fn a_long_game_is_played_a_few_turns_at_a_time() {
        let mut trials = Trials::new(&Fleet::parse("A1-T1", &rules("26x26", "20")).unwrap());
        assert_eq!((trials.step(), trials.games[0].shots().len()), (None, TURNS_IN_A_STEP));
    }
}
