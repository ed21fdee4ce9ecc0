//! How well a fleet was hidden.

use super::aim::{SCALE, fits_scale};
use crate::game::{Fleet, Game, Ship, Size, Span};
use crate::session::par;

/// Within this many shots of the Admiral's usual, a fleet is neither easy nor hard.
const ORDINARY: f64 = 3.0;
/// On a board of more squares than this, one game takes the Admiral seconds.
const LARGE_BOARD: usize = 15 * 15;

/// What the Admiral makes of a fleet that it meets as a stranger.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Concealment {
    /// The mean shots to sink it.
    pub(crate) shots: f64,
    /// The same for any fleet, where that is known.
    usual: Option<f64>,
    /// The ship that is found latest.
    ship: Ship,
    span: Span,
    is_on_edge: bool,
    /// The mean number of the shot that first hits it.
    found_at: f64,
    has_ships_touching: bool,
}

impl Concealment {
    /// This plays whole games, so it takes a moment.
    pub(crate) fn of(fleet: &Fleet) -> Option<Self> {
        let (rules, spans) = (fleet.rules(), fleet.spans());
        let wanted = if rules.size().area() > LARGE_BOARD { 1 } else { usize::MAX };
        let games: Vec<Game> = par::games(fleet).take(wanted).collect();
        let mean = |shots: &dyn Fn(&Game) -> usize| {
            games.iter().map(shots).sum::<usize>() as f64 / games.len() as f64
        };
        let found_at = spans.iter().map(|&span| mean(&|game| first_hit(game, span)));
        let (last, found_at) =
            found_at.enumerate().max_by(|one, other| one.1.total_cmp(&other.1))?;
        let touches = |one: &Span| spans.iter().any(|other| one.shares_edge(*other));
        Some(Self {
            shots: mean(&|game| game.shots().len()),
            usual: fits_scale(rules).then_some(SCALE[0].shots),
            ship: rules.ships()[last].clone(),
            span: spans[last],
            is_on_edge: is_on_edge(spans[last], rules.size()),
            found_at,
            has_ships_touching: spans.iter().any(touches),
        })
    }

    /// The figure and its reason, for `your` fleet or `Ann's`.
    pub(crate) fn sentences(&self, whose: &str) -> [String; 2] {
        let Self { shots, ship, span, found_at, .. } = self;
        let place = if self.is_on_edge { "at the edge" } else { "in open water" };
        let ship = format!("{ship} on {span}, {place},");
        let (rating, reason) = match self.usual.map(|usual| shots - usual) {
            Some(extra) if extra > ORDINARY => {
                (": a hard one", format!("The {ship} stays hidden until about shot {found_at:.0}."))
            }
            Some(extra) if extra < -ORDINARY && self.has_ships_touching => (
                ": an easy one",
                format!(
                    "Ships that touch give each other away: all are found by about shot {found_at:.0}."
                ),
            ),
            Some(extra) if extra < -ORDINARY => {
                (": an easy one", format!("Even the {ship} is found by about shot {found_at:.0}."))
            }
            extra => (
                if extra.is_some() { ", much as for any" } else { "" },
                format!("The {ship} hides longest: until about shot {found_at:.0}."),
            ),
        };
        [format!("The Admiral needs about {shots:.0} shots for {whose} fleet{rating}."), reason]
    }
}

fn first_hit(game: &Game, span: Span) -> usize {
    1 + game.shots().iter().take_while(|shot| !span.contains(shot.report.square)).count()
}

fn is_on_edge(span: Span, size: Size) -> bool {
    let (first, last, corner) = (span.first(), span.last(), size.last());
    first.row() == 0
        || first.column() == 0
        || last.row() == corner.row()
        || last.column() == corner.column()
}
