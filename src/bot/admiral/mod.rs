//! The strongest level, which fires where a shot saves most in the long run.
//!
//! The dossier gives a belief in each [`Theory`] of how the opponent hides, and the [`Prior`] spells
//! those out for one game. At each shot the reports weigh them into an `Outlook` of where the ships
//! lie. A [`Survey`] describes what a shot at each square would do, and the fitted `weights` turn
//! that into the shots it would save.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so every machine picks the same square.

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

/// A board is roomy if the ships fill at most this share of it, and crowded from the second share on.
const ROOMY_FILL: f32 = 0.2;
const CROWDED_FILL: f32 = 0.3;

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
    // No plan spares any square from being tried for a ship of one square.
    if chart.afloat().iter().any(|ship| ship.length() == 1) {
        return survey.chances.clone();
    }
    let fill = chart.rules().ship_squares() as f32 / chart.rules().size().area() as f32;
    let crowding = ((fill - ROOMY_FILL) / (CROWDED_FILL - ROOMY_FILL)).clamp(0.0, 1.0);
    let features = survey.features();
    let worths = zip(features.worths(&ROOMY), features.worths(&CROWDED));
    worths.map(|(roomy, crowded)| roomy + crowding * (crowded - roomy)).collect()
}

/// The Admiral's working, for `benches/train` to fit its weights. It is no part of the library.
pub mod fitting {
    pub use super::survey::{Survey, Weights};
    pub use super::theory::Prior;
    pub use super::weights::ROOMY;

    use super::Theory;
    use crate::bot::{Dossier, Habit};
    use crate::game::{Fleet, Rules};
    use crate::layout::{self, LayoutError, Mode};

    /// The beliefs of an Admiral that knows whether its opponent's fleets are people's or uniform.
    pub fn prior(rules: &Rules, are_peoples: bool) -> Prior {
        let truth = if are_peoples { Theory::People } else { Theory::Random };
        Prior::of(&Dossier::default().experience(rules), |theory| theory == truth)
    }

    /// A fleet of either kind.
    pub fn fleet(
        rules: &Rules,
        is_peoples: bool,
        rng: &mut impl rand::Rng,
    ) -> Result<Fleet, LayoutError> {
        if is_peoples {
            Habit::People.fleet(rules, rng)
        } else {
            layout::suggest(rules, Mode::Random, rng)
        }
    }
}

#[cfg(test)]
mod tests;
