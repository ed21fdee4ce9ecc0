//! How well a fleet was hidden.

use super::aim::fits_scale;
use crate::game::{Fleet, Game, Ship, Span};
use crate::session::par;

/// The Admiral's mean shots as a stranger, against classic fleets laid at random:
/// `battleship arena admiral --series 1`.
const STRANGER: f64 = 44.3;
/// Within this many shots of that, a fleet is neither easy nor hard. It is a judgement.
const ORDINARY: f64 = 3.0;
/// On a board of more squares than this, one game takes the Admiral seconds.
const LARGE_BOARD: usize = 15 * 15;

/// What the Admiral makes of a fleet that it meets as a stranger.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hiding {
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

impl Hiding {
    /// This plays whole games, so it takes a moment.
    pub(crate) fn of(fleet: &Fleet) -> Option<Self> {
        let (rules, spans) = (fleet.rules(), fleet.spans());
        let wanted = if rules.size().area() > LARGE_BOARD { 1 } else { usize::MAX };
        let games: Vec<Game> = par::games(fleet).take(wanted).collect();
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
