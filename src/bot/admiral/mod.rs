//! The strongest level, which fires where a shot saves most in the long run.
//!
//! Choosing a shot takes four steps:
//!
//! 1. The Admiral holds several theories of how its opponent hides, such as "at random" or "along
//!    the rim", and its dossier says how much it believes each. Before a game, a [`Prior`] works
//!    out how likely each [`Theory`] makes each fleet.
//! 2. Before each shot, the theories that best explain the reports so far gain belief. Together
//!    they give an `Outlook`: the chance that a ship lies in each place.
//! 3. A [`Survey`] describes a shot at each square by some numbers, called features, such as its
//!    chance of a hit and how well it fits a search pattern.
//! 4. Each feature is multiplied by one of the `weights`, and the sum estimates how many shots that
//!    square would save. The weights were found by playing many games, in `benches/train`.
//!
//! All this uses only arithmetic that IEEE 754 defines exactly, so every machine picks the same
//! square.

mod notice;
mod outlook;
mod survey;
mod theory;
mod weights;

use std::iter::zip;

pub(super) use notice::noticed;
use survey::Survey;
pub(super) use theory::{Experience, Prior, Theory};
use weights::{CROWDED, ROOMY};

use crate::game::{Chart, Square, SquareSet, Symmetry};

/// The [`ROOMY`] weights apply where the ships fill at most this share of the board.
const ROOMY_FILL: f32 = 0.2;
/// The [`CROWDED`] weights apply from this share on. In between, the two are blended.
const CROWDED_FILL: f32 = 0.3;

/// Returns `None` if there is no [`Survey`] of the chart, or if no allowed square can hit.
pub(super) fn aim(
    chart: &Chart,
    allowed: &SquareSet,
    prior: &Prior,
    facing: Symmetry,
) -> Option<Square> {
    let (size, survey) = (chart.rules().size(), Survey::of(chart, prior)?);
    let worths = worths(chart, &survey);
    // Rounding makes equal squares tie, so that the game's facing decides between them.
    let merit = |at: usize| (survey.urgency(at), (worths[at] * 1e5).round() as i64);
    let may_hit = |&square: &Square| survey.chances[size.index(square)] > 0.0;
    let shots = facing.squares().filter(|&square| allowed.contains(square)).filter(may_hit);
    shots.max_by_key(|&square| merit(size.index(square)))
}

/// What a shot at each square is worth, in reading order.
fn worths(chart: &Chart, survey: &Survey) -> Vec<f32> {
    // A ship of one square can slip through any search pattern, so only the chance of a hit counts.
    if chart.afloat().iter().any(|ship| ship.length() == 1) {
        return survey.chances.clone();
    }
    let fill = chart.rules().ship_squares() as f32 / chart.rules().size().area() as f32;
    let crowding = ((fill - ROOMY_FILL) / (CROWDED_FILL - ROOMY_FILL)).clamp(0.0, 1.0);
    let features = survey.features();
    let worths = zip(features.worths(&ROOMY), features.worths(&CROWDED));
    worths.map(|(roomy, crowded)| roomy + crowding * (crowded - roomy)).collect()
}

/// The parts of the Admiral that `benches/train` needs to fit its weights. They are not part of the
/// library's interface.
pub mod fitting {
    pub use super::survey::{Survey, Weights};
    pub use super::theory::Prior;
    pub use super::weights::ROOMY;

    use super::Theory;
    use crate::bot::{Dossier, Habit};
    use crate::game::{Fleet, Rules};
    use crate::layout::LayoutError;

    /// The beliefs of an Admiral that knows how its opponent lays out fleets: as people do, or else
    /// uniformly at random.
    pub fn prior(rules: &Rules, are_peoples: bool) -> Prior {
        let truth = if are_peoples { Theory::People } else { Theory::Random };
        Prior::of(&Dossier::default().experience(rules), |theory| theory == truth)
    }

    /// A fleet laid as people lay theirs.
    pub fn peoples_fleet(rules: &Rules, rng: &mut impl rand::Rng) -> Result<Fleet, LayoutError> {
        Habit::People.fleet(rules, rng)
    }
}

#[cfg(test)]
mod tests;
